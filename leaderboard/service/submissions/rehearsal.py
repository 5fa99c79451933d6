"""What an upload that the organiser enters would move, once it is scored."""

from dataclasses import replace
from typing import Any

from sqlalchemy import select

from evaluators.contest.contest import Contest
from evaluators.errors import Rejected, ScorerFailed
from evaluators.scoring.score import measure_answers
from leaderboard.jobs import results
from leaderboard.service.access import Viewer
from leaderboard.service.consequences.consent import Consent, Unconfirmed
from leaderboard.service.organising import organising
from leaderboard.service.site import Site
from leaderboard.service.submissions.submitting import add_submission
from leaderboard.store.answers import StoredAnswers
from leaderboard.store.tables import ResultRow, SubmissionRow, TeamRow, copy_of


def rehearse(site: Site, viewer: Viewer, submission: SubmissionRow) -> None:
    """Raises Unconfirmed unless the organiser has agreed to it. Nothing is entered."""
    if not (viewer.consent and viewer.consent.asks):
        return
    with site.read_transaction(submission.contest_id) as (_, scored_in):
        answers = site.store.answers(submission.answers_digest)
    scores = _quick_scores(scored_in.contest, answers)
    trying = replace(viewer, consent=Consent(dry_run=True))
    try:
        with organising(site, trying, scored_in.id, "enter-upload", "") as action:
            session, live = action.session, action.live
            action.details = {"team": submission.team_id, "file": submission.file_digest}
            add_submission(session, live, entered := copy_of(submission))
            live.touch(session.get_one(TeamRow, entered.team_id))
            if scores and live.row.basis_id == scored_in.row.basis_id:
                own = {"submission_number": entered.number, "version_id": live.row.basis_id}
                result = session.scalars(select(ResultRow).filter_by(**own)).one()
                result.scores = scores
                results.finish(result, site.clock())
    except Unconfirmed as rehearsed:
        viewer.consent.require(rehearsed.consequences)


def _quick_scores(contest: Contest, stored: StoredAnswers) -> dict[str, Any] | None:
    """None where only a worker can tell. The preview then says that ranks may move later."""
    answers = {task: stored.of(task) for task in stored.tasks}
    if any(contest.tasks[task].model_metrics for task in contest.scored_tasks(answers)):
        return None
    try:
        return results.stored_scores(contest, measure_answers(contest, answers))
    except (Rejected, ScorerFailed):
        return None
