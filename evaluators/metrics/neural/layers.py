"""The post-norm transformer layers that BERT and BART share, over packed sequences."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import torch
from torch import Tensor
from torch.nn import functional

from evaluators.metrics.neural.packing import Packing
from evaluators.metrics.neural.transformers_internals import activation
from evaluators.metrics.neural.weights import Weights

_TYPICAL_ROWS = 1024


@cache
def has_onednn() -> bool:
    """Whether oneDNN's float32 product works here. On AMD it is over twice as fast as MKL's.

    The operators are private to PyTorch, so they are tried rather than assumed.
    """
    if torch.backends.cpu.get_cpu_capability() not in {"AVX2", "AVX512"}:
        return False
    ones, bias = torch.ones(4, 4), torch.ones(4)
    try:
        weight = torch.ops.mkldnn._reorder_linear_weight(ones, _TYPICAL_ROWS)
        product = torch.ops.mkldnn._linear_pointwise(ones, weight, bias, "none", [], "")
    except (AttributeError, RuntimeError):
        return False
    return bool((product == 5).all())


class Linear:
    def __init__(self, weight: Tensor, bias: Tensor, *, copy: bool = True) -> None:
        """A copy is laid out for the processor, which makes its products a little faster."""
        self._onednn = weight.device.type == "cpu" and has_onednn()
        if copy and self._onednn:
            weight = torch.ops.mkldnn._reorder_linear_weight(weight, _TYPICAL_ROWS)
        elif copy:
            weight = weight.clone()
        self._weight, self._bias = weight, bias

    def __call__(self, rows: Tensor) -> Tensor:
        if self._onednn:
            return self._fused(rows, "none", "")
        return functional.linear(rows, self._weight, self._bias)

    def gelu(self, rows: Tensor) -> Tensor:
        return self._fused(rows, "gelu", "none") if self._onednn else functional.gelu(self(rows))

    def _fused(self, rows: Tensor, operation: str, variant: str) -> Tensor:
        linear = torch.ops.mkldnn._linear_pointwise
        return linear(rows, self._weight, self._bias, operation, [], variant)


@dataclass(frozen=True)
class Norm:
    weight: Tensor
    bias: Tensor
    epsilon: float

    def __call__(self, rows: Tensor) -> Tensor:
        return functional.layer_norm(rows, self.weight.shape, self.weight, self.bias, self.epsilon)


@dataclass(frozen=True)
class SelfAttention:
    query_key_value: Linear
    output: Linear
    norm: Norm
    heads: int
    causal: bool

    def __call__(self, rows: Tensor, packing: Packing) -> Tensor:
        query, key, value = _by_head(packing.pad(self.query_key_value(rows)), 3, self.heads)
        # Padding follows the tokens, so a causal mask already hides it.
        mask = None if self.causal else packing.is_token[:, None, None]
        mixed = functional.scaled_dot_product_attention(
            query, key, value, mask, is_causal=self.causal
        )
        return self.norm(self.output(_joined(mixed, packing)).add_(rows))


@dataclass(frozen=True)
class CrossAttention:
    query: Linear
    key_value: Linear
    output: Linear
    norm: Norm
    heads: int

    def __call__(self, rows: Tensor, packing: Packing, source: Tensor, sources: Packing) -> Tensor:
        (query,) = _by_head(packing.pad(self.query(rows)), 1, self.heads)
        key, value = _by_head(sources.pad(self.key_value(source)), 2, self.heads)
        mask = sources.is_token[:, None, None]
        mixed = functional.scaled_dot_product_attention(query, key, value, mask)
        return self.norm(self.output(_joined(mixed, packing)).add_(rows))


@dataclass(frozen=True)
class FeedForward:
    widen: Linear
    narrow: Linear
    norm: Norm
    activation: str

    def __call__(self, rows: Tensor) -> Tensor:
        if self.activation == "gelu":
            wide = self.widen.gelu(rows)
        else:
            wide = activation(self.activation)(self.widen(rows))
        return self.norm(self.narrow(wide).add_(rows))


@dataclass(frozen=True)
class LayerReader:
    """Builds layers of one width from named weights."""

    weights: Weights
    width: int
    epsilon: float

    def linear(self, names: Sequence[str], outputs: int = 0, inputs: int = 0) -> Linear:
        """Several names make one product, their outputs side by side."""
        outputs, inputs = outputs or self.width, inputs or self.width
        parts = [self.weights.borrow(f"{name}.weight", outputs, inputs) for name in names]
        biases = [self.weights.borrow(f"{name}.bias", outputs) for name in names]
        return Linear(torch.cat(parts) if len(parts) > 1 else parts[0], torch.cat(biases))

    def norm(self, name: str) -> Norm:
        weight, bias = (self.weights.take(f"{name}.{p}", self.width) for p in ("weight", "bias"))
        return Norm(weight, bias, self.epsilon)

    def table(self, name: str, rows: int) -> Tensor:
        return self.weights.take(f"{name}.weight", rows, self.width)


def _by_head(padded: Tensor, parts: int, heads: int) -> Sequence[Tensor]:
    split: Sequence[Tensor] = (
        padded.unflatten(2, (parts, heads, -1)).permute(2, 0, 3, 1, 4).unbind()
    )
    return split


def _joined(mixed: Tensor, packing: Packing) -> Tensor:
    return packing.unpad(mixed.transpose(1, 2).flatten(2))
