"""Do the intervals, rank ranges and tests err as rarely as they claim?

Each trial draws a test set from a large pool of answered items, whose score is the true value.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from benchmarks.simulated_teams import Field, simulated_contest
from evaluators.contest.contest import Contest
from evaluators.items import Profile
from evaluators.scoring.measures import Measures
from evaluators.scoring.shares import task_shares
from evaluators.scoring.totals import board_scores
from evaluators.statistics.bootstrap import Bootstrap, Submission
from evaluators.statistics.comparison import compare
from evaluators.statistics.standing import uncertainty, uncertainty_of

Picks = dict[str, NDArray[np.int64]]


@dataclass
class Calibration:
    preset: str
    sizes: Mapping[str, int]
    profile: Profile
    pool_size: int = 4000
    seed: int = 0

    @cached_property
    def contest(self) -> Contest:
        return simulated_contest(self.preset, self.sizes)

    @cached_property
    def pool(self) -> Field:
        contest = simulated_contest(self.preset, dict.fromkeys(self.sizes, self.pool_size))
        return Field(contest, np.random.default_rng(self.seed))

    def coverage(self, trials: int) -> float:
        """How often the interval holds the true total."""
        system = self._system(0.5)
        truth = self._truth(system)
        samples = (_sampled(system, self._picks()) for _ in range(trials))
        totals = Bootstrap(self.contest, "all", self.profile).totals(samples)
        return sum(low <= truth <= high for low, high in (t.interval() for t in totals)) / trials

    def false_alarms(self, trials: int) -> float:
        """How often a difference between equal systems is called clear."""
        one, other = self._system(0.5), self._system(0.5)
        # Each item is in the pool twice, with the two answers swapped, so the truths are equal.
        a, b = _joined(one, other), _joined(other, one)
        alarms = 0
        for _ in range(trials):
            picks = self._picks(copies=2)
            pair = _sampled(a, picks), _sampled(b, picks)
            alarms += compare(self.contest, *pair, "all", self.profile).total.is_clear
        return alarms / trials

    def rank_coverage(self, trials: int, skills: list[float]) -> float:
        """How often the range holds the true rank, for the team that fares worst."""
        systems = [self._system(skill) for skill in skills]
        truths = np.array([self._truth(system) for system in systems])
        ranks = [1 + int((truths > truth).sum()) for truth in truths]
        held = np.zeros(len(systems))
        for _ in range(trials):
            picks = self._picks()
            found = uncertainty(
                self.contest, (_sampled(s, picks) for s in systems), "all", self.profile
            )
            held += [u.best_rank <= r <= u.worst_rank for u, r in zip(found, ranks, strict=True)]
        return float(held.min() / trials)

    def _system(self, skill: float) -> Submission:
        return self.pool.measures(self.pool.answers(skill))

    def _truth(self, system: Submission) -> float:
        tasks = board_scores(self.pool.contest, system, "all")[self.profile].tasks
        return sum(share * tasks[n].score for n, share in task_shares(self.contest, "all").items())

    def _picks(self, copies: int = 1) -> Picks:
        among = copies * self.pool_size
        return {name: self.pool.chance.integers(among, size=n) for name, n in self.sizes.items()}


def perfect_range(sizes: Mapping[str, int], teams: int = 300) -> tuple[int, float]:
    """The worst rank of a perfect score, and where the interval of the team at that rank ends.

    The others know from 99% down to 30% of the answers, and do poorly on the rest.
    """
    field = Field(simulated_contest("power-qa", sizes), np.random.default_rng(0))
    key = {n: {i.id: i.reference for i in task.items} for n, task in field.contest.tasks.items()}
    others = (field.blend(field.answers(-1), key, s) for s in np.linspace(0.99, 0.3, teams - 1))
    resampled = Bootstrap(field.contest, "all", "official").totals(
        map(field.measures, [key, *others])
    )
    found = uncertainty_of(sorted(resampled, key=lambda total: -total.value))
    return found[0].worst_rank, found[found[0].worst_rank - 1].high


def _sampled(system: Submission, picks: Picks) -> Submission:
    return {
        task: Measures({name: rows[picks[task]] for name, rows in measures.arrays.items()})
        for task, measures in system.items()
    }


def _joined(first: Submission, second: Submission) -> Submission:
    return {
        task: Measures(
            {n: np.vstack([rows, second[task].arrays[n]]) for n, rows in m.arrays.items()}
        )
        for task, m in first.items()
    }
