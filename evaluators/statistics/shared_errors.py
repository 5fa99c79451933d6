"""Pairs of teams that share unusually many identical wrong answers: a lead, never a verdict.

Only items that both teams got wrong count, so being strong or weak together is no evidence.
By chance, a team repeats another's wrong answer as often as the rest of the field does, and more
often if either is one of many look-alikes, as teams that start from the same model are.
"""

import math
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from evaluators.messages import Message, say
from evaluators.metrics.metric import Numbers, ratio
from evaluators.statistics.bootstrap import ALPHA
from evaluators.statistics.responses import Responses, TaskResponses

# The shares of a task's answers that one team may have taken from the other.
_COPIED_SHARES = (0.1, 0.3, 0.6, 0.95)
# A likeness to this many teams, or to this share of them if that is more, is a common source.
_LOOK_ALIKES = 5
_LOOK_ALIKE_SHARE = 0.02
_LEAST_RATE = 1e-6
_FEWEST_TEAMS = 3
# Counted once for each task. It bounds the memory, whatever the number of teams.
_PAIRS_AT_ONCE = 2**22

Singles = NDArray[np.float32]
# For each pair: items both got wrong, identical ones, and those expected to be.
_Counts = tuple[Singles, Singles, Singles]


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
    return deque(search_for_shared_errors(responses, limit), maxlen=1).pop()


def is_tested(table: TaskResponses) -> bool:
    """Chance is judged by the teams outside the pair."""
    return len(table.teams) >= _FEWEST_TEAMS


