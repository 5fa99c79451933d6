"""What teams hand in: the items, who is missing, decisions and downloads."""

from typing import Annotated
from urllib.parse import quote

import typer

from evaluators.errors import JinbangError
from evaluators.messages import say
from leaderboard.cli import terminal
from leaderboard.cli.admin.desk import ContestId, Desk, DeskCommands, Out, Reason, TeamName
from leaderboard.cli.admin.setting_options import nested
from leaderboard.cli.terminal import words

app = DeskCommands()

Item = Annotated[str, typer.Argument(metavar="ITEM", help=words("handing.name-help"))]
SomeItem = Annotated[str | None, typer.Argument(metavar="[ITEM]", help=words("handing.name-help"))]

_SETTINGS = ("name", "title", "takes", "owed_by", "due", "required_for")
_LATEST = ("received_at", "file_name", "link", "reason")
_VERSION = typer.Option("--version", metavar="N", min=0, help=words("handing.version-help"))


@app.command(help=words("handing.list-help"))
def hand_ins(
    desk: Desk,
    contest: ContestId,
    item: SomeItem = None,
    state: Annotated[
        str | None, typer.Option(metavar="missing|waiting|accepted|returned|late")
    ] = None,
    search: Annotated[str | None, typer.Option(help=words("desk.search-teams"))] = None,
) -> None:
    if item is None:
        if state or search:
            raise JinbangError(say("handing.name-the-item"))
        reply = desk.get(contest, "/hand-ins")
        desk.show_rows(reply, reply["items"], *_SETTINGS)
        return
    reply = desk.all_rows(contest, _path(item, "teams"), state=state, search=search)
    rows = [next(iter(row["versions"]), {}) | row for row in reply["rows"]]
    desk.show_rows(reply, rows, "team", "state", "late", "version", *_LATEST)
    if not desk.obj.as_json:
        desk.show(reply, "counts", *["warning"] * bool(reply["warning"]))


@app.command(help=words("handing.set-help"))
def set_hand_in(
    desk: Desk,
    contest: ContestId,
    item: Item,
    changes: Annotated[list[str] | None, typer.Argument(metavar="[NAME=VALUE]...")] = None,
    reason: Reason = "",
) -> None:
    settings = nested(changes or ())
    reply = desk.post(contest, _path(item, "settings"), changes=settings, reason=reason)
    desk.show_rows(reply, reply["items"], *_SETTINGS)


@app.command(help=words("handing.remove-help"))
def remove_hand_in(desk: Desk, contest: ContestId, item: Item, reason: Reason = "") -> None:
    desk.show(desk.post(contest, _path(item, "remove"), reason=reason))
    terminal.tell(say("steps.remove-hand-in-item-done"))


@app.command(help=words("handing.accept-help"))
def accept_hand_in(
    desk: Desk,
    contest: ContestId,
    item: Item,
    team: Annotated[str | None, typer.Argument(metavar="[TEAM]")] = None,
    version: Annotated[int | None, _VERSION] = None,
    until: Annotated[
        str | None, typer.Option(metavar="TIME", help=words("handing.until-help"))
    ] = None,
    reason: Reason = "",
) -> None:
    if team is not None and version is not None and until is None:
        reply = desk.post(contest, _path(item, "accept"), versions={team: version}, reason=reason)
    elif team is None and version is None and until is not None:
        reply = desk.post(contest, _path(item, "accept"), until=until, reason=reason)
    else:
        raise JinbangError(say("handing.team-or-until"))
    desk.show(reply, "teams", *["unchanged"] * bool(reply["unchanged"]))


@app.command(help=words("handing.return-help"))
def return_hand_in(
    desk: Desk,
    contest: ContestId,
    item: Item,
    team: TeamName,
    version: Annotated[int, _VERSION],
    reason: Reason = "",
) -> None:
    reply = desk.post(contest, _path(item, "return"), team=team, version=version, reason=reason)
    desk.show(reply)
    terminal.tell(say("steps.return-hand-in-done"))


@app.command(help=words("handing.save-help"))
def save_hand_ins(
    desk: Desk,
    contest: ContestId,
    out: Out,
    item: SomeItem = None,
    team: Annotated[str | None, typer.Argument(metavar="[TEAM]")] = None,
    version: Annotated[int | None, _VERSION] = None,
) -> None:
    if item and team:
        desk.save(contest, _path(item, "file"), out, team=team, **_given(version=version))
    elif version is not None:
        raise JinbangError(say("handing.version-needs-team"))
    else:
        desk.save(contest, "/hand-ins.zip", out, **_given(item=item))


def _given(**query: object) -> dict[str, object]:
    return {name: value for name, value in query.items() if value is not None}


def _path(item: str, last: str) -> str:
    return f"/hand-ins/{quote(item, safe='', errors='replace')}/{last}"
