"""The files of a key as their contest published them, gathered into one task's records."""

import hashlib
import json
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from evaluators.contest.key_spec import KeySpec
from evaluators.contest.mapped_records import FieldMapping
from evaluators.contest.plain_records import ANSWER_NAMES, with_usual_names
from evaluators.contest.record_flags import SPLITS, folded
from evaluators.contest.source_names import fits, matching, record_files, saved_as
from evaluators.contest.spec import ContestSpec
from evaluators.errors import ContestError
from evaluators.findings import did_you_mean
from evaluators.formats.archive import Budget
from evaluators.formats.cell_lists import written_list
from evaluators.formats.field_names import field_name
from evaluators.formats.ids import item_key
from evaluators.formats.limits import Limits
from evaluators.formats.lines import read_columns, read_lines
from evaluators.formats.paths import value_at
from evaluators.formats.problems import shown
from evaluators.formats.records import Record, RecordStream
from evaluators.formats.text import chunks_of
from evaluators.kinds.record_fields import is_blank

_TABLES = ("csv", "xlsx")


@dataclass(frozen=True, slots=True)
class Sourced:
    fields: Mapping[str, Any]
    path: str
    line: int | None
    # Its place in its file, from 1.
    number: int


def read_key_file(
    data: bytes, path: str, columns: Sequence[str] = (), answers: Sequence[str] = ()
) -> list[Record]:
    """Raises Rejected. The contest's own limits are for uploads, and may be too tight for this."""
    if columns:
        records = read_columns(data, path, Limits(), columns)
    else:
        stream = RecordStream(chunks_of(data), path, Budget(Limits()))
        records = list(stream)
        if stream.form not in _TABLES:
            return records
    # A table saves a list of answers as its text.
    for name in {*ANSWER_NAMES, *map(field_name, answers)}:
        for record in records:
            if (entries := written_list(record.fields.get(name))) is not None:
                record.fields[name] = entries
    return records


def gathered(spec: ContestSpec, task: str, files: Mapping[str, bytes]) -> list[Sourced]:
    """A mapped task's records, each with its id. Raises FileError."""
    mapping = spec.mapping_of(task)
    assert mapping is not None
    key = mapping.key
    records = [
        replace(record, fields=_renamed(fields, mapping))
        for record in _with_lines(spec, task, list(_from_files(spec, task, files)), files)
        for fields in _unfolded(record.fields, key.unfold.split(".") if key.unfold else [])
    ]
    if key.answers_file:
        name = saved_as(spec, key.answers_file, files)
        records = _with_answers(records, sourced(name, files, (), key.answer_fields), mapping)
    wanted = (key.where or {}) | ({"type": kind} if (kind := mapping.task.type) else {})
    records = [record for record in records if _matches(record.fields, wanted)]
    answers = set(map(field_name, key.answer_fields))
    if any(answers & set(map(field_name, file.set)) for file in key.files or ()):
        # The files' order would give the answers away.
        records.sort(key=lambda record: _digest(record.fields, answers))
    return _finished(records, mapping)


def sourced(
    name: str, files: Mapping[str, bytes], columns: Sequence[str] = (), answers: Sequence[str] = ()
) -> list[Sourced]:
    path = f"data/{name}"
    if not (records := read_key_file(files[name], path, columns, answers)):
        raise ContestError.because("key.no-records", path)
    return [Sourced(r.fields, path, r.line, number) for number, r in enumerate(records, 1)]


def _from_files(spec: ContestSpec, task: str, files: Mapping[str, bytes]) -> Iterator[Sourced]:
    key = spec.key_of(task)
    for file in record_files(spec, task):
        given = {field_name(name): value for name, value in file.set.items()}
        for name in matching(spec, file.name, files):
            for record in sourced(name, files, key.columns or (), key.answer_fields):
                yield replace(record, fields={**record.fields, **given})


def _with_lines(
    spec: ContestSpec, task: str, records: list[Sourced], files: Mapping[str, bytes]
) -> list[Sourced]:
    for field, written in (spec.key_of(task).lines or {}).items():
        path = f"data/{(name := saved_as(spec, written, files))}"
        if not (lines := read_lines(files[name], path, Limits())):
            raise ContestError.because("key.no-records", path)
        records = records or [Sourced({}, path, n, n) for n in range(1, len(lines) + 1)]
        _require_as_many(records, len(lines), path)
        records = [
            replace(record, fields={**record.fields, field_name(field): line})
            for record, line in zip(records, lines, strict=True)
        ]
    return records


