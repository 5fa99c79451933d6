"""Hiding a contest that was made by mistake. Nothing of it is deleted."""

from datetime import datetime

from sqlalchemy import func, select

from evaluators.contest.contest import Contest
from evaluators.messages import say
from leaderboard.service.access import Viewer, require_owner
from leaderboard.service.errors import Conflict
from leaderboard.service.organising import organising
from leaderboard.service.site import Site
from leaderboard.service.views import View, Worded
from leaderboard.store.tables import ContestRow, SubmissionRow, TeamRow


class HiddenContest(View):
    id: str
    title: Worded
    hidden_at: datetime


class HiddenContests(View):
    contests: list[HiddenContest]


def hidden_contests(site: Site, viewer: Viewer) -> HiddenContests:
    require_owner(viewer)
    hidden = select(ContestRow).where(ContestRow.hidden_at.is_not(None))
    with site.store.read_transaction() as session:
        rows = session.scalars(hidden.order_by(ContestRow.hidden_at)).all()
    titles = {row.id: Contest(row.id, site.store.spec(row.version_id), {}).title for row in rows}
    return HiddenContests(contests=[HiddenContest.of(row, title=titles[row.id]) for row in rows])


def hide(site: Site, viewer: Viewer, contest_id: str, reason: str = "") -> HiddenContests:
    """From then on it is not found, by anyone or on any route, until it is shown again."""
    require_owner(viewer)
    with organising(site, viewer, contest_id, "hide", reason) as action:
        if action.live.row.demo:
            raise Conflict(say("hosting.demo-stays"))
        teams, uploads = (
            action.session.scalar(select(func.count()).where(table.contest_id == action.live.id))
            for table in (TeamRow, SubmissionRow)
        )
        if teams:
            action.warnings.append(say("consequences.hides", teams=teams, uploads=uploads))
        action.live.row.hidden_at = site.clock()
    return hidden_contests(site, viewer)


def unhide(site: Site, viewer: Viewer, contest_id: str, reason: str = "") -> HiddenContests:
    require_owner(viewer)
    with organising(site, viewer, contest_id, "unhide", reason, hidden_too=True) as action:
        row = action.live.row
        action.happened, row.hidden_at = row.hidden_at is not None, None
    return hidden_contests(site, viewer)
