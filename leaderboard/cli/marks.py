"""`jinbang marks`: marking upload files against a folder, with no site."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from evaluators.errors import JinbangError
from evaluators.messages import say, terminal_language
from leaderboard.cli import terminal
from leaderboard.cli.score import ContestArgument
from leaderboard.cli.terminal import words

if TYPE_CHECKING:
    from evaluators.contest.contest import Contest
    from evaluators.marking.answers import Entry

Uploads = Annotated[
    list[Path], typer.Argument(metavar="UPLOAD...", help=words("marking.uploads-help"))
]
SheetOut = Annotated[Path, typer.Option("--out", metavar="FILE", help=words("marking.out-help"))]
OnlyTask = Annotated[str | None, typer.Option("--task", help=words("marking.task-help"))]
MarkedToo = Annotated[bool, typer.Option("--marked-too", help=words("marking.marked-too-help"))]

app = typer.Typer(name="marks", help=words("marking.help"), no_args_is_help=True)


@app.command(help=words("marking.sheet-help"))
def sheet(
    folder: ContestArgument,
    uploads: Uploads,
    out: SheetOut,
    task: OnlyTask = None,
    marked_too: MarkedToo = False,
) -> None:
    from evaluators.contest.folder import load_contest
    from evaluators.marking.answers import tasks_to_mark
    from evaluators.marking.sheet import sheet_of
    from evaluators.solving.files import write_whole
    from leaderboard.service.marks.sheets import sheet_file

    if out.exists():
        raise JinbangError(say("admin.exists", path=str(out)))
    contest = load_contest(folder)
    tasks, entries = tasks_to_mark(contest, task), _entries(contest, uploads)
    table = sheet_of(tasks, entries, terminal_language(), marked_too=marked_too)
    write_whole(out, sheet_file(out.stem, form_of(out), table).content)
    terminal.show(say("marking.sheet-saved", path=str(out), rows=len(table) - 1))


@app.command(help=words("marking.add-help"))
def add(
    folder: ContestArgument,
    uploads: Uploads,
    sheets: Annotated[
        list[Path], typer.Option("--sheet", metavar="FILE", help=words("marking.sheets-help"))
    ],
) -> None:
    from evaluators.contest.folder import load_contest
    from evaluators.marking.importing import read_sheets
    from evaluators.marking.progress import progress_of
    from evaluators.solving.files import write_whole

    contest = load_contest(folder)
    entries = _entries(contest, uploads)
    for file in sheets:
        terminal.require_file(file)
    new = read_sheets(contest, entries, {str(file): file.read_bytes() for file in sheets})
    for path, content in new.files(contest).items():
        write_whole((folder if folder.is_dir() else folder.parent) / path, content)
    terminal.print_findings(new.findings)
    terminal.show(say("marking.imported", added=new.added, replaced=new.replaced))
    rows = progress_of(load_contest(folder), entries)
    terminal.print_table(
        ["task", "metric", "marked", "unmarked"],
        [(row.task.name, row.metric.key, row.marked, row.unmarked) for row in rows],
        numeric=(2, 3),
    )


def form_of(out: Path) -> str:
    return out.suffix.lstrip(".").lower() or "csv"


def _entries(contest: "Contest", uploads: Sequence[Path]) -> list["Entry"]:
    return [_entry(contest, file) for file in dict.fromkeys(uploads)]


def _entry(contest: "Contest", file: Path) -> "Entry":
    from evaluators.marking.answers import Entry
    from evaluators.uploads.upload import read_upload_file

    terminal.require_file(file)
    answers = read_upload_file(contest, file).answers
    return Entry(file.as_posix(), file.stem, True, lambda task: answers.get(task, {}))
