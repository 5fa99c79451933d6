"""Beside each total on a board: its 95% interval, and the ranks that the data supports."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from evaluators.contest.contest import Contest
from evaluators.contest.items import Board
from evaluators.contest.spec import Profile
from evaluators.statistics.bootstrap import ALPHA, Bootstrap, Resampled, Submission
from evaluators.statistics.resamples import SEED

# Totals closer than this may tie on the board, so neither is surely ahead.
_LEAST_LEAD = 1e-4
# Below this, a pair's spread is rounding error: the two move together on every resample.
_LEAST_SPREAD = 1e-5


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
    return uncertainty_of(list(Bootstrap(contest, board, profile, seed=seed).totals(submissions)))


def uncertainty_of(totals: Sequence[Resampled]) -> list[Uncertainty]:
    """From totals of one `Bootstrap`, which may have been computed at different times."""
    ranges = _rank_ranges(totals) if totals else []
    return [Uncertainty(*t.interval(), *ranks) for t, ranks in zip(totals, ranges, strict=True)]


def _rank_ranges(totals: Sequence[Resampled]) -> list[tuple[int, int]]:
    """Each team's 95% confidence set for its rank (Mogstad, Romano, Shaikh and Wilhelm, 2024).

    A team is compared with all others at once, by the largest studentised error in each resample.
    Percentiles of resampled ranks would be simpler, but cover too rarely among near ties.
    """
    values = np.array([total.value for total in totals])
    errors = np.array([total.draws for total in totals]) - values[:, None]
    squares = np.einsum("tr,tr->t", errors, errors)
    compact = errors.astype(np.float32)
    gaps = np.empty_like(compact)
    ranges = []
    for team, products in enumerate(errors @ errors.T):
        spread = np.sqrt(np.maximum(squares + squares[team] - 2 * products, 0) / errors.shape[1])
        np.abs(np.subtract(compact, compact[team], out=gaps), out=gaps)
        gaps *= ((spread > _LEAST_SPREAD) / np.maximum(spread, _LEAST_SPREAD)).astype("f4")[:, None]
        margin = np.maximum(np.quantile(gaps.max(axis=0), 1 - ALPHA) * spread, _LEAST_LEAD)
        leads = values - values[team]
        ranges.append((1 + int((leads > margin).sum()), len(totals) - int((leads < -margin).sum())))
    return ranges
