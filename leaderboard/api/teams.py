"""Teams. A name may hold any character, so it travels in the body or the query, not the path."""

from typing import Annotated, Literal

from fastapi import APIRouter, Body, Depends, Header, Query, Request, Response

from evaluators.messages import Language
from leaderboard.api.common import CONTEST, Calling, Reason, TeamName, download, language_asked
from leaderboard.service.teams import roster, teams, token_requests
from leaderboard.service.teams.teams import Registered, TeamForm, TeamView

router = APIRouter(prefix=CONTEST, tags=["teams"])


async def _stated_language(request: Request) -> Language | None:
    """A team whose program names neither language is mailed in both."""
    stated = request.query_params.get("lang") or request.headers.get("accept-language", "")
    return language_asked(request) if stated.strip().lower().startswith(("en", "zh")) else None


StatedLanguage = Annotated[Language | None, Depends(_stated_language)]
RepeatKey = Annotated[str | None, Header(alias="X-Jinbang-Registration-Key")]


@router.post("/teams", status_code=201, response_model=Registered)
def register(
    call: Calling,
    contest: str,
    form: TeamForm,
    language: StatedLanguage,
    kind: Literal["entrant", "baseline"] = "entrant",
    reason: str = "",
    key: RepeatKey = None,
) -> Response:
    """The token is shown this once. `kind` and `reason` are for the organiser.

    A repeat with the same name and key, a random secret, gets 200 and the same token.
    """
    asking = call.site, call.viewer, contest, form
    if key is None:
        return call.reply(teams.register(*asking, kind, reason, language=language), 201)
    registered, is_repeat = token_requests.register_with_key(*asking, key, kind, reason, language)
    return call.reply(registered, 200 if is_repeat else 201)


@router.get("/team", response_model=TeamView)
def own_team(call: Calling, contest: str) -> Response:
    return call.reply(teams.own_team(call.site, call.viewer, contest))


@router.post("/team/agreement", response_model=TeamView)
def accept_agreement(call: Calling, contest: str) -> Response:
    return call.reply(teams.accept_agreement(call.site, call.viewer, contest))


@router.post("/team/token", response_model=Registered)
def renew_own_token(call: Calling, contest: str) -> Response:
    """The old token stops working."""
    return call.reply(teams.renew_own_token(call.site, call.viewer, contest))


@router.get("/teams", response_model=roster.Roster)
def list_teams(
    call: Calling, contest: str, query: Annotated[roster.RosterQuery, Query()]
) -> Response:
    """With their contact details. Organiser only."""
    return call.reply(roster.roster(call.site, call.viewer, contest, query))


@router.get("/teams/export.xlsx", response_class=Response)
def export_teams(call: Calling, contest: str) -> Response:
    """Organiser only."""
    return download(roster.export_roster(call.site, call.viewer, contest, call.language))


@router.get("/teams/history", response_model=roster.TeamFile)
def team_file(call: Calling, contest: str, team: str) -> Response:
    """One team and its submissions. Organiser only."""
    return call.reply(roster.team_file(call.site, call.viewer, contest, team))


@router.post("/teams/edit", response_model=TeamView)
def edit_team(
    call: Calling, contest: str, team: TeamName, fields: roster.TeamChanges, reason: Reason = ""
) -> Response:
    """Fields that are left out stay as they are. Organiser only."""
    return call.reply(roster.edit_team(call.site, call.viewer, contest, team, fields, reason))


@router.post("/teams/status", response_model=TeamView)
def set_status(
    call: Calling,
    contest: str,
    team: TeamName,
    status: Annotated[Literal["active", "disqualified"], Body()],
    reason: Reason = "",
) -> Response:
    """Approve or reinstate a team, or disqualify it with a reason. Organiser only."""
    return call.reply(roster.set_status(call.site, call.viewer, contest, team, status, reason))


@router.post("/teams/token", response_model=Registered)
def replace_token(call: Calling, contest: str, team: TeamName, reason: Reason = "") -> Response:
    """For a lost token. Organiser only."""
    return call.reply(roster.replace_token(call.site, call.viewer, contest, team, reason))