def search_for_shared_errors(
    responses: Responses, limit: int = 100
) -> Iterator[list[SharedErrors]]:
    """The pairs found so far, after each block of teams, so that a caller can stop in between."""
    yield []
    size = responses.team_count
    tasks = [_Errors(t, size) for t in responses.tasks if is_tested(t)]
    if not tasks:
        return
    # A likelihood ratio exceeds x at most once in x tries, and every pair is a try.
    log_tries = math.log(size * (size - 1) // 2)
    step = max(_PAIRS_AT_ONCE // (size * len(tasks)), 1)
    best = np.empty((6, 0))
    for start in range(0, size, step):
        leads = _leads(tasks, range(start, min(start + step, size)), log_tries)
        best = np.hstack([best, leads])
        best = best[:, np.lexsort(best[2::-1])[:limit]]
        pairs = (
            SharedErrors(int(first), int(second), int(both), int(same), expected, math.exp(log_p))
            for log_p, first, second, both, same, expected in best.T.tolist()
        )
        yield [_with_untested(pair, responses) for pair in pairs]


def _with_untested(pair: SharedErrors, responses: Responses) -> SharedErrors:
    """A task that only these two answered is counted too, but all put down to chance."""
    for table in responses.tasks:
        if len(table.teams) == 2 and table.teams.tolist() == [pair.first, pair.second]:
            same = len(_identical_in(table, pair.first, pair.second))
            both = pair.both_wrong + int(table.errors.all(axis=0).sum())
            identical, expected = pair.identical + same, pair.expected + same
            pair = replace(pair, both_wrong=both, identical=identical, expected=expected)
    return pair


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


class _Errors:
    """One task's wrong answers, with a row for every team, even one that left the task out."""

    def __init__(self, table: TaskResponses, size: int) -> None:
        teams, items = table.errors.shape
        self._wrong = np.zeros((size, items), dtype=np.float32)
        self._wrong[table.teams] = table.errors != 0
        # How often the other erring teams give the same answer.
        self._popularity = np.zeros_like(self._wrong)
        # By item and team, a number for each wrong answer that is repeated; otherwise 0.
        codes = np.zeros((items, size), dtype=np.min_scalar_type(teams))
        for place, answers in enumerate(table.errors.T):
            checksums, which, counts = np.unique(answers, return_inverse=True, return_counts=True)
            echoes = (counts - 1) * (checksums != 0)
            others = max(np.count_nonzero(answers) - 1, 1)
            # Two guessers are bound to agree.
            is_guess = (answers != 0) & (answers == table.fillers[:, 0])
            self._popularity[table.teams, place] = np.where(is_guess, 1, echoes[which] / others)
            codes[place, table.teams] = (np.cumsum(echoes > 0) * (echoes > 0))[which]
        self._codes = codes.astype(np.min_scalar_type(codes.max()))
        self._nearest = min(max(_LOOK_ALIKES, int(teams * _LOOK_ALIKE_SHARE)), max(teams // 2, 2))
        # Even among independent teams, the nearest few agree more than expected by this much.
        self._luck = max(NormalDist().inv_cdf(1 - self._nearest / teams), 0)
        # The excess agreement that each team has with many others.
        self._usual = np.zeros(size)

    def compare(self, teams: range) -> _Counts:
        """These teams with all others. Earlier teams must have been compared already."""
        rows = slice(teams.start, teams.stop)
        both = self._wrong[rows] @ self._wrong.T
        expected = self._popularity[rows] @ self._wrong.T
        np.maximum(expected, self._wrong[rows] @ self._popularity.T, out=expected)
        identical = np.empty_like(both)
        for row, team in enumerate(teams):
            identical[row] = self._matches(team)
            self._usual[team] = self._usual_likeness(both[row], identical[row], expected[row])
        return both, identical, expected

    def allowing_for_likeness(self, counts: _Counts, row: int, team: int) -> Numbers:
        """A team's counts against each earlier team, where what is usual is expected too."""
        allowing = np.array([part[row, :team] for part in counts], dtype=np.float64)
        both, _, expected = allowing
        expected += np.maximum(self._usual[:team], self._usual[team]) * (both - expected)
        return allowing

    def _matches(self, team: int) -> NDArray[np.unsignedinteger]:
        """How many wrong answers the team shares with each other."""
        own = self._codes[:, team]
        echoed = np.flatnonzero(own)
        same = (self._codes[echoed] == own[echoed, None]).view(np.uint8)
        matches: NDArray[np.unsignedinteger] = same.sum(0, dtype=np.min_scalar_type(len(echoed)))
        matches[team] = 0
        return matches

    def _usual_likeness(self, *counts: Singles) -> float:
        above_chance = np.flatnonzero(counts[1] > counts[2])
        if len(above_chance) < self._nearest:
            return 0
        both, identical, expected = (part[above_chance].astype(np.float64) for part in counts)
        spread = np.sqrt(np.maximum(expected * (1 - expected / both), 0))
        excess = (identical - expected - self._luck * spread) / (both - expected)
        return min(max(float(np.partition(excess, -self._nearest)[-self._nearest]), 0), 1)


def _leads(tasks: Sequence[_Errors], teams: range, log_tries: float) -> Numbers:
    """A column for each lead between one of these teams and an earlier one.

    The rows are the log of p, the two teams, and the pair's counts over all tasks.
    """
    compared = [(task, task.compare(teams)) for task in tasks]
    needed = log_tries - math.log(ALPHA)
    pairs, counts = [], []
    for row, team in enumerate(teams):
        by_task = [task.allowing_for_likeness(found, row, team) for task, found in compared]
        others = np.flatnonzero(sum(_most_evidence(*of_task) for of_task in by_task) > needed)
        pairs.append([others, np.full_like(others, team)])
        counts.append([of_task[:, others] for of_task in by_task])
    suspects = np.concatenate(counts, axis=-1)
    log_p = log_tries - sum(_evidence(*of_task) for of_task in suspects)
    leads = np.vstack([log_p, np.hstack(pairs), suspects.sum(axis=0)])
    return leads[:, log_p < math.log(ALPHA)]


def _most_evidence(both: Numbers, identical: Numbers, expected: Numbers) -> Numbers:
    """Pearson's χ², which `_evidence` never exceeds, at a small part of its cost."""
    surplus = np.maximum(identical - expected, 0)
    return np.asarray(surplus**2 * both / np.maximum(expected * (both - expected), 1e-30))


def _evidence(both: Numbers, identical: Numbers, expected: Numbers) -> Numbers:
    """The log likelihood ratio of copying to chance, with even odds that this task was copied."""
    rate = np.clip(ratio(expected, both), _LEAST_RATE, 1)
    evidence = np.full_like(both, math.log(0.5))
    for share in _COPIED_SHARES:
        log_ratio = identical * np.log1p(share * (1 - rate) / rate)
        log_ratio += (both - identical) * math.log1p(-share)
        evidence = np.logaddexp(evidence, log_ratio + math.log(0.5 / len(_COPIED_SHARES)))
    return evidence
