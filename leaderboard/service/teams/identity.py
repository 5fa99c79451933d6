"""Whose token this is."""

from sqlalchemy import func, select

from evaluators.messages import say
from leaderboard.service.access import Viewer, refuse_revoked, team_of
from leaderboard.service.errors import NotSignedIn
from leaderboard.service.site import Site
from leaderboard.store.contests import read_contest
from leaderboard.store.tables import ContestRow, TeamRow


def team_name(site: Site, viewer: Viewer, contest_id: str) -> str | None:
    """None for a visitor, the organiser, and a token of no team in this contest."""
    with site.read_transaction(contest_id) as (session, live):
        team = team_of(session, live, viewer)
        return team.name if team else None


def team_number(site: Site, viewer: Viewer, contest_id: str) -> int | None:
    """It outlasts the team's name and its token."""
    with site.read_transaction(contest_id) as (session, live):
        team = team_of(session, live, viewer)
        return team.id if team else None


def home_of(site: Site, viewer: Viewer, contest_id: str) -> tuple[str, str]:
    """A token's contest, which is this one or else its latest round, and its holder's name.

    A contest of several phases is named by the first.
    """
    refuse_revoked(viewer)
    if viewer.grant:
        return viewer.grant.contest, viewer.name
    home = func.coalesce(ContestRow.phase_of, ContestRow.id)
    held = (
        select(home, TeamRow.name)
        .join_from(TeamRow, ContestRow)
        .filter(TeamRow.token_hash == viewer.token_hash)
    )
    with site.store.read_transaction() as session:
        names = dict(session.execute(held.order_by(TeamRow.id)).all())
        here = read_contest(site.store, session, contest_id)
    if not names:
        raise NotSignedIn(say("service.wrong-token" if viewer.token_hash else "service.sign-in"))
    found = here.home_id if here and here.home_id in names else list(names)[-1]
    return found, names[found]
