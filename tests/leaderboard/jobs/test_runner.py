import json
import threading

import pytest
from sqlalchemy import update

from evaluators.errors import ModelUnavailable
from leaderboard.jobs import heartbeat, runner
from leaderboard.jobs.child import Order, ScoringChild
from leaderboard.jobs.priority import FIRST, LAST, NEWCOMER
from leaderboard.service.boards.boards import board_page
from leaderboard.service.contests import closing
from leaderboard.service.errors import Conflict
from leaderboard.service.submissions.history import describe_submission, own_history, retry
from leaderboard.store.answers import pack_answers
from leaderboard.store.database import DatabaseFailed
from leaderboard.store.tables import ResultRow
from tests.support.site import quiz, quiz_upload
from tests.support.translation import (
    PAIRS,
    past_their_estimates,
    save_small_bert,
    translation_contest,
    translation_upload,
)


@pytest.mark.models
def test_a_missing_model_leaves_the_submission_queued_until_it_can_be_had(stage, tmp_path):
    team = stage.team(stage.open(translation_contest(tmp_path / "bert")), "甲队")
    receipt = stage.submit("lit", team, translation_upload())

    def shown():
        return describe_submission(stage.site, team, "lit", receipt.id)

    stage.score(["quick"])
    partial = shown().boards["A"]["corrected"]
    assert (shown().state, partial.total, list(partial.tasks)) == ("scoring", None, ["words"])
    assert partial.tasks["words"].score == 100

    stage.score()
    assert (shown().state, shown().score, shown().can_retry) == ("queued", None, True)
    assert "cannot use its scoring model" in str(shown().reason)
    to_organiser = describe_submission(stage.site, stage.organiser, "lit", receipt.id)
    assert str(tmp_path / "bert") in str(to_organiser.reason)
    assert str(tmp_path) not in shown().as_json()
    assert board_page(stage.site, team, "lit", "A").rows == []
    with pytest.raises(Conflict):
        closing.publish(stage.site, stage.organiser, "lit")
    assert stage.due() == []
    stage.clock.advance(minutes=1)
    assert len(stage.due()) == 1
    stage.score()

    save_small_bert(tmp_path / "bert")
    retry(stage.site, team, "lit", receipt.id)
    stage.score()
    assert (shown().state, shown().reason) == ("scored", None)
    assert shown().score == pytest.approx(100, abs=1e-3)


@pytest.mark.models
def test_long_model_work_is_done_in_slices_and_shows_its_progress(stage, tmp_path, monkeypatch):
    save_small_bert(tmp_path / "bert")
    monkeypatch.setattr(runner, "MODEL_SLICE_SECONDS", 0)
    pairs = [(source, f"{answer * 40}{'学' * n}") for n in range(30) for source, answer in PAIRS]
    team = stage.team(stage.open(translation_contest(tmp_path / "bert", pairs)), "甲队")
    receipt = stage.submit("lit", team, translation_upload(pairs))
    stage.score(["quick"])

    stage.runner.run(stage.due()[0].slice)
    shown = describe_submission(stage.site, team, "lit", receipt.id)
    assert (shown.state, shown.progress.task) == ("scoring", "prose")
    assert shown.progress.fraction < 1
    assert shown.progress.seconds_left % 60 == 0
    assert stage.due()[0].slice.priority == FIRST

    stage.score()
    assert describe_submission(stage.site, team, "lit", receipt.id).state == "scored"


def test_progress_that_cannot_be_written_does_not_stop_the_job(stage, tmp_path, monkeypatch):
    save_small_bert(tmp_path / "bert")
    team = stage.team(stage.open(translation_contest(tmp_path / "bert")), "甲队")
    receipt = stage.submit("lit", team, translation_upload())
    update_result, refused = stage.runner._update, []

    def without_progress(job_slice, /, **values):
        if values.get("progress"):
            refused.append(values)
            raise DatabaseFailed(in_doubt=False)
        update_result(job_slice, **values)

    monkeypatch.setattr(stage.runner, "_update", without_progress)
    stage.score()
    assert refused and describe_submission(stage.site, team, "lit", receipt.id).state == "scored"


