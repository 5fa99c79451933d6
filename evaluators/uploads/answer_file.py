"""The rows of one file, joined to the items that they answer."""

from operator import itemgetter
from typing import Any

from rapidfuzz.distance import Prefix

from evaluators.contest.contest import Task
from evaluators.findings import Finding, Level, did_you_mean
from evaluators.formats.cell_lists import written_json, written_list
from evaluators.formats.expected import TASK
from evaluators.formats.field_names import FRAMEWORK_ANSWER, FRAMEWORK_ID, FRAMEWORK_PROMPT
from evaluators.formats.problems import Tally, reject, report, shown
from evaluators.formats.records import TABLES, Record, one_by_one
from evaluators.formats.runs import Run
from evaluators.items import Answer, as_text
from evaluators.uploads.answer_faults import damage_in
from evaluators.uploads.file_rules import KEY, FileRules
from evaluators.uploads.gbk_labels import restore_gbk_label
from evaluators.uploads.id_join import IdJoin
from evaluators.uploads.join import Join, Match
from evaluators.uploads.line_join import LineJoin
from evaluators.uploads.positions import PositionCheck
from evaluators.uploads.prompts import PromptCheck
from evaluators.uploads.row_answer import Unanswerable, answer_in
from evaluators.uploads.row_fields import RowFields, Shape, add_paths
from evaluators.uploads.row_shapes import RowShapes
from evaluators.uploads.text_join import TextJoin
from evaluators.uploads.tool_outputs import tool_of

_JSON_ROWS = ("array", "lines")
_CONTAINERS = (list, dict)
_FRAMEWORK_FIELDS = (FRAMEWORK_ID, FRAMEWORK_PROMPT, FRAMEWORK_ANSWER)


