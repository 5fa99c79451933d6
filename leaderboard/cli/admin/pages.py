"""`jinbang admin page`: the contest's own page and its images."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from evaluators.errors import JinbangError
from evaluators.messages import Language, say, terminal_language
from leaderboard.cli import terminal
from leaderboard.cli.admin.desk import ContestId, Desk, DeskCommands, Reason
from leaderboard.cli.admin.sent_files import tell_findings
from leaderboard.cli.terminal import words

if TYPE_CHECKING:
    from leaderboard.service.pages.folder import PageFiles

app = DeskCommands()
page = DeskCommands(name="page", help=words("contest-page.admin-help"), no_args_is_help=True)
app.add_typer(page)

LanguageOption = Annotated[Language | None, typer.Option(help=words("contest-page.language-help"))]


@page.command(help=words("contest-page.show-help"))
def show(
    desk: Desk,
    contest: ContestId,
    language: LanguageOption = None,
    version: Annotated[
        int | None, typer.Option(metavar="N", help=words("contest-page.version-help"))
    ] = None,
) -> None:
    reply = desk.get(contest, "/page/source", version=version)
    if desk.obj.as_json:
        terminal.print_json(reply)
        return
    text = reply[language] if language else reply[terminal_language()] or reply["en"] or reply["zh"]
    terminal.tell(say("contest-page.is-version", version=reply["version"]))
    terminal.show(text) if text else terminal.tell(say("contest-page.nothing-written"))
    tell_findings(desk, reply)


@page.command("set", help=words("contest-page.set-help"))
def set_page(
    desk: Desk,
    contest: ContestId,
    source: Annotated[Path, typer.Argument(metavar="FILE_OR_FOLDER")],
    language: LanguageOption = None,
    base: Annotated[
        int | None, typer.Option(metavar="N", help=words("contest-page.base-help"))
    ] = None,
    reason: Reason = "",
) -> None:
    from leaderboard.service.pages.folder import language_of_file, read_files, read_folder

    if not source.is_dir():
        terminal.require_file(source)
        files = read_files({language or language_of_file(source): source})
    elif language:
        raise JinbangError(say("contest-page.language-of-folder"))
    elif not (files := read_folder(source)).texts:
        raise JinbangError(say("contest-page.no-page-files", folder=str(source)))
    reply = _send(desk, contest, files, base, reason)
    desk.show(reply, "version")
    tell_findings(desk, reply)


@page.command(help=words("contest-page.images-help"))
def images(desk: Desk, contest: ContestId) -> None:
    _show_images(desk, desk.get(contest, "/page/source"))


@page.command(help=words("contest-page.add-images-help"))
def add_images(
    desk: Desk,
    contest: ContestId,
    files: Annotated[list[Path], typer.Argument(metavar="FILE...")],
    reason: Reason = "",
) -> None:
    _show_images(desk, desk.upload(contest, "/page/images", files, reason=reason))


@page.command(help=words("contest-page.remove-image-help"))
def remove_image(
    desk: Desk,
    contest: ContestId,
    name: Annotated[str, typer.Argument(metavar="NAME")],
    reason: Reason = "",
) -> None:
    _show_images(desk, desk.post(contest, "/page/images/remove", name=name, reason=reason))


def send_page(desk: Desk, contest: str, folder: Path, reason: str = "") -> None:
    """The page of a contest's folder, if it has one."""
    from leaderboard.service.pages.folder import read_folder

    if (files := read_folder(folder)).texts:
        tell_findings(desk, _send(desk, contest, files, None, reason))


def _send(desk: Desk, contest: str, files: "PageFiles", base: int | None, reason: str) -> Any:
    """The images go last, so that a refused text changes nothing."""
    files.check_images()
    en, zh = files.texts.get("en"), files.texts.get("zh")
    reply = desk.post(contest, "/page", en=en, zh=zh, base=base, reason=reason)
    for language, text in files.texts.items():
        if not text:
            terminal.tell(say("contest-page.empty-file", file=files.paths[language].name))
    if files.images:
        reply = desk.upload(contest, "/page/images", list(files.images.values()), reason=reason)
    return reply


def _show_images(desk: Desk, reply: Any) -> None:
    desk.show_rows(reply, reply["images"], "name", "width", "height", "bytes")
