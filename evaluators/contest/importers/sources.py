"""From the paths that an organiser names to the records of each data file."""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any

from evaluators.contest.importers.importer import Importer, Row
from evaluators.contest.importers.key_files import data_file_for, match_key_files, plain_stem
from evaluators.contest.importers.public_sets import import_rows
from evaluators.contest.key_sources import read_key_file
from evaluators.contest.plain_records import with_usual_names
from evaluators.contest.spec import ContestSpec
from evaluators.contest.task_spec import TaskSpec
from evaluators.errors import ContestError, Rejected
from evaluators.findings import Finding, did_you_mean, finding
from evaluators.formats.ids import item_key
from evaluators.formats.records import Record
from evaluators.formats.tables import is_blank


@dataclass(frozen=True)
class DataFile:
    path: Path
    # None for the organiser's own key files.
    importer: Importer | None = None
    task: str | None = None
    # Of a key that was sent, and so is only named by its path.
    content: bytes | None = None


@dataclass
class Gathered:
    # By the name of the data file.
    records: dict[str, list[Record]] = field(default_factory=dict)
    origins: dict[str, list[Path]] = field(default_factory=dict)
    findings: list[Finding] = field(default_factory=list)


def gather(
    spec: ContestSpec, sources: Sequence[DataFile], most: Mapping[str, int], chance: random.Random
) -> Gathered:
    """Key files keep their ids. Imported rows are sampled down to `most`, and then numbered."""
    gathered = Gathered()
    paths: dict[str, dict[Importer, list[Path]]] = {}
    for source in sources:
        task = source.task and task_named(spec, source.task)
        if source.importer is None:
            _add_key(spec, source, task, gathered)
        else:
            task = _task_for(spec, source.importer, task)
            paths.setdefault(task, {}).setdefault(source.importer, []).append(source.path)
    for name in (name for name in spec.tasks if name in paths):
        rows, remarks = import_rows(spec, name, paths[name])
        gathered.findings += remarks
        if any(importer.shuffled for importer in paths[name]):
            chance.shuffle(rows)
        rows = sample_in_order(rows, most.get(name, len(rows)), chance)
        records = gathered.records.setdefault(spec.file_of(name), [])
        for row, key in zip(rows, _free_ids(spec, name, records), strict=False):
            records.append(Record(_whole(row, spec.tasks[name]) | {"id": key}, row.line))
    return gathered


def task_named(spec: ContestSpec, written: str) -> str:
    if task := spec.task_called(written):
        return task
    hint, allowed = did_you_mean(written, spec.tasks), list(spec.tasks)
    raise ContestError.because("init.no-task", task=written, allowed=allowed, hint=hint)


def sample_in_order(rows: list[Any], size: int, chance: random.Random) -> list[Any]:
    if size >= len(rows):
        return rows
    return [rows[position] for position in sorted(chance.sample(range(len(rows)), size))]


def _add_key(spec: ContestSpec, source: DataFile, task: str | None, gathered: Gathered) -> None:
    if source.content is None:
        matched = match_key_files(spec, source.path, task, gathered.findings)
    else:
        matched = [(data_file_for(spec, source.path.name), source.path)]
    for name, file in matched:
        content = file.read_bytes() if source.content is None else source.content
        try:
            read = read_key_file(content, str(file))
        except Rejected as unreadable:
            raise ContestError(unreadable.findings) from None
        records = [Record(dict(with_usual_names(r.fields)), r.line) for r in read]
        _give_types(spec, name, task or spec.task_called(plain_stem(file.name)), file, records)
        gathered.records.setdefault(name, []).extend(records)
        gathered.origins.setdefault(name, []).append(file)


def _give_types(
    spec: ContestSpec, name: str, task: str | None, file: Path, records: Sequence[Record]
) -> None:
    """Tasks that share a file need each record's `type`, unless the file is of one task."""
    types = {n: own.type for n, own in spec.tasks.items() if spec.file_of(n) == name}
    untyped = [record for record in records if is_blank(record.fields.get("type"))]
    if task and types.get(task):
        for record in untyped:
            record.fields["type"] = types[task]
    elif untyped and all(types.values()):
        is_absent = not any("type" in record.fields for record in records)
        first = next(iter(types))
        values: dict[str, Any] = {"task": first, "path": str(file), "name": first + file.suffix}
        values |= {"tasks": list(types), "types": list(types.values()), "count": len(untyped)}
        key, line = ("init.no-type", None) if is_absent else ("init.blank-type", untyped[0].line)
        raise ContestError([finding("error", key, str(file), line, **values)])


def _task_for(spec: ContestSpec, importer: Importer, asked: str | None) -> str:
    fitting = [n for kind in importer.kinds for n, t in spec.tasks.items() if t.kind == kind]
    if not fitting:
        raise ContestError.because("init.fits-no-task", format=importer.name)
    if asked and asked not in fitting:
        raise ContestError.because(
            "init.wrong-task", format=importer.name, task=asked, allowed=fitting
        )
    return asked or (importer.usual_task if importer.usual_task in fitting else fitting[0])


def _free_ids(spec: ContestSpec, task: str, records: Sequence[Record]) -> Iterator[int | str]:
    taken = {item_key(record.fields.get("id")) for record in records}
    ids = (number if spec.tasks[task].type else f"{task}{number}" for number in count())
    return (key for key in ids if str(key) not in taken)


def _whole(row: Row, task: TaskSpec) -> dict[str, Any]:
    """Tasks that share a file are told apart by `type`; the others' records carry their prompt."""
    if task.type:
        return row.fields | {"type": task.type}
    if task.configured_kind.offers == "letters":
        return row.fields
    choices = "、".join(row.fields.get("choices", ()))
    # Lettered options stand in the text already.
    offered = "" if not choices or choices.startswith("A、B") else f"Choices:{choices}"
    lines = (task.instruction, offered, f"Text:{row.fields['text']}", "Answer:")
    return row.fields | {"query": "\n".join(filter(None, lines))}
