"""The records of a contest's data files, checked and dealt to their tasks."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from evaluators.contest.contest import Contest, Task
from evaluators.contest.key_records import public_item
from evaluators.contest.mapped_records import FieldMapping
from evaluators.contest.plain_records import plain_item, with_usual_names
from evaluators.contest.record_flags import FLAGS
from evaluators.contest.sourced_records import Sourced
from evaluators.contest.spec import ContestSpec
from evaluators.errors import ContestError
from evaluators.fields import InvalidSetting, refuse
from evaluators.findings import Finding, did_you_mean, finding
from evaluators.formats.field_names import KEY_ANSWERS, field_name
from evaluators.formats.paths import value_at
from evaluators.formats.problems import shown
from evaluators.formats.records import Record
from evaluators.formats.tables import is_blank
from evaluators.items import Item
from evaluators.kinds.record_fields import Fields

_EXAMPLES_A_PROBLEM = 3
_NEVER_INPUTS = frozenset({*KEY_ANSWERS, "type", "original_split", *FLAGS})


def assemble(
    contest_id: str,
    spec: ContestSpec,
    files: Mapping[str, Sequence[Record]],
    paths: Mapping[str, str] | None = None,
    mapped: Mapping[str, Sequence[Sourced]] | None = None,
    attachments: Mapping[str, bytes] | None = None,
) -> Contest:
    """`files` holds the records of each plain data file, and `paths` where they were.

    `mapped` holds those of each mapped task.
    """
    dealer = _Dealer(spec)
    for file, records in files.items():
        dealer.deal_file(file, (paths or {}).get(file, f"data/{file}"), records)
    for task, sourced in (mapped or {}).items():
        dealer.deal_task(task, sourced)
    if problems := dealer.problems():
        raise ContestError(problems)
    attachments = attachments or {}
    # A shared file need not have every type of question.
    found = {name: dealer.items[name] for name in spec.tasks if name in dealer.items}
    tasks = {name: Task.of(spec, name, items, attachments) for name, items in found.items()}
    contest = Contest(contest_id, spec, tasks, attachments, tuple(dealer.withheld()))
    if not any(item.counts_on("all") for _, item in contest.items()):
        raise ContestError.because("key.nothing-counts")
    if errors := [found for found in contest.of_metrics if found.level == "error"]:
        raise ContestError(errors)
    return contest


@dataclass
class _Dealer:
    spec: ContestSpec
    items: dict[str, list[Item]] = field(default_factory=dict)
    # The task of each id, within its space.
    _taken: dict[tuple[str, str], str] = field(default_factory=dict)
    _problems: list[Finding] = field(default_factory=list)
    _counts: Counter[tuple[str, str]] = field(default_factory=Counter)
    # By task and field: the file, and the first item in which that field is filled.
    _filled: dict[str, dict[str, tuple[str, Item]]] = field(default_factory=dict)

    def deal_file(self, file: str, path: str, records: Sequence[Record]) -> None:
        if not records:
            self._problems.append(finding("error", "key.no-records", path))
        spec = self.spec
        # A mapped task may share the file, and reads its own records of it.
        by_type = {
            task.type: name
            for name, task in spec.tasks.items()
            if spec.file_of(name) == file or (task.type and task.file == file)
        }
        plain = {name for name in by_type.values() if not spec.is_mapped(name)}
        for row, record in enumerate(records):
            fields = with_usual_names(record.fields)
            try:
                if (task := _task_of(spec, fields, by_type)) in plain:
                    self._take(task, plain_item(fields, row, spec.tasks[task]), fields, path)
            except InvalidSetting as wrong:
                self._refuse(Sourced(fields, path, record.line, row + 1), "id", wrong)

    def deal_task(self, task: str, records: Sequence[Sourced]) -> None:
        mapping = self.spec.mapping_of(task)
        assert mapping is not None
        if not records:
            self._problems.append(finding("error", "key.none-taken", task=task))
        elif absent := list(_absent_fields(mapping, records)):
            self._problems += absent
            return
        for row, record in enumerate(records):
            try:
                self._take(task, mapping.item(record.fields, row), record.fields, record.path)
            except InvalidSetting as wrong:
                self._refuse(record, mapping.id_field, wrong)

    def problems(self) -> list[Finding]:
        return self._problems + [
            finding("error", "key.more-bad-records", path, field=name, count=more)
            for (path, name), count in self._counts.items()
            if (more := count - _EXAMPLES_A_PROBLEM) > 0
        ]

    def withheld(self) -> Iterable[Finding]:
        """Fields that entrants do not get, where contest.yaml does not say which they do."""
        for task, filled in self._filled.items():
            mapping = self.spec.mapping_of(task)
            if mapping and mapping.stated_inputs:
                continue
            answers = {field_name(name) for name in self.spec.key_of(task).answer_fields}
            known = _NEVER_INPUTS | answers | {"text", "question"}
            fields_of = Task.of(self.spec, task, ()).fields
            names = [
                name
                for name, (_, item) in filled.items()
                if name not in known and name not in fields_of(public_item(item))
            ]
            if names:
                values: dict[str, Any] = {"task": task, "fields": [shown(n) for n in names[:10]]}
                yield finding("warning", "key.withheld", filled[names[0]][0], **values)

    @cached_property
    def _id_spaces(self) -> dict[str, str]:
        """By task. Those of one space may not share an id."""
        spec = self.spec
        return {task: spec.file_of(task) if spec.ids_restart else "" for task in spec.tasks}

    def _take(self, task: str, item: Item, fields: Fields, path: str) -> None:
        spec = self.spec
        key = (self._id_spaces[task], item.id)
        if key in self._taken:
            is_own = self._taken[key] == task or spec.ids_restart
            refuse(spec.key_of(task).id or "id", "key.repeated-id" if is_own else "key.shared-id")
        self._taken[key] = task
        self.items.setdefault(task, []).append(item)
        filled = self._filled.setdefault(task, {})
        if not fields.keys() <= filled.keys():
            new = (n for n, v in fields.items() if n not in filled and not is_blank(v) and v != [])
            filled |= dict.fromkeys(new, (path, item))

    def _refuse(self, record: Sourced, id_field: str, wrong: InvalidSetting) -> None:
        self._counts[record.path, wrong.field] += 1
        if self._counts[record.path, wrong.field] <= _EXAMPLES_A_PROBLEM:
            written = value_at(record.fields, id_field)
            values = {"number": record.number, "id": shown("?" if written is None else written)}
            values |= {"field": wrong.field, "problem": wrong.text}
            self._problems.append(
                finding("error", "key.bad-record", record.path, record.line, **values)
            )


def _absent_fields(mapping: FieldMapping, records: Sequence[Sourced]) -> Iterable[Finding]:
    """Without any answer field, the records are the questions alone."""

    def is_there(name: str) -> bool:
        return any(value_at(record.fields, name) is not None for record in records)

    key = mapping.key
    answers = key.answer if any(map(is_there, key.answer or ())) else ()
    for name in filter(None, (key.id, *mapping.stated_inputs, key.options, *(answers or ()))):
        if not is_there(name):
            fields = [shown(field) for field in list(records[0].fields)[:20]]
            values = {"field": name, "fields": fields, "hint": did_you_mean(name, fields)}
            yield finding("error", "key.absent-field", records[0].path, None, **values)


def _task_of(spec: ContestSpec, fields: Fields, by_type: Mapping[str | None, str]) -> str:
    """A type may also be given as its task's name or title: 单选题 for 单选."""
    written = str(fields.get("type") or "").strip()
    task = by_type.get(written) or by_type.get(None) or spec.task_called(written)
    if task and task in by_type.values():
        return task
    if not written:
        refuse("type", "key.no-type", allowed=list(by_type))
    refuse("type", "settings.not-allowed", value=shown(written), allowed=list(by_type))