def _require_as_many(records: list[Sourced], count: int, path: str) -> None:
    if count != len(records):
        values: dict[str, Any] = {"count": count, "other": records[0].path, "wanted": len(records)}
        raise ContestError.because("key.not-aligned", path, **values)


def _unfolded(fields: Mapping[str, Any], steps: list[str]) -> Iterator[Mapping[str, Any]]:
    if not steps:
        yield fields
        return
    step = field_name(steps[0])
    entries, parent = fields.get(step), {n: v for n, v in fields.items() if n != step}
    if not isinstance(entries, list):
        hint = did_you_mean(step, fields)
        raise ContestError.because("key.nothing-to-unfold", field=steps[0], hint=hint)
    for entry in entries:
        own = entry if isinstance(entry, dict) else {step: entry}
        yield from _unfolded(parent | {field_name(n): v for n, v in own.items()}, steps[1:])


def _renamed(fields: Mapping[str, Any], mapping: FieldMapping) -> Mapping[str, Any]:
    """Only what contest.yaml does not name is looked for under the usual names."""
    key = mapping.key
    named = [*mapping.stated_inputs, *(key.answer or ()), key.id, key.options, *(key.where or ())]
    stated = {"id": key.id, "answer": key.answer, "question": mapping.stated_inputs}
    but = {
        *map(field_name, filter(None, named)),
        *(usual for usual, given in stated.items() if given),
    }
    return with_usual_names(fields, but - {usual for usual in stated if not stated[usual]})


def _with_answers(
    records: list[Sourced], answers: list[Sourced], mapping: FieldMapping
) -> list[Sourced]:
    def id_of(fields: Mapping[str, Any]) -> str | None:
        written = value_at(fields, mapping.id_field)
        return item_key(fields.get("id") if written is None else written)

    given = [_renamed(answer.fields, mapping) for answer in answers]
    if all(id_of(fields) is None for fields in given):
        _require_as_many(records, len(given), answers[0].path)
        return [replace(r, fields={**r.fields, **f}) for r, f in zip(records, given, strict=True)]
    ids = [id_of(record.fields) for record in records]
    if not any(ids):
        first = 1 if mapping.key.number_from is None else mapping.key.number_from
        ids = [str(number) for number in range(first, first + len(records))]
    by_id: dict[str | None, Mapping[str, Any]] = {}
    asked = set(ids) - {None}
    for answer, fields in zip(answers, given, strict=True):
        if (key := id_of(fields)) not in asked or by_id.setdefault(key, fields) is not fields:
            raise ContestError.because("key.stray-answer", answer.path, id=shown(key or "?"))
    pairs = zip(records, ids, strict=True)
    return [
        replace(record, fields={**record.fields, **by_id.get(key, {})}) for record, key in pairs
    ]


def _finished(records: list[Sourced], mapping: FieldMapping) -> list[Sourced]:
    """With ids by position where there are none, and with the decoys marked."""
    key, id_field = mapping.key, field_name(mapping.id_field)
    has_ids = key.id or any(id_field in record.fields for record in records)
    is_numbered = key.number_from is not None or not has_ids
    # Many data sets have a `split` of their own, such as "test".
    has_boards = any(folded(record.fields.get("split")) in SPLITS for record in records)
    finished = []
    for number, record in enumerate(records, 1 if key.number_from is None else key.number_from):
        fields = dict(record.fields)
        if not has_boards and "split" in fields:
            fields["original_split"] = fields.pop("split")
        if _is_decoy(fields, key):
            fields["decoy"] = True
        finished.append(
            replace(record, fields=fields | ({id_field: number} if is_numbered else {}))
        )
    return finished


def _is_decoy(fields: Mapping[str, Any], key: KeySpec) -> bool:
    if key.decoys == "unanswered":
        names = key.answer or ("answer", "gold", "label")
        return all(is_blank(value_at(fields, name)) for name in names)
    return isinstance(key.decoys, dict) and _matches(fields, key.decoys)


def _matches(fields: Mapping[str, Any], wanted: Mapping[str, Any]) -> bool:
    def is_one_of(value: Any, allowed: Any) -> bool:
        patterns = allowed if isinstance(allowed, list) else [allowed]
        if is_blank(value):
            return any(map(is_blank, patterns))
        return any(fits(folded(value), folded(pattern)) for pattern in patterns)

    return all(is_one_of(value_at(fields, name), allowed) for name, allowed in wanted.items())


def _digest(fields: Mapping[str, Any], but: Collection[str]) -> bytes:
    rest = {name: value for name, value in fields.items() if name not in but}
    return hashlib.sha256(json.dumps(rest, sort_keys=True, default=str).encode()).digest()
