"""The probability that a reply begins with each choice."""

from collections.abc import Iterator, Mapping
from typing import Any

from evaluators.models.backend import OptionProbabilities
from evaluators.models.local.forward import Batch, Network, SharedPrefix
from evaluators.models.probabilities import shares
from evaluators.models.tokens import TokenIds, TokenizedChoices


def choice_probabilities(
    network: Network, questions: Mapping[int, TokenizedChoices], shared: SharedPrefix
) -> Iterator[OptionProbabilities]:
    plain = [index for index, question in questions.items() if question.stems == [()]]
    if plain:
        logits = Batch(network, [questions[index].prompt for index in plain], shared).logits
        for index, row in zip(plain, logits, strict=True):
            yield OptionProbabilities(index, _shares(questions[index], {(): row}))
    for index, question in questions.items():
        if index not in plain:
            by_stem = _logits_by_stem(network, question, shared)
            yield OptionProbabilities(index, _shares(question, by_stem))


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
