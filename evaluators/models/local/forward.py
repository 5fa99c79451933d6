"""Runs a model over a batch of rows, a step at a time, keeping its attention cache."""

import inspect
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import torch
from transformers import Cache, DynamicCache

from evaluators.metrics.neural import transformers_internals as internals
from evaluators.models.tokens import TokenIds


class Network:
    """A causal language model, and what its architecture allows."""

    def __init__(self, model: Any) -> None:
        self.model = model
        self._accepted = inspect.signature(model.forward).parameters
        self._cache_name = next(name for name in internals.CACHE_NAMES if name in self._accepted)

    @property
    def device(self) -> Any:
        return self.model.device

    @cached_property
    def can_batch(self) -> bool:
        """Padded rows need their own positions, and finished rows must leave the cache."""
        return "position_ids" in self._accepted and isinstance(self._trial_cache, Cache)

    @cached_property
    def can_share_prefix(self) -> bool:
        """Only where the cache holds every token, in a form that later tokens do not change."""
        if not self.can_batch or internals.rescales_positions(self.model.config):
            return False
        return internals.holds_every_token(self._trial_cache)

    @cached_property
    def _trial_cache(self) -> Any:
        ids = torch.zeros((1, 1), dtype=torch.long, device=self.device)
        return self.run(ids, torch.ones_like(ids), None)[1]

    @torch.inference_mode()
    def run(self, ids: Any, mask: Any, cache: Any, keep: int = 1) -> tuple[Any, Any]:
        """The logits after each of the last `keep` tokens. `mask` spans the cache and `ids`."""
        optional = {
            "position_ids": (mask.cumsum(1) - 1).clamp(min=0)[:, -ids.shape[1] :],
            "logits_to_keep": keep,
        }
        inputs = {name: value for name, value in optional.items() if name in self._accepted}
        if "position_ids" in inputs:
            inputs["attention_mask"] = mask
        inputs[self._cache_name] = cache
        output = self.model(input_ids=ids, use_cache=True, return_dict=True, **inputs)
        cache = next(output[name] for name in internals.CACHE_NAMES if name in output)
        return output["logits"][:, -keep:].float(), cache


class SharedPrefix:
    """The cache of the tokens that prompts begin with: template, instruction and examples."""

    def __init__(self, network: Network) -> None:
        self._network = network
        self._ids: TokenIds = ()
        self._layers: list[tuple[Any, Any]] = []

    @torch.inference_mode()
    def cache_for(self, prefix: TokenIds, paddings: Sequence[int]) -> Any:
        """The first `len(prefix)` columns of a batch whose rows are padded on the left."""
        self._extend_to(prefix)
        columns = (torch.arange(len(prefix)) - torch.tensor(paddings)[:, None]).clamp(min=0)
        cache = DynamicCache()
        for number, states in enumerate(self._layers):
            keys, values = (s[0][:, columns.to(s.device)].transpose(0, 1) for s in states)
            cache.update(keys, values, number)
        return cache

    def _extend_to(self, prefix: TokenIds) -> None:
        known = common_length([self._ids, prefix])
        if known == len(prefix):
            return
        cache = DynamicCache()
        for number, (keys, values) in enumerate(self._layers if known else []):
            cache.update(keys[:, :, :known], values[:, :, :known], number)
        ids = torch.tensor([prefix], device=self._network.device)
        _, cache = self._network.run(ids[:, known:], torch.ones_like(ids), cache)
        self._ids, self._layers = prefix, internals.keys_and_values(cache)


class Batch:
    """`logits` holds, for each row, what follows each of its last `keep` tokens."""

    def __init__(
        self, network: Network, rows: Sequence[TokenIds], shared: SharedPrefix | None, keep: int = 1
    ) -> None:
        self._network = network
        width = max(map(len, rows))
        paddings = [width - len(row) for row in rows]
        ids = self._tensor([(0,) * (width - len(row)) + row for row in rows])
        self._mask = self._tensor([[0] * pad + [1] * (width - pad) for pad in paddings])
        cached, cache = 0, None
        if shared and network.can_share_prefix:
            cached = min(common_length(rows), width - keep)
            cache = shared.cache_for(rows[0][:cached], paddings) if cached else None
        self.logits, self._cache = network.run(ids[:, cached:], self._mask, cache, keep)

    @torch.inference_mode()
    def advance(self, tokens: dict[int, int]) -> None:
        """Append a token to each row that is named, in order, and drop the other rows."""
        if len(tokens) < len(self._mask):
            kept = self._tensor(list(tokens))
            self._cache.reorder_cache(kept)
            self._mask = self._mask[kept]
        ids = self._tensor(list(tokens.values()))[:, None]
        self._mask = torch.cat([self._mask, torch.ones_like(ids)], dim=1)
        self.logits, self._cache = self._network.run(ids, self._mask, self._cache)

    def _tensor(self, values: Sequence[Any]) -> Any:
        return torch.tensor(values, dtype=torch.long, device=self._network.device)


def common_length(rows: Sequence[TokenIds]) -> int:
    columns = enumerate(zip(*rows, strict=False))
    return next((at for at, column in columns if len(set(column)) > 1), min(map(len, rows)))
