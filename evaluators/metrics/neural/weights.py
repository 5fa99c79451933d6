"""Reads a checkpoint one tensor at a time, so that loading never holds a model twice."""

import pickle
import re
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

import torch
from safetensors import safe_open
from torch import Tensor

_OWNER = re.compile(r"^(module\.)?(bert\.|model\.)?")


class Weights:
    def __init__(self, files: Iterable[Path], device: torch.device) -> None:
        self.device = device
        stored = (entry for file in files for entry in _readers(file).items())
        self._readers = {_plain(name): (name, read) for name, read in stored}

    def __contains__(self, name: str) -> bool:
        return name in self._readers

    def take(self, name: str, *shape: int) -> Tensor:
        """A tensor to keep. It is a copy, so the file is neither held open nor mapped."""
        return self.borrow(name, *shape).clone()

    def borrow(self, name: str, *shape: int) -> Tensor:
        """A tensor that may be mapped from its file. Each can be had once."""
        if name not in self:
            raise ValueError(f"the weights have no {name}")
        tensor = self._readers.pop(name)[1]()
        if tensor.shape != shape:
            raise ValueError(f"{name} has the shape {tuple(tensor.shape)}, not {shape}")
        return tensor.to(self.device, torch.float32).contiguous()

    def state_dict(self) -> dict[str, Tensor]:
        """Every tensor on the CPU, under the name that it was saved with."""
        return {name: read() for name, read in self._readers.values()}


def _readers(file: Path) -> dict[str, Callable[[], Tensor]]:
    if file.suffix == ".safetensors":
        with safe_open(file, "pt") as stored:
            return {name: partial(_read, file, name) for name in stored.keys()}  # noqa: SIM118
    try:
        state = torch.load(file, map_location="cpu", weights_only=True)
    except pickle.UnpicklingError as error:  # PyTorch's own text advises loading it unsafely.
        raise ValueError(f"{file.name} is not a file of tensors alone") from error
    return {name: tensor.detach for name, tensor in state.items()}


def _read(file: Path, name: str) -> Tensor:
    # Each tensor has its own mapping, because mapped pages count as the worker's memory.
    with safe_open(file, "pt") as stored:
        return stored.get_tensor(name)


def _plain(name: str) -> str:
    """One spelling for the names that different generations of checkpoints use."""
    return _OWNER.sub("", name).replace(".gamma", ".weight").replace(".beta", ".bias")
