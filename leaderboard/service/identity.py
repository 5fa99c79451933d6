"""Whose token this is."""

from leaderboard.service.access import Viewer, require_team, team_of
from leaderboard.service.site import Site


def team_name(site: Site, viewer: Viewer, contest_id: str) -> str | None:
    """None for a visitor, the organiser, and a token of no team in this contest."""
    with site.reading(contest_id) as (session, live):
        team = team_of(session, live, viewer)
        return team.name if team else None


def require_team_name(site: Site, viewer: Viewer, contest_id: str) -> str:
    with site.reading(contest_id) as (session, live):
        return require_team(session, live, viewer).name
