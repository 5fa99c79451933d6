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
from leaderboard.cli.admin.desk import ContestId, Desk, DeskCommands, Reason
from leaderboard.cli.admin.key import show_proposal
from leaderboard.cli.admin.printing import print_rows
from leaderboard.cli.admin.sent_files import as_files, located, tell_findings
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
    trial: Annotated[
        Path | None, typer.Option(metavar="FILE", help=words("drafts.trial-help"))
    ] = None,
    reason: Reason = "",
) -> None:
    nested = _nested(changes or ())
    settings = json.dumps(nested, ensure_ascii=False)
    fields = {"id": contest, "settings": settings, "practice": practice, "reason": reason}
    path = "/drafts" if dry_run else "/contests"
    with as_files(sources, nested) as files:
        reply = desk.upload(None, path, files, {"trial": trial} if trial else {}, **fields)
    if dry_run and not desk.obj.as_json:
        _print_preview(reply)
    else:
        desk.show(reply, "id", "phase", "deadline")
    tell_findings(desk, reply)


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


def _print_preview(preview: Any) -> None:
    from leaderboard.cli.init_from_key import print_record

    terminal.show(preview["yaml"])
    print_rows(preview["tasks"], "name", "split")
    for task in preview["tasks"]:
        print_record(task["name"], task["record"], task["withheld"], task["upload_example"])
    if trial := preview["trial"]:
        terminal.show()
        if trial["total"] is None:
            terminal.show(say("drafts.trial-failed"), "bold")
        else:
            terminal.show(f"{words('drafts.trial-total')}: {trial['total']:.4f}", "bold")
            print_rows(trial["tasks"], "name", "score", "metrics")
        for said in (*map(located, trial["findings"]), trial["scorer_output"]):
            if said:
                terminal.show(said)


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
