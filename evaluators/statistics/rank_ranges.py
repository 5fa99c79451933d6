"""Each team's 95% confidence set for its rank (Mogstad, Romano, Shaikh and Wilhelm, 2024).

A team is compared with all others at once, by the largest studentised error in each resample.
Percentiles of resampled ranks would be simpler, but cover too rarely among near ties.
"""

import math
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from evaluators.metrics.metric import Direction, Numbers
from evaluators.statistics.bootstrap import ALPHA, Resampled

# Totals closer than this may tie on the board, so neither is surely ahead.
_LEAST_LEAD = 1e-4
# Below this, a pair's spread is rounding error: the two move together on every resample.
_LEAST_SPREAD = 1e-5
_ROWS_AT_ONCE = 128
_GROUP = 32
_EXTREMES = 8

Singles = NDArray[np.float32]


def rank_ranges(totals: Sequence[Resampled], direction: Direction = 1) -> Iterator[tuple[int, int]]:
    """The best and the worst rank of each in turn, so that a caller can stop between teams."""
    if not totals:
        return
    values = np.array([total.value for total in totals])
    errors = np.array([total.draws for total in totals])
    errors -= values[:, None]
    squares = np.einsum("tr,tr->t", errors, errors)
    rivals = _Rivals(errors.astype(np.float32))
    for start in range(0, len(totals), _ROWS_AT_ONCE):
        for team, products in enumerate(errors[start : start + _ROWS_AT_ONCE] @ errors.T, start):
            spread = np.sqrt(
                np.maximum(squares + squares[team] - 2 * products, 0) / errors.shape[1]
            )
            critical = rivals.critical_value(errors[team], spread)
            margin = np.maximum(critical * spread, _LEAST_LEAD)
            leads = direction * (values - values[team])
            yield 1 + int((leads > margin).sum()), len(totals) - int((leads < -margin).sum())


class _Rivals:
    """Every team's errors, in groups whose extremes rule out most comparisons unmade.

    Only the largest few of a team's studentised errors decide its critical value. A group that
    cannot reach them in a resample is skipped there, which changes no result.
    """

    def __init__(self, errors: Singles) -> None:
        teams, resamples = errors.shape
        # Repeating a team to fill the last group changes no maximum.
        order = _alike_together(errors, np.arange(teams))
        self._members = np.pad(order, (0, -teams % _GROUP), mode="edge").reshape(-1, _GROUP)
        # By group, resample and member.
        self._errors = np.stack([errors[group].T.copy() for group in self._members])
        self._highest, self._lowest = self._errors.max(axis=2), self._errors.min(axis=2)
        ends = np.r_[:_EXTREMES, -_EXTREMES:0] if teams > 2 * _EXTREMES else np.arange(teams)
        self._extremes = np.stack([np.argsort(column)[ends] for column in errors.T], axis=1)
        self._extreme_errors = np.take_along_axis(errors, self._extremes, axis=0)
        # The quantile is taken from this place and the next, of the resamples in order.
        self._place = math.floor((resamples - 1) * (1 - ALPHA))

    def critical_value(self, errors: Numbers, spread: Numbers) -> np.float32:
        """The 95th percentile of one team's largest studentised error against any other."""
        own = errors.astype(np.float32)
        weights = ((spread > _LEAST_SPREAD) / np.maximum(spread, _LEAST_SPREAD)).astype(np.float32)
        largest = (np.abs(self._extreme_errors - own) * weights[self._extremes]).max(axis=0)
        at_least = np.partition(largest, self._place)[self._place]
        weights = weights[self._members]
        reach = self._highest - own
        np.maximum(reach, own - self._lowest, out=reach)
        reach *= weights.max(axis=1, keepdims=True)
        places = np.flatnonzero(reach > at_least)
        groups, resamples = np.divmod(places, len(own))
        gaps = self._errors.reshape(-1, _GROUP).take(places, axis=0)
        gaps -= own[resamples, None]
        np.abs(gaps, out=gaps)
        gaps *= weights.take(groups, axis=0)
        beyond = np.flatnonzero(gaps > at_least)
        np.maximum.at(largest, resamples[beyond // _GROUP], gaps.ravel()[beyond])
        return np.float32(np.quantile(largest, 1 - ALPHA))


def _alike_together(errors: Singles, teams: NDArray[np.intp]) -> NDArray[np.intp]:
    """Halves the teams along the line of their widest spread, down to single groups."""
    if len(teams) <= _GROUP:
        return teams
    centred = errors[teams]
    centred -= centred.mean(axis=0)
    along = centred @ centred[np.einsum("tr,tr->t", centred, centred).argmax()]
    for _ in range(3):
        along = centred @ (np.sign(along) @ centred)
    del centred
    half = math.ceil(len(teams) / _GROUP / 2) * _GROUP
    parts = np.split(teams[np.argsort(along)], [half])
    return np.concatenate([_alike_together(errors, part) for part in parts])
