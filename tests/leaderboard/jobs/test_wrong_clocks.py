"""Which upload is a team's latest, when the clocks that stamped them disagree."""

import json

import pytest

from evaluators.solving.flat_zip import flat_zip
from leaderboard.jobs.priority import LAST
from leaderboard.service.boards.boards import board_page
from leaderboard.service.contests import closing
from leaderboard.service.submissions import checking, moderating
from leaderboard.service.submissions.history import own_history
from leaderboard.service.submissions.replaying import replay
from leaderboard.service.submissions.submitting import Sent, submit
from leaderboard.store.receipts import read_receipt, write_receipt
from tests.support.site import Stage, quiz, quiz_upload
from tests.support.translation import past_their_estimates, translation_contest, translation_upload


def submit_by_fast_clock(stage, contest, team, content):
    stage.clock.advance(hours=1)
    receipt = stage.submit(contest, team, content)
    stage.clock.advance(hours=-1)
    return receipt


def scores(stage, team):
    """On the board, and in the history from the latest down."""
    stage.score()
    history = own_history(stage.site, team, "quiz").submissions
    return board_page(stage.site, team, "quiz", "A").rows[0].score, [s.score for s in history]


@pytest.fixture
def team(stage):
    return stage.team(stage.open(quiz(selection="last", daily_limit=9)), "甲队")


@pytest.mark.parametrize("database_url", ["sqlite", "postgresql"], indirect=True)
def test_later_uploads_outrank_one_from_a_fast_clock_and_keep_their_stamps(stage, team):
    submit_by_fast_clock(stage, "quiz", team, quiz_upload(1))
    for right in (2, 3):
        receipt = stage.submit("quiz", team, quiz_upload(right))
        assert receipt.received_at == stage.clock()
        assert "clock-went-back" in [found.code for found in receipt.findings]
    assert scores(stage, team) == (30, [30, 20, 10])
    stage.clock.advance(hours=2)
    assert stage.submit("quiz", team, quiz_upload(4)).findings == []
    assert scores(stage, team) == (40, [40, 30, 20, 10])


def test_a_close_makes_no_accepted_upload_late(stage, team):
    submit_by_fast_clock(stage, "quiz", team, quiz_upload(1))
    closing.close(stage.site, stage.organiser, "quiz")
    assert scores(stage, team) == (10, [10])


def test_an_upload_that_arrived_earlier_stays_earlier(stage, team):
    arrived = stage.clock()
    stage.clock.advance(minutes=1)
    stage.submit("quiz", team, quiz_upload(3))
    submit(stage.site, team, "quiz", Sent("kept waiting", quiz_upload(2)), arrived)
    submit_by_fast_clock(stage, "quiz", team, quiz_upload(4))
    mailed = Sent("mailed", quiz_upload(1))
    moderating.enter_upload(stage.site, stage.organiser, "quiz", "甲队", mailed, "2027-03-01 09:00")
    assert scores(stage, team) == (40, [40, 30, 20, 10])


def test_the_order_survives_a_replay_of_receipts_by_their_stamps(stage, team, tmp_path):
    receipts, write_ahead = [], stage.site.durability.write_ahead

    def noting(*rows):
        receipts.append(write_receipt(*rows))
        return write_ahead(*rows)

    stage.site.durability.write_ahead = noting
    submit_by_fast_clock(stage, "quiz", team, quiz_upload(1))
    stage.submit("quiz", team, quiz_upload(2))
    restored = Stage(tmp_path / "restored", stage.runner.children)
    restored.site.store.blobs = stage.site.store.blobs
    restored.open(quiz(selection="last"))
    for rows in sorted(map(read_receipt, receipts), key=lambda rows: rows[0].received_at):
        replay(restored.site, *rows)
    assert scores(restored, team) == (20, [20, 10])
    restored.site.store.close()


def test_model_work_and_the_check_for_dropped_tasks_agree(stage, tmp_path):
    team = stage.team(stage.open(translation_contest(tmp_path, selection="last")), "甲队")
    submit_by_fast_clock(stage, "lit", team, translation_upload())
    stage.submit("lit", team, translation_upload())
    past_their_estimates(stage, 1, 2)
    assert [due.slice.result_id for due in stage.due() if due.slice.priority == LAST] == [1]

    words_only = flat_zip({"words.json": json.dumps([{"id": 0, "answer": "学"}]).encode()})
    stage.submit("lit", team, words_only)
    checked = checking.check(stage.site, team, "lit", "result.zip", words_only)
    assert checked.valid and "dropped-tasks" not in [found.code for found in checked.findings]
