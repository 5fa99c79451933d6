"""From answers to an upload in the form that the contest asks for."""

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from evaluators.contest.contest import Contest, Task
from evaluators.contest.upload_warnings import joined_text
from evaluators.formats.field_names import field_name
from evaluators.items import Answer, Item, as_text
from evaluators.uploads.row_answer import answer_from
from evaluators.uploads.rules import Rules, in_download_order

_Entry = tuple[Rules, Item, Answer]

_EXAMPLE_ROWS = 2
_LINE_BREAKS = re.compile(r"[\r\n]+")
_CELL_BREAKS = re.compile(r"[\t\r\n]+")


def upload_files(
    contest: Contest, answers: Mapping[str, Mapping[str, Answer]], team: str
) -> dict[str, bytes]:
    """The members of the zip, or the one file, by name. `answers` is by task and item id.

    An item with no answer has no row or, where rows are joined by line, an empty one.
    """
    spec, tasks = contest.spec, list(contest.tasks.values())
    if spec.upload.one_file:
        return {spec.upload_name(team): _file(_entries(contest, tasks, answers))}
    return {
        Rules(contest, task).member(team): _file(_entries(contest, [task], answers))
        for task in tasks
        if answers.get(task.name)
    }


def upload_example(contest: Contest, *tasks: Task) -> str:
    """A few lines of these tasks' file. They show no item's text, and nothing of its answer."""
    entries: list[_Entry] = []
    for task in tasks:
        rules, items = Rules(contest, task), [item for item in task.items if not item.withdrawn]
        for item in items[: _EXAMPLE_ROWS if len(tasks) == 1 else 1]:
            answer = task.kind.upload_value(item, task.kind.example(item))
            # Texts that are the same would be given ids.
            text = "…" * (len(entries) + 1)
            blank = replace(item, text=text, inputs=dict.fromkeys(item.inputs, text))
            entries.append((rules, blank, answer))
    return _text(entries).rstrip("\n")


def _entries(
    contest: Contest, tasks: list[Task], answers: Mapping[str, Mapping[str, Answer]]
) -> list[_Entry]:
    rules = {task.name: Rules(contest, task) for task in tasks}
    entries = []
    for task, item in in_download_order(contest, tasks):
        if item.id in (given := answers.get(task.name, {})):
            entries.append((rules[task.name], item, task.kind.upload_value(item, given[item.id])))
        elif rules[task.name].settings.join == "line":
            entries.append((rules[task.name], item, ""))
    return entries


def _file(entries: list[_Entry]) -> bytes:
    if entries and entries[0][0].form == "xlsx":
        return _workbook(_table(entries))
    return _text(entries).encode("utf-8", "backslashreplace")


def _text(entries: list[_Entry]) -> str:
    if not entries:
        return ""
    rules = entries[0][0]
    if rules.contest.spec.upload.layout != "rows":
        return _json(_keyed(entries), 0 if rules.contest.spec.upload.layout == "by_id" else 1)
    if rules.is_plain_lines:
        return _lines(_LINE_BREAKS.sub(" ", _cell(r, answer)) for r, _, answer in entries)
    if rules.form == "text" and rules.columns:
        rows = ([_CELL_BREAKS.sub(" ", cell) for cell in row] for row in _table(entries))
        return _lines(map("\t".join, rows))
    if rules.form not in ("json", "jsonl"):
        text, separator = io.StringIO(), "\t" if rules.form == "text" else ","
        table = list(_table(entries))
        # A cell with tabs and line breaks looks like several rows, unless the header is quoted too.
        has_rows = any(separator == "\t" and {"\t", "\n"} <= set(c) for row in table for c in row)
        quoting: Any = csv.QUOTE_ALL if has_rows else csv.QUOTE_MINIMAL
        csv.writer(text, delimiter=separator, lineterminator="\n", quoting=quoting).writerows(table)
        return text.getvalue()
    lines = [json.dumps(_nested(row), ensure_ascii=False) for row in _rows(entries)]
    return _lines(lines) if rules.form == "jsonl" else "[\n" + ",\n".join(lines) + "\n]\n"


