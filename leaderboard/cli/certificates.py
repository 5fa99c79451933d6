"""A team's certificates."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from evaluators.errors import JinbangError
from evaluators.messages import say, terminal_language
from leaderboard.cli import terminal
from leaderboard.cli.connecting import (
    ContestId,
    ServerOption,
    TokenOption,
    connected,
    contest_folder,
)
from leaderboard.cli.terminal import words

app = typer.Typer()


class Written(StrEnum):
    zh = "zh"
    en = "en"


LanguageOption = Annotated[
    Written | None, typer.Option("--language", help=words("certificates.language-help"))
]


@app.command(help=words("certificates.own-help"))
def certificate(
    contest: ContestId,
    server: ServerOption,
    token: TokenOption = "",
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help=words("certificates.out-help"))
    ] = None,
    language: LanguageOption = None,
) -> None:
    out = out or Path(f"{contest_folder(contest).name}-certificate.html")
    require_html(out)
    if out.exists():
        raise JinbangError(say("admin.exists", path=str(out)))
    with connected(server, contest, token, False, say("certificates.try-again")) as client:
        query = {"site": client.server, "lang": chosen(language)}
        out.write_bytes(client.once("GET", "/certificates.html", params=query).content)
    terminal.tell(say("admin.saved", path=str(out)))
    terminal.tell(say("certificates.print-hint"))


def chosen(language: Written | None) -> str:
    return language.value if language else terminal_language()


def require_html(out: Path) -> None:
    if out.suffix.lower() not in (".html", ".htm"):
        raise JinbangError(say("certificates.html-only"))
