"""`jinbang register` and `jinbang download`."""

import re
import sys
from collections.abc import Mapping
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from evaluators.errors import JinbangError
from evaluators.messages import say
from leaderboard.cli import terminal
from leaderboard.cli.connecting import (
    ContestId,
    ServerOption,
    TokenOption,
    connected,
    contest_folder,
)
from leaderboard.cli.next_commands import tell_commands
from leaderboard.cli.score import JsonOption
from leaderboard.cli.terminal import words
from leaderboard.rules.tracks import TRACK_MARK

if TYPE_CHECKING:
    from leaderboard.cli.board_client import BoardClient
    from leaderboard.cli.question_folder import Changes, Questions

AcceptOption = Annotated[bool, typer.Option("--accept-terms", help=words("entering.accept-help"))]

_TOKEN = re.compile(r"\w[\w-]*", re.ASCII)
_YES = ("y", "yes", "是", "同意")


def _detail(field: str) -> Any:
    return typer.Option(f"--{field}", metavar="TEXT", help=words(f"entering.{field}-help"))


def register(
    contest: ContestId,
    server: ServerOption,
    team: Annotated[str, _detail("team")],
    captain: Annotated[str | None, _detail("captain")] = None,
    members: Annotated[list[str] | None, _detail("members")] = None,
    institution: Annotated[str | None, _detail("institution")] = None,
    province: Annotated[str | None, _detail("province")] = None,
    email: Annotated[str | None, _detail("email")] = None,
    phone: Annotated[str | None, _detail("phone")] = None,
    accept_terms: AcceptOption = False,
    as_json: JsonOption = False,
) -> None:
    from leaderboard.cli.registration_keys import kept_key, key_file
    from leaderboard.rules.names import listed_names

    names = [name for typed in members or () for name in listed_names(typed)]
    form: dict[str, Any] = {"name": team, "captain": captain, "members": names}
    form |= {"institution": institution, "province": province, "email": email, "phone": phone}
    _require_readable([team, captain, institution, province, email, phone, *names])
    contest_id = contest_folder(contest).name
    # No token is sent: with the organiser's, the contest's rules would not be applied.
    with connected(server, contest, "", as_json, say("entering.register-again")) as client:
        rules, kept = client.contest()["registration"], key_file(client.server, contest_id, team)
        terms, accepts, is_rerun = rules.get("agreement"), False, kept.exists()
        # Otherwise the server says why not, or gives the token of a try that came in time.
        if rules.get("state") == "open":
            if lacking := [f"--{f}" for f in rules.get("required", ()) if not form.get(f)]:
                raise JinbangError(say("entering.also-needs", options=lacking))
            accepts = bool(terms) and _terms_accepted(terms, accept_terms)
        registered, is_repeat = client.register(
            form | {"accepts_agreement": accepts}, kept_key(kept)
        )
    if not _TOKEN.fullmatch(token := str(registered["token"])):
        raise JinbangError(say("entering.odd-token"))
    _print_team(registered, as_json)
    kept.unlink(missing_ok=True)
    if is_repeat:
        terminal.tell(say("entering.registered-earlier"))
    # An earlier command may have had another answer.
    if terms and not accepts and not (is_repeat and is_rerun):
        terminal.tell(say("entering.terms-later"))
    terminal.tell(
        say("entering.next-once-approved" if registered["status"] == "pending" else "entering.next")
    )
    variables = {"JINBANG_SERVER": client.server, "JINBANG_TOKEN": token}
    tell_commands(variables, ["jinbang", "download", contest_id])


