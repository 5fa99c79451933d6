"""Teams that may be made up, and removing them. Organiser only."""

from typing import Annotated

from fastapi import APIRouter, Body, Query, Response

from leaderboard.api.common import CONTEST, Calling, Reason
from leaderboard.service.teams import leads, removal
from leaderboard.service.views import Paging

router = APIRouter(prefix=CONTEST, tags=["organiser"])

TeamNames = Annotated[list[str], Body(embed=True, description="The teams' names")]


@router.get("/leads", response_model=leads.Leads)
def list_leads(call: Calling, contest: str, paging: Annotated[Paging, Query()]) -> Response:
    """Ask again until `waiting` is 0: each call reads more of the uploads."""
    return call.reply(leads.leads(call.site, call.viewer, contest, paging))


@router.get("/leads/teams", response_model=leads.LeadTeams)
def lead_teams(call: Calling, contest: str, query: Annotated[leads.TeamQuery, Query()]) -> Response:
    """The teams of a lead or of a search, and the pools and awards that they decide."""
    return call.reply(leads.lead_teams(call.site, call.viewer, contest, query))


@router.post("/teams/remove", response_model=removal.TeamsChanged)
def remove_teams(call: Calling, contest: str, teams: TeamNames, reason: Reason = "") -> Response:
    """As never real, which takes them out of the pools' sizes. Needs a reason, which they see."""
    return call.reply(removal.remove_teams(call.site, call.viewer, contest, teams, reason))


@router.post("/teams/restore", response_model=removal.TeamsChanged)
def restore_teams(call: Calling, contest: str, teams: TeamNames, reason: Reason = "") -> Response:
    """Each gets back the status that it had before its removal."""
    return call.reply(removal.restore_teams(call.site, call.viewer, contest, teams, reason))
