"""Task scores and totals over the resamples of a board."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from evaluators.contest.contest import Contest, Task
from evaluators.errors import ContestError
from evaluators.items import Board, Profile
from evaluators.metrics.metric import Metric, Numbers
from evaluators.scoring.measures import Measures
from evaluators.scoring.shares import shares_in
from evaluators.scoring.totals import score_of
from evaluators.statistics.resamples import RESAMPLES, SEED, item_counts

# By task name. An absent task scores 0.
Submission = Mapping[str, Measures]

ALPHA = 0.05

_SUBMISSIONS_AT_ONCE = 16
_COUNTS_AT_ONCE = 2**19
# Multiples of this add up exactly, so no result depends on the batch or on the BLAS at hand.
_GRAIN = 2.0**-32


@dataclass(frozen=True, eq=False)
class Resampled:
    """A score on the board's items, and on each resample of them."""

    value: float
    draws: Numbers

    def interval(self) -> tuple[float, float]:
        """The central 95% of the draws, stretched if need be to hold the value."""
        ordered = np.sort(self.draws)
        beyond = max(int((len(ordered) + 1) * ALPHA / 2), 1)
        low, high = float(ordered[beyond - 1]), float(ordered[-beyond])
        return min(low, self.value), max(high, self.value)

    def __sub__(self, other: "Resampled") -> "Resampled":
        return Resampled(self.value - other.value, self.draws - other.draws)

    def to_bytes(self) -> bytes:
        return np.append(self.value, self.draws).astype("<f8").tobytes()

    @classmethod
    def from_bytes(cls, stored: bytes) -> "Resampled":
        return cls.from_row(np.frombuffer(stored, dtype="<f8"))

    @classmethod
    def from_row(cls, row: Numbers) -> "Resampled":
        return cls(float(row[0]), row[1:].copy())


@dataclass(frozen=True)
class Bootstrap:
    """Resamples each task's items on one board, in the same way for every submission."""

    contest: Contest
    board: Board
    profile: Profile
    resamples: int = RESAMPLES
    seed: int = SEED

    def __post_init__(self) -> None:
        if not self.contest.has_intervals:
            raise ContestError.because("statistics.no-intervals")

    def totals(self, submissions: Iterable[Submission]) -> Iterator[Resampled]:
        """Each submission's total, which depends on no other and so can be cached."""
        waiting = iter(submissions)
        while batch := list(islice(waiting, _SUBMISSIONS_AT_ONCE)):
            yield from map(Resampled.from_row, self.total_of(self.task_scores(batch)))

    def task_scores(self, submissions: Sequence[Submission]) -> dict[str, Numbers]:
        """For each task, a row a submission: its score, then its score on each resample."""
        tasks = (task for task in self.contest.tasks.values() if task.by_item)
        return {task.name: self._scores(task, submissions) for task in tasks}

    def total_of(self, task_scores: Mapping[str, Numbers], group: str | None = None) -> Numbers:
        """The contest's total, or a group's score."""
        shares = shares_in(self.contest, self.board, group)
        return np.asarray(sum(shares.get(name, 0.0) * rows for name, rows in task_scores.items()))

    def _scores(self, task: Task, submissions: Sequence[Submission]) -> Numbers:
        scores = np.zeros((len(submissions), 1 + self.resamples))
        counted = task.mask(self.board)
        answering = [place for place, tasks in enumerate(submissions) if task.name in tasks]
        if not answering or not counted.any():
            return scores
        counts = item_counts(task.name, int(counted.sum()), self.resamples, self.seed)
        drawn = counts.sum(-1, dtype=np.uint32).astype(np.float64)[:, None]
        measures = [submissions[place][task.name] for place in answering]

        sums: dict[str, Numbers] = {}

        def values_of(metric: Metric) -> Numbers:
            rows = [m.rows(metric, self.profile)[counted] for m in measures]
            if not metric.from_sums:
                return np.stack([_values(metric, own, counts) for own in rows], axis=1)
            if metric.rows_name not in sums:
                sums[metric.rows_name] = _sums(counts, np.stack(rows, axis=1))
            return metric.value(sums[metric.rows_name], drawn)

        scores[answering] = score_of(
            task, [(m, values_of(m)) for m in task.ranking], self.profile
        ).T
        return scores


def _sums(counts: NDArray[np.uint8], rows: Numbers) -> Numbers:
    """From (item, submission, column) to (resample, submission, column)."""
    columns = np.rint(rows.reshape(len(rows), -1) / _GRAIN) * _GRAIN
    sums = np.concatenate([block @ columns for block in _blocks(counts)])
    return sums.reshape(len(counts), *rows.shape[1:])


def _values(metric: Metric, rows: Numbers, counts: NDArray[np.uint8]) -> Numbers:
    return np.concatenate([metric.value_of(rows, block) for block in _blocks(counts)])


def _blocks(counts: NDArray[np.uint8]) -> Iterator[Numbers]:
    for block in np.array_split(counts, 1 + counts.size // _COUNTS_AT_ONCE):
        yield block.astype(np.float64)
