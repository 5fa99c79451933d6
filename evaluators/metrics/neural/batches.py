"""Scores pairs a batch at a time, and makes batches smaller when memory runs out."""

import math
from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple, Protocol

import torch
from torch import Tensor

from evaluators.errors import ModelUnavailable
from evaluators.messages import say
from evaluators.metrics.neural import devices
from evaluators.metrics.neural.failures import unavailable_as
from evaluators.metrics.neural.tokens import Tokens

# A long text of few tokens, such as blanks, still takes time to read; this keeps its batch short.
_CHARACTERS_PER_TOKEN = 256


class LoadedModel(Protocol):
    device: torch.device

    def tokenize(self, texts: Sequence[str]) -> list[Tokens]: ...

    def score(self, references: Sequence[Tokens], answers: Sequence[Tokens]) -> Tensor: ...


class _Item(NamedTuple):
    reference: Tokens
    answer: Tokens
    answer_size: int


def score_batches(
    metric: LoadedModel, name: str, pairs: Sequence[tuple[str, str]]
) -> Iterator[list[float]]:
    """The scores in order, a batch at a time. Pairs sorted by length run fastest."""
    limit = devices.batch_tokens(metric.device)
    unread = _tokenized(metric, pairs, at_once=max(4, limit // 512))
    waiting: deque[_Item] = deque()
    with unavailable_as("neural.run-failed", model=name):
        while batch := _next_batch(waiting, unread, limit):
            scores = _scores_unless_out_of_memory(metric, batch)
            if scores is None:
                limit = _halved(batch, metric, name)
                waiting.extendleft(reversed(batch))
            elif all(map(math.isfinite, scores)):
                yield scores
            else:
                raise ModelUnavailable(say("neural.not-a-number", model=name))


def _tokenized(
    metric: LoadedModel, pairs: Sequence[tuple[str, str]], at_once: int
) -> Iterator[_Item]:
    for start in range(0, len(pairs), at_once):
        some = pairs[start : start + at_once]
        tokens = metric.tokenize([text for pair in some for text in pair])
        for (_, text), reference, answer in zip(some, tokens[::2], tokens[1::2], strict=True):
            yield _Item(reference, answer, max(len(answer), len(text) // _CHARACTERS_PER_TOKEN))


def _next_batch(waiting: deque[_Item], unread: Iterator[_Item], limit: int) -> list[_Item]:
    """As many items as fit in `limit` tokens once padded, and at least one."""
    batch: list[_Item] = []
    longest_reference = longest_answer = 0
    while item := (waiting.popleft() if waiting else next(unread, None)):
        longest_reference = max(longest_reference, len(item.reference))
        longest_answer = max(longest_answer, item.answer_size)
        if batch and (len(batch) + 1) * (longest_reference + longest_answer) > limit:
            waiting.appendleft(item)
            break
        batch.append(item)
    return batch


def _scores_unless_out_of_memory(metric: LoadedModel, batch: list[_Item]) -> list[float] | None:
    references, answers = [item.reference for item in batch], [item.answer for item in batch]
    try:
        with devices.exact_inference(metric.device):
            scores: list[float] = metric.score(references, answers).tolist()
    except (RuntimeError, MemoryError) as error:
        if not devices.is_out_of_memory(error):
            raise
        return None  # The failed batch's tensors are freed only once the exception is gone.
    return scores


def _halved(failed: list[_Item], metric: LoadedModel, name: str) -> int:
    devices.release_memory(metric.device)
    if len(failed) == 1:
        raise ModelUnavailable(say("neural.out-of-memory", model=name, device=str(metric.device)))
    width = max(len(item.reference) for item in failed) + max(item.answer_size for item in failed)
    return len(failed) * width // 2
