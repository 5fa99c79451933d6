import pytest

from examples.cast import demo_contests


@pytest.fixture
def pages(stage, built_pages):
    built_pages.stage = stage
    return built_pages


@pytest.fixture(scope="session")
def demo_contest():
    """A demo contest by its id."""
    return {contest.id: contest for contest in demo_contests()}.get
