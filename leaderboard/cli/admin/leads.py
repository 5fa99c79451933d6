"""Teams that may be made up, and removing them."""

from pathlib import Path
from typing import Annotated, Any

import typer

from evaluators.errors import JinbangError
from evaluators.formats.text import decode
from evaluators.messages import say
from leaderboard.cli import terminal
from leaderboard.cli.admin.desk import ContestId, Desk, DeskCommands, Reason
from leaderboard.cli.admin.printing import print_prizes, print_rows
from leaderboard.cli.terminal import words

app = DeskCommands()

_TEAM = ("name", "status", "province", "addresses", "uploads", "thin", "constant", "probes")


@app.command(help=words("leads.leads-help"))
def leads(desk: Desk, contest: ContestId) -> None:
    _read_uploads(desk, contest)
    reply = desk.all_rows(contest, "/leads")
    rows = [
        row | {"teams": len(row["teams"]), "signs": "\n".join(s["text"] for s in row["signs"])}
        for row in reply["rows"]
    ]
    desk.show_rows(reply, rows, "id", "likely", "teams", "provinces", "signs")
    for note in () if desk.obj.as_json else (*reply["notes"], say("leads.hint")):
        terminal.show(note)


@app.command(help=words("leads.lead-teams-help"))
def lead_teams(
    desk: Desk,
    contest: ContestId,
    lead: Annotated[str | None, typer.Option(metavar="ID", help=words("leads.lead-help"))] = None,
    among: Annotated[
        str | None, typer.Option(metavar="likely|all|removed", help=words("leads.among-help"))
    ] = None,
    search: str | None = None,
    province: str | None = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help=words("leads.out-help"))] = None,
) -> None:
    if out and out.exists():
        raise JinbangError(say("admin.exists", path=str(out)))
    _read_uploads(desk, contest)
    query = {"lead": lead, "among": among, "search": search, "province": province}
    reply = desk.all_rows(contest, "/leads/teams", **query)
    desk.show_rows(reply, reply["rows"], *_TEAM)
    if not desk.obj.as_json:
        _print_stakes(reply["stakes"])
    if out:
        out.write_text("".join(f"{name}\n" for name in reply["names"]), encoding="utf-8")
        terminal.tell(say("admin.saved", path=str(out)))


@app.command("remove-teams", help=words("leads.remove-teams-help"))
@app.command("restore-teams", help=words("leads.restore-teams-help"))
def change_teams(
    desk: Desk,
    contest: ContestId,
    teams: Annotated[list[str] | None, typer.Argument(metavar="[TEAM]...")] = None,
    file: Annotated[
        Path | None, typer.Option("--from", metavar="FILE", help=words("leads.from-help"))
    ] = None,
    reason: Reason = "",
) -> None:
    names = list(teams or ())
    if file:
        terminal.require_file(file)
        names += filter(str.strip, decode(file.read_bytes(), file.name).splitlines())
    path = "/teams/remove" if desk.info_name == "remove-teams" else "/teams/restore"
    desk.show(desk.post(contest, path, teams=names, reason=reason), "teams", "unchanged")


def _read_uploads(desk: Desk, contest: str) -> None:
    """Until none wait, or they arrive as fast as they are read."""
    before = float("inf")
    while 0 < (waiting := desk.get(contest, "/leads", limit=1)["waiting"]) < before:
        terminal.tell(say("leads.note-waiting", count=waiting))
        before = waiting


def _print_stakes(stakes: dict[str, Any]) -> None:
    if not stakes["pools"]:
        terminal.show(say("leads.no-stakes"))
        return
    terminal.show(say("leads.stakes"), "bold")
    print_rows(stakes["pools"], "pool", "teams", "teams_without", "prizes", "prizes_without")
    if stakes["provinces"]:
        terminal.show(say("leads.makes", provinces=stakes["provinces"]))
    terminal.show(say("leads.prizes-added", count=stakes["prizes_added"]))
    print_prizes({"awards": stakes["awards"], "places": []})
