"""Which of a row's fields is which. Rows with the same names share the work."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from evaluators.formats.expected import TASK
from evaluators.formats.field_names import (
    FRAMEWORK_ANSWER,
    FRAMEWORK_PROMPT,
    KNOWN,
    QUESTIONS,
    field_name,
)
from evaluators.formats.paths import value_at
from evaluators.uploads.file_rules import KEY, VALUE, FileRules
from evaluators.uploads.prompts import telling_input
from evaluators.uploads.rules import Rules

_PROMPTS = (FRAMEWORK_PROMPT, "origin_prompt", "query", "question", "text", "prompt", "messages")
_TEST_FIELDS = KNOWN | {
    *("type", "choices", "options", "option", "gold", "label", "split", "withdrawn"),
    *("instruction", "input", *_PROMPTS, *"abcdefghij", KEY, VALUE, TASK),
}
_LIKE_A_PREDICTION = re.compile(
    r"pred|generat|output|respon|resps|complet|reply|result|hypoth|answer|guess"
    r"|模型.|生成|回答|回复|答案|输出|预测|结果"
)
# By its last word, a field that is about an answer, and so is not one.
_ABOUT_AN_ANSWER = re.compile(
    r"(?:^|[\W_])(?:confidence|(?:log)?prob(?:s|ability|abilities)?|scores?|logits|correct|acc"
    r"|time(?:stamp)?|date|latency|seconds|ms|tokens|usage|length|count|seed|temperature|status"
    r"|notes?|comments?|remarks?|reason(?:ing)?|rationale|explanation|analysis|think(?:ing)?|cot"
    r"|model|name|team|task|subject|category|domain|topic|title|source|level|difficulty|type|version|id|idx|index|\d+)$"
    r"|^$|(?:置信度|概率|得分|时间|耗时|备注|说明|理由|解析|分析|思路|模型|名称|队伍|任务|题型|类型)$"
)
_SHAPES_KEPT = 256


@dataclass(frozen=True)
class Shape:
    # Those that hold the row's id, and those that hold its answer.
    ids: tuple[str, ...]
    answers: tuple[str, ...]
    # Whether the answer is under a name that no copy of a test record has.
    is_prediction: bool
    # The field that repeats the question, and whether it should hold nothing else.
    prompt: str | None
    is_bare: bool
    has_question: bool
    # Those that neither the rules nor the test set explain; the likeliest to be an answer first.
    strange: tuple[str, ...]


class RowFields:
    """For the rows that answer one task."""

    def __init__(self, file: FileRules, rules: Rules) -> None:
        self._file, self.rules = file, rules
        self.shape = lru_cache(_SHAPES_KEPT)(self._shape)

    def _shape(self, names: tuple[str, ...], in_table: bool) -> Shape:
        file, rules = self._file, self.rules
        ids = tuple(name for name in (*file.ids, KEY) if name in names)
        joining = {*ids, *file.texts, file.task_field, TASK}
        joining |= {path.partition(".")[0] for path in file.paths}
        others = [name for name in names if name not in joining]
        answers = self._answers(names, others, in_table)
        asked = {*QUESTIONS, *rules.inputs} - {*answers}
        prompt = self._prompt([name for name in names if name not in answers])
        strange = [n for n in others if n not in answers and not self._is_explained(n)]
        return Shape(
            ids=ids,
            answers=answers,
            is_prediction=bool(answers) and answers[0] not in rules.key_answers,
            prompt=prompt,
            is_bare=prompt == "question" or prompt in rules.inputs,
            has_question=len(names) > 1 and not asked.isdisjoint(names),
            strange=tuple(sorted(strange, key=lambda name: not is_like_a_prediction(name))),
        )

    def _answers(self, names: Collection[str], others: list[str], table: bool) -> tuple[str, ...]:
        """Beside a prediction, the key's name for the answer is the test record's own."""
        rules = self.rules
        for choice in ([VALUE], [rules.own_answer], [FRAMEWORK_ANSWER], rules.predictions):
            if found := tuple(name for name in choice if name and name in names):
                return found
        if not rules.own_answer:
            return tuple(name for name in rules.key_answers if name in names)
        # Under any heading, the one column beside the id can only be the answer.
        is_alone = len(others) == 1 and others[0] not in (*rules.inputs, *QUESTIONS)
        return (others[0],) if is_alone and (table or others[0] in rules.key_answers) else ()

    def _prompt(self, names: list[str]) -> str | None:
        telling = [field_name(self._telling)] if self._telling else []
        usual = (name for name in _PROMPTS if name not in self.rules.inputs)
        return next((name for name in (*telling, *usual) if name in names), None)

    def _is_explained(self, name: str) -> bool:
        return name in _TEST_FIELDS or bool(_ABOUT_AN_ANSWER.search(name)) or name in self._of_key

    @cached_property
    def _telling(self) -> str | None:
        return telling_input(self.rules.task)

    @cached_property
    def _of_key(self) -> set[str]:
        """Only names, and those of the whole task, so that nothing is learnt of any item."""
        rules = self.rules
        extra = {name for item in rules.task.items for name in item.extra}
        options = rules.contest.spec.key_of(rules.task.name).options
        names = map(field_name, [*extra, *rules.inputs, *rules.key_answers, options])
        return {part for name in names for part in (name, name.partition(".")[0])}


def is_like_a_prediction(name: str) -> bool:
    return bool(_LIKE_A_PREDICTION.search(name))


def add_paths(fields: dict[str, Any], paths: Collection[str]) -> None:
    """Give the row a field for each name with dots that reaches something in it, null included."""
    for path in paths:
        outer, _, last = path.rpartition(".")
        value, parent = value_at(fields, path), value_at(fields, outer)
        if value is not None or (isinstance(parent, dict) and last in map(field_name, parent)):
            fields[path] = value
