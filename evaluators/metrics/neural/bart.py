"""A BART checkpoint's encoder, decoder and output layer, over packed sequences."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor

from evaluators.metrics.neural.layers import (
    CrossAttention,
    FeedForward,
    LayerReader,
    Linear,
    Norm,
    SelfAttention,
)
from evaluators.metrics.neural.packing import Packing, pack
from evaluators.metrics.neural.tokens import Tokens
from evaluators.metrics.neural.weights import Weights

_POSITION_OFFSET = 2
_NORM_EPSILON = 1e-5
_WORDS_AT_ONCE = 2048
_WORD_TABLES = ("encoder.embed_tokens", "decoder.embed_tokens", "lm_head")


@dataclass(frozen=True)
class _Embedding:
    words: Tensor
    scale: float
    places: Tensor
    norm: Norm

    def __call__(self, ids: Tensor, packing: Packing) -> Tensor:
        places = self.places[packing.positions + _POSITION_OFFSET]
        return self.norm(self.words[ids] * self.scale + places)


class _Output:
    """Takes the vocabulary a slice at a time: all logits at once are 200 kB a token."""

    def __init__(self, words: Tensor, bias: Tensor) -> None:
        self._words, self._bias = words, bias
        slices = zip(words.split(_WORDS_AT_ONCE), bias.split(_WORDS_AT_ONCE), strict=True)
        self._slices = [Linear(weight, part, copy=False) for weight, part in slices]

    def log_probabilities(self, rows: Tensor, ids: Tensor) -> Tensor:
        totals = torch.stack([logits(rows).logsumexp(dim=1) for logits in self._slices])
        return (rows * self._words[ids]).sum(dim=1) + self._bias[ids] - totals.logsumexp(dim=0)


class Bart:
    def __init__(self, config: Any, weights: Weights) -> None:
        read = LayerReader(weights, config.d_model, _NORM_EPSILON)
        self.device = weights.device
        self._start: int = config.decoder_start_token_id
        source_words, target_words, output_words = _word_tables(read, config)
        self._source = _embedding(read, config, "encoder", source_words)
        self._target = _embedding(read, config, "decoder", target_words)
        self._output = _Output(output_words, _output_bias(weights, config.vocab_size))
        self._encoder = [
            _layer(read, config, "encoder", n) for n in _depth(read, config, "encoder")
        ]
        self._decoder = [
            (*_layer(read, config, "decoder", n), _cross_attention(read, config, n))
            for n in _depth(read, config, "decoder")
        ]

    def encode(self, sequences: Sequence[Tokens]) -> dict[Tokens, Tensor]:
        if not sequences:
            return {}
        ids, packing = pack(sequences, self.device)
        rows = self._source(ids, packing)
        for attention, feed_forward in self._encoder:
            rows = feed_forward(attention(rows, packing))
        return dict(zip(sequences, rows.split(packing.lengths), strict=True))

    def log_probabilities(self, ids: Tensor, packing: Packing, encoded: Sequence[Tensor]) -> Tensor:
        """Of each packed target token, given the ones before it and its encoded source."""
        source, sources = torch.cat(list(encoded)), Packing([len(e) for e in encoded], self.device)
        previous = ids.roll(1).masked_fill(packing.positions == 0, self._start)
        rows = self._target(previous, packing)
        for attention, feed_forward, cross_attention in self._decoder:
            rows = feed_forward(cross_attention(attention(rows, packing), packing, source, sources))
        return self._output.log_probabilities(rows, ids)


def _word_tables(read: LayerReader, config: Any) -> list[Tensor]:
    """A checkpoint with tied tables may hold the one table under any of its names."""
    names = [name for name in ("shared", *_WORD_TABLES) if f"{name}.weight" in read.weights]
    if config.tie_word_embeddings:
        return [read.table(names[0] if names else "shared", config.vocab_size)] * 3
    own = {name: read.table(name, config.vocab_size) for name in names}
    return [own.get(name, own.get("shared")) for name in _WORD_TABLES[:2]] + [own["lm_head"]]


def _output_bias(weights: Weights, size: int) -> Tensor:
    if "final_logits_bias" in weights:
        return weights.take("final_logits_bias", 1, size)[0]
    return torch.zeros(size, device=weights.device)


def _embedding(read: LayerReader, config: Any, side: str, words: Tensor) -> _Embedding:
    return _Embedding(
        words,
        config.d_model**0.5 if config.scale_embedding else 1.0,
        read.table(f"{side}.embed_positions", config.max_position_embeddings + _POSITION_OFFSET),
        read.norm(f"{side}.layernorm_embedding"),
    )


def _depth(read: LayerReader, config: Any, side: str) -> range:
    depth = getattr(config, f"{side}_layers")
    if f"{side}.layers.{depth}.fc1.weight" in read.weights:
        raise ValueError(f"the weights have more than the model's {depth} {side} layers")
    return range(depth)


def _layer(read: LayerReader, config: Any, side: str, n: int) -> tuple[SelfAttention, FeedForward]:
    name, wide = f"{side}.layers.{n}", getattr(config, f"{side}_ffn_dim")
    attention = SelfAttention(
        read.linear([f"{name}.self_attn.{part}_proj" for part in "qkv"]),
        read.linear([f"{name}.self_attn.out_proj"]),
        read.norm(f"{name}.self_attn_layer_norm"),
        getattr(config, f"{side}_attention_heads"),
        causal=side == "decoder",
    )
    return attention, FeedForward(
        read.linear([f"{name}.fc1"], outputs=wide),
        read.linear([f"{name}.fc2"], inputs=wide),
        read.norm(f"{name}.final_layer_norm"),
        config.activation_function,
    )


def _cross_attention(read: LayerReader, config: Any, n: int) -> CrossAttention:
    name = f"decoder.layers.{n}.encoder_attn"
    return CrossAttention(
        read.linear([f"{name}.q_proj"]),
        read.linear([f"{name}.k_proj", f"{name}.v_proj"]),
        read.linear([f"{name}.out_proj"]),
        read.norm(f"{name}_layer_norm"),
        config.decoder_attention_heads,
    )
