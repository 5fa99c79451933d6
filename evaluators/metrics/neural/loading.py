"""From a checkpoint to a metric that is ready to score."""

import json
from pathlib import Path
from typing import Any

import torch
from transformers import CONFIG_MAPPING, AutoConfig, AutoTokenizer

from evaluators.errors import ModelUnavailable
from evaluators.messages import say
from evaluators.metrics.neural import hub
from evaluators.metrics.neural.batches import LoadedModel
from evaluators.metrics.neural.devices import choose_device, release_memory
from evaluators.metrics.neural.disk_cache import DiskCache
from evaluators.metrics.neural.failures import unavailable_as
from evaluators.metrics.neural.identity import Checkpoint
from evaluators.metrics.neural.model_files import has_vocabulary, names_in, weight_files
from evaluators.metrics.neural.tokens import Tokenizer
from evaluators.metrics.neural.weights import Weights

_LOCAL = {"local_files_only": True, "trust_remote_code": False}


def load(
    checkpoint: Checkpoint,
    device_name: str | None,
    embeddings: DiskCache,
    on_status: hub.OnStatus | None,
) -> LoadedModel:
    device = choose_device(device_name)
    folder = checkpoint.folder or hub.fetch(
        checkpoint.name,
        checkpoint.revision,
        with_weights=not checkpoint.weights_hash,
        on_status=on_status,
    )
    if on_status:
        on_status(say("neural.loading", model=checkpoint.name))
    _check_files(checkpoint, folder)
    with unavailable_as("neural.load-failed", model=checkpoint.name):
        metric = _metric(checkpoint, folder, device, embeddings)
    release_memory(device)
    return metric


def _metric(
    checkpoint: Checkpoint, folder: Path, device: torch.device, embeddings: DiskCache
) -> LoadedModel:
    settings = checkpoint.settings
    _check_architecture(checkpoint, json.loads((folder / "config.json").read_bytes()))
    config = AutoConfig.from_pretrained(folder, **_LOCAL)
    library = AutoTokenizer.from_pretrained(folder, **_LOCAL)
    own = settings.weights_file
    files = [own] if own else [folder / name for name in weight_files(names_in(folder))]
    failure = "neural.bad-weights" if own else "neural.load-failed"
    with unavailable_as(failure, model=checkpoint.name, file=files[0].name):
        weights = Weights(files, device)
        if config.model_type != settings.architecture:
            return settings.build_other(config, weights, library, embeddings, checkpoint.identity)
        most_tokens = min(settings.max_tokens, config.max_position_embeddings)
        tokenizer = Tokenizer(library, most_tokens, config.vocab_size)
        return settings.build(config, weights, tokenizer, embeddings, checkpoint.identity)


def _check_files(checkpoint: Checkpoint, folder: Path) -> None:
    names = names_in(folder)
    present = {
        "config.json": "config.json" in names,
        "tokenizer.json / vocab.txt": has_vocabulary(names),
        "model.safetensors / pytorch_model.bin": checkpoint.weights_hash or weight_files(names),
    }
    if missing := [name for name, found in present.items() if not found]:
        raise ModelUnavailable(say("neural.files-missing", model=checkpoint.name, files=missing))


def _check_architecture(checkpoint: Checkpoint, config: dict[str, Any]) -> None:
    """Reads the plain config.json, since transformers refuses a type that it does not know."""
    settings = checkpoint.settings
    kind, wanted = config["model_type"], settings.architecture
    positions = config.get("position_embedding_type") or "absolute"
    found = kind if positions == "absolute" else f"{kind} ({positions})"
    if found == wanted:
        return
    example = type(settings).model_fields["model"].default
    values = {"model": checkpoint.name, "found": found, "example": example}
    if not settings.takes_others:
        raise ModelUnavailable(say("neural.wrong-type", wanted=wanted, **values))
    # transformers has dropped BERT's relative positions, and would run without them in silence.
    if kind == wanted or kind not in CONFIG_MAPPING or positions.startswith("relative_key"):
        raise ModelUnavailable(say("neural.unknown-type", **values))
