import pytest

from tests.support.mixed_contest import mixed_contest, mixed_upload
from tests.support.site import ORGANISER_TOKEN


def entered(stage, **settings):
    team = stage.team(stage.open(mixed_contest(**settings)), "Owls")
    stage.submit("mixed", team, mixed_upload(wrong=(0,)), "result.zip")
    stage.score()
    return stage.tokens["Owls"]


def shown(pages, tab, token=None, **params):
    reply = pages.call(f"{tab}.show", contest="mixed", token=token, params=params)
    assert reply.ok
    return reply.text


@pytest.mark.parametrize("feedback", ["rounded", "none"])
def test_each_tab_says_what_is_hidden_and_until_when(stage, pages, feedback):
    token = entered(stage, feedback=feedback, deadline="2027-03-05")
    told = "hidden until the contest closes, at 2027-03-05 23:59"
    for tab in ("boards", "charts", "compare", "submit"):
        assert told in shown(pages, tab, token), tab
    assert "Until the contest closes" in shown(pages, "rules")
    for tab in ("boards", "charts", "compare"):
        assert "Only the organiser can see these" in shown(pages, tab, ORGANISER_TOKEN), tab
    assert "Owls" in shown(pages, "items", token)

    stage.clock.advance(days=5)
    for tab in ("boards", "charts", "compare", "submit"):
        assert "hidden until" not in shown(pages, tab, token), tab


def test_a_link_to_a_hidden_column_or_profile_opens_the_rounded_board(stage, pages):
    entered(stage, feedback="rounded", feedback_step=10)
    board = shown(pages, "boards", sort="Mood", open="Mood", profile="official")
    assert board == shown(pages, "boards")
    assert "Owls 80 " in board and "Mood" not in board


@pytest.mark.parametrize(
    ("daily", "tries", "rule"),
    [
        (None, "1 Tries left in all 4 / 5", "5 a team in the whole contest"),
        (2, "Tries left today 1 / 2 Tries left in all 4 / 5 Tries reset at", "at most 5 in the"),
    ],
)
def test_the_total_quota_is_in_the_history_and_the_rules(stage, pages, daily, tries, rule):
    token = entered(stage, daily_limit=daily, total_limit=5)
    assert tries in shown(pages, "submit", token)
    assert rule in shown(pages, "rules")
