"""The files that a contest offers."""

from pathlib import Path
from typing import Annotated, Any

import typer

from evaluators.errors import JinbangError
from evaluators.messages import say
from leaderboard.cli import terminal
from leaderboard.cli.admin.desk import ContestId, Desk, DeskCommands, Reason
from leaderboard.cli.terminal import words
from leaderboard.rules.offered_files import folder_entries

app = DeskCommands()

Name = Annotated[str, typer.Argument(metavar="NAME", help=words("offers.name-help"))]
File = Annotated[Path, typer.Argument(metavar="FILE")]
Phase = Annotated[str | None, typer.Option("--phase", help=words("offers.phase-help"))]
English = Annotated[
    str | None, typer.Option("--description", help=words("offers.description-help"))
]
Chinese = Annotated[str | None, typer.Option("--zh", help=words("admin.zh-help"))]

_COLUMNS = ("id", "name", "size", "public", "phase", "sealed")


@app.command(help=words("offers.list-help"))
def files(desk: Desk, contest: ContestId) -> None:
    reply = desk.get(contest, "/files")
    desk.show_rows(reply, reply["files"], *_COLUMNS, "description")


@app.command(help=words("offers.add-help"))
def add_file(
    desk: Desk,
    contest: ContestId,
    file: File,
    public: Annotated[bool, typer.Option("--public", help=words("offers.public-help"))] = False,
    phase: Phase = None,
    description: English = None,
    zh: Chinese = None,
    reason: Reason = "",
) -> None:
    terms = {"public": public, "phase": phase, "description": description, "description_zh": zh}
    desk.show(desk.upload(contest, "/files", [file], None, reason=reason, **terms), *_COLUMNS)


@app.command(help=words("steps.replace-file-hint"))
def replace_file(
    desk: Desk, contest: ContestId, name: Name, file: File, reason: Reason = ""
) -> None:
    path = f"{_path(desk, contest, name)}/replace"
    desk.show(desk.upload(contest, path, [file], reason=reason), *_COLUMNS)


@app.command(help=words("offers.edit-help"))
def edit_file(
    desk: Desk,
    contest: ContestId,
    name: Name,
    public: Annotated[
        bool | None, typer.Option("--public/--teams", help=words("offers.public-help"))
    ] = None,
    phase: Phase = None,
    description: English = None,
    zh: Chinese = None,
    reason: Reason = "",
) -> None:
    texts = None if description is zh is None else {"en": description or "", "zh": zh or ""}
    terms: dict[str, Any] = {"public": public, "phase": phase, "description": texts}
    if all(value is None for value in terms.values()):
        raise JinbangError(say("offers.nothing-to-edit"))
    path = f"{_path(desk, contest, name)}/edit"
    desk.show(desk.post(contest, path, reason=reason, **terms), *_COLUMNS)


@app.command(help=words("steps.remove-file-hint"))
def remove_file(desk: Desk, contest: ContestId, name: Name, reason: Reason = "") -> None:
    desk.show(desk.post(contest, f"{_path(desk, contest, name)}/remove", reason=reason))
    terminal.tell(say("steps.remove-file-done"))


def send_folder_files(desk: Desk, contest: str, folder: Path, phase: str | None = None) -> bool:
    """One phase's `files/`, once every phase has been created. False if any was not taken.

    `phase` is the id of a later phase.
    """
    from leaderboard.cli.board_client import ServerRefusal

    is_whole = True
    for path, public in folder_entries(folder):
        problem = say("offers.a-folder") if path.is_dir() else None
        try:
            if not problem:
                desk.send_quietly(contest, "/files", path, public=public, phase=phase)
                terminal.tell(say("offers.sent", path=str(path)))
        except ServerRefusal as refusal:
            problem = refusal.text
        if problem:
            terminal.tell(say("offers.not-imported", path=str(path), problem=problem))
            is_whole = False
    return is_whole


def _path(desk: Desk, contest: str, name: str) -> str:
    offered = desk.get(contest, "/files")["files"]
    named = [file for file in offered if file["name"] == name]
    ids = [file["id"] for file in named or offered if named or str(file["id"]) == name]
    if len(ids) > 1:
        raise JinbangError(say("offers.several-named", file=name, ids=ids))
    if not ids:
        raise JinbangError(say("offers.no-such-name", files=[name]))
    return f"/files/{ids[0]}"
