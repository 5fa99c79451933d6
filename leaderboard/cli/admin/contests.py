"""Making a contest, its settings, its announcements and its end."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from evaluators.messages import say
from leaderboard.cli import terminal
from leaderboard.cli.admin.desk import ContestId, Desk, DeskCommands, Reason
from leaderboard.cli.admin.key import show_proposal
from leaderboard.cli.admin.printing import print_rows
from leaderboard.cli.admin.sent_files import as_files, located, tell_findings
from leaderboard.cli.admin.setting_options import PracticeOption, SetOption, Sources, nested
from leaderboard.cli.admin.whole_folder import require_sendable, send_the_rest
from leaderboard.cli.terminal import words

app = DeskCommands()


@app.command(help=words("admin.contests"))
def contests(desk: Desk) -> None:
    reply = desk.get(None, "/contests")
    desk.show_rows(reply, reply["contests"], "id", "title", "phase", "deadline")


@app.command(help=words("admin.create"))
def create(
    desk: Desk,
    contest: ContestId,
    sources: Sources,
    changes: SetOption = None,
    practice: PracticeOption = 0,
    dry_run: Annotated[bool, typer.Option("--dry-run", help=words("admin.dry-run-help"))] = False,
    trial: Annotated[
        Path | None, typer.Option(metavar="FILE", help=words("drafts.trial-help"))
    ] = None,
    reason: Reason = "",
) -> None:
    given = nested(changes or ())
    settings = json.dumps(given, ensure_ascii=False)
    fields = {"id": contest, "settings": settings, "practice": practice, "reason": reason}
    path = "/drafts" if dry_run else "/contests"
    folders = [source for source in sources if (source / "contest.yaml").is_file()]
    for folder in folders:
        require_sendable(folder)
    with as_files(sources, given) as files:
        reply = desk.upload(None, path, files, {"trial": trial} if trial else {}, **fields)
    if dry_run and not desk.obj.as_json:
        _print_preview(reply)
    else:
        desk.show(reply, "id", "phase", "deadline")
    tell_findings(desk, reply)
    for folder in () if dry_run else folders:
        send_the_rest(desk, contest, folder, reason)


@app.command(help=words("admin.settings"))
def settings(
    desk: Desk,
    contest: ContestId,
    changes: Annotated[
        list[str] | None, typer.Argument(metavar="[NAME=VALUE]...", help=words("admin.set-help"))
    ] = None,
    reason: Reason = "",
) -> None:
    if changes:
        show_proposal(desk, desk.post(contest, "/settings", changes=nested(changes), reason=reason))
    elif desk.obj.as_json:
        desk.show(desk.get(contest, "/settings"))
    else:
        terminal.show(desk.get(contest, "/settings")["yaml"])


@app.command(help=words("admin.announce"))
def announce(
    desk: Desk,
    contest: ContestId,
    text: str,
    zh: Annotated[str, typer.Option(help=words("admin.zh-help"))] = "",
    reason: Reason = "",
) -> None:
    reply = desk.post(contest, "/announcements", text={"en": text, "zh": zh}, reason=reason)
    desk.show(reply, "id", "at")


@app.command(help=words("admin.announcements"))
def announcements(desk: Desk, contest: ContestId) -> None:
    reply = desk.get(contest, "/announcements")
    desk.show_rows(reply, reply["rows"], "id", "at", "text")


@app.command(help=words("admin.retract"))
def retract(desk: Desk, contest: ContestId, number: int, reason: Reason = "") -> None:
    reply = desk.post(contest, f"/announcements/{number}/retract", reason=reason)
    desk.show_rows(reply, reply["rows"], "id", "at", "text")


@app.command("close", help=words("admin.close"))
@app.command("reopen", help=words("admin.reopen"))
@app.command("publish", help=words("admin.publish"))
@app.command("release", help=words("admin.release"))
def step(desk: Desk, contest: ContestId, reason: Reason = "") -> None:
    desk.show(desk.post(contest, f"/{desk.info_name}", reason=reason), "phase")


@app.command(help=words("admin.audit"))
def audit(desk: Desk, contest: ContestId) -> None:
    reply = desk.all_rows(contest, "/audit")
    desk.show_rows(reply, reversed(reply["rows"]), "at", "actor", "action", "details", "reason")


def _print_preview(preview: Any) -> None:
    from leaderboard.cli.init_from_key import print_record

    terminal.show(preview["yaml"])
    print_rows(preview["tasks"], "name", "split")
    for task in preview["tasks"]:
        print_record(task["name"], task["record"], task["withheld"], task["upload_example"])
    if trial := preview["trial"]:
        terminal.show()
        if trial["total"] is None:
            terminal.show(say("drafts.trial-failed"), "bold")
        else:
            terminal.show(f"{words('drafts.trial-total')}: {trial['total']:.4f}", "bold")
            print_rows(trial["tasks"], "name", "score", "metrics")
        for said in (*map(located, trial["findings"]), trial["scorer_output"]):
            if said:
                terminal.show(said)
