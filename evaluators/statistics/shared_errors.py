"""Pairs of teams that share unusually many identical wrong answers: a lead, never a verdict.

Only items that both teams got wrong count, so being strong or weak together is no evidence.
By chance, a team repeats another's wrong answer as often as the rest of the field does, and more
often if either is one of many look-alikes, as teams that start from the same model are.
"""

import math
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from evaluators.messages import Message, say
from evaluators.metrics.family import Numbers, ratio
from evaluators.statistics.bootstrap import ALPHA
from evaluators.statistics.responses import Responses, TaskResponses

# The shares of a task's answers that one team may have taken from the other.
_COPIED_SHARES = (0.1, 0.3, 0.6, 0.95)
# A likeness to this many teams, or to this share of them if that is more, is a common source.
_LOOK_ALIKES = 5
_LOOK_ALIKE_SHARE = 0.02
_LEAST_RATE = 1e-6


@dataclass(frozen=True)
class SharedErrors:
    # Places among the entries; `first` is the lower.
    first: int
    second: int
    both_wrong: int
    identical: int
    expected: float
    # At most the chance that any pair of independent teams would look this alike.
    p: float

    def reason(self) -> Message:
        return say(
            "statistics.shared-errors",
            both=self.both_wrong,
            identical=self.identical,
            expected=round(self.expected),
        )


def shared_errors(responses: Responses, limit: int = 100) -> list[SharedErrors]:
    """The pairs that chance does not explain, the most striking first."""
    size = responses.team_count
    sums = np.zeros((4, size, size))
    for table in responses.tasks:
        if len(table.teams) > 2:
            sums[:, table.teams[:, None], table.teams] += _of_task(table.errors)
    firsts, seconds = np.triu_indices(size, 1)
    both, identical, expected, evidence = sums[:, firsts, seconds]
    # A likelihood ratio exceeds x at most once in x tries, and every pair is a try.
    log_p = math.log(max(len(firsts), 1)) - evidence
    leads = np.flatnonzero(log_p < math.log(ALPHA))
    return [
        SharedErrors(
            int(firsts[i]),
            int(seconds[i]),
            int(both[i]),
            int(identical[i]),
            float(expected[i]),
            math.exp(log_p[i]),
        )
        for i in leads[np.argsort(log_p[leads], kind="stable")][:limit]
    ]


def identical_errors(responses: Responses, first: int, second: int) -> dict[str, list[str]]:
    """By task, the items on which two teams give the same wrong answer, the rarest answer first."""
    found = {table.task.name: _identical_in(table, first, second) for table in responses.tasks}
    return {task: ids for task, ids in found.items() if ids}


def _identical_in(table: TaskResponses, first: int, second: int) -> list[str]:
    rows = table.errors[np.isin(table.teams, (first, second))]
    if len(rows) < 2:
        return []
    places = np.flatnonzero((rows[0] == rows[1]) & (rows[0] != 0))
    popularity = (table.errors[:, places] == rows[0, places]).sum(axis=0)
    return [table.items[place].id for place in places[np.argsort(popularity, kind="stable")]]


def _of_task(errors: NDArray[np.uint32]) -> Numbers:
    """For each pair: items both got wrong, identical ones, those expected, and the log evidence."""
    wrong = (errors != 0).astype(np.float32)
    both = (wrong @ wrong.T).astype(np.float64)
    identical, echoes = _matches(errors)
    popularity = (echoes / np.maximum(wrong.sum(axis=0) - 1, 1)).astype(np.float32)
    from_one_side = (popularity @ wrong.T).astype(np.float64)
    expected = np.maximum(from_one_side, from_one_side.T)
    expected += _usual_likeness(both, identical, expected) * (both - expected)
    return np.stack([both, identical, expected, _evidence(both, identical, expected)])


def _matches(errors: NDArray[np.uint32]) -> tuple[Numbers, Numbers]:
    """How many wrong answers each pair shares, and how many others repeat each wrong answer."""
    by_item = np.ascontiguousarray(errors.T)
    echoes = np.zeros(by_item.shape)
    for place, answers in enumerate(by_item):
        _, which, counts = np.unique(answers, return_inverse=True, return_counts=True)
        echoes[place] = (counts[which] - 1) * (answers != 0)
    identical = np.zeros((len(errors), len(errors)))
    for team, own in enumerate(errors):
        echoed = np.flatnonzero(echoes[:, team])
        identical[team, :team] = (by_item[echoed, :team] == own[echoed, None]).sum(axis=0)
    return identical + identical.T, echoes.T


def _usual_likeness(both: Numbers, identical: Numbers, expected: Numbers) -> Numbers:
    """For each pair, the excess agreement that one of them also has with many other teams."""
    teams = len(both)
    nearest = min(max(_LOOK_ALIKES, int(teams * _LOOK_ALIKE_SHARE)), max(teams // 2, 2))
    # Even among independent teams, the nearest few agree more than expected by this much.
    luck = max(NormalDist().inv_cdf(1 - nearest / teams), 0)
    spread = np.sqrt(np.maximum(expected * (1 - ratio(expected, both)), 0))
    excess = np.clip(ratio(identical - expected - luck * spread, both - expected), 0, 1)
    np.fill_diagonal(excess, 0)
    usual = np.partition(excess, -nearest, axis=1)[:, -nearest]
    return np.asarray(np.maximum.outer(usual, usual))


def _evidence(both: Numbers, identical: Numbers, expected: Numbers) -> Numbers:
    """The log likelihood ratio of copying to chance, with even odds that this task was copied."""
    rate = np.clip(ratio(expected, both), _LEAST_RATE, 1)
    evidence = np.full_like(both, math.log(0.5))
    for share in _COPIED_SHARES:
        log_ratio = identical * np.log1p(share * (1 - rate) / rate)
        log_ratio += (both - identical) * math.log1p(-share)
        evidence = np.logaddexp(evidence, log_ratio + math.log(0.5 / len(_COPIED_SHARES)))
    return evidence
