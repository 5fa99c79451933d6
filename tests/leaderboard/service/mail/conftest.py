import pytest

from tests.support.commands import jinbang  # noqa: F401
from tests.support.site import quiz
from tests.support.smtp import Post, smtp_server


@pytest.fixture
def smtp():
    with smtp_server() as server:
        yield server


@pytest.fixture
def post(stage, smtp):
    stage.open(quiz(title={"en": "Spring Quiz", "zh": "春季赛"}))
    return Post(stage, smtp)