def set_result(stage, result_id, **values):
    with stage.site.store.write_transaction() as session:
        session.execute(update(ResultRow).where(ResultRow.id == result_id).values(**values))


def model_queue(stage):
    stage.score(["quick"])
    return [(due.slice.result_id, due.slice.priority) for due in stage.due()]


def test_model_work_of_an_upload_that_cannot_count_goes_last(stage, tmp_path):
    stage.open(translation_contest(tmp_path, selection="last"))
    first, second = stage.team("lit", "甲队"), stage.team("lit", "乙队")
    stage.submit("lit", first, translation_upload())
    stage.score(["quick"])
    [queued_early] = stage.due()
    for team in (first, second):
        stage.submit("lit", team, translation_upload())
    past_their_estimates(stage, 1, 2)
    assert model_queue(stage) == [(3, NEWCOMER), (2, FIRST), (1, LAST)]

    stage.runner.run(queued_early.slice)
    assert own_history(stage.site, first, "lit").submissions[1].reason is None
    assert stage.due()[-1].slice.number == queued_early.slice.number + 1


def test_each_teams_oldest_upload_goes_before_anyones_second(stage, tmp_path):
    stage.open(translation_contest(tmp_path, selection="best"))
    first, second = stage.team("lit", "甲队"), stage.team("lit", "乙队")
    for team in (first, first, first, second):
        stage.submit("lit", team, translation_upload())
    assert [result for result, _ in model_queue(stage)] == [1, 4, 2, 3]
    past_their_estimates(stage, 1, 2, 3, 4)
    assert model_queue(stage) == [(1, FIRST), (4, FIRST), (2, FIRST + 1), (3, FIRST + 2)]


def test_a_stream_of_uploads_goes_ahead_only_ten_times(stage, tmp_path):
    stage.open(translation_contest(tmp_path, selection="best"))
    eager, other = stage.team("lit", "甲队"), stage.team("lit", "乙队")
    for team in (other, *[eager] * 12):
        stage.submit("lit", team, translation_upload())
        stage.clock.advance(minutes=1)
    past_their_estimates(stage, 1)
    assert [result for result, _ in model_queue(stage)] == [*range(2, 12), 1, 12, 13]


def test_a_stream_of_uploads_that_each_finish_at_once_loses_the_lead_too(stage, tmp_path):
    stage.open(translation_contest(tmp_path, selection="best"))
    eager, other = stage.team("lit", "甲队"), stage.team("lit", "乙队")
    for team in (other, eager):
        stage.submit("lit", team, translation_upload())
    past_their_estimates(stage, 1)
    for oldest in range(2, 12):
        stage.clock.advance(minutes=1)
        stage.submit("lit", eager, translation_upload())
        assert model_queue(stage)[0] == (oldest, NEWCOMER)
        set_result(stage, oldest, state="scored")
    assert model_queue(stage) == [(1, FIRST), (12, FIRST)]

    stage.clock.advance(hours=1)
    stage.submit("lit", eager, translation_upload())
    assert model_queue(stage)[0] == (13, NEWCOMER + 1)


def test_a_second_upload_moves_up_once_the_first_is_done(stage, tmp_path):
    stage.open(translation_contest(tmp_path, selection="best"))
    patient, other = stage.team("lit", "甲队"), stage.team("lit", "乙队")
    for team in (patient, patient, other):
        stage.submit("lit", team, translation_upload())
    past_their_estimates(stage, 1, 2, 3)
    behind = stage.due()[-1]
    stage.runner.reconsider(behind.slice)
    assert stage.due()[-1] == behind

    set_result(stage, 1, state="scored")
    stage.runner.reconsider(behind.slice)
    moved = stage.due()[0]
    assert (moved.slice.result_id, moved.slice.priority) == (2, FIRST)
    assert moved.workflow_id != behind.workflow_id


@pytest.mark.parametrize("selection", ["last", "best"])
def test_a_new_upload_has_its_first_estimate_before_work_that_is_under_way(
    stage, tmp_path, selection
):
    stage.open(translation_contest(tmp_path, selection=selection))
    for name in ("甲队", "乙队"):
        stage.submit("lit", stage.team("lit", name), translation_upload())
    past_their_estimates(stage, 1)
    set_result(stage, 2, progress={"task": "prose", "fraction": 0.01})
    assert model_queue(stage) == [(2, NEWCOMER), (1, FIRST)]


