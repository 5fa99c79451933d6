"""Beside each total on a board: its 95% interval, and the ranks that the data supports."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from evaluators.contest.contest import Contest
from evaluators.items import Board, Profile
from evaluators.metrics.metric import Direction
from evaluators.statistics.bootstrap import Bootstrap, Resampled, Submission
from evaluators.statistics.rank_ranges import rank_ranges
from evaluators.statistics.resamples import SEED


@dataclass(frozen=True)
class Uncertainty:
    low: float
    high: float
    best_rank: int
    worst_rank: int


def uncertainty(
    contest: Contest,
    submissions: Iterable[Submission],
    board: Board,
    profile: Profile,
    seed: int = SEED,
) -> list[Uncertainty]:
    """One for each submission, in the order given. A generator is read a few at a time."""
    totals = Bootstrap(contest, board, profile, seed=seed).totals(submissions)
    return uncertainty_of(list(totals), contest.direction)


def uncertainty_of(totals: Sequence[Resampled], direction: Direction = 1) -> list[Uncertainty]:
    """From totals of one `Bootstrap`, which may have been computed at different times."""
    ranges = rank_ranges(totals, direction)
    return [Uncertainty(*t.interval(), *ranks) for t, ranks in zip(totals, ranges, strict=True)]
