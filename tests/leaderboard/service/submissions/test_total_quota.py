from concurrent.futures import ThreadPoolExecutor

import pytest

from leaderboard.service.errors import Forbidden, TooOften
from leaderboard.service.submissions import moderating
from leaderboard.service.submissions.history import own_history
from leaderboard.service.submissions.submitting import Sent, obstacles
from tests.support.site import quiz, quiz_upload


def entrant(stage, **settings):
    return stage.team(stage.open(quiz(**settings)), "甲队")


def left(stage, team):
    history = own_history(stage.site, team, "quiz")
    return history.tries_left, history.total_tries_left, history.resets_at is not None


def test_the_total_holds_when_uploads_race(stage):
    team = entrant(stage, daily_limit=None, total_limit=4)

    def attempt(number):
        try:
            return stage.submit("quiz", team, quiz_upload(number % 10)).total_tries_left
        except Forbidden:
            return None

    with ThreadPoolExecutor(12) as pool:
        counts = list(pool.map(attempt, range(12)))
    assert sorted(count for count in counts if count is not None) == [0, 1, 2, 3]
    assert len(own_history(stage.site, team, "quiz").submissions) == 4


def test_a_new_day_gives_only_what_the_total_leaves(stage):
    team = entrant(stage, daily_limit=2, total_limit=3)
    assert left(stage, team) == (2, 3, True)
    receipts = [stage.submit("quiz", team, quiz_upload(n)) for n in range(2)]
    assert [(r.tries_left, r.total_tries_left) for r in receipts] == [(1, 2), (0, 1)]
    with pytest.raises(TooOften, match="More are available"):
        stage.submit("quiz", team, quiz_upload(2))
    stage.clock.advance(days=1)
    assert left(stage, team) == (1, 1, False)
    last = stage.submit("quiz", team, quiz_upload(2), request_key="last")
    assert (last.tries_left, last.total_tries_left) == (0, 0)
    stage.clock.advance(days=1)
    assert left(stage, team) == (0, 0, False)
    assert stage.submit("quiz", team, quiz_upload(2), request_key="last") == last


def test_the_refusal_promises_no_reset_though_the_day_is_used_up_too(stage):
    team = entrant(stage, daily_limit=2, total_limit=4)
    for day in range(4):
        stage.clock.advance(days=day == 2)
        stage.submit("quiz", team, quiz_upload(day))
    sent = {"files": {"file": ("team_result", quiz_upload(5))}, "headers": stage.bearer("甲队")}
    reply = stage.http.post("/api/v1/contests/quiz/submissions", **sent)
    assert reply.status_code == 403 and "retry-after" not in reply.headers
    assert "in this contest (4)" in reply.json()["detail"]
    assert [told.key for told in obstacles(stage.site, team, "quiz", None)] == ["quota.used-up"]


def test_a_refund_gives_a_try_back_and_a_void_does_not(stage):
    team, organiser = entrant(stage, total_limit=1), (stage.site, stage.organiser, "quiz")
    first = stage.submit("quiz", team, quiz_upload(1))
    stage.clock.advance(days=2)
    moderating.set_voided(*organiser, first.id, True, "Sent by mistake")
    with pytest.raises(Forbidden):
        moderating.enter_upload(*organiser, "甲队", Sent("by-mail", quiz_upload(2)), "2027-03-02")
    moderating.refund(*organiser, first.id)
    assert stage.submit("quiz", team, quiz_upload(2)).total_tries_left == 0


def test_a_baseline_has_no_total(stage):
    baseline = stage.team(stage.open(quiz(total_limit=1)), "基线", "baseline")
    receipts = [stage.submit("quiz", baseline, quiz_upload(n)) for n in range(2)]
    assert [receipt.total_tries_left for receipt in receipts] == [None, None]
