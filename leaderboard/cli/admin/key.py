"""Fixing the key."""

from pathlib import Path
from typing import Annotated, Any

import typer

from evaluators.messages import say
from leaderboard.cli import terminal
from leaderboard.cli.admin.desk import ContestId, Desk, DeskCommands, Out, Reason
from leaderboard.cli.admin.printing import print_prizes, print_rows
from leaderboard.cli.admin.sent_files import as_files, tell_findings
from leaderboard.cli.terminal import words

app = DeskCommands()


@app.command(help=words("admin.fix"))
def fix(
    desk: Desk,
    contest: ContestId,
    item: str,
    task: Annotated[str | None, typer.Option(help=words("admin.task-help"))] = None,
    answer: Annotated[str | None, typer.Option(help=words("admin.answer-help"))] = None,
    withdraw: Annotated[bool | None, typer.Option("--withdraw/--restore")] = None,
    reason: Reason = "",
) -> None:
    fixes = [{"id": item, "task": task, "answer": answer, "withdrawn": withdraw}]
    show_proposal(desk, desk.post(contest, "/key/fixes", fixes=fixes, reason=reason))


@app.command(help=words("admin.replace-key"))
def replace_key(
    desk: Desk,
    contest: ContestId,
    files: Annotated[list[Path], typer.Argument(metavar="FILE_OR_FOLDER...")],
    reason: Reason = "",
) -> None:
    with as_files(files, {}) as sent:
        reply = desk.upload(contest, "/key", sent, reason=reason)
    show_proposal(desk, reply)
    tell_findings(desk, reply)


@app.command(help=words("admin.save-key"))
def save_key(desk: Desk, contest: ContestId, out: Out) -> None:
    desk.save(contest, "/key", out)


@app.command(help=words("admin.proposal"))
def proposal(desk: Desk, contest: ContestId) -> None:
    show_proposal(desk, desk.get(contest, "/proposal"))


@app.command("preview", help=words("admin.preview"))
@app.command("apply", help=words("admin.apply"))
@app.command("discard", help=words("admin.discard"))
def decide(desk: Desk, contest: ContestId, reason: Reason = "") -> None:
    show_proposal(desk, desk.post(contest, f"/proposal/{desk.info_name}", reason=reason))


def show_proposal(desk: Desk, status: Any) -> None:
    proposed = status["proposal"]
    if desk.obj.as_json:
        desk.show(status)
    elif proposed is None:
        terminal.show(say("admin.in-force", version=status["version_in_force"]))
    else:
        terminal.show(_state_of(proposed))
        if proposed.get("scorer"):
            desk.show(proposed, "scorer")
        if proposed["settings"]:
            desk.show(proposed, "settings")
        if proposed.get("files"):
            desk.show(proposed, "files")
        if proposed["items"]:
            print_rows(proposed["items"], "task", "id", "change", "before", "after")
        for board, rows in proposed["preview"].items():
            terminal.show(say("awards.board", board=board), "bold")
            print_rows(rows, "team", "rank", "new_rank", "score", "new_score")
        if proposed.get("moves"):
            print_prizes(proposed["moves"])


def _state_of(proposed: Any) -> object:
    if proposed["approved"]:
        return say("admin.applying", left=proposed["submissions_left"])
    return {
        "waiting": say("admin.proposed"),
        "rescoring": say("admin.rescoring", left=proposed["submissions_left"]),
        "ready": say("admin.previewed"),
    }[proposed["state"]]
