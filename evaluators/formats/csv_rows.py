"""Separated text: which mark separates it, and its rows."""

import csv
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain

from evaluators.formats.expected import Expected
from evaluators.formats.json_objects import Row
from evaluators.formats.limits import MOST_ROWS, Limits
from evaluators.formats.problems import Tally, reject
from evaluators.formats.quoting import Cells, Lines, TabRows, quoted_rows
from evaluators.formats.runs import Run
from evaluators.formats.tables import HEADER_WITHIN, Further, known_names, table_rows

# The first wins a tie: with no header, `7<tab>A,C` has a comma only in its answer.
_SEPARATORS = "\t,;|，"


def csv_rows(
    chunks: Iterator[str], name: str, limits: Limits, tally: Tally, expected: Expected
) -> Iterator[Row | Run]:
    allow_long_cells(limits)
    head = next(chunks, "")
    lines = Lines(chain([head], chunks), name, limits)
    separator, padded, header = _dialect(head, expected)
    further: Further | None = None
    if separator == "\t" and separator in header:
        rows = TabRows(lines, header, expected.is_key).rows(padded)
    else:
        rows = quoted_rows(lines, separator, padded)
        further = partial(lines.plain_rows, separator) if expected.as_written else None
    cells = _cells(rows, lines, name)
    return table_rows(cells, name, tally, expected, separated=True, further=further)


def _cells(rows: Iterable[Cells], lines: Lines, name: str) -> Iterator[Cells]:
    try:
        for count, (cells, line) in enumerate(rows):
            if count > MOST_ROWS:
                reject("too-many-rows", name, line, most=MOST_ROWS)
            if any(cells) and cells != ["```"] and not _is_markdown_rule(cells):
                yield cells, line
    except csv.Error:
        reject("bad-csv", name, lines.row_start)


def allow_long_cells(limits: Limits) -> None:
    """The csv module's limit is one for the whole process, so it is only ever raised."""
    csv.field_size_limit(max(csv.field_size_limit(), min(2 * limits.row_chars, 2**31 - 1)))


def _is_markdown_rule(cells: list[str]) -> bool:
    return not cells[0] and all("---" in cell and not cell.strip(" :-") for cell in cells if cell)


def _dialect(head: str, expected: Expected) -> tuple[str, bool, str]:
    """The separator, whether a space follows it, and the line that seems to be the header."""
    lines = [line[:5_000] for line in head.split("\n") if line.strip(_SEPARATORS + ' "')]
    lines = lines[:HEADER_WITHIN] or [""]

    def names(separator: str, line: str) -> int:
        cells = [cell.strip(' "') for cell in line.split(separator)]
        return min(known_names(cells, expected), 2) if len(cells) > 1 else 0

    def fitness(separator: str) -> tuple[int, int]:
        widths = Counter(line.count(separator) for line in lines if separator in line)
        return max(names(separator, line) for line in lines), max(widths.values(), default=0)

    separator = max(_SEPARATORS, key=fitness)
    header = max(lines, key=lambda line: (names(separator, line), separator in line))
    return separator, f"{separator} " in header and bool(names(separator, header)), header
