"""The scoring that is not done, for the organiser."""

from datetime import datetime

from sqlalchemy import case, func, select

from leaderboard.jobs.results import IS_REFUSED, scorer_failure
from leaderboard.service.access import Viewer, require_organiser
from leaderboard.service.health import Health, health
from leaderboard.service.site import Site
from leaderboard.service.submissions.history import reason_for
from leaderboard.service.submissions.progress import ProgressView, progress_of
from leaderboard.service.views import Paging, Said, View
from leaderboard.store.tables import UNFINISHED, Lane, ResultRow, State, SubmissionRow, TeamRow


class Job(View):
    submission: str
    team: str
    received_at: datetime
    state: State
    lane: Lane
    # Against the proposed version.
    rescoring: bool
    voided: bool
    reason: Said | None
    # What the contest's own scorer printed and raised, if it failed.
    scorer_output: str | None
    next_try_at: datetime | None
    progress: ProgressView | None


class Queue(View):
    health: Health
    total: int
    # Those in trouble first.
    rows: list[Job]


def scoring_queue(site: Site, viewer: Viewer, contest_id: str, paging: Paging) -> Queue:
    require_organiser(site, viewer, contest_id)
    with site.read_transaction(contest_id) as (session, live):
        which = (
            ResultRow.state.in_((*UNFINISHED, "failed")),
            ResultRow.version_id.in_(live.scored_versions),
            ~IS_REFUSED,
        )
        page = (
            select(ResultRow, SubmissionRow, TeamRow.name)
            .join(SubmissionRow, SubmissionRow.number == ResultRow.submission_number)
            .join(TeamRow, TeamRow.id == SubmissionRow.team_id)
            .where(*which)
            .order_by(case((ResultRow.reason.is_(None), 1), else_=0), ResultRow.id)
        )
        rows = [
            Job(
                submission=submission.id,
                team=team,
                received_at=submission.received_at,
                state=result.state,
                lane=result.lane,
                rescoring=result.version_id != live.row.basis_id,
                voided=submission.voided,
                reason=reason_for(live, viewer, result),
                scorer_output=failure.output if (failure := scorer_failure(result)) else None,
                next_try_at=result.not_before,
                progress=progress_of(session, viewer, result),
            )
            for result, submission, team in session.execute(
                page.offset(paging.offset).limit(paging.limit)
            ).all()
        ]
        total = session.scalar(select(func.count()).where(*which)) or 0
    return Queue(health=health(site), total=total, rows=rows)
