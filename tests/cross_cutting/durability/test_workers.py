"""Real `jinbang worker` processes, scoring for a site in this one."""

import logging
import sys
from pathlib import Path

import psutil
import pytest
from sqlalchemy import text

from benchmarks.kills import outlives_its_parent
from benchmarks.live_site import eventually
from leaderboard.jobs.priority import FIRST
from leaderboard.jobs.worker import Worker
from leaderboard.service.submissions.history import describe_submission, own_history
from tests.support.impatient import impatient_jinbang
from tests.support.site import quiz, quiz_upload
from tests.support.translation import (
    past_their_estimates,
    save_small_bert,
    translation_contest,
    translation_upload,
)

pytestmark = pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)


def all_scored(stage, team, contest):
    history = own_history(stage.site, team, contest)
    return all(submission.state == "scored" for submission in history.submissions)


def jobs_in_hand(stage):
    with stage.site.store.read_transaction() as session:
        pending = "SELECT count(*) FROM dbos.workflow_status WHERE status = 'PENDING'"
        return session.scalar(text(pending))


def test_the_jobs_of_a_worker_that_goes_silent_are_taken_over(stage, live):
    team = stage.team(stage.open(quiz()), "甲队")
    silent = live.worker(program=impatient_jinbang).ready()
    frozen = [*silent.scoring_children(), psutil.Process(silent.pid)]
    frozen[0].suspend()
    stage.submit("quiz", team, quiz_upload(5))
    eventually(lambda: jobs_in_hand(stage))
    frozen[1].suspend()

    other = live.worker(program=impatient_jinbang)
    eventually(lambda: all_scored(stage, team, "quiz"))
    assert "Taking over" in other.output()

    # It was only cut off: its stale slice changes nothing, and it goes back to work.
    other.kill()
    for process in frozen:
        process.resume()
    stage.submit("quiz", team, quiz_upload(7))
    eventually(lambda: "Scored submission" in silent.output())
    assert [s.score for s in own_history(stage.site, team, "quiz").submissions] == [70, 50]
    assert live.output().count("Scored submission") == 2


def test_a_job_whose_end_could_not_be_recorded_is_taken_again(stage, live):
    def sql(statement):
        with stage.site.store.write_transaction() as session:
            session.execute(text(statement))

    team = stage.team(stage.open(quiz()), "甲队")
    worker = live.worker(program=impatient_jinbang).ready()
    rules = {"results": "turn = 0", "dbos.workflow_status": "status IN ('ENQUEUED', 'PENDING')"}
    for table, rule in rules.items():
        sql(f"ALTER TABLE {table} ADD CONSTRAINT no_room CHECK ({rule})")
    stage.submit("quiz", team, quiz_upload(5))
    eventually(lambda: 'relation "workflow_status" violates' in worker.output())
    for table in rules:
        sql(f"ALTER TABLE {table} DROP CONSTRAINT no_room")
    assert eventually(lambda: all_scored(stage, team, "quiz"), 20)


def test_a_queued_slice_moves_up_once_its_teams_earlier_upload_is_done(stage, live, tmp_path):
    def priorities():
        queued = "SELECT priority FROM dbos.workflow_status WHERE queue_name = 'model'"
        with stage.site.store.read_transaction() as session:
            return sorted(session.scalars(text(queued)))

    team = stage.team(stage.open(translation_contest(tmp_path, selection="best")), "甲队")
    for _ in range(2):
        stage.submit("lit", team, translation_upload())
    past_their_estimates(stage, 1, 2)
    live.worker("--lanes", "quick", program=impatient_jinbang).ready()
    eventually(lambda: priorities() == [FIRST, FIRST + 1])
    with stage.site.store.write_transaction() as session:
        session.execute(text("UPDATE results SET state = 'failed' WHERE id = 1"))
    assert eventually(lambda: priorities().count(FIRST) == 2, 20)


def jinbang_whose_log_needs_a_file(*arguments):
    class Reopening(logging.Handler):
        def emit(self, record):
            print("Tried to log", flush=True)
            Path(__file__).read_bytes()

    def dispatch_needing_a_file(worker, dispatch=Worker._dispatch):
        # With its connections already open, a worker might need no file, and so log nothing.
        Path(__file__).read_bytes()
        dispatch(worker)

    Worker._dispatch = dispatch_needing_a_file
    logging.getLogger("leaderboard.jobs.worker").addHandler(Reopening())
    impatient_jinbang(*arguments)


@pytest.mark.skipif(sys.platform != "linux", reason="needs prlimit")
def test_a_worker_outlives_a_lack_of_files_that_stops_even_its_log(stage, live):
    team = stage.team(stage.open(quiz()), "甲队")
    worker = live.worker(program=jinbang_whose_log_needs_a_file).ready()
    process = psutil.Process(worker.pid)
    before = process.rlimit(psutil.RLIMIT_NOFILE)
    process.rlimit(psutil.RLIMIT_NOFILE, (3, before[1]))
    eventually(lambda: "Tried to log" in worker.output(), 20)
    process.rlimit(psutil.RLIMIT_NOFILE, before)
    stage.submit("quiz", team, quiz_upload(5))
    assert eventually(lambda: all_scored(stage, team, "quiz"), 20)


@pytest.mark.models
def test_model_jobs_hold_up_no_cheap_one_and_pass_to_a_model_worker(stage, live, tmp_path):
    save_small_bert(tmp_path / "bert")
    translator = stage.team(stage.open(translation_contest(tmp_path / "bert")), "甲队")
    guesser = stage.team(stage.open(quiz()), "乙队")

    def health():
        return stage.http.get("/healthz").json()

    assert health()["status"] == "degraded"
    everything = live.worker().ready()
    assert health()["status"] == "ok"
    [quick_child] = everything.scoring_children()
    receipt = stage.submit("lit", translator, translation_upload())
    [model_child] = eventually(lambda: set(everything.scoring_children()) - {quick_child})
    model_child.suspend()
    try:
        stage.submit("quiz", guesser, quiz_upload(5))
        eventually(lambda: all_scored(stage, guesser, "quiz"))
        assert describe_submission(stage.site, translator, "lit", receipt.id).state == "scoring"
    finally:
        model_child.resume()

    everything.kill()
    assert not any(map(outlives_its_parent, (quick_child, model_child)))
    stage.submit("quiz", guesser, quiz_upload(6))
    live.worker("--lanes", "model")
    eventually(lambda: all_scored(stage, translator, "lit"))
    assert not all_scored(stage, guesser, "quiz")
    assert health()["status"] == "degraded"
    assert health()["workers"] == {"quick": 0, "bulky": 0, "model": 1}
