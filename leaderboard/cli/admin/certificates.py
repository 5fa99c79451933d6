"""The certificates of a contest's confirmed awards."""

from typing import Annotated, Any

import typer

from evaluators.errors import JinbangError
from evaluators.messages import say
from leaderboard.cli.admin.desk import ContestId, Desk, DeskCommands, Out
from leaderboard.cli.certificates import LanguageOption, chosen, require_html
from leaderboard.cli.terminal import words

app = DeskCommands()

SiteOption = Annotated[
    str | None, typer.Option("--site", metavar="URL", help=words("certificates.site-help"))
]


@app.command(help=words("certificates.list-help"))
def certificates(desk: Desk, contest: ContestId, site: SiteOption = None) -> None:
    reply = _listed(desk, contest, site)
    desk.show_rows(reply, reply["rows"], "occasion.address", "pool", "award", "team", "link")


@app.command(help=words("certificates.save-help"))
def save_certificates(
    desk: Desk,
    contest: ContestId,
    out: Out,
    team: Annotated[
        str, typer.Option("--team", metavar="TEAM", help=words("certificates.team-help"))
    ] = "",
    language: LanguageOption = None,
    site: SiteOption = None,
) -> None:
    require_html(out)
    if site:
        _listed(desk, contest, site)
    query = {"team": team, "lang": chosen(language), "site": site or _front_page(desk)}
    desk.save(contest, "/certificates.html", out, **query)


def _listed(desk: Desk, contest: str, site: str | None) -> Any:
    """A site that knows its public address takes no other."""
    reply = desk.get(contest, "/certificates", site=site or _front_page(desk))
    for row in reply["rows"][:1]:
        if site and (own := row["link"].partition("/?")[0]) != site.rstrip("/"):
            raise JinbangError(say("certificates.site-is-set", address=own))
    return reply


def _front_page(desk: Desk) -> str:
    return desk.obj.server.strip().rstrip("/").removesuffix("/api/v1")
