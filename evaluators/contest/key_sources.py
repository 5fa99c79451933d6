"""The files of a key as their contest published them, gathered into one task's records."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from evaluators.contest.key_spec import KeySpec
from evaluators.contest.mapped_records import FieldMapping
from evaluators.contest.plain_records import ANSWER_NAMES, with_usual_names
from evaluators.contest.record_flags import FLAGS
from evaluators.contest.source_names import matching, record_files, saved_as
from evaluators.contest.sourced_records import (
    Sourced,
    finished,
    is_decoy,
    matches,
    named_fields,
    needs_numbers,
    public_hash,
    require_as_many,
    unfolded,
    with_answers,
)
from evaluators.contest.spec import ContestSpec
from evaluators.contest.telling_order import giveaways, stand_together
from evaluators.errors import ContestError
from evaluators.findings import Finding, finding
from evaluators.formats.archive import Budget
from evaluators.formats.cell_lists import written_list
from evaluators.formats.field_names import field_name
from evaluators.formats.limits import Limits
from evaluators.formats.lines import read_columns, read_lines
from evaluators.formats.records import TABLES, Record, RecordStream
from evaluators.formats.text import chunks_of


def read_key_file(
    data: bytes, path: str, columns: Sequence[str] = (), answers: Sequence[str] = ()
) -> list[Record]:
    """Raises Rejected. The contest's own limits are for uploads, and may be too tight for this."""
    if columns:
        records = read_columns(data, path, Limits(), columns)
    else:
        stream = RecordStream(chunks_of(data), path, Budget(Limits()))
        records = list(stream)
        if stream.form not in TABLES:
            return records
    # A table saves a list of answers as its text.
    for name in {*ANSWER_NAMES, *map(field_name, answers)}:
        for record in records:
            if (entries := written_list(record.fields.get(name))) is not None:
                record.fields[name] = entries
    return records


class KeyReader:
    """Reads each file once, however many tasks share it. Its methods raise FileError."""

    def __init__(self, spec: ContestSpec, files: Mapping[str, bytes]) -> None:
        self._spec, self._files = spec, files
        self._read: dict[tuple[Sequence[str], ...], list[Sourced]] = {}
        # The tasks whose ids are positions.
        self.numbered: set[str] = set()
        self.warnings: list[Finding] = []
        # Whether any task took it, by each record's file and number.
        self._taken: dict[tuple[str, int], bool] = {}

    def records(self, task: str, mapping: FieldMapping) -> list[Sourced]:
        """The task's records, each with its id."""
        if (stored := self._spec.file_of(task)) in self._files:
            return self._file(stored)
        key, named = mapping.key, named_fields(mapping)
        records = [
            Sourced(with_usual_names(fields, named), record.path, record.line, record.number)
            for record in self._with_lines(list(self._from_files(task, key)), key)
            for fields in unfolded(record.fields, key.unfold.split(".") if key.unfold else [])
        ]
        if key.answers_file:
            name = saved_as(self._spec, key.answers_file, self._files)
            records = with_answers(records, self._file(name, (), key.answer_fields), mapping)
        wanted = (key.where or {}) | (
            {"type": [*self._spec.names_of(task)]} if mapping.task.type else {}
        )
        taken = [record for record in records if matches(record.fields, wanted)]
        self._taken = {(r.path, r.number): False for r in records} | self._taken
        self._taken |= {(r.path, r.number): True for r in taken}
        upload = self._spec.upload_of(task)
        # Lines, positions and repeated texts all go by the order that the contest published.
        may_move = upload.join == "id" and key.number_from is None
        decoys = (is_decoy(record.fields, key) for record in taken)
        if self._order_tells(task, key) or (may_move and stand_together(decoys)):
            taken.sort(key=lambda record: public_hash(record.fields, mapping))
        if needs_numbers(taken, mapping, upload):
            self.numbered.add(task)
        done = finished(taken, mapping, task in self.numbered)
        self.warnings += giveaways(self._spec.named(task), done, mapping)
        return done

    def left_out(self, but: Collection[str]) -> list[Finding]:
        left: dict[str, list[int]] = {}
        for path, number in (place for place, is_taken in self._taken.items() if not is_taken):
            left.setdefault(path, []).append(number)
        return [
            finding("note", "key.left-out", path, count=len(numbers), examples=numbers[:3])
            for path, numbers in left.items()
            if path not in but
        ]

    def _order_tells(self, task: str, key: KeySpec) -> bool:
        """Whether a record has a secret from its file, which the files' order would give away."""
        secrets = set(map(field_name, key.answer_fields))
        if self._spec.upload_of(task).join != "line":
            secrets |= {
                *FLAGS,
                *map(field_name, key.decoys if isinstance(key.decoys, dict) else ()),
            }
        return any(field_name(name) in secrets for file in key.files or () for name in file.set)

    def _file(
        self, name: str, columns: Sequence[str] = (), answers: Sequence[str] = ()
    ) -> list[Sourced]:
        if (how := (name, columns, answers)) not in self._read:
            path = f"data/{name}"
            if not (records := read_key_file(self._files[name], path, columns, answers)):
                raise ContestError.because("key.no-records", path)
            self._read[how] = [Sourced(r.fields, path, r.line, n) for n, r in enumerate(records, 1)]
        return self._read[how]

    def _from_files(self, task: str, key: KeySpec) -> Iterator[Sourced]:
        for file in record_files(self._spec, task):
            given = {field_name(name): value for name, value in file.set.items()}
            for name in matching(self._spec, file.name, self._files):
                for record in self._file(name, key.columns or (), key.answer_fields):
                    yield replace(record, fields={**record.fields, **given}) if given else record

    def _with_lines(self, records: list[Sourced], key: KeySpec) -> list[Sourced]:
        for field, written in (key.lines or {}).items():
            path = f"data/{(name := saved_as(self._spec, written, self._files))}"
            if not (lines := read_lines(self._files[name], path, Limits())):
                raise ContestError.because("key.no-records", path)
            records = records or [Sourced({}, path, n, n) for n in range(1, len(lines) + 1)]
            require_as_many(records, len(lines), path)
            records = [
                replace(record, fields={**record.fields, field_name(field): line})
                for record, line in zip(records, lines, strict=True)
            ]
        return records
