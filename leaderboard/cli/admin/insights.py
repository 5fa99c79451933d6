"""Copies, rings, teams that err alike and doubtful keys."""

import time
from typing import Any

from evaluators.errors import JinbangError
from evaluators.messages import say
from leaderboard.cli import terminal
from leaderboard.cli.admin.desk import ContestId, Desk, DeskCommands
from leaderboard.cli.admin.printing import print_rows
from leaderboard.cli.terminal import words

app = DeskCommands()

_ALL = 50_000
_LOOK_EVERY_SECONDS = 0.5
_KEY = ("task", "id", "key", "rival", "strong_teams", "for_rival", "for_key")
_COLUMNS = {
    "pairs": ("teams", "submissions", "both_wrong", "identical", "expected"),
    "doubts": _KEY,
    "near_misses": _KEY,
}


@app.command(help=words("insights.command-help"))
def insights(desk: Desk, contest: ContestId) -> None:
    reply = _analysed(desk, contest)
    if desk.obj.as_json:
        terminal.print_json(reply)
        return
    found = reply["findings"]
    for name, check in found["checks"].items():
        terminal.show(say(f"insights.{name}"), "bold")
        for line in filter(None, (check["summary"], *check["limits"])):
            terminal.show(line, "green" if check["clear"] else "")
        if name not in _COLUMNS:
            for group in found[name]:
                _print_group(group)
        elif found[name]:
            print_rows(found[name], *_COLUMNS[name])
        terminal.show()


def _analysed(desk: Desk, contest: str) -> Any:
    """A busy contest is never up to date, so an analysis that ends while it waits will do."""
    before = now = desk.get(contest, "/insights", listed=1, limit=1)
    if now["state"] == "working":
        terminal.tell(say("insights.working"))
    while now["state"] == "working" and _scope(now) == _scope(before):
        time.sleep(_LOOK_EVERY_SECONDS)
        now = desk.get(contest, "/insights", listed=1, limit=1)
    if now["state"] != "failed":
        now = desk.get(contest, "/insights", listed=_ALL)
    if now["findings"] is None:
        raise JinbangError(say("insights.failed"))
    if now["state"] == "working":
        terminal.tell(say("insights.updating"))
    return now


def _scope(reply: Any) -> object:
    return reply["findings"] and (reply["findings"]["submissions"], reply["findings"]["teams"])


def _print_group(group: dict[str, Any]) -> None:
    terminal.show(say(f"insights.kind-{group['kind']}"), "yellow")
    columns = "team", "status", "rank", "submission", "submitted_at", "use", "model"
    print_rows(group["members"], *columns)
    if group["same_file"]:
        terminal.show(say("insights.same-file"))
    terminal.show(group["reason"])
    terminal.show(group["caution"])
