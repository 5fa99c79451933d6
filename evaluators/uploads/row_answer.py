"""The answer that one row gives."""

from collections.abc import Mapping, Sequence
from datetime import date, time, timedelta
from typing import Any

from evaluators.formats.numbers import with_numbers
from evaluators.items import Answer
from evaluators.kinds.kind import Kind


class Unanswerable(Exception):
    """The argument is the code of the finding."""


def answer_in(fields: Mapping[str, Any], names: Sequence[str], kind: Kind) -> Answer:
    if len(names) == 1:
        return answer_from(fields[names[0]], kind)
    given = [answer for name in names if (answer := answer_from(fields[name], kind)) != ""]
    if any(answer != given[0] for answer in given):
        raise Unanswerable("two-answer-fields")
    return given[0] if given else ""


def answer_from(value: Any, kind: Kind) -> Answer:
    if type(value) is str:
        return value
    if kind.takes_json and isinstance(value, str | list | dict | int | float):
        return with_numbers(value)
    return kind.joined(_texts(value)) if isinstance(value, list) else _texts(value)


def _texts(value: Any) -> Any:
    """The value as a text, or a list with every entry so."""
    if isinstance(value, list):
        return [_texts(entry) for entry in value]
    if isinstance(value, dict):
        raise Unanswerable("answer-not-text")
    if isinstance(value, date | time | timedelta):
        raise Unanswerable("date-cell")
    return "" if value is None else str(value)
