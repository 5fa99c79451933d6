"""The rows of one uploaded file, read as the rules ask or in another form that is clear."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain, islice

from evaluators.errors import Rejected
from evaluators.findings import Finding
from evaluators.formats.archive import Budget
from evaluators.formats.expected import TASK
from evaluators.formats.field_names import field_name
from evaluators.formats.lines import cells_in, lines_in, texts_of
from evaluators.formats.problems import reject, report
from evaluators.formats.records import Record, RecordStream, one_by_one
from evaluators.formats.runs import Run
from evaluators.formats.signatures import ZIP_STARTS
from evaluators.messages import say
from evaluators.uploads.column_rows import ColumnRows, header_note
from evaluators.uploads.file_rules import KEY, VALUE, FileRules
from evaluators.uploads.tool_outputs import tool_of

Chunks = Callable[[], Iterator[bytes]]

_JSON_START = re.compile(rb"[\s\0\xef\xbb\xbf\xfe\xff]*[\[{]")
_CHUNKS_SAMPLED = 20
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
        return one_by_one(self.parts())

    def parts(self) -> Iterator[Record | Run]:
        rules, shared = self._rules, self._rules.shared
        by_place = rules.join == "line" and not rules.expected.bare
        if not (shared.columns or by_place) or self._holds_records():
            self._stream = self._records(self._chunks(), self._budget, self._notes)
            return self._stream.parts()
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
                self._notes.append(header_note(self._name, [line], number))
            else:
                yield Record({VALUE: line}, number)

    def _table(self) -> Iterator[Record]:
        shared, name, notes = self._rules.shared, self._name, self._notes
        is_sheet = next(self._chunks(), b"").startswith(ZIP_STARTS)
        self._own_form = "xlsx" if is_sheet else "csv"
        marks = "\t,;" if shared.form == "text" else ",\t;" if len(shared.columns) > 1 else ","
        rows, separator = cells_in(
            self._chunks(), name, self._budget, notes, self._most_rows, marks
        )
        return ColumnRows(self._rules, name, notes).records(rows, tabs=separator == "\t")
