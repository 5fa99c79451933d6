"""Making a contest, its settings, its announcements and its end."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from evaluators.errors import JinbangError
from evaluators.messages import say
from leaderboard.cli import terminal
from leaderboard.cli.admin.desk import ContestId, Desk, DeskCommands, Reason, print_rows
from leaderboard.cli.admin.key import show_proposal
from leaderboard.cli.terminal import words

app = DeskCommands()

# Unquoted words in which YAML would see a comment, and cut them short, or a mapping.
_PROSE = re.compile(r"""\s*(#|[^\s"'\[{].*(\s#|:\s))""", re.DOTALL)


@app.command(help=words("admin.contests"))
def contests(desk: Desk) -> None:
    reply = desk.get(None, "/contests")
    desk.show_rows(reply, reply["contests"], "id", "title", "phase", "deadline")


@app.command(help=words("admin.create"))
def create(
    desk: Desk,
    contest: ContestId,
    sources: Annotated[list[Path], typer.Argument(metavar="FILE_OR_FOLDER...")],
    changes: Annotated[
        list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help=words("admin.set-help"))
    ] = None,
    practice: Annotated[int, typer.Option(min=0, help=words("admin.practice-help"))] = 0,
    dry_run: Annotated[bool, typer.Option("--dry-run", help=words("admin.dry-run-help"))] = False,
    reason: Reason = "",
) -> None:
    settings = json.dumps(_nested(changes or ()), ensure_ascii=False)
    fields = {"id": contest, "settings": settings, "practice": practice, "reason": reason}
    files = [file for source in sources for file in _files_of(source)]
    reply = desk.upload(None, "/drafts" if dry_run else "/contests", files, **fields)
    if dry_run and not desk.obj.as_json:
        terminal.show(reply["yaml"])
        print_rows(reply["tasks"], "name", "split")
        for found in reply["findings"]:
            terminal.tell(found["message"])
    else:
        desk.show(reply, "id", "phase", "deadline")


@app.command(help=words("admin.settings"))
def settings(
    desk: Desk,
    contest: ContestId,
    changes: Annotated[
        list[str] | None, typer.Argument(metavar="[NAME=VALUE]...", help=words("admin.set-help"))
    ] = None,
    reason: Reason = "",
) -> None:
    if changes:
        show_proposal(
            desk, desk.post(contest, "/settings", changes=_nested(changes), reason=reason)
        )
    elif desk.obj.as_json:
        desk.show(desk.get(contest, "/settings"))
    else:
        terminal.show(desk.get(contest, "/settings")["yaml"])


@app.command(help=words("admin.announce"))
def announce(
    desk: Desk,
    contest: ContestId,
    text: str,
    zh: Annotated[str, typer.Option(help=words("admin.zh-help"))] = "",
    reason: Reason = "",
) -> None:
    reply = desk.post(contest, "/announcements", text={"en": text, "zh": zh}, reason=reason)
    desk.show(reply, "id", "at")


@app.command(help=words("admin.announcements"))
def announcements(desk: Desk, contest: ContestId) -> None:
    reply = desk.get(contest, "/announcements")
    desk.show_rows(reply, reply["rows"], "id", "at", "text")


@app.command(help=words("admin.retract"))
def retract(desk: Desk, contest: ContestId, number: int, reason: Reason = "") -> None:
    reply = desk.post(contest, f"/announcements/{number}/retract", reason=reason)
    desk.show_rows(reply, reply["rows"], "id", "at", "text")


@app.command("close", help=words("admin.close"))
@app.command("reopen", help=words("admin.reopen"))
@app.command("publish", help=words("admin.publish"))
@app.command("release", help=words("admin.release"))
def step(desk: Desk, contest: ContestId, reason: Reason = "") -> None:
    desk.show(desk.post(contest, f"/{desk.info_name}", reason=reason), "phase")


@app.command(help=words("admin.audit"))
def audit(desk: Desk, contest: ContestId) -> None:
    reply = desk.all_rows(contest, "/audit")
    desk.show_rows(reply, reversed(reply["rows"]), "at", "actor", "action", "details", "reason")


def _files_of(source: Path) -> list[Path]:
    """A contest's folder stands for its settings and its data."""
    from evaluators.contest.settings import SETTINGS_FILE

    if not source.is_dir():
        return [source]
    data = (path for path in source.glob("data/[!.]*") if path.is_file())
    return [source / SETTINGS_FILE, *sorted(data)]


def _nested(changes: Sequence[str]) -> dict[str, Any]:
    """`awards.min_pool=40` as contest.yaml would have it."""
    from evaluators.formats.yaml_file import read_yaml

    nested: dict[str, Any] = {}
    for change in changes:
        name, equals, written = change.partition("=")
        *sections, last = name.strip().split(".")
        place = nested
        for section in sections:
            place = place.setdefault(section, {}) if isinstance(place, dict) else place
        if not equals or not last or not isinstance(place, dict):
            raise JinbangError(say("admin.bad-change", change=change))
        if _PROSE.match(written):
            place[last] = written.strip()
            continue
        value = read_yaml(f"value: {written}".encode("utf-8", "replace"), name)["value"]
        # Dates travel as they were written; the server places them in the contest's zone.
        place[last] = json.loads(json.dumps(value, default=str))
    return nested
