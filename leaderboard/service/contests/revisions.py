"""Values that change whenever what a reader may see does, and cost a query or three.

They count sealed writes too, so they are compared on the server and never sent.
"""

from collections.abc import Hashable

from sqlalchemy import bindparam, select

from leaderboard.service.access import Viewer, team_of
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
    with site.read_transaction(contest_id) as (_, live):
        return live.id, live.row.revision, _moment(site, live)


def own_revision(site: Site, viewer: Viewer, contest_id: str) -> Hashable:
    """For what a team sees of itself, which others' uploads leave alone until results are out."""
    with site.read_transaction(contest_id) as (session, live):
        row, team = live.row, team_of(session, live, viewer)
        own = team and (team.id, team.revision, team.status, team.agreement)
        # A refund or a retry changes no board, and so leaves the team's revision alone.
        states = team and session.execute(_STATES, {"team": team.id, "basis": row.basis_id}).all()
        terms = (row.version_id, row.basis_id, row.published_at and row.revision)
        return live.id, own, tuple(states or ()), terms, _moment(site, live)


def _moment(site: Site, live: LiveContest) -> Hashable:
    now, spec, schedule = site.clock(), live.spec, live.schedule
    registration = schedule.registration(spec.registration, spec.follows, now)
    return schedule.phase(now), registration, now.astimezone(spec.zone).date()
