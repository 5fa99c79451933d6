"""Each team's 95% confidence set for its rank.

A rank needs only how many teams are surely ahead and behind, and not which. Closed testing with
Simes's test bounds those numbers (Goeman and Solari), and is much tighter than proving each lead.
Percentiles of resampled ranks would be simpler, but cover too rarely among near ties.
"""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from evaluators.metrics.metric import Direction, Numbers
from evaluators.statistics.bootstrap import ALPHA, Resampled

# Totals closer than this may tie on the board, so neither is surely ahead.
_LEAST_LEAD = 1e-4
# Below this, a spread is rounding error.
_LEAST_SPREAD = 1e-7
_ROWS_AT_ONCE = 128
_EACH_SIDE = ALPHA / 2
# Leads, in standard errors, over which the tail is integrated.
_GRID = np.expm1(np.linspace(0, 7, 100_000))


def rank_ranges(totals: Sequence[Resampled], direction: Direction = 1) -> Iterator[tuple[int, int]]:
    """The best and the worst rank of each in turn, so that a caller can stop between teams."""
    if not totals:
        return
    values = np.array([total.value for total in totals])
    errors = np.array([total.draws for total in totals])
    errors -= values[:, None]
    squares, p_of = np.einsum("tr,tr->t", errors, errors), _tail_of(errors)
    for start in range(0, len(totals), _ROWS_AT_ONCE):
        for team, products in enumerate(errors[start : start + _ROWS_AT_ONCE] @ errors.T, start):
            variance = np.maximum(squares + squares[team] - 2 * products, 0) / errors.shape[1]
            leads = np.delete(direction * (values - values[team]), team)
            leads[np.abs(leads) <= _LEAST_LEAD] = 0
            leads /= np.delete(np.maximum(np.sqrt(variance), _LEAST_SPREAD), team)
            leads.sort()
            yield 1 + _surely_real(p_of(leads)), len(totals) - _surely_real(p_of(-leads[::-1]))


def _tail_of(errors: Numbers) -> Callable[[Numbers], Numbers]:
    """One-sided p of a lead in standard errors, by a t with tails as heavy as the resamples'."""
    moments = np.array([(np.mean(row**2), np.mean(np.square(row**2))) for row in errors])
    second, fourth = moments[moments[:, 0] > _LEAST_SPREAD**2].T
    kurtosis = float(np.median(fourth / second**2)) if len(second) else 3
    freedom = 4 + 6 / max(kurtosis - 3, 1e-3)
    density = (1 + _GRID**2 / (freedom - 2)) ** (-(freedom + 1) / 2)
    slices = np.append(np.diff(_GRID) * (density[1:] + density[:-1]) / 2, 0)
    tail = np.cumsum(slices[::-1])[::-1]
    tail /= 2 * tail[0]
    return lambda leads: np.interp(leads, _GRID, tail, left=1)


def _surely_real(p: Numbers) -> int:
    """At least how many leads are real, given their p from the largest to the smallest."""
    larger = np.flatnonzero(p < _EACH_SIDE)
    # Each p makes Simes's test reject every set of this many of the largest, or more.
    sizes = np.maximum(larger + 1, np.ceil(larger / (1 - p[larger] / _EACH_SIDE)))
    return len(p) + 1 - int(sizes.min(initial=len(p) + 1))
