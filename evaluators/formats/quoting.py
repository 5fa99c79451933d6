"""Separated text as rows of cells. Between tabs, a quotation mark may be part of the text."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import chain
from typing import Any

from evaluators.formats.limits import Limits
from evaluators.formats.problems import reject
from evaluators.formats.runs import LONGEST_RUN

# A row's cells, and its line.
Cells = tuple[list[Any], int]

QUOTED = re.compile(r'"((?:[^"]++|"")*+)"')

# A run of empty rows, of which a spreadsheet may save a million, or else one line.
_LINE = re.compile(r"([,;\t \n]*\n)|([^\n]+\n)")
# Rows are held back this far, as a later one may show that their quotation marks are text.
_CHARS_HELD = 250_000
_LONGEST_CELL = 1_000
_LINES_BETWEEN_CHECKS = 50


class Lines:
    """Lines for the csv module, counted, and stopped where one row grows too long."""

    def __init__(self, chunks: Iterable[str], name: str, limits: Limits) -> None:
        self._chunks, self._name, self._limits = chunks, name, limits
        self.row_start = self.line_start = self._line = 1
        self._row_chars = 0
        self._text, self._position = "", 0

    def start_row(self) -> None:
        self.row_start, self._row_chars = self._line, 0

    def plain_rows(self, separator: str, width: int) -> tuple[list[list[str]], int]:
        """The rows that follow and need no csv module, and the line of the first."""
        longest = min(self._limits.answer_chars // 2, _LONGEST_CELL)
        if not (match := _plain_rows(separator, width, longest).match(self._text, self._position)):
            return [], self._line
        lines, first = match[0][:-1].split("\n"), self._line
        self._position, self._line = match.end(), first + len(lines)
        return [line.split(separator) for line in lines], first

    def __iter__(self) -> Iterator[str]:
        for chunk in filter(None, self._chunks):
            self._text, self._position = self._text[self._position :] + chunk, 0
            while match := _LINE.match(self._text, self._position):
                (empty, line), self._position = match.groups(""), match.end()
                self.line_start = self._line
                self._line += empty.count("\n") or 1
                if empty and not self._row_chars:
                    self.start_row()
                else:
                    self._row_chars += len(empty or line)
                    yield empty or line
            if self._row_chars + len(self._text) - self._position > self._limits.row_chars:
                most = {"most": self._limits.row_chars, "answer": self._limits.answer_chars}
                reject("row-too-long", self._name, self.row_start, **most)
        self.line_start = self._line
        rest, self._text = self._text[self._position :], ""
        yield rest


@lru_cache(maxsize=32)
def _plain_rows(separator: str, width: int, longest: int) -> re.Pattern[str]:
    """Each has `width` cells, and none is blank, long, quoted or a list."""
    mark = re.escape(separator)
    cell = rf'[^\s"\[{{{mark}][^"\r\n{mark}]{{0,{longest}}}+'
    return re.compile(rf"(?:{cell}(?:{mark}{cell}){{{width - 1}}}\n){{1,{LONGEST_RUN}}}")


def quoted_rows(lines: Lines, separator: str, padded: bool) -> Iterator[Cells]:
    """Raises csv.Error."""
    for cells in csv.reader(lines, delimiter=separator, skipinitialspace=padded, strict=True):
        yield cells, lines.row_start
        lines.start_row()


def unquoted(cells: list[str], *, by_writer: bool = False) -> list[str]:
    """The cells of a line that was split at tabs. Only a CSV writer doubles quotation marks."""
    quoted = [QUOTED.fullmatch(cell) for cell in cells]
    if not (by_writer or any(match and '""' in match[1] for match in quoted)):
        return cells
    return [m[1].replace('""', '"') if m else cell for cell, m in zip(cells, quoted, strict=True)]


class TabRows:
    """Read as a CSV writer quotes them, until a row shows that none did, and then by line."""

    def __init__(self, lines: Lines, header: str, is_key: Callable[[str], bool]) -> None:
        self._lines, self._source, self._is_key = lines, iter(lines), is_key
        self._tabs = header.count("\t")
        self._by_writer = all(map(QUOTED.fullmatch, filter(None, header.split("\t"))))
        # The lines of the rows that are held back, and those of the row being read.
        self._held: list[tuple[str, int]] = []
        self._open: list[str] = []

    def rows(self, padded: bool) -> Iterator[Cells]:
        """Raises csv.Error, if a writer is known to have quoted the file."""
        try:
            yield from self._quoted(padded)
        except csv.Error:
            if self._by_writer:
                raise
            rest = ((line, self._lines.line_start) for line in self._source)
            for line, number in chain(self._held, rest):
                self._lines.start_row()
                cells = line.partition("\n")[0].split("\t")
                yield unquoted([cell.lstrip(" ") for cell in cells] if padded else cells), number

    def _quoted(self, padded: bool) -> Iterator[Cells]:
        rows, chars = list[Cells](), 0
        for cells in csv.reader(self._fed(), delimiter="\t", skipinitialspace=padded, strict=True):
            if len(self._open) > 1:
                self._check_open_row()
                self._by_writer = True
            rows.append((cells, self._lines.row_start))
            chars += sum(map(len, self._open))
            self._open = []
            self._lines.start_row()
            if self._by_writer or chars > _CHARS_HELD:
                yield from rows
                rows, chars, self._held = [], 0, []
        yield from rows

    def _fed(self) -> Iterator[str]:
        for line in self._source:
            self._held.append((line, self._lines.line_start))
            self._open.append(line)
            if len(self._open) % _LINES_BETWEEN_CHECKS == 0:
                self._check_open_row()
            yield line

    def _check_open_row(self) -> None:
        """Lines that are whole rows by themselves are not one cell with line breaks."""
        if self._by_writer:
            return
        first, last = (self._open[end].split("\t") for end in (0, -1))
        is_whole = min(len(first), len(last)) > self._tabs and last[0].strip()
        is_alike = self._is_id(first[0]) == self._is_id(last[0])
        if is_whole and is_alike and not any('""' in line for line in self._open):
            raise csv.Error

    def _is_id(self, cell: str) -> bool:
        return cell.isdecimal() or self._is_key(cell)