def _rows(entries: list[_Entry]) -> list[dict[str, Any]]:
    """The answer is each row's last field."""
    texts = Counter(joined_text(i, r.text) for r, i, _ in entries if r.settings.join == "text")
    rows = []
    for rules, item, answer in entries:
        spec, task, join = rules.contest.spec, rules.task.name, rules.settings.join
        row: dict[str, Any] = {spec.upload.task_field: task} if spec.upload.task_field else {}
        text = joined_text(item, rules.text) if join == "text" else ""
        # Only its id tells an item from another with the same text.
        if join == "id" or texts[text] > 1:
            row[spec.id_field(task)] = item.written_id
        if join == "text":
            row[spec.text_field(task)] = text
        rows.append(row | {spec.answer_field(task): answer})
    return rows


def _table(entries: list[_Entry]) -> list[list[str]]:
    if entries[0][0].columns:
        return [[_column(name, *entry) for name in entry[0].columns] for entry in entries]
    rows = _rows(entries)
    header = list(dict.fromkeys(name for row in rows for name in row))
    for row, (rules, _, answer) in zip(rows, entries, strict=True):
        row[next(reversed(row))] = _cell(rules, answer)
    return [header, *([as_text(row.get(name)) for name in header] for row in rows)]


def _column(name: str, rules: Rules, item: Item, answer: Answer) -> str:
    if name == next(known for known in rules.answers if known in rules.columns):
        return _cell(rules, answer)
    if name == field_name(rules.contest.spec.upload.task_field):
        return rules.task.name
    if name == rules.text or name in rules.inputs:
        return joined_text(item, name)
    return str(item.written_id) if name in rules.ids else ""


def _cell(rules: Rules, answer: Answer) -> str:
    return as_text(answer_from(answer, rules.task.kind))


def _keyed(entries: list[_Entry]) -> dict[str, Any]:
    top: dict[str, Any] = {}
    for rules, item, answer in entries:
        by_task = rules.contest.spec.upload.layout == "by_task"
        by_text, field = rules.settings.join == "text", rules.settings.answer_field
        key = joined_text(item, rules.text) if by_text else str(item.written_id)
        # An object that stood for itself could be taken for a row.
        field = field or ("answer" if isinstance(answer, dict) and _is_row(answer, rules) else None)
        value = _nested({field: answer}) if field else answer
        (top.setdefault(rules.task.name, {}) if by_task else top).setdefault(key, value)
    return top


def _is_row(answer: dict[str, Any], rules: Rules) -> bool:
    return any(field_name(name) in rules.answers for name in answer)


def _json(value: dict[str, Any], levels: int, indent: str = "") -> str:
    """One entry a line, `levels` objects down."""
    entries = (
        f"{indent} {json.dumps(key, ensure_ascii=False)}: "
        + (_json(inner, levels - 1, " ") if levels else json.dumps(inner, ensure_ascii=False))
        for key, inner in value.items()
    )
    return "{\n" + ",\n".join(entries) + f"\n{indent}}}" + ("" if indent else "\n")


def _nested(row: Mapping[str, Any]) -> dict[str, Any]:
    """`a.b` is the field `b` of the object `a`. With a list's index, the name stays whole."""
    nested: dict[str, Any] = {}
    for name, value in row.items():
        steps = name.split(".")
        *parents, last = [name] if any(step.isdecimal() for step in steps) else steps
        inner = nested
        for parent in parents:
            inner = inner.setdefault(parent, {})
        inner[last] = value
    return nested


def _lines(lines: Iterable[str]) -> str:
    return "".join(f"{line}\n" for line in lines)


def _workbook(table: list[list[str]]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE

    book, data = Workbook(), io.BytesIO()
    sheet = book.worksheets[0]
    for row, cells in enumerate(table, 1):
        for column, cell in enumerate(cells, 1):
            # As a text, an answer that begins with `=` is no formula.
            sheet.cell(row, column, ILLEGAL_CHARACTERS_RE.sub(" ", cell)).data_type = "s"
    book.save(data)
    return data.getvalue()
