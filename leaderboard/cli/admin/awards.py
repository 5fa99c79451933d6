"""Reproduction and awards."""

from pathlib import Path
from typing import Annotated, Any

import typer

from evaluators.errors import JinbangError
from evaluators.messages import say
from leaderboard.cli.admin.desk import ContestId, Desk, DeskCommands, Out, Reason, TeamName
from leaderboard.cli.terminal import words

app = DeskCommands()


@app.command(help=words("admin.shortlist"))
def shortlist(desk: Desk, contest: ContestId) -> None:
    _show_shortlist(desk, desk.get(contest, "/reviews"))


@app.command(help=words("admin.save-report"))
def save_report(desk: Desk, contest: ContestId, team: TeamName, out: Out) -> None:
    desk.save(contest, "/handover/report", out, team=team)


@app.command(help=words("admin.reproduce"))
def reproduce(
    desk: Desk,
    contest: ContestId,
    team: TeamName,
    file: Annotated[Path | None, typer.Argument()] = None,
    reason: Reason = "",
) -> None:
    if file:
        reply = desk.upload(contest, "/reproductions", [file], team=team, reason=reason)
    else:
        reply = desk.get(contest, "/reproductions", team=team)
    handed = ("review.handover.code_url", "review.handover.model_url", "review.model")
    scored = ("review.score", "review.reproduction.state", "review.reproduction.difference")
    desk.show(reply, *handed, *scored, "agreement")


@app.command(help=words("admin.review"))
def review(
    desk: Desk,
    contest: ContestId,
    team: TeamName,
    verdict: Annotated[str, typer.Argument(metavar="passed|failed|open")],
    reason: Reason = "",
) -> None:
    _show_shortlist(desk, desk.post(contest, "/reviews", team=team, verdict=verdict, reason=reason))


@app.command(help=words("admin.defence"))
def defence(
    desk: Desk,
    contest: ContestId,
    team: TeamName,
    mark: Annotated[float, typer.Argument(min=0, max=100)],
    reason: Reason = "",
) -> None:
    _show_awards(desk, desk.post(contest, "/defence", team=team, mark=mark, reason=reason))


@app.command(help=words("admin.awards"))
def awards(desk: Desk, contest: ContestId) -> None:
    _show_awards(desk, desk.get(contest, "/awards"))


@app.command(help=words("admin.save-results"))
def save_results(desk: Desk, contest: ContestId, out: Out) -> None:
    form = {".xlsx": "xlsx", ".html": "html", ".htm": "html"}.get(out.suffix.lower())
    if form is None:
        raise JinbangError(say("awards.bad-form", form=out.suffix or out.name))
    desk.save(contest, f"/results.{form}", out)


def _show_shortlist(desk: Desk, reply: Any) -> None:
    columns = ("handover.team", "pool", "award", "score", "handover.handed_in_at")
    desk.show_rows(reply, reply["rows"], *columns, "reproduction.difference", "handover.verdict")


def _show_awards(desk: Desk, reply: Any) -> None:
    columns = ("pool", "rank", "team", "score", "award", "provisional", "advances")
    desk.show_rows(
        reply, reply["rows"], *columns, *(["defence"] if reply["defence_weight"] else [])
    )
