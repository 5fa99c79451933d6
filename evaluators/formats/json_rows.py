"""The rows of a JSON file: an array, one object after another, or an object keyed by id."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from evaluators.errors import Rejected
from evaluators.findings import Finding
from evaluators.formats.field_names import ANY_ID, KNOWN, field_name
from evaluators.formats.json_scanner import BrokenJson, RowTooLong, Scanner
from evaluators.formats.literals import pairs_of
from evaluators.formats.problems import reject, report, shown

# A row's fields as written, and its line.
Row = tuple[Iterable[tuple[Any, Any]], int | None]

_BROKEN_ROWS_SHOWN = 5
_BROKEN_ROWS_SOUGHT = 200
_LIST_OF_OBJECTS = re.compile(r"\[\s*\{")
_NUMBERED = re.compile(r"\d\s*$")


class JsonRows:
    def __init__(self, scanner: Scanner) -> None:
        self._scanner = scanner
        self._form = "lines"

    @property
    def form(self) -> str:
        return "python" if self._scanner.met_python else self._form

    def __iter__(self) -> Iterator[Row]:
        scanner, first = self._scanner, True
        broken: list[Finding] = []
        while scanner.peek_row() and len(broken) < _BROKEN_ROWS_SOUGHT:
            in_array = scanner.peek() == "["
            try:
                yield from self._array(1) if in_array else self._object(first)
            except BrokenJson as wrong:
                broken += wrong.findings
                if in_array:
                    break
                scanner.skip_to_next_row()
            except Rejected as wrong:
                raise Rejected(broken[:_BROKEN_ROWS_SHOWN] + wrong.findings) from None
            scanner.take(",")
            first = False
        if more := broken[_BROKEN_ROWS_SHOWN:]:
            rest = report("error", "more-bad-json", scanner.name, more[0].line, count=len(more))
            broken[_BROKEN_ROWS_SHOWN:] = [rest]
        if broken:
            raise Rejected(broken)

    def _array(self, depth: int) -> Iterator[Row]:
        scanner = self._scanner
        self._form = "array" if depth == 1 else "wrapped"
        scanner.expect("[")
        if scanner.take("]"):
            # Lets the caller count it, so that a file of nothing else still ends soon.
            yield (), scanner.line
            return
        scanner.peek_row()
        while True:
            line = scanner.line
            yield from self._rows_of(scanner.value(depth), line)
            if scanner.take_comma_before_object():
                continue
            if not scanner.take(",") or scanner.peek_row() == "]":
                scanner.expect("]")
                return

    def _object(self, first: bool) -> Iterator[Row]:
        scanner = self._scanner
        line = scanner.line
        try:
            value = scanner.value(0)
        except RowTooLong:
            if not scanner.take("{"):
                raise
            yield from self._long_object()
            return
        if scanner.line > line:
            self._form = "indented"
        if first and isinstance(value, dict) and not scanner.peek_row() and not _is_row(value):
            yield from self._whole_file(value)
        else:
            yield from self._rows_of(value, line)

    def _rows_of(self, value: Any, line: int) -> Iterator[Row]:
        if value is None:
            yield (), line
        elif not isinstance(value, dict):
            reject("not-a-record", self._scanner.name, line, value=shown(value))
        elif value and KNOWN.isdisjoint(value) and all(map(_NUMBERED.search, value)):
            self._form = "mapping"
            one_line = line if len(value) == 1 else None
            yield from (_keyed(key, inner, one_line) for key, inner in pairs_of(value))
        else:
            yield pairs_of(value), line

    def _whole_file(self, value: dict[str, Any]) -> Iterator[Row]:
        pairs = pairs_of(value)
        if lists := [inner for _, inner in pairs if _is_list_of_objects(inner)]:
            self._form = "wrapped"
            yield from ((pairs_of(row), None) for rows in lists for row in rows)
        elif _is_split_table(value):
            self._form = "columns"
            yield from ((zip(value["columns"], row, strict=True), None) for row in value["data"])
        elif not ANY_ID.isdisjoint(map(field_name, value)):
            self._form = "columns"
            yield from self._columns(pairs)
        else:
            self._form = "mapping"
            yield from (_keyed(key, inner, None) for key, inner in pairs)

    def _columns(self, pairs: Iterable[tuple[str, Any]]) -> Iterator[Row]:
        """What pandas writes by default: each field with its values by row label."""
        columns = [(name, dict(enumerate(c)) if isinstance(c, list) else c) for name, c in pairs]
        labels = columns[0][1].keys()
        if any(column.keys() != labels for _, column in columns):
            reject("uneven-columns", self._scanner.name)
        return (([(name, column[label]) for name, column in columns], None) for label in labels)

    def _long_object(self) -> Iterator[Row]:
        """An object too long to be a row holds all of the rows."""
        scanner = self._scanner
        self._form = "mapping"
        while True:
            key, line = scanner.value(1), scanner.line
            if not isinstance(key, str | int) or field_name(key) in KNOWN:
                raise scanner.too_long()
            scanner.expect(":")
            if scanner.starts_with(_LIST_OF_OBJECTS):
                yield from self._array(2)
            else:
                yield _keyed(str(key), scanner.value(1), line)
            if not scanner.take(","):
                scanner.expect("}")
                return


def _is_row(value: dict[str, Any]) -> bool:
    if all(isinstance(inner, list | dict) for inner in value.values()):
        return False
    return not KNOWN.isdisjoint(map(field_name, value))


def _is_split_table(value: dict[str, Any]) -> bool:
    """pandas' `split` layout."""
    names, rows = value.get("columns"), value.get("data")
    if not (isinstance(names, list) and isinstance(rows, list)):
        return False
    fit = all(isinstance(row, list) and len(row) == len(names) for row in rows)
    return fit and all(isinstance(name, str) for name in names)


def _is_list_of_objects(value: Any) -> bool:
    return bool(value) and isinstance(value, list) and all(isinstance(v, dict) for v in value)


def _keyed(key: str, value: Any, line: int | None) -> Row:
    if not isinstance(value, dict):
        return [("id", key), ("answer", value)], line
    has_id = not ANY_ID.isdisjoint(map(field_name, value))
    return (pairs_of(value) if has_id else [("id", key), *pairs_of(value)]), line
