"""The `admin` group and its options."""

import getpass
from typing import Annotated

import typer

from evaluators.errors import JinbangError
from evaluators.messages import say
from leaderboard.cli.admin import (
    awards,
    certificates,
    contests,
    files,
    hand_ins,
    hosting,
    insights,
    key,
    leads,
    mail,
    marks,
    pages,
    phases,
    staff,
    teams,
)
from leaderboard.cli.admin.desk import Options
from leaderboard.cli.score import JsonOption
from leaderboard.cli.terminal import words
from leaderboard.rules.tokens import is_staff_token

app = typer.Typer(name="admin", help=words("admin.help"), no_args_is_help=True)
for commands in (
    *(contests, phases, pages, files, teams, hand_ins, leads, key, marks, insights),
    *(awards, certificates, staff, mail, hosting),
):
    app.add_typer(commands.app)


@app.callback()
def _options(
    context: typer.Context,
    server: Annotated[
        str, typer.Option(metavar="URL", envvar="JINBANG_SERVER", help=words("submit.server-help"))
    ] = "http://127.0.0.1:7860",
    token: Annotated[
        str,
        typer.Option(
            envvar="JINBANG_ADMIN_TOKEN", show_default=False, help=words("admin.token-help")
        ),
    ] = "",
    actor: Annotated[
        str | None, typer.Option("--as", metavar="NAME", help=words("admin.as-help"))
    ] = None,
    as_json: JsonOption = False,
) -> None:
    if actor and is_staff_token(token.strip()):
        raise JinbangError(say("people.cannot-sign"))
    context.obj = Options(server, token.strip(), actor or _user_name(), as_json)


def _user_name() -> str:
    try:
        return getpass.getuser()
    except (OSError, KeyError):
        return ""
