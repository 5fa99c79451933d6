"""The records of a file, whatever form it has."""

import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

from evaluators.errors import Rejected
from evaluators.findings import Finding
from evaluators.formats.archive import Budget
from evaluators.formats.csv_rows import csv_rows
from evaluators.formats.expected import USUAL, Expected
from evaluators.formats.field_names import field_name
from evaluators.formats.json_objects import Row, rows_in
from evaluators.formats.json_rows import JsonRows
from evaluators.formats.json_scanner import Scanner
from evaluators.formats.limits import MOST_ROWS, Limits
from evaluators.formats.problems import Tally, reject
from evaluators.formats.runs import Run
from evaluators.formats.signatures import ZIP_STARTS, refuse_other_formats
from evaluators.formats.tables import HEADER_WITHIN, known_names, table_rows
from evaluators.formats.text import chunks_of, decode_chunks
from evaluators.formats.workbook import sheets_of

# The forms that can hold a list or an object only as a text.
TABLES = ("csv", "xlsx")

_JSON_START = re.compile(
    r"""(?:[\s\ufeff]++|(?:#|//|```)[^\n]*+)*+(?:\{|\[\s*+(?:[\[\]{("'/#]|\d+\s*,|null|$)|"\{|$)"""
)
_JSON_FURTHER_DOWN = re.compile(r"""^(?:\[\s*)?\{\s*["']\w+["']\s*:""", re.MULTILINE)
_JSON_VALUE = re.compile(r"""\s*(?:["\[\d-]|true\b|false\b|null\b)""")
_NAMES_REMEMBERED = 1_000


@dataclass(slots=True)
class Record:
    # By name, stripped and in lower case.
    fields: dict[str, Any]
    line: int | None


def one_by_one(parts: Iterable[Record | Run]) -> Iterator[Record]:
    for part in parts:
        yield from map(Record, part.objects, part.lines) if isinstance(part, Run) else [part]


def read_records(data: bytes, name: str, limits: Limits) -> list[Record]:
    """Read JSON in any layout, Python's `str(dict)`, CSV or xlsx. Raises Rejected.

    An object keyed by id gives records with the fields `id` and `answer`.
    """
    return list(RecordStream(chunks_of(data), name, Budget(limits)))


class RecordStream:
    """Records one at a time. Rejected comes only after all the records that could be read."""

    def __init__(
        self,
        chunks: Iterator[bytes],
        name: str,
        budget: Budget,
        notes: list[Finding] | None = None,
        most_rows: int = MOST_ROWS,
        expected: Expected = USUAL,
    ) -> None:
        self._form = "lines"
        self._json: JsonRows | None = None
        self._chunks = chunks
        self._name = name
        self._budget = budget
        self._notes = [] if notes is None else notes
        self._most_rows = most_rows
        self._expected = expected
        self._tally = Tally(name)
        self._names: dict[Any, str] = {}

    @property
    def form(self) -> str:
        """As far as it has been read; a name in the `syntax` catalogue, after "form-"."""
        return self._json.form if self._json else self._form

    def __iter__(self) -> Iterator[Record]:
        return one_by_one(self.parts())

    def parts(self) -> Iterator[Record | Run]:
        """The same records, in runs where they are alike."""
        fatal: list[Finding] = []
        left = self._most_rows
        try:
            for part in self._rows():
                if isinstance(part, Run) and len(part.lines) <= left and self._rename(part):
                    left -= len(part.lines)
                    yield part
                    continue
                for pairs, line in rows_in(part):
                    if (left := left - 1) < 0:
                        reject("too-many-rows", self._name, line, most=self._most_rows)
                    if fields := self._fields(pairs, line):
                        yield Record(fields, line)
        except Rejected as wrong:
            fatal = wrong.findings
        found = self._tally.findings() + fatal
        self._notes += [finding for finding in found if finding.level != "error"]
        if errors := [finding for finding in found if finding.level == "error"]:
            raise Rejected(errors)

    def _rename(self, run: Run) -> bool:
        """Give its objects a record's names, unless two would then be one."""
        written = list(run.objects[0])
        names = list(dict.fromkeys(map(field_name, written)))
        if len(names) == len(written) and names != written:
            run.objects = [dict(zip(names, each.values(), strict=True)) for each in run.objects]
        return len(names) == len(written)

    def _fields(self, pairs: Iterable[tuple[Any, Any]], line: int | None) -> dict[str, Any]:
        fields: dict[str, Any] = {}
        for written, value in pairs:
            name = self._names.get(written)
            if name is None:
                name = field_name(written)
                if len(self._names) < _NAMES_REMEMBERED and len(name) < 100:
                    self._names[written] = name
            if name in fields and str(fields[name]) != str(value):
                self._tally.add("error", "repeated-field", line, name)
            fields[name] = value
        return fields

    def _rows(self) -> Iterator[Row | Run]:
        head = next(self._chunks, b"")
        refuse_other_formats(head, self._name)
        chunks = chain([head], self._chunks)
        if head.startswith(ZIP_STARTS):
            self._form = "xlsx"
            yield from self._workbook_rows(whole(chunks, self._name, self._budget.limits))
            return
        texts = decode_chunks(chunks, self._name, self._notes)
        start = next(texts, "")
        texts = chain([start], texts)
        if _is_json(start) or (self._expected.bare and _JSON_VALUE.match(start)):
            scanner = Scanner(texts, self._name, self._budget.limits, self._expected.as_written)
            self._json = JsonRows(scanner, self._expected)
            yield from self._json
        else:
            self._form = "csv"
            limits = self._budget.limits
            yield from csv_rows(texts, self._name, limits, self._tally, self._expected)

    def _workbook_rows(self, data: bytes) -> Iterator[Row | Run]:
        """Every sheet with a header that we know; failing that, the first that is not empty."""
        fallback, found = None, False
        for sheet in sheets_of(data, self._name, self._budget, self._most_rows):
            top = list(islice(sheet, HEADER_WITHIN))
            if any(known_names(cells, self._expected) > 1 for cells, _ in top):
                found = True
                yield from table_rows(chain(top, sheet), self._name, self._tally, self._expected)
            elif top and fallback is None:
                fallback = chain(top, sheet)
        if fallback and not found:
            yield from table_rows(fallback, self._name, self._tally, self._expected)


def whole(chunks: Iterable[bytes], name: str, limits: Limits) -> bytes:
    """A spreadsheet cannot be read as a stream, so it may be no larger than an upload."""
    held = io.BytesIO()
    for chunk in chunks:
        held.write(chunk)
        if held.tell() > limits.upload_bytes:
            reject("sheet-too-large", name)
    return held.getvalue()


def _is_json(start: str) -> bool:
    """JSON under a line of logging is still JSON, and is best explained as such."""
    if _JSON_START.match(start):
        return True
    further = _JSON_FURTHER_DOWN.search(start[:2_000])
    return further is not None and start.count('"', 0, further.start()) % 2 == 0
