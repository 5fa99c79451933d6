"""A contest's phases and tracks."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from leaderboard.cli.admin.desk import ContestId, Desk, DeskCommands, Reason
from leaderboard.cli.admin.sent_files import as_files, tell_findings
from leaderboard.cli.admin.setting_options import PracticeOption, SetOption, Sources, nested
from leaderboard.cli.terminal import words

app = DeskCommands()


@app.command(help=words("parts.phases-help"))
def phases(desk: Desk, contest: ContestId) -> None:
    reply = desk.get(contest, "")
    rows = reply["phases"] or [reply | {"state": reply["phase"], "gives_awards": True}]
    desk.show_rows(
        {"phases": rows}, rows, "id", "title", "state", "opens", "deadline", "gives_awards"
    )


@app.command(help=words("parts.tracks-help"))
def tracks(desk: Desk, contest: ContestId) -> None:
    rows = desk.get(contest, "")["tracks"]
    desk.show_rows({"tracks": rows}, rows, "address", "title", "daily_limit", "total_limit")


@app.command(help=words("parts.add-phase-help"))
def add_phase(
    desk: Desk,
    contest: ContestId,
    name: str,
    sources: Sources,
    changes: SetOption = None,
    practice: PracticeOption = 0,
    reason: Reason = "",
) -> None:
    reply = send_phase(desk, contest, name, sources, nested(changes or ()), practice, reason)
    desk.show(reply, "id", "opens", "deadline")
    tell_findings(desk, reply)


def send_phase(
    desk: Desk,
    contest: str,
    name: str,
    sources: Sequence[Path],
    changes: Mapping[str, Any],
    practice: int,
    reason: str,
) -> Any:
    settings = json.dumps(changes, ensure_ascii=False)
    fields = {"id": name, "settings": settings, "practice": practice, "reason": reason}
    with as_files(sources, changes) as files:
        return desk.upload(contest, "/phases", files, {}, **fields)
