"""BERTScore F1 as `bert-score` gives it, with no IDF and no rescaling."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

import numpy as np
import torch
from torch import Tensor

from evaluators.metrics.neural.disk_cache import DiskCache
from evaluators.metrics.neural.item_cache import cache_key
from evaluators.metrics.neural.layers import FeedForward, LayerReader, SelfAttention
from evaluators.metrics.neural.packing import pack
from evaluators.metrics.neural.tokens import Tokenizer, Tokens
from evaluators.metrics.neural.weights import Weights


class Bert:
    """The first `depth` layers of a BERT checkpoint; the others are never read."""

    def __init__(self, config: Any, weights: Weights, depth: int) -> None:
        read = LayerReader(weights, config.hidden_size, config.layer_norm_eps)
        self.device = weights.device
        self._words = read.table("embeddings.word_embeddings", config.vocab_size)
        self._places = read.table("embeddings.position_embeddings", config.max_position_embeddings)
        self._segment = read.table("embeddings.token_type_embeddings", config.type_vocab_size)[0]
        self._norm = read.norm("embeddings.LayerNorm")
        self._layers = [_layer(read, config, f"encoder.layer.{n}") for n in range(depth)]

    def embed(self, sequences: Sequence[Tokens]) -> dict[Tokens, Tensor]:
        """A unit vector for each token."""
        if not sequences:
            return {}
        ids, packing = pack(sequences, self.device)
        rows = self._norm(self._words[ids] + self._segment + self._places[packing.positions])
        for attention, feed_forward in self._layers:
            rows = feed_forward(attention(rows, packing))
        rows /= rows.norm(dim=1, keepdim=True)
        return dict(zip(sequences, rows.split(packing.lengths), strict=True))


def _layer(read: LayerReader, config: Any, name: str) -> tuple[SelfAttention, FeedForward]:
    attention = SelfAttention(
        read.linear([f"{name}.attention.self.{part}" for part in ("query", "key", "value")]),
        read.linear([f"{name}.attention.output.dense"]),
        read.norm(f"{name}.attention.output.LayerNorm"),
        config.num_attention_heads,
        causal=config.is_decoder,
    )
    return attention, FeedForward(
        read.linear([f"{name}.intermediate.dense"], outputs=config.intermediate_size),
        read.linear([f"{name}.output.dense"], inputs=config.intermediate_size),
        read.norm(f"{name}.output.LayerNorm"),
        config.hidden_act,
    )


class Encoder(Protocol):
    device: torch.device

    def embed(self, sequences: Sequence[Tokens]) -> dict[Tokens, Tensor]: ...


class Side(NamedTuple):
    """A batch's references or answers, padded. [CLS] and [SEP] are matched, but do not count."""

    rows: Tensor
    is_token: Tensor
    counts: Tensor


class BertScorer:
    def __init__(self, model: Encoder, tokenizer: Tokenizer, stored: DiskCache, identity: str):
        self.device = model.device
        self._model, self._tokenizer = model, tokenizer
        self._stored, self._identity = stored, identity
        self._uncounted = {*tokenizer.opening, *tokenizer.closing}

    def tokenize(self, texts: Sequence[str]) -> list[Tokens]:
        return self._tokenizer([text.strip() for text in texts])

    def score(self, references: Sequence[Tokens], answers: Sequence[Tokens]) -> Tensor:
        vectors = self._embed(references, answers)
        return self._f1(self._padded(references, vectors), self._padded(answers, vectors))

    def _f1(self, reference: Side, answer: Side) -> Tensor:
        similarity = answer.rows @ reference.rows.mT
        similarity *= answer.is_token[:, :, None] & reference.is_token[:, None, :]
        # bert-score floors a match at 0 whenever its batch has padding. Always doing so keeps
        # an item's score independent of its batch.
        similarity.clamp_(min=0)
        precision = _mean(similarity.amax(dim=2), answer.counts)
        recall = _mean(similarity.amax(dim=1), reference.counts)
        return 2 * precision * recall / (precision + recall).clamp(min=1e-30)

    def _embed(
        self, references: Sequence[Tokens], answers: Sequence[Tokens]
    ) -> dict[Tokens, Tensor]:
        # A GPU embeds a reference faster than a disk returns it.
        storable = references if self.device.type == "cpu" else ()
        keys = {tokens: cache_key(self._identity, repr(tokens)) for tokens in storable}
        stored = self._stored.read(keys.values())
        known = {t: _loaded(stored[key], len(t)) for t, key in keys.items() if key in stored}
        wanted = dict.fromkeys((*references, *answers))
        new = self._model.embed([tokens for tokens in wanted if tokens not in known])
        self._stored.write({key: new[t].numpy().tobytes() for t, key in keys.items() if t in new})
        return known | new

    def _padded(self, sequences: Sequence[Tokens], vectors: dict[Tokens, Tensor]) -> Side:
        ids, packing = pack(sequences, self.device)
        counted = torch.ones_like(ids, dtype=torch.bool)
        for token in self._uncounted:
            counted &= ids != token
        rows = packing.pad(torch.cat([vectors[tokens] for tokens in sequences]))
        return Side(rows, packing.is_token, packing.pad(counted) & packing.is_token)


def _loaded(stored: bytes, tokens: int) -> Tensor:
    return torch.from_numpy(np.frombuffer(stored, dtype=np.float32).copy()).view(tokens, -1)


def _mean(values: Tensor, counts: Tensor) -> Tensor:
    """0 where nothing counts, which makes the F1 of an empty text 0."""
    return (values * counts).sum(dim=1) / counts.sum(dim=1).clamp(min=1)
