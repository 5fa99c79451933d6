"""From a checkpoint to a metric that is ready to score."""

from pathlib import Path
from typing import Any

import torch
from transformers import AutoConfig, AutoTokenizer

from evaluators.errors import ModelUnavailable
from evaluators.messages import say
from evaluators.metrics.neural import hub
from evaluators.metrics.neural.bart import Bart
from evaluators.metrics.neural.bartscore import BartScore
from evaluators.metrics.neural.batches import Metric
from evaluators.metrics.neural.bertscore import Bert, BertScore
from evaluators.metrics.neural.devices import choose_device, release_memory
from evaluators.metrics.neural.disk_cache import DiskCache
from evaluators.metrics.neural.failures import unavailable_as
from evaluators.metrics.neural.identity import Checkpoint
from evaluators.metrics.neural.model_files import has_vocabulary, names_in, weight_files
from evaluators.metrics.neural.settings import BertScoreSettings
from evaluators.metrics.neural.tokens import Tokenizer
from evaluators.metrics.neural.weights import Weights

_LOCAL = {"local_files_only": True, "trust_remote_code": False}


def load(
    checkpoint: Checkpoint,
    device_name: str | None,
    embeddings: DiskCache,
    on_status: hub.OnStatus | None,
) -> Metric:
    device = choose_device(device_name)
    folder = checkpoint.folder or hub.fetch(
        checkpoint.name,
        checkpoint.revision,
        with_weights=not checkpoint.weights,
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
) -> Metric:
    settings = checkpoint.settings
    config = AutoConfig.from_pretrained(folder, **_LOCAL)
    _check_architecture(checkpoint, config)
    tokenizer = Tokenizer(
        AutoTokenizer.from_pretrained(folder, **_LOCAL),
        min(settings.max_tokens, config.max_position_embeddings),
        config.vocab_size,
    )
    if checkpoint.weights:
        path = checkpoint.weights
        with unavailable_as("neural.bad-weights", model=checkpoint.name, file=path.name):
            return BartScore(Bart(config, Weights([path], device)), tokenizer)
    weights = Weights([folder / name for name in weight_files(names_in(folder))], device)
    if isinstance(settings, BertScoreSettings):
        model = Bert(config, weights, settings.layer)
        return BertScore(model, tokenizer, embeddings, checkpoint.identity)
    return BartScore(Bart(config, weights), tokenizer)


def _check_files(checkpoint: Checkpoint, folder: Path) -> None:
    names = names_in(folder)
    present = {
        "config.json": "config.json" in names,
        "tokenizer.json / vocab.txt": has_vocabulary(names),
        "model.safetensors / pytorch_model.bin": checkpoint.weights or weight_files(names),
    }
    if missing := [name for name, found in present.items() if not found]:
        raise ModelUnavailable(say("neural.files-missing", model=checkpoint.name, files=missing))


def _check_architecture(checkpoint: Checkpoint, config: Any) -> None:
    settings, name = checkpoint.settings, checkpoint.name
    wanted = "bert" if isinstance(settings, BertScoreSettings) else "bart"
    positions = getattr(config, "position_embedding_type", None) or "absolute"
    found = config.model_type if positions == "absolute" else f"{config.model_type} ({positions})"
    if found != wanted:
        example = type(settings)().model
        raise ModelUnavailable(
            say("neural.wrong-type", model=name, found=found, wanted=wanted, example=example)
        )
    if isinstance(settings, BertScoreSettings) and settings.layer > config.num_hidden_layers:
        depth = config.num_hidden_layers
        raise ModelUnavailable(
            say("neural.no-layer", model=name, layer=settings.layer, depth=depth)
        )
