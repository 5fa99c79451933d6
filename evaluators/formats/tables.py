"""The rows of a CSV file or a worksheet, under the names in its header."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice, repeat
from typing import Any

from evaluators.formats.expected import USUAL, Expected
from evaluators.formats.field_names import field_name
from evaluators.formats.json_objects import Row
from evaluators.formats.problems import Tally, reject, shown
from evaluators.formats.quoting import Cells
from evaluators.formats.runs import Run

HEADER_WITHIN = 30

_ID_LIKE = re.compile(r"[^\s\d]{0,30}\d+(\.0)?")
_INTEGER = re.compile(r"\s*(0|[1-9]\d{0,17})(\.0)?\s*", re.ASCII)
_LETTER = re.compile(r"\s*[A-Ja-jＡ-Ｊ]\s*")


# Given a width, the rows that come next and are plain, with the line of the first.
Further = Callable[[int], tuple[list[list[str]], int]]


def trimmed(cells: list[Any]) -> list[Any]:
    while cells and cells[-1] in (None, ""):
        cells.pop()
    return cells


def known_names(cells: Sequence[Any], expected: Expected = USUAL) -> int:
    return len(expected.known.intersection(map(field_name, cells[:200])))


def table_rows(
    table: Iterable[Cells],
    name: str,
    tally: Tally,
    expected: Expected = USUAL,
    *,
    separated: bool = False,
    further: Further | None = None,
) -> Iterator[Row | Run]:
    """A row that does not fit the header is left out, with an error in `tally`.

    In `separated` text, unlike a worksheet, an unquoted `A,C` becomes two cells.
    """
    filled = (row for row in table if not all(map(is_blank, row[0])))
    top = list(islice(filled, HEADER_WITHIN))
    if not top:
        return
    header, start = _header([trimmed(cells[:]) for cells, _ in top], name, top[0][1], expected)
    named = [(column, field) for column, field in enumerate(header) if field]
    width = len(top[max(start - 1, 0)][0])
    rows = chain(top[start:], filled)
    may_spill = separated and not expected.answers.isdisjoint(header[:-1])
    checked = _without_spills(rows, header, width, tally, expected) if may_spill else rows
    if may_spill or not len(named) == len(set(header)) == len(header) > 1:
        further = None

    def by_name(cells: list[Any], line: int) -> Iterator[Row]:
        trimmed(cells)
        if len(cells) == len(header) and all(field_name(cells[c]) == f for c, f in named):
            return
        if not all(map(is_blank, cells[len(header) :])):
            options = cells[len(header) - 1 :]
            if header[-1] not in expected.answers or not _are_options(options):
                _refuse_row(cells, line, tally)
                return
            cells[len(header) - 1] = ",".join(options)
            tally.add("note", "joined-options", line, cells[len(header) - 1])
        cells += [""] * (len(header) - len(cells))
        yield [(field, cell_value(field, cells[column])) for column, field in named], line

    for cells, line in checked:
        yield from by_name(cells, line)
        # The rows at the top have been read already, and come first.
        plain, first = further(len(header)) if further and line > top[-1][1] else ([], 0)
        if plain and not _may_repeat(header, plain):
            objects = list(map(dict, map(zip, repeat(header), plain)))
            yield Run(objects, list(range(first, first + len(plain))))
        else:
            for number, row in enumerate(plain, first):
                yield from by_name(row, number)


def _may_repeat(header: list[str], rows: list[list[str]]) -> bool:
    columns = zip(*rows, strict=True)
    return all(name in field_name("\n".join(c)) for name, c in zip(header, columns, strict=True))


def _without_spills(
    rows: Iterable[Cells], header: list[str], width: int, tally: Tally, expected: Expected
) -> Iterator[Cells]:
    """Under `id,answer,note`, refuse `7,A,C,`; and `7,A,C` where other rows leave out the note."""
    answers = [column for column, field in enumerate(header[:-1]) if field in expected.answers]
    doubtful, has_short_rows = None, False
    for cells, line in rows:
        has_short_rows |= len(cells) == answers[-1] + 1
        pairs = (cells[column : column + 2] for column in answers)
        if any(len(pair) == 2 and all(map(_LETTER.fullmatch, pair)) for pair in pairs):
            if len(cells) > width:
                _refuse_row(cells, line, tally)
                continue
            doubtful = doubtful or (cells[:], line)
        yield cells, line
    # A key's `split` is A or B, and may be left out.
    if doubtful and has_short_rows and (column := shown(header[answers[-1] + 1])) != "split":
        tally.add("error", "spilled-options", doubtful[1], _joined(doubtful[0]), column=column)


def _refuse_row(cells: list[Any], line: int, tally: Tally) -> None:
    tally.add("error", "extra-cells", line, _joined(cells))


def _joined(cells: list[Any]) -> str:
    return ",".join(map(shown, cells[:9]))


def cell_value(field: str, cell: Any) -> Any:
    if field == "id" and isinstance(cell, str) and (number := _INTEGER.fullmatch(cell)):
        return int(number[1])
    return "" if cell is None else cell


def is_blank(cell: Any) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


def _header(
    top: list[list[Any]], name: str, line: int, expected: Expected
) -> tuple[list[str], int]:
    """The field names, and the number of rows before the first record."""
    scores = [min(known_names(cells, expected), 2) if len(cells) > 1 else 0 for cells in top]
    wide = [row for row, cells in enumerate(top) if len(cells) > 1]
    if max(scores):
        row = scores.index(max(scores))
    elif not wide:
        if not known_names(top[0], expected):
            reject("unknown-form", name, line, start=shown(top[0][0]))
        row = 0
    elif _is_id_and_answer(top[wide[0]]) and all(
        _ID_LIKE.fullmatch(key) or expected.is_key(key)
        for key in (str(top[r][0]) for r in wide[:2])
    ):
        return [expected.key, expected.value], wide[0]
    else:
        usual = Counter(len(top[row]) for row in wide).most_common(1)[0][0]
        row = next(row for row in wide if len(top[row]) >= usual)
    if len(top[row]) > 1_000:
        reject("unknown-form", name, line, start=shown(top[row][0]))
    return [field_name(cell) for cell in top[row]], row + 1


def _is_id_and_answer(cells: list[Any]) -> bool:
    return len(cells) == 2 or _are_options(cells[1:])


def _are_options(cells: list[Any]) -> bool:
    return len(cells) > 1 and all(_LETTER.fullmatch(str(cell)) for cell in cells)
