"""What a board's slow tasks will score, from a sample of their items."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from evaluators.contest.contest import Contest, Task
from evaluators.items import Board, Profile
from evaluators.metrics.metric import Metric, Numbers
from evaluators.scoring.measures import Measures
from evaluators.scoring.shares import task_shares
from evaluators.scoring.totals import board_scores, score_of
from evaluators.statistics.bootstrap import Resampled
from evaluators.statistics.resamples import RESAMPLES, item_counts
from evaluators.statistics.samples import STEPS, Sample, Stratum
from evaluators.statistics.secrecy import secret_seed


class Guess(NamedTuple):
    """A figure, and the 95% interval of the exact one."""

    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Estimate:
    step: int
    # Whether the sample was the whole board.
    is_whole: bool
    totals: Mapping[Profile, Guess]
    tasks: Mapping[Profile, Mapping[str, Guess]]

    @property
    def items(self) -> int | None:
        """The most that it took of any task; None for all. How many a board has is secret."""
        return None if self.is_whole else STEPS[self.step]

    def added_to(self, exact: Mapping[Profile, float]) -> "Estimate":
        """`exact` is what the other tasks give to each total."""
        totals = {p: Guess(*(exact[p] + n for n in guess)) for p, guess in self.totals.items()}
        return replace(self, totals=totals)

    def dump(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def load(cls, dumped: Mapping[str, Any]) -> "Estimate":
        totals = {profile: Guess(*guess) for profile, guess in dumped["totals"].items()}
        tasks = {p: {n: Guess(*g) for n, g in own.items()} for p, own in dumped["tasks"].items()}
        return cls(dumped["step"], dumped["is_whole"], totals, tasks)


def estimate(
    contest: Contest, board: Board, sample: Sample, measures: Mapping[str, Measures]
) -> Estimate:
    """Of the sampled tasks alone. Of their model metrics, it reads the sample's rows only."""
    shares, seed = task_shares(contest, board), secret_seed(contest, board)
    weights = {n: _weights(n, strata, seed) for n, strata in sample.strata.items() if strata}
    totals, tasks = {}, {}
    for profile, scores in board_scores(contest, measures, board).items():
        draws = {
            name: _task_draws(
                contest.tasks[name],
                measures[name],
                places,
                weights[name],
                profile,
                scores.tasks[name].metrics,
            )
            for name, places in sample.places.items()
            if places
        }
        total = sum((shares[name] * row for name, row in draws.items()), np.zeros(1 + RESAMPLES))
        totals[profile] = _guess(total)
        tasks[profile] = {name: _guess(row) for name, row in draws.items()}
    return Estimate(sample.step, sample.is_whole, totals, tasks)


def _weights(task: str, strata: Sequence[Stratum], seed: int) -> Numbers:
    """For how many items each sampled one counts: in the estimate, then in each resample."""
    parts = []
    for number, stratum in enumerate(strata):
        sampled = len(stratum.places)
        counts = item_counts(f"{task} {number}", sampled, RESAMPLES, seed).astype(np.float64)
        drawn = counts * (stratum.size / counts.sum(-1, keepdims=True))
        # Only the items that are not yet scored are in doubt.
        parts.append(drawn[0] + (drawn - drawn[0]) * math.sqrt(1 - sampled / stratum.size))
    return np.concatenate(parts, axis=1)


def _task_draws(
    task: Task,
    measures: Measures,
    places: Sequence[int],
    weights: Numbers,
    profile: Profile,
    exact: Mapping[str, float],
) -> Numbers:
    """Metrics that need no model have their `exact` value in every draw."""
    in_key = [task.positions[task.measured[place].id] for place in places]

    def values_of(metric: Metric) -> Numbers:
        if metric.needs_model:
            return metric.value_of(measures.rows(metric, profile)[in_key], weights)
        return np.full(len(weights), exact[metric.key])

    return score_of(task, [(metric, values_of(metric)) for metric in task.ranking], profile)


def _guess(row: Numbers) -> Guess:
    resampled = Resampled.from_row(row)
    return Guess(resampled.value, *resampled.interval())