class AnswerFile:
    """Nothing here reads an item's answer, its board, or whether it is a decoy."""

    def __init__(self, rules: FileRules, name: str) -> None:
        self.name = name
        self.answers: dict[str, dict[str, Answer]] = {task.name: {} for task in rules.tasks}
        # The tool whose raw output the file seems to be.
        self.tool: str | None = None
        self._rules, self._limits = rules, rules.contest.spec.limits
        self._profile = rules.contest.spec.profile
        self._fields = {name: RowFields(rules, each) for name, each in rules.of.items()}
        self._usual = self._fields[rules.tasks[0].name]
        self._join: Join | None = None
        self._notes: list[Finding] = []
        self._tally = Tally(name)
        self._prompts = PromptCheck(rules.contest, name)
        self._positions = PositionCheck(rules, name)
        self._shapes = RowShapes(name)

    def add(self, part: Record | Run, form: str) -> None:
        if isinstance(part, Record):
            self._add(part, form)
            return
        records = one_by_one([part])
        # The first says all that the names of their fields can.
        self._add(next(records), form)
        names, rest = tuple(part.objects[0]), Run(part.objects[1:], part.lines[1:])
        if shape := self._bare_shape(names, form in TABLES):
            self._add_bare(rest, shape, form)
        elif form in _JSON_ROWS and self._are_frameworks(names):
            self._add_frameworks(rest, self._usual.shape(names, False), form)
        else:
            for record in records:
                self._add(record, form)

    def _add(self, record: Record, form: str) -> None:
        if self._rules.paths:
            add_paths(record.fields, self._rules.paths)
        names, in_table = tuple(record.fields), form in TABLES
        shape = self._usual.shape(names, in_table)
        join = self._join = self._join or self._first_join(record, shape, form)
        named = record.fields.get(TASK, record.fields.get(self._rules.task_field or TASK))
        task = None if named in (None, "") else self._task_called(named, record)
        if task is None and named not in (None, ""):
            return
        match = join.find(record, shape, task)
        fields = self._fields[match[0].name] if match else self._reading(names, in_table)
        shape = shape if fields is self._usual else fields.shape(names, in_table)
        self._shapes.see(record, shape, fields.rules)
        if match is None:
            return
        if join.checks_questions:
            self._check_join(join, record, shape, match, task)
        if form == "index" and isinstance(join, IdJoin) and task is None:
            self._positions.see_label(record.fields.get(KEY), match[1])
        if shape.answers:
            if in_table or form == "plain":
                self._read_cells(record, shape, match[0], in_table)
            self._take(record, shape, match)

    def findings(self) -> list[Finding]:
        if wrong_file := self._shapes.wrong_file():
            return wrong_file
        found = self._join.finish(self.answers) if self._join else []
        if any(finding.code == "line-count" for finding in found):
            return found  # What else is wrong may only follow from that.
        found += self._notes + self._prompts.findings() + self._positions.findings()
        return found + self._shapes.findings() + self._tally.findings()

    def _bare_shape(self, names: tuple[str, ...], in_table: bool) -> Shape | None:
        """Of rows that hold an id and an answer, and nothing else to check."""
        rules, shape = self._rules, self._usual.shape(names, in_table)
        has_more = shape.prompt or shape.has_question or shape.strange or rules.paths
        if has_more or len(shape.ids) != 1 or len(shape.answers) != 1:
            return None
        if not isinstance(self._join, IdJoin) or {FRAMEWORK_ID, TASK, rules.task_field} & {*names}:
            return None
        is_shared = all(fields.shape(names, in_table) == shape for fields in self._fields.values())
        return shape if is_shared and rules.has_unique_ids else None

    def _add_bare(self, run: Run, shape: Shape, form: str) -> None:
        id_name, answer_name = *shape.ids, *shape.answers
        first, owners = self._rules.tasks[0], self._rules.later_owners
        for fields, line in zip(run.objects, run.lines, strict=True):
            key = str(written) if type(written := fields[id_name]) is int else written
            task = owners.get(key, first) if type(key) is str else None
            if task is None or (item := task.by_id.get(key)) is None:
                self._add(Record(fields, line), form)
                continue
            answers = self.answers[task.name]
            if key in answers or (answer := task.kind.plain(item, fields[answer_name])) is None:
                self._take(Record(fields, line), shape, (task, item, key))
            else:
                answers[key] = answer

    def _are_frameworks(self, names: tuple[str, ...]) -> bool:
        """Whether these rows are one task's, each with a position, a prompt and an answer."""
        rules, shape = self._rules, self._usual.shape(names, False)
        if rules.contest.spec.upload.one_file or len(rules.tasks) > 1 or rules.paths:
            return False
        if shape.ids or {TASK, rules.task_field} & {*names} or not isinstance(self._join, IdJoin):
            return False
        has_both = (shape.prompt, shape.answers) == (FRAMEWORK_PROMPT, (FRAMEWORK_ANSWER,))
        return has_both and FRAMEWORK_ID in names

    def _add_frameworks(self, run: Run, shape: Shape, form: str) -> None:
        task = self._rules.tasks[0]
        order, values = task.framework_order, itemgetter(*_FRAMEWORK_FIELDS)
        for fields, line in zip(run.objects, run.lines, strict=True):
            position, prompt, answer = values(fields)
            # The join must see position 0, to tell whether the file counts from 1.
            is_inside = type(position) is int and 0 < position < len(order)
            if is_inside and type(prompt) is str and type(answer) is str:
                item, row = order[position], f"{FRAMEWORK_ID} {position}"
                self._prompts.see(task, item, prompt, row, line, bare=shape.is_bare)
                self._keep((task, item, row), answer, line)
            else:
                self._add(Record(fields, line), form)

    def _first_join(self, record: Record, shape: Shape, form: str) -> Join:
        """Rows that give only an id are joined by it, whatever the rules ask."""
        rules, fields = self._rules, record.fields
        self.tool = tool_of(fields)
        has_id = bool(shape.ids) and rules.is_key(fields[shape.ids[0]])
        if rules.join == "line":
            is_records = form not in (*TABLES, "plain") and not rules.expected.bare
            if not is_records:
                return LineJoin(rules, self.name)
        elif rules.join == "text":
            is_id = has_id and (shape.ids[0] != KEY or rules.is_id(fields[KEY]))
            if not is_id or shape.has_question or any(name in fields for name in rules.texts):
                return TextJoin(rules, self.name)
        if rules.join != "id" and shape.ids:
            self._notes.append(report("note", "joining.joined-by-id", self.name, record.line))
        return IdJoin(rules, self.name)

    def _task_called(self, written: Any, record: Record) -> Task | None:
        rules = self._rules
        task = rules.task_called(written)
        if task and task.name in rules.of:
            return task
        if task is None and rules.shared.settings.unknown_ids == "ignore":
            # A name that is misspelt must not cost its task's points unseen.
            level: Level = "warning" if did_you_mean(str(written), rules.of) else "note"
            self._tally.add(level, "joining.ignored-tasks", record.line, written)
        else:
            tasks = list(rules.of)[:20]
            self._tally.add("error", "joining.unknown-tasks", record.line, written, tasks=tasks)
        return None

    def _reading(self, names: tuple[str, ...], in_table: bool) -> RowFields:
        """For a row of no known task, any task's name for the answer will do."""
        fitting = (each for each in self._fields.values() if each.shape(names, in_table).answers)
        return next(fitting, self._usual)

    def _check_join(
        self, join: Join, record: Record, shape: Shape, match: Match, named: Task | None
    ) -> None:
        prompt = record.fields[shape.prompt] if shape.prompt else None
        if not isinstance(prompt, str | list | dict):
            join.check_identity(record, shape, match)
            return
        task, item, row = match
        self._prompts.see(task, item, prompt, row, record.line, bare=shape.is_bare)
        if shape.ids and isinstance(join, IdJoin):
            self._positions.see_prompt(prompt, match, named, record.line)

    def _read_cells(self, record: Record, shape: Shape, task: Task, in_table: bool) -> None:
        """A table or a line can hold a list or an object only as a text."""
        for name in shape.answers:
            cell = record.fields[name]
            if task.kind.takes_json:
                if isinstance(cell, str) and len(cell) <= self._limits.answer_chars:
                    record.fields[name] = written_json(cell, self._limits.nesting)
            elif in_table and (entries := written_list(cell)) is not None:
                self._tally.add("note", "list-cells", record.line, cell)
                record.fields[name] = entries

    def _take(self, record: Record, shape: Shape, match: Match) -> None:
        task, _, row = match
        try:
            answer = answer_in(record.fields, shape.answers, task.kind)
        except Unanswerable as wrong:
            self._tally.add("error", wrong.args[0], record.line, row, fields=list(shape.answers))
            return
        self._keep(match, answer, record.line)

    def _keep(self, match: Match, answer: Answer, line: int | None) -> None:
        task, item, row = match
        answer = restore_gbk_label(answer, item)
        text = as_text(answer) if isinstance(answer, _CONTAINERS) else str(answer)
        if len(text) > (most := self._limits.answer_chars):
            reject("answer-too-long", self.name, line, id=shown(row), most=most)
        answers = self.answers[task.name]
        if item.id in answers and not self._replaces(match, answer, line):
            return
        answers[item.id] = answer
        if task.kind.plain(item, answer) is None and item.is_asked:
            self._look_over(match, answer, text, line)

    def _replaces(self, match: Match, answer: Answer, line: int | None) -> bool:
        task, item, row = match
        earlier = self.answers[task.name][item.id]
        repeats = self._rules.of[task.name].settings.repeats
        if task.kind.same(item, earlier, answer):
            self._tally.add("note", "repeated-rows", line, row)
        elif repeats == "refuse":
            both = f"{row} ({_difference(as_text(earlier), as_text(answer))})"
            self._tally.add("error", "conflicting-answers", line, both)
        else:
            self._tally.add("note", f"joining.kept-{repeats}", line, row)
        return repeats == "last"

    def _look_over(self, match: Match, answer: Answer, text: str, line: int | None) -> None:
        task, item, row = match
        if not text.strip():
            self._tally.add("note", "empty-answers", line, row)
        elif fault := damage_in(text, item.text) or task.kind.fault(item, answer, self._profile):
            level, code, values = fault
            # A scorer of the organiser's own gets answers as they are, and may ask for tags.
            if code == "wrapping.wrapped-answers" and not any(m.by_profile for m in task.metrics):
                return
            example = row if level == "note" else f"{row} ({shown(text, 20)})"
            self._tally.add(level, code, line, example, **values)


def _difference(first: str, second: str) -> str:
    start = max(0, Prefix.similarity(first, second) - 5)
    lead = "…" if start else ""
    return " ≠ ".join(f"“{lead}{shown(text[start:], 15)}”" for text in (first, second))
