"""`jinbang confirm` and `jinbang recover`."""

import re
import sys
from typing import Annotated, Any

import typer

from evaluators.errors import JinbangError
from evaluators.messages import Message, say
from leaderboard.cli import terminal
from leaderboard.cli.connecting import (
    ContestId,
    ServerOption,
    TokenOption,
    connected,
    contest_folder,
)
from leaderboard.cli.score import JsonOption
from leaderboard.cli.terminal import words

app = typer.Typer()

LinkOption = Annotated[
    str | None, typer.Option("--link", metavar="LINK", help=words("mailbox.link-help"))
]

_CODE = re.compile(r"(?:^|[?&]code=)([0-9a-f]{40})(?![0-9a-f])")


@app.command(help=words("mailbox.confirm-help"))
def confirm(
    contest: ContestId,
    server: ServerOption,
    token: TokenOption = "",
    link: LinkOption = None,
    as_json: JsonOption = False,
) -> None:
    with connected(server, contest, token, as_json, say("mailbox.again")) as client:
        if link is not None:
            reply = client.once("POST", "/mail/confirm", json={"code": _code_in(link)}).json()
        elif (reply := client.once("GET", "/team/address").json())["state"] != "confirmed":
            reply = client.once("POST", "/team/address").json()
    is_done = reply.get("state") != "unconfirmed"
    words = "mailbox.confirmed" if is_done else "mailbox.link-sent"
    _print(reply, say(words, email=str(reply["email"])), as_json)
    if not is_done:
        _tell_of_link("confirm", contest)


@app.command(help=words("mailbox.recover-help"))
def recover(
    contest: ContestId,
    server: ServerOption,
    email: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help=words("mailbox.email-help"))
    ] = None,
    link: LinkOption = None,
    as_json: JsonOption = False,
) -> None:
    if (email is None) == (link is None):
        raise JinbangError(say("mailbox.email-or-link"))
    if link is not None:
        _take_token(contest, server, _code_in(link), as_json)
        return
    if not str(email).isprintable():
        raise JinbangError(say("entering.bad-encoding"))
    with connected(server, contest, "", as_json, say("mailbox.again")) as client:
        reply = client.once("POST", "/mail/recovery", json={"email": email}).json()
    _print(reply, str(reply["detail"]), as_json)
    _tell_of_link("recover", contest)


def _take_token(contest: str, server: str, code: str, as_json: bool) -> None:
    from leaderboard.cli.registration_keys import kept_key, key_file

    with connected(server, contest, "", as_json, say("mailbox.again")) as client:
        kept = key_file(client.server, contest_folder(contest).name, code)
        headers = {"X-Jinbang-Registration-Key": kept_key(kept)}
        reply = client.once("POST", "/mail/token", json={"code": code}, headers=headers).json()
    _print(reply, say("membership.new-token", team=str(reply["team"])), as_json)
    if not as_json:
        terminal.show(reply["token"], "bold")
    # The key is about to be forgotten, so the token must have left this process.
    sys.stdout.flush()
    kept.unlink(missing_ok=True)
    for said in filter(None, (say("entry.token-once"), reply.get("warning"))):
        terminal.tell(said)


def _code_in(link: str) -> str:
    """Only the code is taken: the link's host is not trusted with anything."""
    if not (found := _CODE.search(link.strip())):
        raise JinbangError(say("mailbox.no-code"))
    return found[1]


def _print(reply: dict[str, Any], said: Message | str, as_json: bool) -> None:
    if as_json:
        terminal.print_json(reply)
    else:
        terminal.show(said)


def _tell_of_link(command: str, contest: str) -> None:
    terminal.tell(say("mailbox.then-link", command=command, contest=contest_folder(contest).name))
