from copy import copy

import pytest

from examples.cast import demo_contests
from tests.support.pages import Pages


@pytest.fixture(scope="session")
def built_pages():
    """Building takes most of a second, so it is done once, around the first test's site."""
    return {}


@pytest.fixture
def pages(stage, built_pages):
    if not built_pages:
        site = copy(stage.site)
        built_pages.update(site=site, pages=Pages(site))
    built_pages["site"].__dict__ = stage.site.__dict__
    return built_pages["pages"]


@pytest.fixture(scope="session")
def demo_contest():
    """A demo contest by its id."""
    return {contest.id: contest for contest in demo_contests()}.get
