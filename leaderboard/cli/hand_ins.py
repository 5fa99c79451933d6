"""`jinbang hand-in`."""

from collections.abc import Mapping
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import quote

import typer

from evaluators.errors import JinbangError
from evaluators.messages import say
from leaderboard.cli import terminal
from leaderboard.cli.connecting import ContestId, ServerOption, TokenOption, connected
from leaderboard.cli.score import JsonOption
from leaderboard.cli.terminal import words

app = typer.Typer()

_COLUMNS = ("item", "title", "takes", "due", "state", "reason")


@app.command(help=words("handing.help"))
def hand_in(
    contest: ContestId,
    server: ServerOption,
    item: Annotated[str | None, typer.Argument(help=words("handing.item-help"))] = None,
    file: Annotated[Path | None, typer.Argument()] = None,
    link: Annotated[
        str | None, typer.Option(metavar="URL", help=words("handing.link-help"))
    ] = None,
    confirm: Annotated[bool, typer.Option("--confirm", help=words("handing.confirm-help"))] = False,
    token: TokenOption = "",
    as_json: JsonOption = False,
) -> None:
    if file:
        terminal.require_file(file)
    if (link or confirm) and not item:
        raise JinbangError(say("handing.name-the-item"))
    given = {"link": link, "confirmed": confirm and "true"}
    fields = {name: value for name, value in given.items() if value}
    files = {"file": (file.name, file.read_bytes())} if file else None
    with connected(server, contest, token, as_json, say("handing.send-again")) as client:
        if item:
            # A repeat changes nothing, so the client may try again by itself.
            path = f"/hand-ins/{quote(item, safe='', errors='replace')}"
            reply = client.call("POST", path, ("own",), data=fields, files=files)
        else:
            reply = client.call("GET", "/hand-ins", ("items",))
    if as_json:
        terminal.print_json(reply)
    elif item:
        own = reply["own"]
        terminal.show(say("handing.sent", item=reply["title"], version=own["version"]), "green")
        terminal.show(_state(own))
    elif reply["items"]:
        headers = [say(f"handing.column-{column}") for column in _COLUMNS]
        terminal.print_table(headers, map(_row, reply["items"]))
    else:
        terminal.show(say("handing.no-items"))


def _row(item: Mapping[str, Any]) -> list[object]:
    own = item["own"]
    reason = own and own["versions"] and own["versions"][0]["reason"]
    due = f"{datetime.fromisoformat(item['due']):%Y-%m-%d %H:%M (%Z)}" if item["due"] else "-"
    takes = words(f"handing.wants-{item['takes'].replace('_', '-')}")
    return [item["name"], item["title"], takes, due, _state(own) if own else "-", reason or "-"]


def _state(own: Mapping[str, Any]) -> str:
    is_missing = own["state"] == "missing"
    if is_missing and not own["owed"]:
        return words("handing.not-owed")
    late = [words(f"handing.state-{'overdue' if is_missing else 'late'}")] * own["late"]
    return " · ".join([words(f"handing.state-{own['state']}"), *late])
