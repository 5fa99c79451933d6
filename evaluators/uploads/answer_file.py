"""The rows of one file, joined to the items that they answer."""

from collections.abc import Sequence
from typing import Any

from rapidfuzz.distance import Prefix

from evaluators.contest.contest import Contest, Task
from evaluators.extraction.letters import written_letters
from evaluators.findings import Finding
from evaluators.formats.cell_lists import written_list
from evaluators.formats.field_names import FRAMEWORK_ID, FRAMEWORK_PROMPT, IDS, ITEM_IDS
from evaluators.formats.ids import item_key
from evaluators.formats.problems import EXAMPLES, Tally, reject, report, shown
from evaluators.formats.records import Record
from evaluators.items import Answer, Item, as_text
from evaluators.messages import say
from evaluators.uploads.answer_faults import damage_in
from evaluators.uploads.gbk_labels import restore_gbk_label
from evaluators.uploads.item_finder import Found, ItemFinder, shifted
from evaluators.uploads.prompts import PromptCheck
from evaluators.uploads.row_answer import Unanswerable, answer_fields, answer_in
from evaluators.uploads.row_shapes import RowShapes

# In a smaller task, one row alone is no sign of anything.
_FEWEST_TO_SKIP = 4
_QUESTION_FIELDS = (FRAMEWORK_PROMPT, "query", "question", "text")


