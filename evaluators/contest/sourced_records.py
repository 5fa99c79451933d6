"""The steps from a published file's records to those of one task."""

import hashlib
import json
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from evaluators.contest.key_spec import KeySpec
from evaluators.contest.mapped_records import FieldMapping
from evaluators.contest.plain_records import with_usual_names
from evaluators.contest.record_flags import SPLITS, folded
from evaluators.contest.source_names import fits
from evaluators.contest.upload_spec import TaskUpload
from evaluators.errors import ContestError
from evaluators.findings import did_you_mean
from evaluators.formats.field_names import KEY_ANSWERS, field_name
from evaluators.formats.ids import item_key
from evaluators.formats.paths import value_at
from evaluators.formats.problems import shown
from evaluators.formats.tables import is_blank

_LIKE_AN_ID = re.compile(
    r"(?:^|[\W_])(?:(?:[a-z]|gu|uu|pair|doc|item|sent|text)?id|idx|index)$|编号$|序号$"
)


@dataclass(frozen=True, slots=True)
class Sourced:
    fields: Mapping[str, Any]
    path: str
    line: int | None
    # Its place in its file, from 1.
    number: int


def unfolded(fields: Mapping[str, Any], steps: list[str]) -> Iterator[Mapping[str, Any]]:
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
        yield from unfolded(parent | {field_name(n): v for n, v in own.items()}, steps[1:])


def named_fields(mapping: FieldMapping) -> set[str]:
    """Only what contest.yaml does not name is looked for under the usual names."""
    key = mapping.key
    named = [*mapping.stated_inputs, *(key.answer or ()), key.id, key.options, *(key.where or ())]
    stated = {"id": key.id, "answer": key.answer, "question": mapping.stated_inputs}
    but = {
        *map(field_name, filter(None, named)),
        *(usual for usual, given in stated.items() if given),
    }
    return but - {usual for usual in stated if not stated[usual]}


def with_answers(
    records: list[Sourced], answers: list[Sourced], mapping: FieldMapping
) -> list[Sourced]:
    def id_of(fields: Mapping[str, Any]) -> str | None:
        written = value_at(fields, mapping.id_field)
        return item_key(fields.get("id") if written is None else written)

    named = named_fields(mapping)
    given = [with_usual_names(answer.fields, named) for answer in answers]
    ids = [id_of(record.fields) for record in records]
    if all(id_of(fields) is None for fields in given):
        if other := _field_of_ids(given, mapping.key.answer_fields, set(ids)):
            given = [{**fields, field_name(mapping.id_field): fields[other]} for fields in given]
        elif other := unnamed_id(given, mapping.key.answer_fields):
            raise ContestError.because("key.unmatched-ids", answers[0].path, field=shown(other))
        else:
            require_as_many(records, len(given), answers[0].path)
            both = zip(records, given, strict=True)
            return [replace(record, fields={**record.fields, **own}) for record, own in both]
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


def _field_of_ids(
    records: Sequence[Mapping[str, Any]], but: Collection[str], ids: set[str | None]
) -> str | None:
    """A field that holds the questions' ids under another name."""
    known = ids - {None}
    return next((name for name, keys in _distinct(records, but) if keys <= known), None)


def unnamed_id(
    records: Sequence[Mapping[str, Any]], but: Collection[str], called: str | None = None
) -> str | None:
    """A field that seems to be the id, so that going by position instead would be a guess."""
    names = (name for name, _ in _distinct(records, but))
    return next((n for n in names if n == field_name(called) or _LIKE_AN_ID.search(n)), None)


def _distinct(
    records: Sequence[Mapping[str, Any]], but: Collection[str]
) -> Iterator[tuple[str, set[str | None]]]:
    """The fields that differ in every record, with their values as ids."""
    for name in (n for first in records[:1] for n in first if n not in map(field_name, but)):
        keys = {item_key(fields.get(name)) for fields in records} - {None}
        if len(keys) == len(records):
            yield name, keys


def require_as_many(records: list[Sourced], count: int, path: str) -> None:
    if count != len(records):
        values: dict[str, Any] = {"count": count, "other": records[0].path, "wanted": len(records)}
        raise ContestError.because("key.not-aligned", path, **values)


def needs_numbers(records: list[Sourced], mapping: FieldMapping, upload: TaskUpload) -> bool:
    key = mapping.key
    if key.number_from is not None:
        return True
    if key.id or any("id" in record.fields for record in records):
        return False
    other = unnamed_id([record.fields for record in records], key.answer_fields, upload.id_field)
    if other and upload.join == "id":
        raise ContestError.because("key.unnamed-id", records[0].path, field=shown(other))
    return True


def finished(records: list[Sourced], mapping: FieldMapping, is_numbered: bool) -> list[Sourced]:
    """With their numbers, and with the decoys marked."""
    key, id_field = mapping.key, field_name(mapping.id_field)
    # Many data sets have a `split` of their own, such as "test".
    has_boards = any(folded(record.fields.get("split")) in SPLITS for record in records)
    done = []
    for number, record in enumerate(records, 1 if key.number_from is None else key.number_from):
        fields = dict(record.fields)
        if not has_boards and "split" in fields:
            fields["original_split"] = fields.pop("split")
        if is_decoy(fields, key):
            fields["decoy"] = True
        done.append(replace(record, fields=fields | ({id_field: number} if is_numbered else {})))
    return done


def is_decoy(fields: Mapping[str, Any], key: KeySpec) -> bool:
    if key.decoys == "unanswered":
        names = key.answer or KEY_ANSWERS
        return all(is_blank(value_at(fields, name)) for name in names)
    return isinstance(key.decoys, dict) and matches(fields, key.decoys)


def matches(fields: Mapping[str, Any], wanted: Mapping[str, Any]) -> bool:
    def is_one_of(value: Any, allowed: Any) -> bool:
        patterns = allowed if isinstance(allowed, list) else [allowed]
        if is_blank(value):
            return any(map(is_blank, patterns))
        return any(fits(folded(value), folded(pattern)) for pattern in patterns)

    return all(is_one_of(value_at(fields, name), allowed) for name, allowed in wanted.items())


def public_hash(fields: Mapping[str, Any], mapping: FieldMapping) -> bytes:
    """Of what entrants get anyway. An order that hangs on more lets them test their guesses."""
    ids = [mapping.id_field] if mapping.key.number_from is None else []
    public = [value_at(fields, name) for name in (*ids, *mapping.input_fields)]
    return hashlib.sha256(json.dumps(public, sort_keys=True, default=str).encode()).digest()
