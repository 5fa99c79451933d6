"""Where a model runs, and how large a batch may be there."""

import ctypes
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import torch

from evaluators.metrics.neural.failures import unavailable_as

# Large enough for the matrix products to reach full speed, and a few seconds of BART.
CPU_BATCH_TOKENS = 2048
_MAX_BATCH_TOKENS = 65_536
# BART-large's activations at 1,024 tokens, even where attention keeps its whole score matrix.
_BYTES_PER_TOKEN = 256 * 1024


def choose_device(name: str | None) -> torch.device:
    if not name or name == "auto":
        has_mps = torch.backends.mps.is_available()
        name = "cuda" if torch.cuda.is_available() else "mps" if has_mps else "cpu"
    with unavailable_as("neural.bad-device", device=name):
        device = torch.device(name)
        torch.ones(1, device=device).item()
    return device


def batch_tokens(device: torch.device) -> int:
    if device.type == "cuda":
        reusable = torch.cuda.memory_reserved(device) - torch.cuda.memory_allocated(device)
        return tokens_fitting(torch.cuda.mem_get_info(device)[0] + reusable)
    if device.type == "mps":
        # The GPU shares its memory with every other program.
        free = torch.mps.recommended_max_memory() - torch.mps.current_allocated_memory()
        return tokens_fitting(free // 4)
    return CPU_BATCH_TOKENS


def tokens_fitting(free_bytes: int) -> int:
    return max(1, min(_MAX_BATCH_TOKENS, free_bytes // _BYTES_PER_TOKEN))


def is_out_of_memory(error: Exception) -> bool:
    signs = ("out of memory", "can't allocate memory", "not enough memory", "alloc_failed")
    typed = isinstance(error, torch.OutOfMemoryError | MemoryError)
    return typed or any(sign in str(error).lower() for sign in signs)


def release_memory(device: torch.device) -> None:
    if device.type == "cuda":
        torch.cuda.empty_cache()
    elif device.type == "mps":
        torch.mps.empty_cache()
    elif sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)  # glibc otherwise keeps the gaps that loading leaves between the weights.


@contextmanager
def exact_inference(device: torch.device) -> Iterator[None]:
    """Full float32, even inside a program that has turned on TF32 or autocast."""
    try:
        before = torch.get_float32_matmul_precision()
    except RuntimeError:  # It was set for one backend alone, and has no single value to restore.
        before = "highest"
    backends = (torch.backends.cuda, torch.backends.mkldnn)
    products = [backend.matmul for backend in backends if hasattr(backend, "matmul")]
    # PyTorch 2.9 and later also keep a value for each backend.
    each = [(p, value) for p in products if (value := getattr(p, "fp32_precision", None))]
    torch.set_float32_matmul_precision("highest")
    try:
        with torch.inference_mode(), torch.autocast(device.type, enabled=False):
            yield
    finally:
        torch.set_float32_matmul_precision(before)
        for product, value in each:
            product.fp32_precision = value
