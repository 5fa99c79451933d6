"""The sheet that markers fill in."""

import json
from collections.abc import Sequence
from typing import Any

from evaluators.contest.contest import Task
from evaluators.items import as_text
from evaluators.marking.answers import Entry, Markable, markables
from evaluators.messages import Language, joined
from evaluators.metrics.marks import SHEET_COLUMNS


def sheet_of(
    tasks: Sequence[Task], entries: Sequence[Entry], language: Language, *, marked_too: bool = False
) -> list[list[Any]]:
    """A header and its rows, or nothing if no answer needs a mark.

    An answer has one row, however many teams gave it, and the row does not say who did.
    """
    rows: list[dict[str, Any]] = []
    keys: dict[str, None] = {}
    for task in tasks:
        found: dict[tuple[str, str], tuple[Markable, Entry]] = {}
        for entry in entries:
            for one in markables([task], entry):
                if one.is_wanted and (marked_too or None in one.marks().values()):
                    found[one.digest, "" if one.item else entry.submission] = one, entry
        for one, entry in sorted(found.values(), key=_place):
            keys |= dict.fromkeys(one.marks())
            rows.append(_row(one, entry, language))
    columns = [name for name in SHEET_COLUMNS if any(row.get(name, "") != "" for row in rows)]
    header = [*columns, *keys]
    return [header, *([row.get(name) for name in header] for row in rows)] if rows else []


def as_json_lines(table: Sequence[Sequence[Any]]) -> bytes:
    header, *rows = table
    lines = (json.dumps(dict(zip(header, row, strict=True)), ensure_ascii=False) for row in rows)
    return "".join(f"{line}\n" for line in lines).encode("utf-8", "backslashreplace")


def _place(found: tuple[Markable, Entry]) -> tuple[int, str]:
    """Answers to one item stand together, in an order that tells nothing about their teams."""
    one, entry = found
    return (one.task.positions[one.item.id], one.digest) if one.item else (-1, entry.team)


def _row(one: Markable, entry: Entry, language: Language) -> dict[str, Any]:
    row: dict[str, Any] = {"task": one.task.name, "digest": one.digest}
    row["scale"] = joined(*(metric.scale_text() for metric in one.metrics)).render(language)
    if item := one.item:
        references = () if item.answer is None else item.references
        row |= {"id": item.written_id, "question": item.query or item.question()}
        row |= {"reference": "\n".join(map(as_text, references)), "answer": as_text(one.answer)}
    else:
        row |= {"team": entry.team, "submission": entry.submission}
    return row | {key: _whole(mark) for key, mark in one.marks().items()}


def _whole(mark: float | None) -> float | None:
    return int(mark) if mark is not None and mark.is_integer() else mark
