"""The sheet that markers fill in."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from evaluators.contest.contest import Task
from evaluators.items import as_text
from evaluators.marking.answers import Entry, Markable, markables, marks_of, ways_of
from evaluators.messages import Language, joined
from evaluators.metrics.marks import SHEET_COLUMNS, By


def sheet_of(
    tasks: Sequence[Task], entries: Sequence[Entry], language: Language, *, marked_too: bool = False
) -> list[list[Any]]:
    """A header and its rows, or nothing if no answer needs a mark.

    An answer has one row, however many teams gave it, and the row does not say who did.
    """
    rows = [
        row
        for task in tasks
        for by in ways_of(task)
        for row in _rows(task, by, entries, language, marked_too)
    ]
    columns = [name for name in SHEET_COLUMNS if any(row.get(name, "") != "" for row in rows)]
    header = list(
        dict.fromkeys([*columns, *(n for r in rows for n in r if n not in SHEET_COLUMNS)])
    )
    return [header, *([row.get(name) for name in header] for row in rows)] if rows else []


def as_json_lines(table: Sequence[Sequence[Any]]) -> bytes:
    header, *rows = table
    lines = (json.dumps(dict(zip(header, row, strict=True)), ensure_ascii=False) for row in rows)
    return "".join(f"{line}\n" for line in lines).encode("utf-8", "backslashreplace")


def _rows(
    task: Task, by: By, entries: Sequence[Entry], language: Language, marked_too: bool
) -> Iterator[dict[str, Any]]:
    metrics = marks_of(task, by)
    stored = {metric.key: metric.stored(task.name) for metric in metrics}
    scale = joined(*(metric.scale_text() for metric in metrics)).render(language)
    found = {
        (one.digest, "" if one.item else entry.submission): (one, entry)
        for entry in entries
        for one in markables(task, by, entry)
        if one.is_wanted and (marked_too or any(one.marked not in of for of in stored.values()))
    }
    for one, entry in sorted(found.values(), key=_place):
        marks = {key: _whole(of.get(one.marked)) for key, of in stored.items()}
        yield {"task": task.name, "digest": one.digest, "scale": scale} | _about(one, entry) | marks


def _place(found: tuple[Markable, Entry]) -> tuple[int, str]:
    """Answers to one item stand together, in an order that tells nothing about their teams."""
    one, entry = found
    return (one.task.positions[one.item.id], one.digest) if one.item else (-1, entry.team)


def _about(one: Markable, entry: Entry) -> dict[str, Any]:
    if not (item := one.item):
        return {"team": entry.team, "submission": entry.submission}
    return {
        "id": item.written_id,
        "question": item.query or item.question(),
        "reference": "" if item.answer is None else "\n".join(map(as_text, item.references)),
        "answer": as_text(one.answer),
    }


def _whole(mark: float | None) -> float | None:
    return int(mark) if mark is not None and mark.is_integer() else mark
