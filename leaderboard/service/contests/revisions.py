"""Values that change whenever what a reader may see does, and cost a query or three.

They count sealed writes too, so they are compared on the server and never sent.
"""

from collections.abc import Hashable

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from leaderboard.service.access import Viewer, team_of
from leaderboard.service.phases.outline import registration_of, shown_phases
from leaderboard.service.site import Site
from leaderboard.store.contests import LiveContest
from leaderboard.store.tables import ResultRow, SubmissionRow

_STATES = (
    select(SubmissionRow.number, SubmissionRow.charged, ResultRow.state)
    .join(ResultRow, ResultRow.submission_number == SubmissionRow.number)
    .where(SubmissionRow.team_id == bindparam("team"), ResultRow.version_id == bindparam("basis"))
    .order_by(SubmissionRow.number)
)


def contest_revision(site: Site, viewer: Viewer, contest_id: str) -> Hashable:
    with site.read_transaction(contest_id) as (session, live):
        return live.address, live.row.revision, _moment(site, session, live)


def own_revision(site: Site, viewer: Viewer, contest_id: str) -> Hashable:
    """For what a team sees of itself, which others' uploads leave alone until results are out."""
    with site.read_transaction(contest_id) as (session, live):
        row, team = live.row, team_of(session, live, viewer)
        own = team and (team.id, team.revision, team.status, team.agreement)
        # A refund or a retry changes no board, and so leaves the team's revision alone.
        states = team and session.execute(_STATES, {"team": team.id, "basis": row.basis_id}).all()
        terms = (row.version_id, row.basis_id, row.published_at and row.revision)
        return live.address, own, tuple(states or ()), terms, _moment(site, session, live)


def _moment(site: Site, session: Session, live: LiveContest) -> Hashable:
    now, phases = site.clock(), shown_phases(site, session, live.row)
    states = tuple((one.row.version_id, one.schedule.phase(now)) for one in phases)
    today = now.astimezone(live.spec.zone).date()
    return states, live.schedule.seals_questions(now), registration_of(phases, now), today
