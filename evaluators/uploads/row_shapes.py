"""What the fields of a file's rows say about it, apart from its answers."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from evaluators.findings import Finding, did_you_mean
from evaluators.formats.field_names import (
    ANSWERS,
    ANY_ANSWER,
    ANY_ID,
    FRAMEWORK_ANSWER,
    KNOWN,
    PREDICTIONS,
    QUESTIONS,
)
from evaluators.formats.ids import item_key
from evaluators.formats.problems import Tally, report, shown
from evaluators.formats.records import Record
from evaluators.messages import Message, say

_TEST_FIELDS = KNOWN | {"type", "choices", "gold", "label", "split", "withdrawn", *"abcdefghij"}
_MEANT_AS_ANSWER = ANY_ANSWER | {"response", "result", "reply", "回答"}
_LIKE_A_PREDICTION = re.compile(
    r"pred(?:s|ict(?:ed|ions))?(?:[_ ](?:answer|label))?|response|outputs"
    r"|(?:model|my|llm|final|generated)[_ ]?(?:answer|output|response|prediction)"
    r"|模型(?:答案|回答|输出)"
)
_FIELDS_SHOWN = 8


class RowShapes:
    def __init__(self, file: str) -> None:
        self._file = file
        self._tally = Tally(file)
        self._copies = Tally(file)
        self._rows = self._questions = self._agreeing_with_gold = 0
        self._prediction: str | None = None
        self._misspelt = self._has_key_fields = self._lacks_ids = self._has_answers = False

    def see(self, record: Record, answer_names: list[str]) -> None:
        fields = record.fields
        self._rows += 1
        if FRAMEWORK_ANSWER in fields:
            return
        if len(fields) > 2 and answer_names and answer_names[0] in ANSWERS:
            for name in filter(_LIKE_A_PREDICTION.fullmatch, fields):
                self._tally.add("warning", "unscored-field", record.line, name)
        has_question = len(fields) > 1 and not fields.keys().isdisjoint(QUESTIONS)
        if not answer_names:
            self._lacks_answer(record, has_question)
        elif answer_names[0] in PREDICTIONS:
            self._prediction = answer_names[0]
        elif answer_names[0] in ANSWERS and has_question:
            self._questions += 1
            self._copies.add("error", "unpredicted-copies", record.line, fields.get("id", "?"))
            self._has_key_fields |= "gold" in fields or "split" in fields or "query" in fields
            self._has_answers |= fields[answer_names[0]] not in (None, "")
            self._agreeing_with_gold += _agrees_with_gold(fields)

    def lacks_id(self, record: Record) -> None:
        values = {} if self._lacks_ids else _described(record.fields, ANY_ID, "id")
        self._lacks_ids = True
        self._tally.add("error", "no-id", record.line, "", **values)

    def wrong_file(self) -> list[Finding]:
        """The test set itself, with no answers or with its own."""
        if self._rows and self._questions == self._rows and not self._misspelt:
            if self._agreeing_with_gold == self._rows:
                return [report("error", "test-file", self._file, None)]
            if not self._has_answers:
                return [report("error", "question-file", self._file, None)]
        return []

    def findings(self) -> list[Finding]:
        found = self._tally.findings()
        if self._prediction:
            found.append(report("note", "answer-field", self._file, None, field=self._prediction))
            found += self._copies.findings()
        elif self._has_key_fields:
            found.append(report("warning", "copied-records", self._file, None))
        return found

    def _lacks_answer(self, record: Record, has_question: bool) -> None:
        strange = record.fields.keys() - _TEST_FIELDS
        if has_question:
            self._questions += 1
            if self._questions > 1 or not any(
                did_you_mean(n, _MEANT_AS_ANSWER) for n in list(strange)[:50]
            ):
                return
        elif not strange and record.fields.keys() <= ANY_ID:
            return
        values = {} if self._misspelt else _described(record.fields, ANY_ANSWER, "answer")
        self._misspelt = True
        self._tally.add("error", "no-answer-field", record.line, "", **values)


def _described(fields: Mapping[str, Any], taken: Iterable[str], wanted: str) -> dict[str, Any]:
    names = [shown(name, 30) for name in list(fields)[:_FIELDS_SHOWN]]
    strange = [name for name in names if name not in KNOWN]
    near = any(did_you_mean(name, taken) for name in strange)
    hint: Message | str = say("common.did-you-mean", name=wanted) if near else ""
    return {"fields": names, "hint": hint}


def _agrees_with_gold(fields: Mapping[str, Any]) -> bool:
    choices, gold = fields.get("choices"), item_key(fields.get("gold"))
    if not isinstance(choices, list) or gold is None:
        return False
    return any(str(n) == gold and c == fields.get("answer") for n, c in enumerate(choices[:50]))
