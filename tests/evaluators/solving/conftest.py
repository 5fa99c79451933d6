import pytest

from evaluators.contest.folder import load_contest
from tests.support.demo_copies import demo_copy


@pytest.fixture(scope="session")
def contests(tmp_path_factory):
    parent = tmp_path_factory.mktemp("contests")
    return {name: load_contest(demo_copy(name, parent)) for name in ("zhengming", "power-qa")}
