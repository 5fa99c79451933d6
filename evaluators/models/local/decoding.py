"""Writes the replies to one batch, token by token."""

from collections.abc import Iterator, Sequence, Set
from random import Random
from typing import Any

import torch

from evaluators.models.backend import Finish, Piece, Sampling
from evaluators.models.local.forward import Batch, Network, SharedPrefix
from evaluators.models.stops import StopFilter
from evaluators.models.tokens import TokenIds, Tokens

_COLDEST = 1e-5


class Generation:
    """One reply being written. Its own random numbers keep it independent of its batch."""

    def __init__(self, sampling: Sampling, room: int, tokens: Tokens, end_ids: Set[int]) -> None:
        self._sampling, self._room = sampling, min(room, sampling.max_tokens)
        self._tokens, self._end_ids = tokens, end_ids
        self._random = Random(sampling.seed)
        self._stops = StopFilter(sampling.stop)
        self._ids: list[int] = []
        self._context = self._shown = 0

    def choose(self, logits: Any, likeliest: int) -> int:
        if self._sampling.temperature < _COLDEST:
            return likeliest
        ranked, ids = (logits / self._sampling.temperature).softmax(-1).sort(descending=True)
        running = ranked.cumsum(-1)
        last = min(int((running < self._sampling.top_p).sum()), len(ids) - 1)
        drawn = self._random.random() * float(running[last])
        return int(ids[int((running[:last] < drawn).sum())])

    def add(self, token: int) -> Piece:
        finish: Finish | None = "stop"
        if token not in self._end_ids:
            self._ids.append(token)
            finish = "length" if len(self._ids) >= self._room else None
        last = finish is not None
        text = self._stops.feed(self._new_text(last), last=last)
        return Piece(text, "stop" if self._stops.stopped else finish)

    def _new_text(self, last: bool) -> str:
        """Tokens are decoded after those before them, and wait until their character is whole."""
        before = self._tokens.decode(self._ids[self._context : self._shown])
        after = self._tokens.decode(self._ids[self._context :])
        if not last and (len(after) <= len(before) or after.endswith("\ufffd")):
            return ""
        self._context, self._shown = self._shown, len(self._ids)
        return after[len(before) :].rstrip("\ufffd")


def write(
    network: Network,
    prompts: Sequence[TokenIds],
    replies: Sequence[Generation],
    shared: SharedPrefix | None = None,
) -> Iterator[tuple[int, Piece]]:
    """Each step's piece of each unfinished reply, with its place in `replies`."""
    batch = Batch(network, prompts, shared)
    places = list(range(len(replies)))
    while True:
        logits = batch.logits[:, -1]
        best, likeliest = logits.max(-1)
        if not torch.isfinite(best).all():
            raise FloatingPointError("the model's output is not a number")
        going_on = {}
        for row, (place, top) in enumerate(zip(places, likeliest.tolist(), strict=True)):
            token = replies[place].choose(logits[row], top)
            piece = replies[place].add(token)
            yield place, piece
            if piece.finish is None:
                going_on[row] = token
        if not going_on:
            return
        places = [places[row] for row in going_on]
        batch.advance(going_on)
