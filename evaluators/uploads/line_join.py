"""Rows joined to items by their place in the file."""

import re

from evaluators.contest.contest import Task
from evaluators.findings import Finding
from evaluators.formats.ids import item_key
from evaluators.formats.problems import report, shown
from evaluators.formats.records import Record
from evaluators.uploads.file_rules import VALUE, FileRules
from evaluators.uploads.join import Answers, Join, Match
from evaluators.uploads.row_fields import Shape
from evaluators.uploads.rules import in_download_order

_NUMBERED = re.compile(r"([^\t,]{1,100})[\t,]")
_OBJECT = re.compile(r'\s*\{\s*"[^"]*"\s*:.*\}\s*', re.DOTALL)
_FEWEST_TO_TELL = 2


class LineJoin(Join):
    def __init__(self, rules: FileRules, file: str) -> None:
        super().__init__(rules, file)
        self._order = in_download_order(rules.contest, list(rules.tasks))
        # The rows so far, and those up to the last that is not blank.
        self._rows = self._filled = 0
        self._numbered = self._objects = 0
        # The first row whose id is another item's, and whether any id is no item's.
        self._moved: tuple[int | None, str, str] | None = None
        self._has_own_ids = False

    def find(self, record: Record, shape: Shape, task: Task | None) -> Match | None:
        self._rows += 1
        value = record.fields.get(VALUE)
        if not (isinstance(value, str) and not value.strip()):
            self._filled = self._rows
        if self._rows > len(self._order):
            return None
        own, item = self._order[self._rows - 1]
        if shape.ids and (key := item_key(record.fields[shape.ids[0]]) or "") != item.id:
            self._has_own_ids |= not self._rules.is_key(key)
            self._moved = self._moved or (record.line, shown(key), item.id)
        elif task not in (None, own):
            self._moved = self._moved or (record.line, f"{task.name}/{item.id}", own.name)
        if isinstance(value, str):
            start = _NUMBERED.match(value)
            self._numbered += bool(start and start[1] in self._numbers(item.id))
            self._objects += not own.kind.takes_json and bool(_OBJECT.fullmatch(value))
        return own, item, f"#{self._rows}"

    def finish(self, answers: Answers) -> list[Finding]:
        size = len(self._order)
        count = self._rows if self._rows < size else max(self._filled, size)
        if count != size:
            return [report("error", "joining.line-count", self._file, None, count=count, size=size)]
        if self._moved and not self._has_own_ids:
            line, yours, ours = self._moved
            return [
                report("error", "joining.other-order", self._file, line, yours=yours, ours=ours)
            ]
        if self._numbered == size > _FEWEST_TO_TELL:
            return [report("error", "joining.numbered-lines", self._file, 1)]
        found = []
        if self._objects == size:
            found.append(report("warning", "joining.objects-as-lines", self._file, 1))
        if self._rows > size:
            extra = self._rows - size
            found.append(report("note", "joining.blank-end", self._file, None, count=extra))
        return found

    def _numbers(self, key: str) -> tuple[str, ...]:
        """What a script may put before an answer."""
        return key, str(self._rows), str(self._rows - 1)
