"""Rank ranges and shared errors as their definitions read, with every pair in memory at once.

They are the peer in `large_fields`, and what the tests hold the real ones to.
"""

import math
from collections.abc import Sequence
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray
from scipy import stats

from evaluators.metrics.metric import Numbers, ratio
from evaluators.statistics.bootstrap import Resampled
from evaluators.statistics.responses import Responses
from evaluators.statistics.shared_errors import SharedErrors


def plain_rank_ranges(totals: Sequence[Resampled]) -> list[tuple[int, int]]:
    values = np.array([total.value for total in totals])
    errors = np.array([total.draws for total in totals]) - values[:, None]
    varying = errors[errors.any(axis=1)]
    kurtosis = np.median((varying**4).mean(1) / (varying**2).mean(1) ** 2) if len(varying) else 3
    freedom = 4 + 6 / max(kurtosis - 3, 1e-3)
    student = stats.t(freedom, scale=math.sqrt(1 - 2 / freedom))
    ranges = []
    products = errors @ errors.T / errors.shape[1]
    for team, own in enumerate(products):
        spread = np.sqrt(np.maximum(products.diagonal() + own[team] - 2 * own, 1e-14))
        leads = values - values[team]
        leads = np.delete(leads * (np.abs(leads) > 1e-4) / spread, team)
        ahead, behind = _surely_real(student.sf(leads)), _surely_real(student.cdf(leads))
        ranges.append((1 + ahead, len(totals) - behind))
    return ranges


def _surely_real(p: Numbers) -> int:
    """All but the largest set of them that Simes's test does not reject."""
    ordered = np.sort(p)
    for size in range(len(p), 0, -1):
        if (ordered[-size:] > 0.025 * np.arange(1, size + 1) / size).all():
            return len(p) - size
    return len(p)


def plain_shared_errors(responses: Responses) -> list[SharedErrors]:
    size = responses.team_count
    sums = np.zeros((4, size, size))
    for table in responses.tasks:
        if len(table.teams) > 2:
            sums[:, table.teams[:, None], table.teams] += _of_task(table.errors, table.fillers)
        elif len(table.teams) == 2:
            one, other = table.errors
            same = np.count_nonzero((one == other) & (one != 0))
            sums[:3, *table.teams] += np.count_nonzero((one != 0) & (other != 0)), same, same
    firsts, seconds = np.triu_indices(size, 1)
    both, same, expected, evidence = sums[:, firsts, seconds]
    log_p = math.log(max(len(firsts), 1)) - evidence
    leads = np.flatnonzero(log_p < math.log(0.05))
    return [
        SharedErrors(firsts[i], seconds[i], both[i], same[i], expected[i], math.exp(log_p[i]))
        for i in leads[np.argsort(log_p[leads], kind="stable")][:100]
    ]


def _of_task(errors: NDArray[np.uint32], fillers: NDArray[np.uint32]) -> Numbers:
    teams = len(errors)
    wrong = (errors != 0).astype(np.float32)
    both = (wrong @ wrong.T).astype(np.float64)
    same, echoes = np.zeros_like(both), np.zeros(errors.shape)
    for team, own in enumerate(errors):
        matches = (errors == own) & (own != 0)
        matches[team] = False
        same[team], echoes[team] = matches.sum(axis=1), matches.sum(axis=0)
    popularity = (echoes / np.maximum(wrong.sum(axis=0) - 1, 1)).astype(np.float32)
    popularity[(errors != 0) & (errors == fillers)] = 1
    from_one_side = (popularity @ wrong.T).astype(np.float64)
    expected = np.maximum(from_one_side, from_one_side.T)

    nearest = min(max(5, int(teams * 0.02)), max(teams // 2, 2))
    luck = max(NormalDist().inv_cdf(1 - nearest / teams), 0)
    spread = np.sqrt(np.maximum(expected * (1 - ratio(expected, both)), 0))
    excess = np.clip(ratio(same - expected - luck * spread, both - expected), 0, 1)
    np.fill_diagonal(excess, 0)
    usual = np.partition(excess, -nearest, axis=1)[:, -nearest]
    expected += np.maximum.outer(usual, usual) * (both - expected)

    rate = np.clip(ratio(expected, both), 1e-6, 1)
    evidence = np.full_like(both, math.log(0.5))
    for share in (0.1, 0.3, 0.6, 0.95):
        log_ratio = same * np.log1p(share * (1 - rate) / rate) + (both - same) * math.log1p(-share)
        evidence = np.logaddexp(evidence, log_ratio + math.log(0.5 / 4))
    return np.stack([both, same, expected, evidence])
