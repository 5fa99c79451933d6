"""The cells of an xlsx file. Its size is checked before openpyxl, which sets no bounds, sees it."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from evaluators.errors import Rejected
from evaluators.formats.archive import Budget, Member, is_workbook, open_zip
from evaluators.formats.limits import MEGABYTE, MOST_ROWS, Limits
from evaluators.formats.problems import reject
from evaluators.formats.quoting import Cells
from evaluators.formats.signatures import ZIP_STARTS, refuse_other_formats
from evaluators.formats.tables import trimmed
from evaluators.formats.text import storable

_MOST_CELLS = 2_000_000
_MOST_XML_BYTES = 64 * MEGABYTE
# Tags and attributes. Styles and the like cost openpyxl far more than cells do.
_MOST_CELL_MARKUP, _MOST_OTHER_MARKUP = 4_000_000, 100_000
_MARKUP_A_ROW = 25
# Many sheets may name one part, which is then parsed for each.
_MOST_SHEETS = 50
_CLAIM_ROWS = 10_000
_CELL_PARTS = re.compile(r"xl/(worksheets/[^/]+|sharedStrings|calcChain)\.xml")
_XML_STARTS = (b"<", b"\xef\xbb", b"\xff\xfe", b"\xfe\xff", b"\0", b" ", b"\t", b"\r", b"\n")
_NEVER_CALCULATED = re.compile(rb"</f>(?:<v ?/>|<v></v>)?</c>")
_ESCAPED_CONTROL = re.compile(r"_x(00[01][0-9A-Fa-f])_")


def read_cells(data: bytes, name: str, limits: Limits) -> list[list[Any]]:
    """The first sheet's values from A1, in rows of one length; None for an empty cell."""
    _inspect(workbook_parts(data, name, Budget(limits)), name, _CLAIM_ROWS)
    with _opened(data, name, calculated=True) as book:
        sheet = _rows(book.worksheets[0], name, as_typed=False)
        rows = {line: cells for cells, line in sheet}
    height, width = max(rows, default=0), max(map(len, rows.values()), default=0)
    if height * width > _MOST_CELLS or height > _MOST_CELLS / 20:
        reject("sheet-too-large", name)
    filled = (rows.get(line, []) for line in range(1, height + 1))
    return [cells + [None] * (width - len(cells)) for cells in filled]


def workbook_parts(data: bytes, name: str, budget: Budget) -> list[Member]:
    if not data.startswith(ZIP_STARTS):
        refuse_other_formats(data[:300], name)
        reject("bad-workbook", name)
    parts = open_zip(data, name, budget)
    if not is_workbook(parts):
        reject("not-a-workbook", name)
    return parts


def sheets_of(data: bytes, name: str, budget: Budget, most_rows: int) -> Iterator[Iterator[Cells]]:
    """The rows of each visible sheet, with cells as near as possible to what was typed."""
    # A script that writes the answer "=IR" makes a formula of it, which has no value.
    calculated = _inspect(workbook_parts(data, name, budget), name, most_rows)
    with _opened(data, name, calculated=calculated) as book:
        sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    return (_rows(sheet, name, as_typed=True) for sheet in sheets)


def _inspect(parts: list[Member], name: str, most_rows: int) -> bool:
    """Refuse what is too large to parse. True if every formula has a stored value."""
    cells = min(_MOST_CELL_MARKUP, _MOST_OTHER_MARKUP + _MARKUP_A_ROW * most_rows)
    left = {"cells": cells, "other": _MOST_OTHER_MARKUP, "sheets": _MOST_SHEETS}
    size, calculated = 0, True
    for part in parts:
        kind = "cells" if _CELL_PARTS.fullmatch(part.path) else "other"
        tail = b""
        for chunk in part.chunks():
            if not tail and not chunk.startswith(_XML_STARTS):
                break
            size += len(chunk)
            left[kind] -= chunk.count(b"<") + chunk.count(b"=")
            left["sheets"] -= chunk.count(b"sheetId=") if kind == "other" else 0
            if size > _MOST_XML_BYTES or min(left.values()) < 0:
                reject("sheet-too-large", name)
            text, tail = (tail + chunk).replace(b"\0", b""), chunk[-32:]
            if b"<!ENTITY" in text:
                reject("bad-workbook", name)
            calculated = calculated and not _NEVER_CALCULATED.search(text)
    return calculated


@contextmanager
def _opened(data: bytes, name: str, *, calculated: bool) -> Iterator[Any]:
    import openpyxl

    warnings.filterwarnings("ignore", module=r"openpyxl\.")
    with _damage_rejected(name):
        yield openpyxl.load_workbook(
            io.BytesIO(data), read_only=True, data_only=calculated, keep_links=False
        )


@contextmanager
def _damage_rejected(name: str) -> Iterator[None]:
    try:
        yield
    except Rejected:
        raise
    except Exception:  # openpyxl lets out whatever its XML, zip and number parsers raise.
        reject("bad-workbook", name)


def _rows(sheet: Any, name: str, *, as_typed: bool) -> Iterator[Cells]:
    count = 0
    with _damage_rejected(name):
        # The stated dimensions are often wrong, in either direction.
        sheet.reset_dimensions()
        for line, row in enumerate(sheet.iter_rows(), 1):
            count += len(row)
            if line > MOST_ROWS or count > _MOST_CELLS:
                reject("sheet-too-large", name)
            if row and (cells := trimmed([_value(cell, as_typed) for cell in row])):
                yield cells, line


def _value(cell: Any, as_typed: bool) -> Any:
    value = cell.value
    if isinstance(value, str):
        text = _ESCAPED_CONTROL.sub(lambda match: chr(int(match[1], 16)), value)
        return storable(text.replace("\r\n", "\n"))
    if not as_typed or type(value) not in (int, float):
        return value
    if cell.number_format.endswith("%"):
        return f"{value * 100:.15g}%"
    return int(value) if value == int(value) else float(f"{value:.15g}")