def test_time_left_counts_the_jobs_ahead_and_alongside_but_none_behind(stage, tmp_path):
    stage.open(translation_contest(tmp_path))
    teams = [stage.team("lit", f"第{n}队") for n in range(4)]
    receipts = [stage.submit("lit", team, translation_upload()) for team in teams]
    stage.score(["quick"])
    for result_id, (seconds, priority) in enumerate([(100, FIRST), (30, FIRST), (500, LAST)], 1):
        figures = {"fraction": 0.5, "seconds_left": seconds, "priority": priority}
        set_result(stage, result_id, progress={"task": "prose", "status": None, **figures})

    def times_left():
        shown = [describe_submission(stage.site, stage.organiser, "lit", r.id) for r in receipts]
        return [s.progress and s.progress.seconds_left for s in shown]

    assert times_left() == [130, 60, 630, None]
    for name, lane in (("one", "model"), ("two", "model"), ("three", "quick")):
        heartbeat.beat(stage.site.store, name, [lane])
    assert times_left() == [100, 30, 500, None]


@pytest.mark.models
def test_a_device_that_fails_gets_a_fresh_process(tmp_path, monkeypatch):
    save_small_bert(tmp_path / "bert")
    contest = translation_contest(tmp_path / "bert")
    order = Order(pack_answers({"prose": {"0": "学"}}, {}), ["prose"])
    child = ScoringChild(low_priority=False, cache_subfolder=tmp_path.name)
    monkeypatch.setenv("JINBANG_DEVICE", "cuda:99")
    try:
        with pytest.raises(ModelUnavailable, match="cuda:99"):
            child.carry_out(contest, order)
        assert child.pid is None
    finally:
        child.close()


def test_very_long_answers_take_a_lane_of_their_own(stage):
    team = stage.team(stage.open(quiz(questions=60)), "甲队")
    rows = (json.dumps({"ID": n, "answer": "x" * 90_000}) for n in range(60))
    stage.submit("quiz", team, "\n".join(rows).encode())
    stage.submit("quiz", team, quiz_upload(1, questions=60))
    assert [due.lane for due in stage.due()] == ["bulky", "quick"]
    stage.score()
    assert {s.state for s in own_history(stage.site, team, "quiz").submissions} == {"scored"}


class DoomedChild(ScoringChild):
    """A real child that is killed as soon as it has its order."""

    def ensure_started(self):
        child = super().ensure_started()
        threading.Timer(0.02, child.stop).start()
        return child


def test_a_job_that_keeps_crashing_fails_alone_with_a_reason_and_a_refund(stage):
    team = stage.team(stage.open(quiz()), "甲队")
    doomed = stage.submit("quiz", team, quiz_upload(5))
    healthy, stage.runner.children = (
        stage.runner.children,
        {"quick": DoomedChild(low_priority=False)},
    )
    for _ in range(3):
        stage.score()
        stage.clock.advance(seconds=2)
    stage.runner.children = healthy
    stage.submit("quiz", team, quiz_upload(2))
    stage.score()

    history = own_history(stage.site, team, "quiz")
    assert ([s.state for s in history.submissions], history.tries_left) == (["scored", "failed"], 2)
    assert "crashed 3 times (exit code" in str(history.submissions[1].reason)
    with pytest.raises(Conflict):
        closing.publish(stage.site, stage.organiser, "quiz")
    with pytest.raises(Conflict):
        retry(stage.site, team, "quiz", doomed.id)

    retry(stage.site, stage.organiser, "quiz", doomed.id)
    stage.score()
    assert board_page(stage.site, team, "quiz", "A").rows[0].score == 50


def test_a_slice_delivered_twice_changes_nothing(stage):
    team = stage.team(stage.open(quiz()), "甲队")
    stage.submit("quiz", team, quiz_upload(5))
    [due] = stage.due()
    stage.runner.run(due.slice)
    once = own_history(stage.site, team, "quiz")
    stage.runner.run(due.slice)
    assert own_history(stage.site, team, "quiz") == once
    assert once.submissions[0].score == 50
