"""Teams and their submissions."""

from pathlib import Path
from typing import Annotated, Any
from urllib.parse import quote, urlencode

import typer

from leaderboard.cli import terminal
from leaderboard.cli.admin.desk import ContestId, Desk, DeskCommands, Out, Reason, TeamName
from leaderboard.cli.admin.sent_files import tell_findings
from leaderboard.cli.records import NoRecordOption, RecordOption, choose_record
from leaderboard.cli.terminal import words

app = DeskCommands()

SubmissionId = Annotated[str, typer.Argument(metavar="SUBMISSION")]

_TEAM = ("name", "status", "institution", "province", "captain", "members", "email", "phone")
_SUBMISSION = ("id", "received_at", "state", "score", "model", "counts_on", "charged", "voided")


@app.command(help=words("admin.teams"))
def teams(
    desk: Desk,
    contest: ContestId,
    status: Annotated[
        str | None, typer.Option(metavar="active|pending|disqualified|removed")
    ] = None,
    search: str | None = None,
) -> None:
    reply = desk.all_rows(contest, "/teams", status=status, search=search)
    desk.show_rows(reply, reply["rows"], *_TEAM)


@app.command(help=words("admin.save-teams"))
def save_teams(desk: Desk, contest: ContestId, out: Out) -> None:
    desk.save(contest, "/teams/export.xlsx", out)


@app.command(help=words("admin.history"))
def history(desk: Desk, contest: ContestId, team: TeamName) -> None:
    reply = desk.get(contest, "/teams/history", team=team)
    rows = reply["history"]["submissions"]
    desk.show_rows(reply, rows, *_SUBMISSION, *["track"] * any(row.get("track") for row in rows))


@app.command(help=words("admin.add-team"))
def add_team(
    desk: Desk,
    contest: ContestId,
    team: TeamName,
    institution: str | None = None,
    province: str | None = None,
    baseline: Annotated[
        bool, typer.Option("--baseline", help=words("admin.baseline-help"))
    ] = False,
    reason: Reason = "",
) -> None:
    query = {"kind": "baseline" if baseline else "entrant", "reason": reason}
    path = f"/teams?{urlencode(query, errors='replace')}"
    reply = desk.post(contest, path, name=team, institution=institution, province=province)
    _show_token(desk, reply)


@app.command(help=words("admin.edit-team"))
def edit_team(
    desk: Desk,
    contest: ContestId,
    team: TeamName,
    name: str | None = None,
    institution: str | None = None,
    province: str | None = None,
    captain: str | None = None,
    member: list[str] | None = None,
    email: str | None = None,
    phone: str | None = None,
    reason: Reason = "",
) -> None:
    given: dict[str, Any] = {"name": name, "institution": institution, "province": province}
    given |= {"captain": captain, "members": member or None, "email": email, "phone": phone}
    fields = {key: v for key, v in given.items() if v is not None}
    desk.show(desk.post(contest, "/teams/edit", team=team, fields=fields, reason=reason), *_TEAM)


@app.command("approve", help=words("admin.approve"))
@app.command("disqualify", help=words("admin.disqualify"))
def set_status(desk: Desk, contest: ContestId, team: TeamName, reason: Reason = "") -> None:
    status = "active" if desk.info_name == "approve" else "disqualified"
    reply = desk.post(contest, "/teams/status", team=team, status=status, reason=reason)
    desk.show(reply, "name", "status")


@app.command(help=words("admin.new-token"))
def new_token(desk: Desk, contest: ContestId, team: TeamName, reason: Reason = "") -> None:
    _show_token(desk, desk.post(contest, "/teams/token", team=team, reason=reason))


@app.command(help=words("admin.enter"))
def enter(
    desk: Desk,
    contest: ContestId,
    team: TeamName,
    file: Path,
    arrived: Annotated[str | None, typer.Option(help=words("admin.arrived-help"))] = None,
    model: str | None = None,
    note: str | None = None,
    record: RecordOption = None,
    no_record: NoRecordOption = False,
    reason: Reason = "",
) -> None:
    parts = choose_record(file, record, no_record).as_part
    fields: dict[str, Any] = {"team": team, "arrived": arrived, "model": model, "note": note}
    reply = desk.upload(contest, "/teams/submissions", [file], parts, reason=reason, **fields)
    tell_findings(desk, reply)
    desk.show(reply, "id", "received_at", "state")


@app.command("refund", help=words("admin.refund"))
@app.command("void", help=words("admin.void"))
@app.command("unvoid", help=words("admin.unvoid"))
@app.command("retry", help=words("admin.retry"))
def moderate(desk: Desk, contest: ContestId, submission: SubmissionId, reason: Reason = "") -> None:
    path = f"/submissions/{quote(submission, safe='')}/{desk.info_name}"
    desk.show(desk.post(contest, path, reason=reason), "team", *_SUBMISSION)


@app.command(help=words("admin.save-upload"))
def save_upload(desk: Desk, contest: ContestId, submission: SubmissionId, out: Out) -> None:
    desk.save(contest, f"/submissions/{quote(submission, safe='')}/file", out)


@app.command(help=words("records.save-help"))
def save_record(desk: Desk, contest: ContestId, submission: SubmissionId, out: Out) -> None:
    desk.save(contest, f"/submissions/{quote(submission, safe='')}/record", out)


@app.command(help=words("admin.queue"))
def queue(desk: Desk, contest: ContestId) -> None:
    reply = desk.all_rows(contest, "/queue")
    desk.show_rows(reply, reply["rows"], "submission", "team", "state", "lane", "reason")
    for job in () if desk.obj.as_json else reply["rows"]:
        if output := job.get("scorer_output"):
            terminal.show(f"\n{job['submission']}:\n{output}")


def _show_token(desk: Desk, reply: dict[str, Any]) -> None:
    desk.show(reply, "team", "token", *(["warning"] if reply.get("warning") else []))