class AnswerFile:
    """`tasks` are those that the file may answer. Nothing here reads an item's answer or split."""

    def __init__(self, contest: Contest, name: str, tasks: Sequence[Task]) -> None:
        self.name = name
        self.answers: dict[str, dict[str, Answer]] = {task.name: {} for task in tasks}
        self._contest, self._longest = contest, contest.spec.limits.answer_chars
        self._finder = ItemFinder(tasks)
        self._tally = Tally(name)
        self._prompts = PromptCheck(contest, name)
        self._shapes = RowShapes(name)
        self._unknown: dict[str, int | None] = {}
        self._doc_ids: dict[int, int | None] = {}

    def add(self, record: Record, *, in_table: bool) -> None:
        fields, line = record.fields, record.line
        names = answer_fields(fields)
        self._shapes.see(record, names)
        written = fields["id"] if "id" in fields else _other_id(fields)
        if written in (None, "") and FRAMEWORK_ID in fields:
            found, row = self._by_position(fields[FRAMEWORK_ID], line)
        else:
            found, row = self._by_id(written, record)
        if found is None:
            return
        task, item = found
        if not self._see_question(task, item, record, row):
            self._check_identity(item, record, row)
        for name in names if in_table else ():
            if (entries := written_list(fields[name])) is not None:
                self._tally.add("note", "list-cells", line, fields[name])
                fields[name] = entries
        if names:
            try:
                answer = restore_gbk_label(answer_in(fields, names, task.kind), item)
                self._keep(task, item, answer, row, line)
            except Unanswerable as wrong:
                self._tally.add("error", wrong.args[0], line, row, fields=names)

    def findings(self) -> list[Finding]:
        if wrong_file := self._shapes.wrong_file():
            return wrong_file
        found = self._unknown_ids() + self._unknown_positions() + self._shifted_ids()
        return found + self._prompts.findings() + self._shapes.findings() + self._tally.findings()

    def _by_id(self, written: Any, record: Record) -> tuple[Found | None, str]:
        key = item_key(written)
        if written is None or written == "":
            self._shapes.lacks_id(record)
        elif key is None:
            self._tally.add("error", "bad-ids", record.line, written)
        elif len(found := self._finder.find(key)) == 1:
            return found[0], key
        elif found:
            reject("which-task", self.name, record.line, files=self._file_names())
        else:
            self._unknown.setdefault(key, record.line)
        return None, ""

    def _by_position(self, written: Any, line: int | None) -> tuple[Found | None, str]:
        key = item_key(written)
        if key is None or not (key.isascii() and key.isdigit()):
            return self._by_id(written, Record({FRAMEWORK_ID: written}, line))
        if self._contest.spec.upload.format == "jsonl":
            reject("framework-rows", self.name, line, field=self._contest.spec.upload.id_field)
        if len(self._finder.tasks) > 1:
            reject("which-task", self.name, line, files=self._file_names())
        task, position = self._finder.tasks[0], int(key)
        self._doc_ids.setdefault(position, line)
        found = (task, task.framework_order[position]) if position < len(task.items) else None
        return found, f"doc_id {key}"

    def _see_question(self, task: Task, item: Item, record: Record, row: str) -> bool:
        for name in _QUESTION_FIELDS:
            if isinstance(prompt := record.fields.get(name), str):
                self._prompts.see(task, item, prompt, row, record.line, bare=name == "question")
                return True
        return False

    def _check_identity(self, item: Item, record: Record, row: str) -> None:
        """For a row that does not repeat its question, which would show a wrong join."""
        if row.startswith(FRAMEWORK_ID):
            self._tally.add("warning", "unchecked-order", record.line, row)
        names = [name for name in ITEM_IDS if name in record.fields]
        for name in names[1:]:
            found = self._finder.find(item_key(record.fields[name]) or "")
            if found and all(other is not item for _, other in found):
                self._tally.add("error", "two-ids", record.line, row, fields=[names[0], name])

    def _keep(self, task: Task, item: Item, answer: Answer, row: str, line: int | None) -> None:
        if len(text := as_text(answer)) > self._longest:
            reject("answer-too-long", self.name, line, id=shown(row), most=self._longest)
        answers = self.answers[task.name]
        if item.id not in answers:
            answers[item.id] = answer
            if text not in item.choices and text not in item.options and item.counts_on("all"):
                self._look_over(task, item, text, row, line)
        elif task.kind.same(item, answers[item.id], answer):
            self._tally.add("note", "repeated-rows", line, row)
        else:
            both = f"{row} ({_difference(as_text(answers[item.id]), text)})"
            self._tally.add("error", "conflicting-answers", line, both)

    def _look_over(self, task: Task, item: Item, text: str, row: str, line: int | None) -> None:
        answer, profile = self.answers[task.name][item.id], self._contest.spec.profile
        if not text.strip():
            self._tally.add("note", "empty-answers", line, row)
        elif fault := damage_in(text) or task.kind.fault(item, answer, profile):
            level, code, values = fault
            example = row if level == "note" else f"{row} ({shown(text, 20)})"
            self._tally.add(level, code, line, example, **values)

    def _unknown_ids(self) -> list[Finding]:
        if not self._unknown:
            return []
        unknown, given = list(self._unknown), self._given()
        hint = self._finder.hint(self._contest, unknown, given)
        ours = [task.items[0].id for task in self._finder.tasks[:EXAMPLES]]
        values = {"examples": [shown(key) for key in unknown[:EXAMPLES]], "ours": ours}
        line = self._unknown[unknown[0]]
        if not given and not hint:
            return [report("error", "other-contest", self.name, line, **values)]
        count = len(unknown)
        return [report("error", "unknown-ids", self.name, line, count=count, hint=hint, **values)]

    def _unknown_positions(self) -> list[Finding]:
        size = len(self._finder.tasks[0].items)
        if not (beyond := [position for position in self._doc_ids if position >= size]):
            return []
        from_one = beyond == [size] and 0 not in self._doc_ids
        hint = say("reading.hint-shifted", yours=1, ours=0) if from_one else ""
        examples, line = [shown(p) for p in beyond[:EXAMPLES]], self._doc_ids[beyond[0]]
        values = {"count": len(beyond), "examples": examples, "last": size - 1, "hint": hint}
        return [report("error", "unknown-doc-ids", self.name, line, **values)]

    def _shifted_ids(self) -> list[Finding]:
        """Ids from 1 that stop early are all known, but each task spills one row into the next."""
        given = self._given()
        first = self._finder.tasks[0].items[0].id
        if self._unknown or first in given or shifted(first, 1) not in given:
            return []
        for task in self._finder.tasks[1:]:
            if self._spills_into(task):
                values = {"yours": shifted(first, 1), "ours": first, "id": task.items[0].id}
                return [report("error", "shifted-ids", self.name, None, **values)]
        return []

    def _spills_into(self, task: Task) -> bool:
        """Whether the task's first row is its only one, or has letters where text belongs."""
        start, answers = task.items[0].id, self.answers[task.name]
        for before, item in self._finder.find(shifted(start, -1)):
            if before is task or item.id not in self.answers[before.name]:
                continue
            if list(answers) == [start] and len(task.items) > _FEWEST_TO_SKIP:
                return True
            own, following = (
                written_letters(as_text(answers.get(key)), item.options)
                for key in (start, shifted(start, 1))
            )
            if before.kind.offers == "letters" != task.kind.offers and own and not following:
                return True
        return False

    def _given(self) -> set[str]:
        return {key for answers in self.answers.values() for key in answers}

    def _file_names(self) -> list[str]:
        return [f"{task}.json" for task in self._contest.tasks]


def _other_id(fields: dict[str, Any]) -> Any:
    if fields.keys().isdisjoint(IDS):
        return None
    return next(fields[name] for name in IDS if name in fields)


def _difference(first: str, second: str) -> str:
    start = max(0, Prefix.similarity(first, second) - 5)
    lead = "…" if start else ""
    return " ≠ ".join(f"“{lead}{shown(text[start:], 15)}”" for text in (first, second))
