"""The text encoder of a checkpoint of any type that transformers knows, cut off after a layer.

`bert_score.utils.get_model` is not used. It offers to run a checkpoint's own code, takes any path
with "t5" in it for a T5 model, and accepts weights that are missing or in half precision.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby
from typing import Any

import torch
import transformers
from bert_score.utils import bert_encode
from torch import Tensor

from evaluators.metrics.neural.tokens import Tokens
from evaluators.metrics.neural.weights import Weights

_UNUSED_PARTS = ("pooler.", "decoder.")


class AnyEncoder:
    def __init__(self, config: Any, weights: Weights, depth: int) -> None:
        self.device = weights.device
        self._model = _loaded(_cut(config, depth), weights).to(self.device)
        self.vocabulary_size: int = config.vocab_size

    @property
    def most_tokens(self) -> int | None:
        """None where positions are relative, and so have no end."""
        config = self._model.config
        positions: int = getattr(config, "max_position_embeddings", None) or getattr(
            config, "max_encoder_position_embeddings", 0
        )
        table = getattr(getattr(self._model, "embeddings", None), "position_embeddings", None)
        # RoBERTa and its relatives number their positions from after the padding token's id.
        padding = getattr(table, "padding_idx", None)
        return positions - (0 if padding is None else padding + 1) if positions > 0 else None

    def embed(self, sequences: Sequence[Tokens]) -> dict[Tokens, Tensor]:
        """A vector for each token.

        Only sequences of one length run together. Some architectures, such as ConvBERT, let
        padding into a text's vectors, which would make a score depend on its batch.
        """
        vectors: dict[Tokens, Tensor] = {}
        for _, group in groupby(sorted(sequences, key=len), key=len):
            alike = list(group)
            ids = torch.tensor(alike, device=self.device)
            vectors |= zip(alike, bert_encode(self._model, ids, torch.ones_like(ids)), strict=True)
        return vectors

    def check(self) -> None:
        """Raises unless tokens alone go in, and one vector for each comes out."""
        tokens = tuple(range(min(8, self.vocabulary_size)))
        if self.embed([tokens])[tokens].shape[:-1] != (len(tokens),):
            raise ValueError("it does not give a vector for each token")


def _cut(config: Any, depth: int) -> Any:
    """The layers above `depth` are never built."""
    whole = config.num_hidden_layers
    for name, value in config.to_dict().items():
        if isinstance(value, list) and len(value) == whole and name != "architectures":
            setattr(config, name, value[:depth])  # It holds a setting for each layer.
    config.num_hidden_layers = depth
    return config


def _loaded(config: Any, weights: Weights) -> Any:
    """From the tensors, and not the folder, so that only files in the signature are read."""
    with _quietly():
        model, report = transformers.MODEL_MAPPING[type(config)].from_pretrained(
            None,
            config=config,
            state_dict=weights.state_dict(),
            dtype=torch.float32,
            # A config.json could otherwise name code on the hub for these.
            attn_implementation=None,
            experts_implementation=None,
            ignore_mismatched_sizes=True,
            output_loading_info=True,
        )
    # transformers fills the gaps with random numbers.
    gaps = {*report["missing_keys"], *(name for name, *_ in report["mismatched_keys"])}
    if needed := sorted(name for name in gaps if not name.startswith(_UNUSED_PARTS)):
        raise ValueError(f"the weights have no {needed[0]} of the right shape")
    return model.encoder if hasattr(model, "decoder") else model


@contextmanager
def _quietly() -> Iterator[None]:
    """transformers would warn of every weight that was left out on purpose."""
    logs = transformers.logging
    level, has_bars = logs.get_verbosity(), logs.is_progress_bar_enabled()
    logs.set_verbosity_error()
    logs.disable_progress_bar()
    try:
        yield
    finally:
        logs.set_verbosity(level)
        if has_bars:
            logs.enable_progress_bar()
