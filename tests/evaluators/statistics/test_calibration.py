"""Bounds are about three standard errors of the simulation either side of the claim."""

import pytest
from threadpoolctl import threadpool_limits

from benchmarks.calibration import Calibration, perfect_range
from benchmarks.simulated_teams import POWER_QA, ZHENGMING

SMALL_ZHENGMING = dict.fromkeys(ZHENGMING, 50)
CASES = {
    "points": ("power-qa", POWER_QA, "official"),
    "20 free answers": ("power-qa", {"free": 20}, "official"),
    "mcc and f1": ("zhengming", {"CritBias": 141}, "corrected"),
    "mean of tasks": ("zhengming", SMALL_ZHENGMING, "corrected"),
}


@pytest.fixture(scope="module", autouse=True)
def one_thread():
    """On a busy machine, BLAS threads make thousands of small products several times slower."""
    with threadpool_limits(1):
        yield


@pytest.mark.parametrize("case", CASES)
def test_intervals_cover_and_equal_systems_are_rarely_told_apart(case):
    simulation = Calibration(*CASES[case], pool_size=1000)
    assert 0.92 <= simulation.coverage(500) <= 0.98
    assert 0.015 <= simulation.false_alarms(300) <= 0.09


def test_rank_ranges_hold_among_near_ties():
    simulation = Calibration("power-qa", {"single": 100, "free": 10}, "official", pool_size=1000)
    assert simulation.rank_coverage(100, [0.5] * 8) >= 0.92


def test_a_perfect_score_is_not_ranked_with_teams_far_below_it():
    worst, high = perfect_range({"single": 100, "multi": 50, "free": 10})
    assert worst <= 40 and high >= 95
