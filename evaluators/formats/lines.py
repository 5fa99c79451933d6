"""Plain files that name no fields: one entry a line, or a table with no header."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from evaluators.findings import Finding
from evaluators.formats.archive import Budget
from evaluators.formats.csv_rows import allow_long_cells
from evaluators.formats.field_names import field_name
from evaluators.formats.limits import MOST_ROWS, Limits
from evaluators.formats.problems import reject, shown
from evaluators.formats.quoting import QUOTED, Cells, unquoted
from evaluators.formats.records import Record, whole
from evaluators.formats.signatures import ZIP_STARTS, refuse_other_formats
from evaluators.formats.tables import cell_value, is_blank
from evaluators.formats.text import chunks_of, decode_chunks
from evaluators.formats.workbook import sheets_of

_LINES_TRIED = 50


def read_lines(data: bytes, name: str, limits: Limits) -> list[str]:
    """Blank lines are kept, and the end of the last line starts no other. Raises Rejected."""
    return list(lines_in(texts_of(chunks_of(data), name, []), name, limits))


def read_columns(data: bytes, name: str, limits: Limits, columns: Sequence[str]) -> list[Record]:
    """A record for each row that is not blank or a header naming `columns`. Raises Rejected."""
    read, separator = cells_in(chunks_of(data), name, Budget(limits), [], MOST_ROWS)
    rows = list(read)
    if separator == "\t" and all(QUOTED.fullmatch(c) for cells, _ in rows for c in cells if c):
        rows = [(unquoted(cells, by_writer=True), line) for cells, line in rows]
    return list(column_records(rows, name, columns))


def texts_of(chunks: Iterator[bytes], name: str, notes: list[Finding]) -> Iterator[str]:
    """A lone carriage return is part of a line, unless the file has no other line end."""
    head = next(chunks, b"")
    refuse_other_formats(head, name)
    if head.startswith(ZIP_STARTS):
        reject("not-plain-text", name)
    texts = decode_chunks(chain([head], chunks), name, notes, translate=b"\n" not in head)
    return (text.replace("\r\n", "\n") for text in texts)


def lines_in(texts: Iterable[str], name: str, limits: Limits) -> Iterator[str]:
    rest, count = "", 0
    for text in texts:
        *lines, rest = (rest + text).split("\n")
        yield from lines
        count += len(lines)
        if count > MOST_ROWS:
            reject("too-many-rows", name, count, most=MOST_ROWS)
        if len(rest) > limits.row_chars:
            most = {"most": limits.row_chars, "answer": limits.answer_chars}
            reject("row-too-long", name, count + 1, **most)
    if rest:
        yield rest


def cells_in(
    chunks: Iterator[bytes],
    name: str,
    budget: Budget,
    notes: list[Finding],
    most_rows: int,
    separators: str = "\t,;",
) -> tuple[Iterator[Cells], str]:
    """Every row, blank ones too, and the separator: the first of those on the most lines."""
    head = next(chunks, b"")
    chunks = chain([head], chunks)
    if head.startswith(ZIP_STARTS):
        sheets = sheets_of(whole(chunks, name, budget.limits), name, budget, most_rows)
        return _with_blank_rows(next(sheets, iter(()))), ""
    texts = texts_of(chunks, name, notes)
    start = next(texts, "")
    top = start.split("\n", _LINES_TRIED)[:_LINES_TRIED]
    separator = max(separators, key=lambda mark: sum(mark in line for line in top))
    lines = lines_in(chain([start], texts), name, budget.limits)
    if separator == "\t":
        # It has no quoting, as a sentence may begin with a quotation mark.
        return ((line.split("\t"), number) for number, line in enumerate(lines, 1)), separator
    allow_long_cells(budget.limits)
    return _quoted_cells(lines, separator, name), separator


def _quoted_cells(lines: Iterable[str], separator: str, name: str) -> Iterator[Cells]:
    reader, start = csv.reader((f"{line}\n" for line in lines), delimiter=separator, strict=True), 1
    try:
        for cells in reader:
            yield cells, start
            start = reader.line_num + 1
    except csv.Error:
        reject("bad-csv", name, start)


def _with_blank_rows(rows: Iterable[Cells]) -> Iterator[Cells]:
    last = 0
    for cells, line in rows:
        yield from (([], blank) for blank in range(last + 1, line))
        yield cells, (last := line)


def column_records(rows: Iterable[Cells], name: str, columns: Sequence[str]) -> Iterator[Record]:
    names = [field_name(column) for column in columns]
    filled = (row for row in rows if not all(map(is_blank, row[0])))
    for count, (cells, line) in enumerate(filled):
        if count or not is_header(cells, names):
            yield Record(named_cells(cells, names, name, line), line)


def is_header(cells: list[Any], names: list[str]) -> bool:
    return [field_name(cell) for cell in cells if not is_blank(cell)] == names


def named_cells(cells: list[Any], names: list[str], file: str, line: int) -> dict[str, Any]:
    if not all(map(is_blank, cells[len(names) :])):
        row = " | ".join(shown(cell, 20) for cell in cells[:9])
        reject("extra-columns", file, line, row=row, count=len(cells), columns=names)
    padded = chain(cells, [""] * len(names))
    return {name: cell_value(name, cell) for name, cell in zip(names, padded, strict=False)}
