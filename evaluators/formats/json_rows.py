"""The rows of a JSON file: an array, one object after another, or an object keyed by id."""

import re
from collections.abc import Iterator
from typing import Any

from evaluators.errors import Rejected
from evaluators.findings import Finding
from evaluators.formats.expected import USUAL, Expected
from evaluators.formats.field_names import field_name
from evaluators.formats.json_objects import ObjectRows, Row, under_task
from evaluators.formats.json_scanner import BrokenJson, RowTooLong, Scanner
from evaluators.formats.literals import RepeatedKeys, pairs_of
from evaluators.formats.problems import reject, report, shown
from evaluators.formats.runs import Run

_BROKEN_ROWS_SHOWN = 5
_BROKEN_ROWS_SOUGHT = 200
_LIST_OF_OBJECTS = re.compile(r"\[\s*\{")
_NUMBERED = re.compile(r"\d\s*$")


class JsonRows:
    def __init__(self, scanner: Scanner, expected: Expected = USUAL) -> None:
        self._scanner, self._expected = scanner, expected
        self._inside = ObjectRows(scanner.name, expected)

    @property
    def form(self) -> str:
        return "python" if self._scanner.met_python else self._inside.form

    def __iter__(self) -> Iterator[Row | Run]:
        return self._bare_values() if self._expected.bare else self._records()

    def _records(self) -> Iterator[Row | Run]:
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

    def _array(self, depth: int) -> Iterator[Row | Run]:
        scanner = self._scanner
        self._inside.form = "array" if depth == 1 else "wrapped"
        scanner.expect("[")
        if scanner.take("]"):
            # Lets the caller count it, so that a file of nothing else still ends soon.
            yield (), scanner.line
            return
        scanner.peek_row()
        while True:
            line = scanner.line
            yield from self._rows_of(scanner.value(depth), line)
            yield from self._further_rows(depth)
            if scanner.take_comma_before_object():
                continue
            if not scanner.take(",") or scanner.peek_row() == "]":
                scanner.expect("]")
                return

    def _object(self, first: bool) -> Iterator[Row | Run]:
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
            self._inside.form = "indented"
        if first and isinstance(value, dict) and not scanner.peek_row() and not self._is_row(value):
            yield from self._inside.rows(value)
        else:
            yield from self._rows_of(value, line)
            yield from self._further_rows(0)

    def _further_rows(self, depth: int) -> Iterator[Row | Run]:
        run, expected = self._scanner.further_objects(depth), self._expected
        shapes = set(map(tuple, run.objects))
        are_alike = len(shapes) == 1 and RepeatedKeys not in map(type, run.objects)
        if are_alike and not (expected.bare or expected.known.isdisjoint(*shapes)):
            yield run
            return
        for value, line in zip(run.objects, run.lines, strict=True):
            yield from self._rows_of(value, line)

    def _bare_values(self) -> Iterator[Row | Run]:
        """One array of answers, or one answer after another, which may be arrays themselves."""
        scanner, first = self._scanner, True
        while scanner.peek_row():
            line = scanner.line
            try:
                value = scanner.value(0)
            except RowTooLong:
                if scanner.peek() != "[":
                    raise
                yield from self._array(1)
                continue
            is_all = first and not scanner.peek_row()
            if is_all and isinstance(value, list):
                self._inside.form = "array"
                yield from (self._bare(entry, None) for entry in value)
            elif is_all and isinstance(value, dict) and not self._is_row(value):
                yield from self._inside.rows(value)
            else:
                yield self._bare(value, line)
            scanner.take(",")
            first = False

    def _bare(self, value: Any, line: int | None) -> Row:
        is_row = isinstance(value, dict) and value and not self._inside.is_answer(value)
        return (pairs_of(value) if is_row else [(self._expected.value, value)]), line

    def _rows_of(self, value: Any, line: int) -> Iterator[Row]:
        expected, inside = self._expected, self._inside
        if expected.bare:
            yield self._bare(value, line)
        elif value is None:
            yield (), line
        elif isinstance(value, list) and len(value) == 2 and expected.is_key(str(value[0])):
            inside.form = "pairs"
            yield inside.keyed(value[0], value[1], line)
        elif not isinstance(value, dict):
            reject("not-a-record", self._scanner.name, line, value=shown(value))
        elif not value or not expected.known.isdisjoint(value):
            yield pairs_of(value), line
        elif expected.is_key(key := next(iter(value))) or all(map(_NUMBERED.search, value)):
            inside.form = "mapping"
            one_line = line if len(value) == 1 else None
            yield from (inside.keyed(key, inner, one_line) for key, inner in pairs_of(value))
        elif isinstance(value[key], dict) and expected.is_task(key):
            yield from inside.by_task(pairs_of(value))
        else:
            yield pairs_of(value), line

    def _long_object(self, depth: int = 1) -> Iterator[Row | Run]:
        """An object too long to be a row holds all of the rows."""
        scanner, expected = self._scanner, self._expected
        while not scanner.take("}"):
            key, line = scanner.value(depth), scanner.line
            if not isinstance(key, str | int) or field_name(key) in expected.known:
                raise scanner.too_long()
            scanner.expect(":")
            yield from self._long_entry(str(key), line, depth)
            if not scanner.take(","):
                scanner.expect("}")
                return

    def _long_entry(self, key: str, line: int, depth: int) -> Iterator[Row | Run]:
        scanner, expected, inside = self._scanner, self._expected, self._inside
        is_key = expected.is_key(key)
        if depth == 1 and (expected.layout == "by_task" or (expected.is_task(key) and not is_key)):
            if scanner.take("{"):
                yield from under_task(key, self._long_object(2))
            elif scanner.peek() == "[":
                yield from under_task(key, self._array(2))
            else:
                yield from inside.by_task([(key, scanner.value(1))])
            inside.form = "tasks"
        elif not is_key and scanner.starts_with(_LIST_OF_OBJECTS):
            yield from self._array(depth + 1)
        else:
            inside.form = "mapping"
            yield inside.keyed(key, scanner.value(depth), line)

    def _is_row(self, value: dict[str, Any]) -> bool:
        if all(isinstance(inner, list | dict) for inner in value.values()):
            return False
        return not self._expected.known.isdisjoint(map(field_name, value))
