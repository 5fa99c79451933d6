import pytest

from tests.support.uploads import literature_contest, power_contest


@pytest.fixture(scope="session")
def power():
    return power_contest()


@pytest.fixture(scope="session")
def literature():
    return literature_contest()
