"""`jinbang files`: what a contest offers beside its questions."""

import hashlib
import re
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from evaluators.errors import JinbangError
from evaluators.messages import say
from leaderboard.cli import terminal
from leaderboard.cli.admin.printing import print_rows
from leaderboard.cli.connecting import ContestId, ServerOption, TokenOption, connected
from leaderboard.cli.entering import AcceptOption, agreed_now
from leaderboard.cli.score import JsonOption
from leaderboard.cli.terminal import words
from leaderboard.rules.offered_files import FILES_FOLDER, is_fit_name

if TYPE_CHECKING:
    from leaderboard.cli.board_client import BoardClient

app = typer.Typer()

Offered = Mapping[str, Any]


@app.command(help=words("offers.files-help"))
def files(
    contest: ContestId,
    server: ServerOption,
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[NAME]...", help=words("offers.names-help"))
    ] = None,
    every: Annotated[bool, typer.Option("--all", help=words("offers.all-help"))] = False,
    token: TokenOption = "",
    into: Annotated[
        Path, typer.Option(metavar="FOLDER", file_okay=False, help=words("offers.into-help"))
    ] = Path(),
    accept_terms: AcceptOption = False,
    force: Annotated[bool, typer.Option("--force", help=words("offers.force-help"))] = False,
    as_json: JsonOption = False,
) -> None:
    if not (names or every) and (force or accept_terms or into != Path()):
        raise JinbangError(say("offers.name-some"))
    with connected(server, contest, token, as_json, say("offers.run-again")) as client:
        found = client.files()
        if not (names or every):
            _print_list(found, as_json)
            return
        is_locked = any(not file["sha256"] for file in _chosen(found, names, every))
        if is_locked and token.strip() and agreed_now(client, accept_terms):
            found = client.files()
        chosen, saved = _chosen(found, names, every), []
        for file in (file for file in chosen if file["sha256"]):
            path = _place(into, found["contest"], file)
            is_new = _fetch(client, file, path, force)
            saved.append({"path": str(path), "sha256": file["sha256"], "downloaded": is_new})
            if not as_json:
                terminal.show(say("offers.saved" if is_new else "offers.have", path=str(path)))
    locked = [file["name"] for file in chosen if not file["sha256"]]
    if as_json:
        terminal.print_json({"saved": saved, "locked": locked})
    elif not chosen:
        terminal.show(say("offers.none"))
    if locked:
        terminal.tell(say("offers.left-out", files=locked, why=str(found["locked"])))
        raise typer.Exit(terminal.EXIT_REJECTED)


def _print_list(found: Offered, as_json: bool) -> None:
    if as_json:
        terminal.print_json(found)
        return
    print_rows(found["files"], "name", "size", "public", "phase", "description")
    if found["locked"]:
        terminal.tell(say("offers.some-locked", why=str(found["locked"])))
    if found["files"]:
        terminal.tell(say("offers.name-some"))


def _chosen(found: Offered, names: list[str] | None, every: bool) -> list[Offered]:
    offered = [file["name"] for file in found["files"]]
    if unknown := [name for name in names or () if name not in offered]:
        raise JinbangError(say("offers.no-such-name", files=unknown))
    return [file for file in found["files"] if every or file["name"] in (names or ())]


def _place(into: Path, contest_id: str, file: Offered) -> Path:
    """Beside its phase's questions. No server may name a place outside `into`."""
    folder, name = str(file["phase"] or contest_id), str(file["name"])
    if not (is_fit_name(folder) and is_fit_name(name) and re.fullmatch(r"\w{64}", file["sha256"])):
        raise JinbangError(say("offers.odd-name", file=f"{folder}/{name}"))
    return into / folder / FILES_FOLDER / name


def _fetch(client: "BoardClient", file: Offered, path: Path, force: bool) -> bool:
    """False if it is there already."""
    if path.exists():
        if _sha256(path) == file["sha256"]:
            return False
        if not force:
            raise JinbangError(say("offers.in-the-way", path=str(path)))
    path.parent.mkdir(parents=True, exist_ok=True)
    # Named for the digest, so that the rest of another version is never added to it.
    part = path.with_name(f".{path.name}.{file['sha256'][:12]}.part")
    with terminal.ProgressDisplay() as progress:
        shown = partial(progress.update, path.name)
        client.resume(f"/files/{int(file['id'])}", part, int(file["size"]), file["sha256"], shown)
    if _sha256(part) != file["sha256"]:
        part.unlink()
        raise JinbangError(say("offers.damaged", file=path.name))
    part.replace(path)
    return True


def _sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
