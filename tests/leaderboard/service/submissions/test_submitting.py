from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest

from evaluators.errors import Rejected
from leaderboard.service.boards.boards import board_page
from leaderboard.service.contests import closing
from leaderboard.service.errors import Conflict, Forbidden, Invalid, StorageFailed, TooOften
from leaderboard.service.submissions.history import own_history
from tests.support.site import quiz, quiz_upload

SHANGHAI_MIDNIGHT = datetime(2027, 3, 1, 16, tzinfo=UTC)


def entrant(stage, **settings):
    return stage.team(stage.open(quiz(**settings)), "甲队")


def test_the_quota_holds_when_uploads_race(stage):
    team = entrant(stage)

    def attempt(number):
        try:
            return stage.submit("quiz", team, quiz_upload(number % 10)).tries_left
        except TooOften:
            return None

    with ThreadPoolExecutor(12) as pool:
        left = list(pool.map(attempt, range(12)))
    assert sorted(count for count in left if count is not None) == [0, 1, 2]
    assert len(own_history(stage.site, team, "quiz").submissions) == 3


def test_tries_come_back_at_midnight_in_shanghai(stage):
    team = entrant(stage)
    stage.clock.now = SHANGHAI_MIDNIGHT - timedelta(seconds=1)
    for _ in range(3):
        stage.submit("quiz", team, quiz_upload(1))
    with pytest.raises(TooOften, match="2027-03-02 00:00"):
        stage.submit("quiz", team, quiz_upload(1))
    assert own_history(stage.site, team, "quiz").resets_at == SHANGHAI_MIDNIGHT
    stage.clock.now = SHANGHAI_MIDNIGHT
    assert stage.submit("quiz", team, quiz_upload(1)).tries_left == 2


def test_dates_are_judged_by_the_time_of_receipt(stage, monkeypatch):
    team = entrant(stage, opens="2027-03-01 12:00", deadline="2027-03-01")
    with pytest.raises(Forbidden, match="opens at 2027-03-01 12:00"):
        stage.submit("quiz", team, quiz_upload(1))

    def slow_read(*arguments, read=stage.site.files.read_upload):
        stage.clock.advance(minutes=1)
        return read(*arguments)

    monkeypatch.setattr(stage.site.files, "read_upload", slow_read)
    stage.clock.now = SHANGHAI_MIDNIGHT - timedelta(seconds=1)
    stage.submit("quiz", team, quiz_upload(4))
    with pytest.raises(Forbidden, match="closed"):
        stage.submit("quiz", team, quiz_upload(9))
    stage.score()
    assert board_page(stage.site, team, "quiz", "A").rows[0].score == 40


def test_a_contest_may_require_its_model(stage):
    team = entrant(stage, allowed_models=["ChatGLM2-6B"])
    for model, code in ((None, "model-required"), ("ChatGLM3-6B", "model-not-allowed")):
        with pytest.raises(Rejected) as rejected:
            stage.submit("quiz", team, quiz_upload(1), model=model)
        assert rejected.value.findings[0].code == code
    assert stage.submit("quiz", team, quiz_upload(1), model="chatglm2-6b").tries_left == 2
    assert own_history(stage.site, team, "quiz").submissions[0].model == "ChatGLM2-6B"


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
def test_an_upload_that_cannot_be_stored_is_refused_and_not_charged(stage):
    team = entrant(stage)
    in_the_way = stage.site.store.data_dir / "not-a-folder"
    in_the_way.touch()
    stage.site.store.blobs.folder = in_the_way
    with pytest.raises(StorageFailed):
        stage.submit("quiz", team, quiz_upload(1))
    history = own_history(stage.site, team, "quiz")
    assert (history.tries_left, history.submissions) == (3, [])


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
def test_names_are_unique_and_tokens_are_not_stored(stage):
    entrant(stage)
    with pytest.raises(Conflict):
        stage.team("quiz", " 甲 队")
    for name in ("", "\u200b", "x" * 61):
        with pytest.raises(Invalid):
            stage.team("quiz", name)
    stored = b"".join(f.read_bytes() for f in stage.site.store.data_dir.rglob("*") if f.is_file())
    assert "甲队".encode() in stored
    assert stage.tokens["甲队"].encode() not in stored


def test_history_marks_what_counts_without_telling_which_wins_on_b(stage):
    team = entrant(stage)
    for right in ((3, 9), (8, 2), (5, 6)):
        stage.submit("quiz", team, quiz_upload(*right))
    stage.score()

    def marks():
        return [s.counts_on for s in reversed(own_history(stage.site, team, "quiz").submissions)]

    assert marks() == [[], ["A", "B"], ["B"]]
    closing.publish(stage.site, stage.organiser, "quiz")
    assert marks() == [[], ["A"], ["B"]]
    assert board_page(stage.site, team, "quiz", "B").rows[0].score == 60
