"""The API's replies, as the terminal shows them."""

from collections.abc import Iterable, Mapping
from typing import Any

from evaluators.messages import say
from leaderboard.cli import terminal

_PRIZE = ("pool", "rank", "award", "advances")


def print_rows(rows: Iterable[Mapping[str, Any]], *columns: str) -> None:
    """A column is a field of the API's reply; dots lead into nested ones."""
    cells = [[cell(row, column) for column in columns] for row in rows]
    if cells:
        terminal.print_table([column.rpartition(".")[2] for column in columns], cells)
    else:
        terminal.show(say("admin.nothing"))


def cell(reply: Any, field: str) -> str:
    for step in field.split("."):
        reply = reply.get(step) if reply else None
    if isinstance(reply, float):
        return f"{reply:.4f}"
    if isinstance(reply, list):
        return ", ".join(map(str, reply))
    if isinstance(reply, dict):
        return ", ".join(f"{name}={value}" for name, value in reply.items())
    return "-" if reply is None else str(reply)


def print_consequences(consequences: Mapping[str, Any]) -> None:
    for warning in consequences["warnings"]:
        terminal.show(warning, "yellow")
    for summary, moves in zip(consequences["summary"], consequences["moves"], strict=True):
        terminal.show(summary, "bold")
        print_prizes(moves)
        _section("entries", moves["entries"], "team", "change")
        _section("items", moves["items"], "task", "ids")
        _section("uploads", moves["uploads"], "team", "count")
        for board, rows in moves["ranks"].items():
            terminal.show(say("awards.board", board=board), "bold")
            print_rows(rows, "team", "rank", "new_rank")


def print_prizes(moves: Mapping[str, Any]) -> None:
    for name in ("awards", "places"):
        rows = [
            {"team": row["team"]} | {field: _change(row, field) for field in _PRIZE}
            for row in moves[name]
        ]
        _section(name, rows, "team", *_PRIZE)


def _section(name: str, rows: list[Any], *columns: str) -> None:
    if rows:
        terminal.show(f"{name}:")
        print_rows(rows, *columns)


def _change(row: Mapping[str, Any], field: str) -> str:
    return " -> ".join(dict.fromkeys(cell(row, f"{side}.{field}") for side in ("before", "after")))
