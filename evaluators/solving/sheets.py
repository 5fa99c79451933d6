"""The two spreadsheets that ZhengMing's rules ask for. Each entry is two columns wide."""

import io
import re
import zipfile
from datetime import UTC, datetime
from typing import Any

from openpyxl import Workbook
from openpyxl.styles import Alignment
from openpyxl.utils import get_column_letter
from openpyxl.writer.excel import ExcelWriter

from evaluators.contest.contest import Contest
from evaluators.scoring.report import ProfileScore
from evaluators.solving.flat_zip import flat_zip
from evaluators.uploads.claims import MEANS_LABEL, TOTAL_LABEL
from evaluators.uploads.task_names import MEANS_SHEET, METRICS_SHEET

_FIRST_COLUMN = 3
# Two columns of this width show the longest label whole.
_COLUMN_WIDTH = 11
_NOT_IN_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_NO_DATE = datetime(1980, 1, 1, tzinfo=UTC)


def write_sheets(contest: Contest, scores: ProfileScore, model: str | None) -> dict[str, bytes]:
    """Raw metrics in one, and scores out of 100 in the other. A skipped task's cells are empty."""
    return {
        METRICS_SHEET: saved_without_dates(_metrics_book(contest, scores, model)),
        MEANS_SHEET: saved_without_dates(_means_book(contest, scores)),
    }


def _new_book(corner: str) -> Any:
    book = Workbook()
    book.worksheets[0].title = "Sheet1"
    _put(book, 1, 1, corner, rows=2)
    return book


def _metrics_book(contest: Contest, scores: ProfileScore, model: str | None) -> Any:
    book, column = _new_book("Model/任务名称"), _FIRST_COLUMN
    _put(book, 3, 1, model, rows=2)
    for name, task in contest.tasks.items():
        _put(book, 1, column, _heading(contest, name), rows=2, columns=2 * len(task.metrics))
        values = scores.tasks[name].metrics if name in scores.tasks else {}
        for metric in task.metrics:
            _put(book, 3, column, metric.heading or metric.key)
            _put(book, 4, column, values.get(metric.key))
            column += 2
    return book


def _means_book(contest: Contest, scores: ProfileScore) -> Any:
    book = _new_book("任务名称")
    _put(book, 3, 1, MEANS_LABEL, rows=2)
    _put(book, 5, 1, TOTAL_LABEL)
    for position, name in enumerate(contest.tasks):
        column = _FIRST_COLUMN + 2 * position
        _put(book, 1, column, _heading(contest, name), rows=2)
        _put(book, 3, column, scores.tasks[name].score if name in scores.tasks else None, rows=2)
    _put(book, 5, _FIRST_COLUMN, scores.total, columns=2 * len(contest.tasks))
    return book


def _heading(contest: Contest, task: str) -> str:
    return contest.tasks[task].spec.sheet_name or contest.spec.title_of(task).zh


def _put(
    book: Any, row: int, column: int, value: str | float | None, rows: int = 1, columns: int = 2
) -> None:
    sheet = book.active
    cell = sheet.cell(row, column)
    if isinstance(value, str):
        cell.value = _NOT_IN_XML.sub(" ", value)
        # Otherwise a name that starts with = would be saved, or re-entered, as a formula.
        cell.data_type, cell.quotePrefix = "s", True
    elif value is not None:
        cell.value, cell.number_format = round(value, 4), "0.0000"
    cell.alignment = Alignment(horizontal="center", vertical="center")
    sheet.merge_cells(None, row, column, row + rows - 1, column + columns - 1)
    for merged in range(column, column + columns):
        sheet.column_dimensions[get_column_letter(merged)].width = _COLUMN_WIDTH


def saved_without_dates(book: Any) -> bytes:
    """`Workbook.save` would stamp the time on the book and on each of its parts."""
    book.properties.creator = "Jinbang"
    book.properties.created = book.properties.modified = _NO_DATE.replace(tzinfo=None)
    buffer = io.BytesIO()
    ExcelWriter(book, zipfile.ZipFile(buffer, "w")).save()
    with zipfile.ZipFile(buffer) as parts:
        return flat_zip({name: parts.read(name) for name in parts.namelist()})
