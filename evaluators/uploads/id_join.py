"""Rows joined to items by id, or by the ZhengMing framework's position."""

from typing import Any

from evaluators.contest.contest import Task
from evaluators.findings import Finding
from evaluators.formats.field_names import (
    FRAMEWORK_ANSWER,
    FRAMEWORK_ID,
    FRAMEWORK_PROMPT,
    IDS,
    ITEM_IDS,
)
from evaluators.formats.ids import item_key
from evaluators.formats.problems import EXAMPLES, reject, report, shown
from evaluators.formats.records import Record
from evaluators.messages import say
from evaluators.uploads.file_rules import KEY, FileRules
from evaluators.uploads.item_finder import ItemFinder
from evaluators.uploads.join import Answers, Join, Match
from evaluators.uploads.row_fields import Shape
from evaluators.uploads.wrong_ids import shifted_ids, unknown_ids

# They may be no more than the number of the row.
_ROW_NUMBERS = {KEY, *IDS} - {*ITEM_IDS}


class IdJoin(Join):
    def __init__(self, rules: FileRules, file: str) -> None:
        super().__init__(rules, file)
        # By the task that rows name, or None for those that name none.
        self._finders: dict[Task | None, ItemFinder] = {None: ItemFinder(rules.tasks)}
        self._finders |= {task: ItemFinder([task]) for task in rules.tasks}
        self._unknown: dict[Task | None, dict[str, int | None]] = {}
        self._doc_ids: dict[Task, dict[int, int | None]] = {}
        self._names_tasks = False

    def find(self, record: Record, shape: Shape, task: Task | None) -> Match | None:
        fields = record.fields
        written = fields[shape.ids[0]] if shape.ids else None
        if FRAMEWORK_ID in fields and (written in (None, "") or shape.ids[0] == FRAMEWORK_ID):
            key = item_key(fields[FRAMEWORK_ID])
            if key is None or not (key.isascii() and key.isdigit()):
                written = fields[FRAMEWORK_ID]
            elif self._is_frameworks(record):
                return self._by_position(int(key), record, task)
        return self._by_id(written, record, task)

    def check_identity(self, record: Record, shape: Shape, match: Match) -> None:
        task, item, row = match
        if row.startswith(f"{FRAMEWORK_ID} "):
            self._tally.add("warning", "unchecked-order", record.line, row)
        for name in shape.ids[1:]:
            # Beside the id that the contest names, `id` may be something else.
            if name in _ROW_NUMBERS or shape.ids[0] not in ITEM_IDS:
                continue
            finder = self._finders[task if self._names_tasks else None]
            found = finder.find(item_key(record.fields[name]) or "")
            if found and all(other is not item for _, other in found):
                self._tally.add("error", "two-ids", record.line, row, fields=[shape.ids[0], name])

    def finish(self, answers: Answers) -> list[Finding]:
        found = []
        for task, unknown in list(self._unknown.items())[:EXAMPLES]:
            finder, ignored = self._finders[task], self._ignores_unknown(task)
            found += unknown_ids(self._rules, self._file, finder, unknown, answers, ignored)
        if not self._unknown and not self._names_tasks:
            found += shifted_ids(self._file, self._finders[None], answers)
        for task, lines in self._doc_ids.items():
            found += self._unknown_positions(len(task.items), lines)
        return found + self._tally.findings()

    def _is_frameworks(self, record: Record) -> bool:
        upload = self._rules.contest.spec.upload
        if FRAMEWORK_ANSWER in record.fields or FRAMEWORK_PROMPT in record.fields:
            return True
        return upload.spreadsheets and not upload.one_file and FRAMEWORK_ID not in self._rules.ids

    def _by_id(self, written: Any, record: Record, task: Task | None) -> Match | None:
        key = item_key(written)
        self._names_tasks |= task is not None
        if written is None or written == "":
            self._lacks("no-id", record, self._rules.shared.id_as_written, self._rules.ids)
        elif key is None:
            self._tally.add("error", "bad-ids", record.line, written)
        elif len(found := self._finders[task].find(key)) == 1:
            return *found[0], f"{task.name}/{key}" if task else key
        elif found:
            self._unclear_task(record)
        else:
            self._unknown.setdefault(task, {}).setdefault(key, record.line)
        return None

    def _by_position(self, position: int, record: Record, task: Task | None) -> Match | None:
        shared = self._rules.shared
        if self._rules.contest.spec.upload.one_file:
            fields = {"field": shared.id_as_written, "answer": shared.answer_as_written}
            reject("framework-rows", self._file, record.line, **fields)
        if task is None and len(self._rules.tasks) > 1:
            self._unclear_task(record)
        task = task or shared.task
        self._doc_ids.setdefault(task, {}).setdefault(position, record.line)
        if position >= len(task.items):
            return None
        return task, task.framework_order[position], f"{FRAMEWORK_ID} {position}"

    def _unknown_positions(self, size: int, lines: dict[int, int | None]) -> list[Finding]:
        if not (beyond := [position for position in lines if position >= size]):
            return []
        from_one = beyond == [size] and 0 not in lines
        hint = say("reading.hint-shifted", yours=1, ours=0) if from_one else ""
        examples, line = [shown(p) for p in beyond[:EXAMPLES]], lines[beyond[0]]
        values = {"count": len(beyond), "examples": examples, "last": size - 1, "hint": hint}
        return [report("error", "unknown-doc-ids", self._file, line, **values)]
