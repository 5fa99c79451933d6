"""Tables as CSV and xlsx files, in which nobody's text can become a formula."""

import csv
import io
import re
from collections.abc import Mapping, Sequence

Cell = str | int | float | None
Table = Sequence[Sequence[Cell]]

CSV_TYPE = "text/csv; charset=utf-8"
XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

_WIDEST = 50
_OPENS_A_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def as_csv(table: Table) -> bytes:
    """With a byte order mark, without which Excel misreads Chinese."""
    text = io.StringIO()
    csv.writer(text).writerows([[_defused(cell) for cell in row] for row in table])
    return text.getvalue().encode("utf-8-sig", "replace")


def as_xlsx(sheets: Mapping[str, Table]) -> bytes:
    """Each table's first row is its header."""
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font

    from evaluators.solving.sheets import saved_without_dates

    book, wrapped = Workbook(), Alignment(wrap_text=True, vertical="top")
    book.remove(book.active)
    for title, table in sheets.items():
        sheet = book.create_sheet(title)
        for row, cells in enumerate(table, start=1):
            for column, value in enumerate(cells, start=1):
                cell = sheet.cell(row, column)
                if isinstance(value, str):
                    cell.value = _NOT_IN_XML.sub(" ", value)
                    cell.data_type, cell.quotePrefix = "s", bool(_OPENS_A_FORMULA.match(value))
                    if _text_width(value) > _WIDEST or "\n" in value:
                        cell.alignment = wrapped
                else:
                    cell.value = value
                    cell.number_format = "0.0000" if isinstance(value, float) else "General"
        for cell in sheet[1]:
            cell.font = Font(bold=True)
            sheet.column_dimensions[cell.column_letter].width = _width(table, cell.column - 1)
        sheet.freeze_panes = "A2"
    return saved_without_dates(book)


def _defused(cell: Cell) -> Cell:
    if isinstance(cell, float):
        return f"{cell:.4f}"
    return f"'{cell}" if isinstance(cell, str) and _OPENS_A_FORMULA.match(cell) else cell


def _width(table: Table, column: int) -> int:
    texts = (row[column] for row in table[:200] if column < len(row))
    widths = (_text_width(text) for text in texts if isinstance(text, str))
    return min(max((10, *widths)) + 2, _WIDEST)


def _text_width(text: str) -> int:
    return len(text.encode("gb18030", "replace"))
