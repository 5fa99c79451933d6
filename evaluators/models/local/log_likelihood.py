"""The probability that a reply begins with each choice."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from evaluators.models.local.forward import Batch, Network, SharedPrefix
from evaluators.models.probabilities import shares
from evaluators.models.tokens import TokenIds


@dataclass(frozen=True)
class TokenizedChoices:
    prompt: TokenIds
    spellings: Sequence[Sequence[TokenIds]]

    @property
    def stems(self) -> list[TokenIds]:
        """What must follow the prompt to score every spelling. Letters need the prompt alone."""
        return sorted({ids[:-1] for ways in self.spellings for ids in ways} or {()})

    @property
    def length(self) -> int:
        return len(self.prompt) + max(map(len, self.stems))


def choice_probabilities(
    network: Network, questions: Sequence[TokenizedChoices], shared: SharedPrefix
) -> Iterator[tuple[int, tuple[float, ...] | None]]:
    plain = [place for place, question in enumerate(questions) if question.stems == [()]]
    if plain:
        logits = Batch(network, [questions[place].prompt for place in plain], shared).logits
        for place, row in zip(plain, logits, strict=True):
            yield place, _shares(questions[place], {(): row})
    for place, question in enumerate(questions):
        if place not in plain:
            yield place, _shares(question, _logits_by_stem(network, question, shared))


def _logits_by_stem(
    network: Network, question: TokenizedChoices, shared: SharedPrefix
) -> dict[TokenIds, Any]:
    """Where the prompt's cache can be shared, the stems cost little more than the prompt."""
    stems = question.stems
    found: dict[TokenIds, Any] = {}
    for group in [stems] if network.can_share_prefix else [[stem] for stem in stems]:
        rows = [question.prompt + stem for stem in group]
        batch = Batch(network, rows, shared, keep=max(map(len, group)) + 1)
        found |= dict(zip(group, batch.logits, strict=True))
    return found


def _shares(question: TokenizedChoices, logits: dict[TokenIds, Any]) -> tuple[float, ...] | None:
    def logprob(ids: TokenIds) -> float:
        steps = logits[ids[:-1]][-len(ids) :].log_softmax(-1)
        return float(steps[range(len(ids)), list(ids)].sum())

    return shares([[logprob(ids) for ids in ways] for ways in question.spellings])
