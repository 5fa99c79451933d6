"""Reproduction and awards."""

from pathlib import Path
from typing import Annotated, Any

import typer

from evaluators.errors import JinbangError
from evaluators.messages import say
from leaderboard.cli import terminal
from leaderboard.cli.admin.desk import ContestId, Desk, DeskCommands, Out, Reason, TeamName
from leaderboard.cli.records import NoRecordOption, RecordOption, choose_record
from leaderboard.cli.terminal import words

app = DeskCommands()

_RERUN = ("state", "covered", "items", "entered_score", "reproduced_score", "difference")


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
    record: RecordOption = None,
    no_record: NoRecordOption = False,
    reason: Reason = "",
) -> None:
    if file:
        parts = choose_record(file, record, no_record).as_part
        reply = desk.upload(contest, "/reproductions", [file], parts, team=team, reason=reason)
    elif record or no_record:
        raise JinbangError(say("records.needs-file"))
    else:
        reply = desk.get(contest, "/reproductions", team=team)
    if not desk.obj.as_json and (rerun := reply["review"]["reproduction"]):
        # `score` is the entry's, on the whole board.
        rerun["reproduced_score"] = rerun["score"]
    entry = ("handover.code_url", "handover.model_url", "submission", "model", "recorded_model")
    fields = [*entry, "model_match", "score", *(f"reproduction.{name}" for name in _RERUN)]
    judged = ("review.reproduction.tolerance", "review.reproduction.within_tolerance")
    desk.show(reply, *(f"review.{name}" for name in fields), "agreement", *judged)
    if not desk.obj.as_json:
        _tell_doubts(reply["review"])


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
    columns = ("handover.team", "pool", "award", "score", "model_match", "handover.handed_in_at")
    rerun = (f"reproduction.{name}" for name in ("covered", "difference", "within_tolerance"))
    desk.show_rows(reply, reply["rows"], *columns, *rerun, "handover.verdict")


def _tell_doubts(review: Any) -> None:
    rerun = review.get("reproduction") or {}
    for found in [*review.get("record_findings", ()), *rerun.get("findings", ())]:
        if found["code"] != "record-agrees":
            terminal.tell(found["message"])
    if rerun.get("covered") == 0:
        terminal.tell(say("records.none-covered", items=rerun["items"]))
    if tasks := rerun.get("unscored_tasks"):
        terminal.tell(say("records.unscored", tasks=tasks))


def _show_awards(desk: Desk, reply: Any) -> None:
    columns: tuple[str, ...] = ("pool", "rank", "team", "score", "award", "provisional", "advances")
    columns += ("lacks",) if any(row.get("lacks") for row in reply["rows"]) else ()
    desk.show_rows(
        reply, reply["rows"], *columns, *(["defence"] if reply["defence_weight"] else [])
    )
