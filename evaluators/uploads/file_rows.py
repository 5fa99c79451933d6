"""The rows of one uploaded file, read as the rules ask or in another form that is clear."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import Any

from evaluators.errors import Rejected
from evaluators.findings import Finding
from evaluators.formats.archive import Budget
from evaluators.formats.expected import TASK
from evaluators.formats.field_names import field_name
from evaluators.formats.lines import cells_in, lines_in, named_cells, texts_of
from evaluators.formats.problems import reject, report, shown
from evaluators.formats.records import Record, RecordStream
from evaluators.formats.signatures import ZIP_STARTS
from evaluators.formats.tables import is_blank
from evaluators.messages import say
from evaluators.uploads.file_rules import KEY, VALUE, FileRules
from evaluators.uploads.tool_outputs import tool_of

Chunks = Callable[[], Iterator[bytes]]

_JSON_START = re.compile(rb"[\s\0\xef\xbb\xbf\xfe\xff]*[\[{]")
_CHUNKS_SAMPLED = 20
_LONGEST_HEADING = 24
# The forms that get no note, by the one that is asked for. The first is what a note names.
_FITTING = {
    "jsonl": ("lines",),
    "json": ("array", "indented"),
    "csv": ("csv",),
    "xlsx": ("xlsx",),
    "text": ("plain", "csv"),
    "by_id": ("mapping",),
    "by_task": ("tasks",),
}


class FileRows:
    def __init__(
        self,
        rules: FileRules,
        name: str,
        chunks: Chunks,
        budget: Budget,
        notes: list[Finding],
        most_rows: int,
    ) -> None:
        self._rules, self._name, self._chunks = rules, name, chunks
        self._budget, self._notes, self._most_rows = budget, notes, most_rows
        self._stream: RecordStream | None = None
        self._own_form = "plain"

    @property
    def form(self) -> str:
        return self._stream.form if self._stream else self._own_form

    def __iter__(self) -> Iterator[Record]:
        rules, shared = self._rules, self._rules.shared
        by_place = rules.join == "line" and not rules.expected.bare
        if not (shared.columns or by_place) or self._holds_records():
            self._stream = self._records(self._chunks(), self._budget, self._notes)
            return iter(self._stream)
        return self._bounded(self._lines() if shared.is_plain_lines else self._table())

    def form_notes(self) -> list[Finding]:
        upload, shared = self._rules.contest.spec.upload, self._rules.shared
        fitting = _FITTING[shared.form if upload.layout == "rows" else upload.layout]
        if not upload.one_file and fitting[0] == "array":
            fitting = ("array", "lines") if shared.settings.file else ("lines", "array")
        if self.form in fitting:
            return []
        form, asked = (say(f"syntax.form-{form}") for form in (self.form, fitting[0]))
        return [report("note", "joining.other-form", self._name, None, form=form, asked=asked)]

    def _records(
        self, chunks: Iterator[bytes], budget: Budget, notes: list[Finding]
    ) -> RecordStream:
        expected = self._rules.expected
        return RecordStream(chunks, self._name, budget, notes, self._most_rows, expected)

    def _holds_records(self) -> bool:
        """JSON rows that name their items must not be scored as if they were the answers."""
        rules, chunks = self._rules, self._chunks()
        if not _JSON_START.match(head := next(chunks, b"")):
            return False
        start = chain([head], islice(chunks, _CHUNKS_SAMPLED))
        with suppress(Rejected):
            for record in self._records(start, Budget(self._budget.limits), []):
                names = record.fields.keys()
                is_keyed = KEY in names and (VALUE not in names or not rules.expected.objects)
                says_item = not rules.expected.ids.isdisjoint(names) or TASK in names or is_keyed
                has_answer = not rules.expected.answers.isdisjoint(names)
                return (says_item and has_answer) or tool_of(names) is not None
        return False

    def _bounded(self, records: Iterator[Record]) -> Iterator[Record]:
        yield from islice(records, self._most_rows)
        if more := next(records, None):
            reject("too-many-rows", self._name, more.line, most=self._most_rows)

    def _lines(self) -> Iterator[Record]:
        texts = texts_of(self._chunks(), self._name, self._notes)
        for number, line in enumerate(lines_in(texts, self._name, self._budget.limits), 1):
            if number == 1 and field_name(line) in self._rules.answers:
                self._note_header([line], number)
            else:
                yield Record({VALUE: line}, number)

    def _table(self) -> Iterator[Record]:
        rules, columns = self._rules, list(self._rules.shared.columns)
        is_sheet = next(self._chunks(), b"").startswith(ZIP_STARTS)
        self._own_form = "xlsx" if is_sheet else "csv"
        marks = "\t,;" if rules.shared.form == "text" else ",\t;" if len(columns) > 1 else ","
        rows = cells_in(
            self._chunks(), self._name, self._budget, self._notes, self._most_rows, marks
        )
        is_first, widest = True, 0
        for cells, line in rows:
            if all(map(is_blank, cells)):
                yield from [Record({VALUE: ""}, line)] if rules.join == "line" else ()
                continue
            header, is_first = is_first and self._header(cells, columns), False
            if header:
                if columns:
                    self._note_header(cells, line)
                columns = header
            else:
                widest = max(widest, len(cells))
                yield Record(named_cells(cells, columns or [VALUE], self._name, line), line)
        if widest == 1 and len(columns) > 1:
            reject("joining.one-column", self._name, columns=columns)

    def _header(self, cells: list[Any], columns: list[str]) -> list[str] | None:
        """The columns, if this first row is a header. Its own names count where they are ours."""
        rules, names = self._rules, [field_name(cell) for cell in cells]
        joining = {"id": rules.ids, "text": rules.texts}.get(rules.join or "", ())
        has_answer = any(name in rules.answers for name in names)
        if has_answer and (not joining or any(name in joining for name in names)):
            is_ours = all(not n or n in columns or n in rules.expected.known for n in names)
            return names if is_ours or not columns or len(names) != len(columns) else columns
        key = next(
            (cell for name, cell in zip(columns, cells, strict=False) if name in joining), ""
        )
        if not key or rules.is_key(key) or len(cells) != len(columns):
            return None
        is_words = all(0 < len(n) <= _LONGEST_HEADING and not re.search(r"\d", n) for n in names)
        return columns if is_words else None

    def _note_header(self, cells: list[Any], line: int) -> None:
        header = shown(" | ".join(map(str, cells[:9])))
        self._notes.append(report("note", "joining.header-line", self._name, line, header=header))
