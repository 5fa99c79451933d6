"""Rows joined to items by a text that they repeat."""

from collections import Counter
from collections.abc import Callable
from functools import cached_property
from typing import Any

from evaluators.contest.contest import Task
from evaluators.contest.upload_warnings import joined_text
from evaluators.extraction.width import nfkc
from evaluators.findings import Finding
from evaluators.formats.field_names import QUESTIONS
from evaluators.formats.ids import item_key
from evaluators.formats.paths import value_at
from evaluators.formats.problems import EXAMPLES, report, shown
from evaluators.formats.records import Record
from evaluators.items import Item, as_text
from evaluators.uploads.file_rules import KEY, FileRules
from evaluators.uploads.join import Answers, Join, Match
from evaluators.uploads.row_fields import Shape

_Index = dict[tuple[str, str], list[Item]]


class TextJoin(Join):
    checks_questions = False

    def __init__(self, rules: FileRules, file: str) -> None:
        super().__init__(rules, file)
        self._exact = self._index(str.strip)
        self._unknown: Counter[str] = Counter()
        self._first_unknown: int | None = None
        # Items that a row could not tell apart, by their task and ids, and the rows for them.
        self._twins: dict[tuple[Task, tuple[str, ...]], list[Item]] = {}
        self._rows: Counter[tuple[Task, tuple[str, ...]]] = Counter()

    def find(self, record: Record, shape: Shape, task: Task | None) -> Match | None:
        texts = [
            (each, text)
            for each in ([task] if task else self._rules.tasks)
            if (text := self._text_for(each, record.fields, shape)) is not None
        ]
        found = [(each, items) for each, text in texts if (items := self._items(each, text))]
        if len(found) > 1:
            found = [
                (each, [i]) for each, items in found for i in items if _has_id(record, shape, i)
            ]
            if len(found) != 1:
                self._unclear_task(record)
                return None
        if not texts:
            wanted = self._rules.contest.spec.text_field((task or self._rules.tasks[0]).name)
            self._lacks("joining.no-text", record, wanted, self._rules.texts)
        elif not found:
            self._first_unknown = self._first_unknown or record.line
            self._unknown[shown(texts[0][1], 30)] += 1
        else:
            task, items = found[0]
            item = items[0] if len(items) == 1 else self._one_of(task, items, record, shape)
            return task, item, shown(texts[0][1], 20)
        return None

    def finish(self, answers: Answers) -> list[Finding]:
        for group, items in self._twins.items():
            self._answer_all(group[0], items, self._rows[group], answers[group[0].name])
        if not self._unknown:
            return self._tally.findings()
        ignored = self._ignores_unknown(None) and any(answers.values())
        values = {"count": self._unknown.total(), "examples": list(self._unknown)[:EXAMPLES]}
        line = self._first_unknown
        if ignored:
            unknown = report("note", "joining.ignored-rows", self._file, line, hint="", **values)
        else:
            unknown = report("error", "joining.unknown-texts", self._file, line, **values)
        return [unknown, *self._tally.findings()]

    def _text_for(self, task: Task, fields: dict[str, Any], shape: Shape) -> str | None:
        rules = self._rules.of[task.name]
        # Where an item has one text, any name for a question means that one.
        usual = (*rules.inputs, *QUESTIONS) if len(rules.inputs) < 2 else ()
        own = [name for name in (rules.text, KEY) if name in fields]
        others = usual if len(self._rules.texts) == 1 else ()
        names = own or [name for name in others if name in fields and name not in shape.answers]
        return as_text(fields[names[0]]) if names else None

    def _items(self, task: Task, text: str) -> list[Item]:
        """Spaces and the width of characters count only where the key needs them."""
        if items := self._exact.get((task.name, text.strip())):
            return items
        items = self._loose.get((task.name, _loose(text)), [])
        field = self._rules.of[task.name].text
        return items if len({joined_text(item, field).strip() for item in items}) == 1 else []

    def _one_of(self, task: Task, items: list[Item], record: Record, shape: Shape) -> Item:
        """Of items with one text: by the row's other inputs, by its id, or else in order."""
        items = [item for item in items if _has_inputs(record, item)] or items
        items = [item for item in items if _has_id(record, shape, item)] or items
        if len(items) == 1:
            return items[0]
        group = task, tuple(item.id for item in items)
        self._twins[group] = items
        self._rows[group] += 1
        keeps_one = self._rules.of[task.name].settings.repeats != "refuse" and _are_alike(items)
        return items[0 if keeps_one else (self._rows[group] - 1) % len(items)]

    def _answer_all(
        self, task: Task, items: list[Item], rows: int, answers: dict[str, Any]
    ) -> None:
        if not (given := [answers[item.id] for item in items if item.id in answers]):
            return
        agree = all(task.kind.same(items[0], given[0], answer) for answer in given)
        text = shown(joined_text(items[0], self._rules.of[task.name].text), 30)
        if agree:
            answers |= {item.id: given[0] for item in items if item.id not in answers}
        if not agree and rows < len(items):
            self._tally.add("error", "joining.unpaired-texts", None, text)
        elif not agree or (rows < len(items) and not _are_alike(items)):
            self._tally.add("warning", "joining.shared-texts", None, text)

    @cached_property
    def _loose(self) -> _Index:
        return self._index(_loose)

    def _index(self, spelt: Callable[[str], str]) -> _Index:
        index: _Index = {}
        for name, rules in self._rules.of.items():
            for item in rules.task.items:
                index.setdefault((name, spelt(joined_text(item, rules.text))), []).append(item)
        return index


def _loose(text: str) -> str:
    return "".join(nfkc(text).split()).strip("\ufeff\u200b").replace('"', "")


def _has_id(record: Record, shape: Shape, item: Item) -> bool:
    return bool(shape.ids) and item_key(record.fields[shape.ids[0]]) == item.id


def _has_inputs(record: Record, item: Item) -> bool:
    written = ((value_at(record.fields, name), value) for name, value in item.inputs.items())
    return all(_loose(as_text(a)) == _loose(as_text(b)) for a, b in written if a is not None)


def _are_alike(items: list[Item]) -> bool:
    return all(item.question() == items[0].question() for item in items)
