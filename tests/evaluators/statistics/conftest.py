import numpy as np
import pytest

from benchmarks.simulated_teams import POWER_QA, ZHENGMING, Field, simulated_contest


@pytest.fixture
def power_qa():
    return Field(simulated_contest("power-qa", POWER_QA), np.random.default_rng(1))


@pytest.fixture
def zhengming():
    contest = simulated_contest("zhengming", dict.fromkeys(ZHENGMING, 60))
    return Field(contest, np.random.default_rng(1))
