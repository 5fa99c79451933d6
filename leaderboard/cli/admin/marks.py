"""Marks from people or a model."""

from pathlib import Path
from typing import Annotated
from urllib.parse import quote

import typer

from evaluators.messages import say
from leaderboard.cli import terminal
from leaderboard.cli.admin.desk import ContestId, Desk, DeskCommands, Reason
from leaderboard.cli.admin.key import show_proposal
from leaderboard.cli.admin.printing import print_rows
from leaderboard.cli.admin.sent_files import located
from leaderboard.cli.marks import MarkedToo, OnlyTask, SheetOut, form_of
from leaderboard.cli.terminal import words

app = DeskCommands()

_COLUMNS = ("task", "metric", "by", "marked", "unmarked")


@app.command(help=words("marking.admin-marks"))
def marks(desk: Desk, contest: ContestId) -> None:
    status = desk.get(contest, "/marks")
    desk.show_rows(status, status["rows"], *_COLUMNS)
    if status["warning"] and not desk.obj.as_json:
        terminal.show(status["warning"])


@app.command(help=words("marking.sheet-help"))
def marks_sheet(
    desk: Desk,
    contest: ContestId,
    out: SheetOut,
    task: OnlyTask = None,
    every: Annotated[
        bool, typer.Option("--all-submissions", help=words("marking.all-submissions-help"))
    ] = False,
    marked_too: MarkedToo = False,
) -> None:
    desk.save(
        contest,
        f"/marks/sheet.{quote(form_of(out), safe='')}",
        out,
        task=task or "",
        submissions="all" if every else "counted",
        answers="all" if marked_too else "unmarked",
    )


@app.command(help=words("marking.admin-import"))
def import_marks(
    desk: Desk,
    contest: ContestId,
    files: Annotated[list[Path], typer.Argument(metavar="SHEET...")],
    reason: Reason = "",
) -> None:
    reply = desk.upload(contest, "/marks", files, reason=reason)
    if not desk.obj.as_json:
        for found in reply["findings"]:
            terminal.show(located(found))
        terminal.show(say("marking.imported", added=reply["added"], replaced=reply["replaced"]))
        print_rows(reply["rows"], *_COLUMNS)
    show_proposal(desk, reply)
