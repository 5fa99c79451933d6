"""What an entrant's commands share: how they name a server, and how its refusals end them."""

import os
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from evaluators.errors import JinbangError
from evaluators.findings import Finding
from evaluators.messages import Message, say, terminal_language
from leaderboard.cli import terminal
from leaderboard.cli.terminal import words
from leaderboard.rules.tracks import TRACK_MARK

if TYPE_CHECKING:
    from leaderboard.cli.board_client import BoardClient

EXIT_NO_RESULT = 3

ContestId = Annotated[str, typer.Argument(metavar="CONTEST", help=words("submit.contest-help"))]
ServerOption = Annotated[
    str, typer.Option(metavar="URL", envvar="JINBANG_SERVER", help=words("submit.server-help"))
]
TokenOption = Annotated[
    str, typer.Option(envvar="JINBANG_TOKEN", show_default=False, help=words("submit.token-help"))
]


def contest_folder(name: str) -> Path:
    """A contest's folder is named for its id, so either will do."""
    # Not resolved, since a link's target may have another name.
    path = Path(os.path.normpath(Path(name).absolute())) if Path(name).exists() else Path(name)
    return path.parent if path.name == "contest.yaml" else path


@contextmanager
def connected(
    server: str, contest: str, token: str, as_json: bool, to_go_on: Message
) -> Iterator["BoardClient"]:
    """`to_go_on` is said if the work ends without the server's verdict."""
    from leaderboard.cli.board_client import BoardClient, ServerRefusal, Unreachable

    contest_id, language = contest_folder(contest).name, terminal_language()
    try:
        with closing(
            BoardClient(server, contest_id, token.strip(), language, terminal.tell)
        ) as client:
            yield client
    except ServerRefusal as refusal:
        if as_json:
            terminal.print_json(refusal.body)
        why = (refusal.status == 404 and _wrong_track(server, contest_id)) or refusal.text
        terminal.print_findings([_error(why), *findings_in(refusal.body)], stderr=True)
        if refusal.status == 401 and not token.strip():
            terminal.tell(say("submit.no-token"))
        is_wrong_call = refusal.status in (401, 404)
        code = terminal.EXIT_WRONG_CALL if is_wrong_call else terminal.EXIT_REJECTED
        raise typer.Exit(code) from None
    except Unreachable as failure:
        terminal.print_findings([_error(failure.text)], stderr=True)
        terminal.tell(to_go_on)
        raise typer.Exit(EXIT_NO_RESULT) from None
    except KeyboardInterrupt:
        terminal.tell(to_go_on)
        raise


def _wrong_track(server: str, address: str) -> Message | None:
    """The server says only that it has no such contest."""
    from leaderboard.cli.board_client import BoardClient

    contest_id, _, track = address.rpartition(TRACK_MARK)
    if not contest_id:
        return None
    client = BoardClient(server, contest_id, "", terminal_language(), terminal.tell)
    with closing(client), suppress(JinbangError):
        tracks = [one["name"] for one in client.contest().get("tracks", ())]
        if not tracks:
            return say("parts.no-tracks")
        if track not in tracks:
            return say("parts.no-track", track=track, allowed=tracks)
    return None


def findings_in(body: Mapping[str, Any]) -> list[Finding]:
    """The server has already put them in the user's language."""
    return [
        Finding(
            found["level"] if found.get("level") in ("error", "warning") else "note",
            str(found.get("code")),
            say("common.verbatim", text=str(found.get("message"))),
            found.get("file"),
            found.get("line"),
        )
        for found in body.get("findings") or []
        if isinstance(found, dict)
    ]


def _error(text: Message) -> Finding:
    return Finding("error", "error", text)
