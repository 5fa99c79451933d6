"""What the two spreadsheets of an upload claim. A claim is never a score, and rejects nothing."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from pathlib import PurePosixPath
from typing import Any

from evaluators.contest.contest import Contest, Task
from evaluators.errors import Rejected
from evaluators.extraction.width import nfkc
from evaluators.findings import Finding, finding
from evaluators.formats.workbook import read_cells

# In A3 of metrics_Avg.xlsx, where release 0.1.0 wrote the model's name.
MEANS_LABEL = "各任务平均指标"
TOTAL_LABEL = "所有任务的平均指标"

_NUMBER = re.compile(r"([-+]?(?:\d{1,6}(?:\.\d{0,30})?|\.\d{1,30})(?:e-\d\d?)?) ?(%?)", re.ASCII)
_NO_FIGURE = frozenset({"", "-", "--", "—", "/", "n/a", "na", "无"})
_ROWS_ABOVE_TASKS = 10
_LONGEST_TEXT = 200


@dataclass(frozen=True)
class Figure:
    """A metric; without `metric`, a task's mean; without `task` either, the total."""

    task: str | None
    metric: str | None
    value: float
    decimals: int


@dataclass(frozen=True)
class Claims:
    figures: tuple[Figure, ...] = ()
    model: str | None = None
    findings: tuple[Finding, ...] = ()


# The task, the metric and the cell that holds the figure.
_Place = tuple[str | None, str | None, Any]


def read_claims(contest: Contest, sheets: Mapping[str, bytes]) -> Claims:
    """`sheets` holds each spreadsheet's bytes by file name."""
    figures: list[Figure] = []
    findings: list[Finding] = []
    model = None
    for name, data in sorted(sheets.items(), key=lambda sheet: _holds_means(sheet[0])):
        try:
            rows = _from_task_row(contest, read_cells(data, name, contest.spec.limits))
        except Rejected as unreadable:
            reason = unreadable.findings[0].text
            findings.append(finding("warning", "claims.unreadable-sheet", name, reason=reason))
            continue
        if not rows:
            findings.append(finding("warning", "claims.no-tasks-in-sheet", name))
            continue
        places = _means(contest, rows) if _holds_means(name) else _metrics(contest, rows)
        figures += _figures(places, name, findings)
        if not model and (named := _text(_cell(rows, 2, 0))) not in ("", MEANS_LABEL):
            model = named
    return Claims(tuple(figures), model, tuple(findings))


def _holds_means(name: str) -> bool:
    return "avg" in PurePosixPath(name).name.lower()


def _from_task_row(contest: Contest, rows: list[list[Any]]) -> list[list[Any]]:
    """Rows are counted from the one that names the tasks, so a title above does no harm."""
    for number, row in enumerate(rows[:_ROWS_ABOVE_TASKS]):
        if any(task for _, task in _task_columns(contest, row)):
            return rows[number:]
    return []


def _task_columns(contest: Contest, row: Sequence[Any]) -> Iterator[tuple[int, Task | None]]:
    by_name = {
        _folded(spelling): task
        for name, task in contest.tasks.items()
        for spelling in (*contest.spec.names_of(name), task.spec.sheet_name or name)
    }
    return ((column, by_name.get(_folded(cell))) for column, cell in enumerate(row) if cell)


def _metrics(contest: Contest, rows: list[list[Any]]) -> Iterator[_Place]:
    starts, task = dict(_task_columns(contest, rows[0])), None
    for column, heading in enumerate(rows[2] if len(rows) > 2 else ()):
        task = starts.get(column, task)
        for metric in task.metrics if task and heading else ():
            if task and _folded(heading) in map(_folded, (metric.key, metric.heading or "")):
                yield task.name, metric.key, _cell(rows, 3, column)


def _means(contest: Contest, rows: list[list[Any]]) -> Iterator[_Place]:
    tasks = {column: task for column, task in _task_columns(contest, rows[0]) if task}
    for column, task in tasks.items():
        yield task.name, None, _cell(rows, 2, column)
    # It is in column C, unless the whole table was moved, which may bring its label there.
    total = _cell(rows, 4, 2)
    is_moved = _text(total) in ("", TOTAL_LABEL)
    yield None, None, _cell(rows, 4, min(tasks)) if is_moved else total


def _figures(places: Iterator[_Place], sheet: str, findings: list[Finding]) -> list[Figure]:
    figures, not_numbers = [], []
    for (task, metric), cell in {(task, metric): cell for task, metric, cell in places}.items():
        text = _text(cell).lower().replace("−", "-")
        if written := _NUMBER.fullmatch(text):
            number = Decimal(written[1]).scaleb(-2 if written[2] else 0)
            figures.append(Figure(task, metric, float(number), -int(number.as_tuple().exponent)))
        elif text not in _NO_FIGURE:
            not_numbers.append(_text(cell)[:30])
    if not_numbers:
        count, examples = len(not_numbers), not_numbers[:3]
        findings.append(
            finding("warning", "claims.not-numbers", sheet, count=count, examples=examples)
        )
    elif not figures:
        findings.append(finding("warning", "claims.no-figures", sheet))
    return figures


def _cell(rows: list[list[Any]], row: int, column: int) -> Any:
    return rows[row][column] if row < len(rows) and column < len(rows[row]) else None


def _text(cell: Any) -> str:
    text = "" if cell is None else str(cell)[:_LONGEST_TEXT]
    return " ".join(nfkc(text).split())


def _folded(cell: Any) -> str:
    return "".join(filter(str.isalnum, _text(cell))).casefold()
