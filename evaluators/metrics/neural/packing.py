"""Sequences laid end to end, so that matrix products spend nothing on padding."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
import torch
from torch import Tensor

from evaluators.metrics.neural.tokens import Tokens


class Packing:
    """Where each sequence lies. Only attention and matching see a padded view."""

    def __init__(self, lengths: Sequence[int], device: torch.device) -> None:
        self.lengths = list(lengths)
        sizes = torch.tensor(self.lengths)
        columns = torch.arange(max(self.lengths))
        is_token = columns < sizes[:, None]
        starts = sizes.cumsum(0) - sizes
        self.is_token = is_token.to(device)
        self.positions = columns.expand_as(is_token)[is_token].to(device)
        self._packed_rows = (starts[:, None] + columns * is_token).flatten().to(device)
        self._padded_rows = is_token.flatten().nonzero()[:, 0].to(device)

    def pad(self, packed: Tensor) -> Tensor:
        """[tokens, ...] to [sequences, longest, ...]. Padding repeats a sequence's first row."""
        return packed.index_select(0, self._packed_rows).unflatten(0, self.is_token.shape)

    def unpad(self, padded: Tensor) -> Tensor:
        return padded.flatten(0, 1).index_select(0, self._padded_rows)


def pack(sequences: Sequence[Tokens], device: torch.device) -> tuple[Tensor, Packing]:
    ids = np.fromiter(chain.from_iterable(sequences), dtype=np.int64)
    return torch.from_numpy(ids).to(device), Packing([len(s) for s in sequences], device)
