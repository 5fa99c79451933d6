"""What the fields of a file's rows say about it, apart from its answers."""

from collections.abc import Iterable, Mapping
from typing import Any

from evaluators.findings import Finding, did_you_mean
from evaluators.formats.field_names import ANY_ANSWER, FRAMEWORK_ANSWER, KNOWN
from evaluators.formats.ids import item_key
from evaluators.formats.problems import Tally, report, shown
from evaluators.formats.records import Record
from evaluators.messages import Message, say
from evaluators.uploads.file_rules import VALUE
from evaluators.uploads.row_fields import Shape, is_like_a_prediction
from evaluators.uploads.rules import Rules

_FIELDS_SHOWN = 8


class RowShapes:
    def __init__(self, file: str) -> None:
        self._file = file
        self._tally = Tally(file)
        self._copies = Tally(file)
        self._rows = self._questions = self._agreeing_with_gold = 0
        self._wanted = "answer"
        self._plain: Shape | None = None
        # The field that was scored, where the rules name another.
        self._other_field: str | None = None
        # Fields that may hold the model's answer, each with the one scored instead and its line.
        self._unscored: dict[str, tuple[str, int | None]] = {}
        self._misspelt = self._has_key_fields = self._has_answers = self._has_predictions = False

    def see(self, record: Record, shape: Shape, rules: Rules) -> None:
        fields = record.fields
        self._rows += 1
        if shape is self._plain:
            return
        self._wanted = rules.answer_as_written
        # Rows of an id and an answer alone say nothing that the first did not.
        self._plain = shape if shape.answers and not (shape.strange or shape.has_question) else None
        if not shape.answers:
            self._lacks_answer(record, shape, rules)
            return
        scored = shape.answers[0]
        if scored in (VALUE, FRAMEWORK_ANSWER):
            return
        is_usual = scored in rules.key_answers and not rules.own_answer
        if not (is_usual or scored == rules.own_answer or scored in rules.columns):
            self._other_field = scored
        self._has_predictions |= shape.is_prediction
        # A training set has its answers in `output`, so a copy of one may too.
        if shape.strange and (not shape.is_prediction or scored == "output"):
            self._see_strange(record, shape)
        if shape.has_question and not shape.is_prediction:
            self._questions += 1
            row = fields[shape.ids[0]] if shape.ids else "?"
            self._copies.add("error", "unpredicted-copies", record.line, row)
            self._has_key_fields |= not rules.key_only.isdisjoint(fields)
            self._has_answers |= fields[scored] not in (None, "")
            self._agreeing_with_gold += _agrees_with_gold(fields)

    def wrong_file(self) -> list[Finding]:
        """The test set itself, with no answers or with its own."""
        if self._rows and self._questions == self._rows and not self._misspelt:
            if self._agreeing_with_gold == self._rows:
                return [report("error", "test-file", self._file, None)]
            if not self._has_answers:
                empty = report("error", "question-file", self._file, None, field=self._wanted)
                return [empty, *self._unscored_fields()]
        return []

    def findings(self) -> list[Finding]:
        found = self._tally.findings() + self._unscored_fields()
        if self._other_field:
            field = shown(self._other_field)
            found.append(report("note", "answer-field", self._file, None, field=field))
        if self._has_predictions:
            found += self._copies.findings()
        elif self._has_key_fields:
            found.append(report("warning", "copied-records", self._file, None))
        return found

    def _see_strange(self, record: Record, shape: Shape) -> None:
        """Any of them may be the prediction, beside an answer that was copied from the key."""
        scored = shape.answers[0]
        for name in shape.strange[:_FIELDS_SHOWN]:
            value = record.fields[name]
            if name in self._unscored or value in (None, ""):
                continue
            is_alike = shape.has_question or type(value) is type(record.fields[scored])
            is_suspect = is_like_a_prediction(name) or (is_alike and not shape.is_prediction)
            if is_suspect and len(self._unscored) < _FIELDS_SHOWN:
                self._unscored[name] = scored, record.line

    def _unscored_fields(self) -> list[Finding]:
        if not self._unscored:
            return []
        scored, line = next(iter(self._unscored.values()))
        names = [shown(name, 30) for name in self._unscored]
        key = "joining.unscored-field"
        return [report("warning", key, self._file, line, field=scored, fields=names)]

    def _lacks_answer(self, record: Record, shape: Shape, rules: Rules) -> None:
        taken = {*ANY_ANSWER, *rules.answers}
        if shape.has_question:
            self._questions += 1
            held = (name for name in rules.key_answers if record.fields.get(name) not in (None, ""))
            meant = (is_like_a_prediction(n) or did_you_mean(n, taken) for n in shape.strange[:50])
            if self._questions > 1 or not (any(held) or any(meant)):
                return
        elif record.fields.keys() <= {*shape.ids, *KNOWN} - {*rules.key_answers}:
            return
        values = {} if self._misspelt else described(record.fields, taken, self._wanted)
        self._misspelt = True
        self._tally.add("error", "no-answer-field", record.line, "", **values)


def described(fields: Mapping[str, Any], taken: Iterable[str], wanted: str) -> dict[str, Any]:
    """The values of a finding on a row that lacks the field `wanted`."""
    names = [shown(name, 30) for name in fields if not name.startswith("@")][:_FIELDS_SHOWN]
    near = any(did_you_mean(name, taken) for name in names if name not in KNOWN)
    hint: Message | str = say("common.did-you-mean", name=wanted) if near else ""
    return {"fields": names, "hint": hint, "field": wanted}


def _agrees_with_gold(fields: Mapping[str, Any]) -> bool:
    choices, gold = fields.get("choices"), item_key(fields.get("gold"))
    if not isinstance(choices, list) or gold is None:
        return False
    return any(str(n) == gold and c == fields.get("answer") for n, c in enumerate(choices[:50]))
