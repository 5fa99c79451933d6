"""Whose token this is."""

from sqlalchemy import select

from evaluators.messages import say
from leaderboard.service.access import Viewer, team_of
from leaderboard.service.errors import NotSignedIn
from leaderboard.service.site import Site
from leaderboard.store.tables import TeamRow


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
    """A token's contest, which is this one or else its latest round, and its team's name."""
    held = select(TeamRow.contest_id, TeamRow.name).where(TeamRow.token_hash == viewer.token_hash)
    with site.store.read_transaction() as session:
        names = dict(session.execute(held.order_by(TeamRow.id)).all())
    if not names:
        raise NotSignedIn(say("service.wrong-token" if viewer.token_hash else "service.sign-in"))
    home = contest_id if contest_id in names else list(names)[-1]
    return home, names[home]
