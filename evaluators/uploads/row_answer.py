"""The answer that one row gives, as text."""

from collections.abc import Mapping
from datetime import date, time, timedelta
from typing import Any

from evaluators.contest.task_spec import TaskSpec
from evaluators.formats.field_names import ANSWERS, FRAMEWORK_ANSWER, PREDICTIONS

_LIST_SEPARATORS = {"entities": " ", "text": "\n"}


class Unanswerable(Exception):
    """The argument is the code of the finding."""


def answer_fields(fields: Mapping[str, Any]) -> list[str]:
    """Beside a prediction, `answer` is the test record's own, and is never scored."""
    if FRAMEWORK_ANSWER in fields:
        return [FRAMEWORK_ANSWER]
    return [name for name in PREDICTIONS if name in fields] or [n for n in ANSWERS if n in fields]


def answer_text(fields: Mapping[str, Any], names: list[str], task: TaskSpec) -> str:
    if len(names) == 1:
        return _text(fields[names[0]], task)
    texts = {_text(fields[name], task) for name in names} - {""}
    if len(texts) > 1:
        raise Unanswerable("two-answer-fields")
    return texts.pop() if texts else ""


def _text(value: Any, task: TaskSpec) -> str:
    if isinstance(value, str):
        return value
    if value is None:
        return ""
    if isinstance(value, list):
        parts = (_entry(entry, task) for entry in value)
        return _LIST_SEPARATORS.get(task.kind, "、").join(filter(None, parts))
    if isinstance(value, dict):
        raise Unanswerable("answer-not-text")
    if isinstance(value, date | time | timedelta):
        raise Unanswerable("date-cell")
    return str(value)


def _entry(entry: Any, task: TaskSpec) -> str:
    is_pair = isinstance(entry, list) and len(entry) == 2 and entry[1] in task.entity_types
    return f"{_text(entry[0], task)},{entry[1]}" if is_pair else _text(entry, task)
