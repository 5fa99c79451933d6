"""A key fix in a contest with more submissions than are queued at a time."""

import pytest
from sqlalchemy import delete, func, select

from evaluators.contest.fixing import Fix
from leaderboard.jobs import rescoring
from leaderboard.jobs.results import new_result
from leaderboard.service.boards.boards import board_page
from leaderboard.service.contests import editing, proposals
from leaderboard.service.submissions import moderating
from leaderboard.service.submissions.history import own_history, retry
from leaderboard.service.submissions.queue import scoring_queue
from leaderboard.service.views import Paging
from leaderboard.store import standings
from leaderboard.store.tables import ResultRow, SiteValue, SubmissionRow
from tests.support.site import quiz, quiz_upload

on_both = pytest.mark.parametrize("database_url", ["sqlite", "postgresql"], indirect=True)

# It costs every upload here 10 points.
FIX = [Fix(id=0, answer="D")]


@pytest.fixture
def asking(stage, monkeypatch):
    """Seven scored uploads of one team, the first the best. Three are queued at most."""
    monkeypatch.setattr(rescoring, "MOST_QUEUED", 3)
    monkeypatch.setattr(rescoring, "_FEWEST_QUEUED", 1)
    stage.entrant = stage.team(stage.open(quiz(daily_limit=9)), "甲队")
    stage.receipts = [stage.submit("quiz", stage.entrant, quiz_upload(8 - n)) for n in range(7)]
    stage.score()
    return stage.site, stage.organiser, "quiz"


def unscored(stage):
    with stage.site.store.read_transaction() as session:
        return session.scalar(select(func.count()).where(ResultRow.state != "scored"))


def history(stage):
    return own_history(stage.site, stage.entrant, "quiz")


def best(asking):
    return board_page(*asking, "A").rows[0].score


def crash_all_due(stage):
    healthy, stage.runner.children = stage.runner.children, {}
    while unscored(stage) > sum(job.state == "failed" for job in jobs(stage)):
        stage.score()
        stage.clock.advance(seconds=2)
    stage.runner.children = healthy


def jobs(stage):
    return scoring_queue(stage.site, stage.organiser, "quiz", Paging()).rows


@pytest.mark.parametrize(
    ("bookmarks", "database_url"),
    [("kept", "sqlite"), ("lost", "sqlite"), ("kept", "postgresql")],
    indirect=["database_url"],
)
def test_a_few_are_queued_at_a_time_and_the_boards_wait_for_all(stage, asking, bookmarks):
    moderating.set_voided(*asking, stage.receipts[1].id, True, "copied")
    editing.fix_items(*asking, FIX)
    assert proposals.apply(*asking).proposal.submissions_left == 7
    while proposals.proposal_status(*asking).proposal:
        assert (1 <= unscored(stage) <= 3, best(asking)) == (True, 80)
        if bookmarks == "lost":
            with stage.site.store.write_transaction() as session:
                session.execute(delete(SiteValue))
        stage.runner.run(stage.due()[0].slice)
    stage.score()
    assert best(asking) == 70
    assert [s.score for s in history(stage).submissions] == [10, 20, 30, 40, 50, 60, 70]


def test_an_upload_goes_before_the_rescoring_and_is_in_the_preview(stage, asking):
    editing.fix_items(*asking, FIX)
    stage.submit("quiz", stage.entrant, quiz_upload(9))
    stage.runner.run(stage.due()[0].slice)
    assert best(asking) == 90
    stage.score()
    assert proposals.proposal_status(*asking).proposal.preview["A"][0].new_score == 80
    stage.submit("quiz", stage.entrant, quiz_upload(10))
    stage.score()
    assert proposals.proposal_status(*asking).proposal.preview["A"][0].new_score == 90


def test_the_preview_is_loaded_once_and_becomes_the_board(stage, asking, monkeypatch):
    editing.fix_items(*asking, FIX)
    stage.score()
    proposals.proposal_status(*asking)
    load_teams, loaded = standings.load_teams, {}

    def watched(*arguments, **named):
        loaded.update(teams := load_teams(*arguments, **named))
        return teams

    monkeypatch.setattr(standings, "load_teams", watched)
    proposals.proposal_status(*asking)
    proposals.apply(*asking)
    assert (best(asking), loaded) == (70, {})


def test_a_proposal_that_is_replaced_or_discarded_leaves_no_job(stage, asking):
    editing.fix_items(*asking, FIX)
    editing.fix_items(*asking, [Fix(id=2, answer="D")])
    assert unscored(stage) == 3
    proposals.discard(*asking)
    assert unscored(stage) == 0


@on_both
def test_the_jobs_that_an_earlier_release_left_behind_are_dropped(stage, asking):
    version = editing.fix_items(*asking, FIX).proposal.version
    with stage.site.store.read_transaction() as session:
        assert rescoring.contests_with_abandoned(session) == []
    proposals.discard(*asking)
    with stage.site.write_transaction("quiz") as (session, live):
        session.add_all([new_result(s, version) for s in session.scalars(select(SubmissionRow))])
        assert rescoring.contests_with_abandoned(session) == ["quiz"]
        rescoring.drop_abandoned(session, live.row)
    assert unscored(stage) == 0


def test_a_turn_that_outlives_its_proposal_is_not_taken_for_another_job(stage, asking):
    editing.fix_items(*asking, FIX)
    child = stage.runner.children["quick"]

    class Overtaken:
        def carry_out(self, *order):
            proposals.discard(*asking)
            stage.submit("quiz", stage.entrant, quiz_upload(10))
            return child.carry_out(*order)

    healthy, stage.runner.children = stage.runner.children, {"quick": Overtaken()}
    stage.runner.run(stage.due()[0].slice)
    stage.runner.children = healthy
    stage.score()
    assert (best(asking), unscored(stage)) == (100, 0)


def test_a_crashed_rescoring_refunds_nothing_and_holds_the_switch(stage, asking):
    editing.fix_items(*asking, FIX)
    proposals.apply(*asking)
    crash_all_due(stage)
    assert (history(stage).tries_left, best(asking)) == (2, 80)
    assert [job.reason.key for job in jobs(stage)] == ["jobs.gave-up-rescoring"] * 7
    for receipt in stage.receipts:
        retry(*asking, receipt.id)
    stage.score()
    assert (history(stage).tries_left, best(asking)) == (2, 70)


@on_both
def test_an_upload_that_can_be_scored_by_neither_key_is_refunded(stage, asking):
    editing.fix_items(*asking, FIX)
    stage.score()
    stage.submit("quiz", stage.entrant, quiz_upload(10))
    healthy, stage.runner.children = stage.runner.children, {}
    for _ in range(3):
        stage.runner.run(stage.due()[-1].slice)
        stage.clock.advance(seconds=2)
    stage.runner.children = healthy
    proposals.apply(*asking)
    assert history(stage).tries_left == 1
    crash_all_due(stage)
    assert (history(stage).submissions[0].state, history(stage).tries_left) == ("failed", 2)