def download(
    contest: ContestId,
    server: ServerOption,
    token: TokenOption = "",
    into: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", file_okay=False, help=words("entering.into-help")),
    ] = None,
    accept_terms: AcceptOption = False,
    force: Annotated[bool, typer.Option("--force", help=words("entering.force-help"))] = False,
    as_json: JsonOption = False,
) -> None:
    from leaderboard.cli.question_folder import lay_into, unpacked

    named = contest_folder(contest)
    with connected(server, contest, token, as_json, say("entering.download-again")) as client:
        about = client.contest()
        archive = _fetched(client, named.name, accept_terms)
    # Tracks share their questions, and so their folder.
    if about.get("address") == named.name != about.get("id"):
        named = named.with_name(named.name.rpartition(TRACK_MARK)[0])
    folder, questions = into / named.name if into else named, unpacked(archive, named.name)
    changes, shown = lay_into(folder, questions.files, force=force), _as_typed(folder)
    if as_json:
        terminal.print_json({"folder": shown, "tasks": questions.tasks, **asdict(changes)})
    else:
        _print_changes(shown, questions, changes)
    variables = {"JINBANG_SERVER": client.server, "JINBANG_TOKEN": token.strip()}
    upload = _as_typed(Path(questions.upload))
    tracks = [track["name"] for track in about.get("tracks", ())]
    terminal.tell(say("entering.next-run"))
    tell_commands(
        {name: value for name, value in variables.items() if value},
        ["jinbang", "run", shown, "--model", "MODEL", "--out", upload],
        ["jinbang", "submit", named.name, upload, *(["--track", "TRACK"] * (len(tracks) > 1))],
    )
    if len(tracks) > 1:
        terminal.tell(say("parts.name-a-track", tracks=tracks))
    if others := [one["id"] for one in about.get("phases", ()) if one["id"] != named.name]:
        terminal.tell(say("parts.other-phases", phases=others))


def _fetched(client: "BoardClient", contest_id: str, accept_terms: bool) -> bytes:
    from leaderboard.cli.board_client import ServerRefusal
    from leaderboard.cli.question_folder import LIMITS

    def fetch() -> bytes:
        with terminal.ProgressDisplay() as progress:
            return client.questions(LIMITS.unpacked_bytes, partial(progress.update, contest_id))

    try:
        return fetch()
    except ServerRefusal as refusal:
        if not (refusal.status == 403 and agreed_now(client, accept_terms)):
            raise
    return fetch()


def agreed_now(client: "BoardClient", accept_terms: bool) -> bool:
    """Whether the team had terms to accept, and has just done so."""
    terms = client.contest()["registration"].get("agreement")
    if not terms or client.team()["agreed"]:
        return False
    if not _terms_accepted(terms, accept_terms):
        terminal.tell(say("entering.terms-first"))
        return False
    client.accept_terms()
    return True


def _require_readable(details: list[str | None]) -> None:
    """Bytes that are not in the terminal's encoding reach Python as lone surrogates."""
    if re.search("[\ud800-\udfff]", "".join(filter(None, details))):
        raise JinbangError(say("entering.bad-encoding"))


def _terms_accepted(terms: object, beforehand: bool) -> bool:
    """Only the option, or a yes typed at a terminal, accepts them."""
    terminal.tell(say("entering.terms", terms=str(terms)))
    if beforehand or not _can_ask():
        return beforehand
    terminal.console(stderr=True).print(terminal.plain(say("entering.accept-question")), end=" ")
    return sys.stdin.readline().strip().casefold() in _YES


def _can_ask() -> bool:
    return bool(sys.stdin) and sys.stdin.isatty() and sys.stderr.isatty()


def _print_team(registered: Mapping[str, Any], as_json: bool) -> None:
    if as_json:
        terminal.print_json(registered)
    else:
        terminal.show(say("entering.registered", team=str(registered["team"])), "green")
        terminal.show(registered["token"], "bold")
    # The key is about to be forgotten, so the token must have left this process.
    sys.stdout.flush()
    terminal.tell(say("entry.token-once"))
    if warning := registered.get("warning"):
        terminal.tell(warning)


def _print_changes(folder: str, questions: "Questions", changes: "Changes") -> None:
    is_new, count = len(changes.added) == len(questions.files), sum(questions.tasks.values())
    has_changed = changes.added or changes.updated or changes.removed
    key = "downloaded" if is_new else "updated" if has_changed else "up-to-date"
    terminal.show(say(f"entering.{key}", folder=folder, count=count), "green")
    for how in () if is_new else ("added", "updated", "removed", "kept"):
        if files := getattr(changes, how):
            terminal.show(say(f"entering.files-{how}", files=files))
    if changes.set_aside:
        terminal.show(say("entering.set-aside", folder=_as_typed(Path(changes.set_aside))))
    if has_changed and not is_new:
        terminal.show(say("entering.run-again"))


def _as_typed(folder: Path) -> str:
    """Short where it lies under the working folder, and never taken for an option."""
    here = Path.cwd()
    written = str(folder.relative_to(here) if folder.is_relative_to(here) else folder)
    return f"./{written}" if written.startswith("-") else written
