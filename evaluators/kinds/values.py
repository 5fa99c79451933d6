"""JSON values as answers: one spelling for each, and finding one in a text."""

import json
import re
from json import JSONDecodeError
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator

from evaluators.fields import refuse
from evaluators.formats.literals import PythonLiteral, cleaned, is_deeper, json_decoder
from evaluators.formats.numbers import with_numbers
from evaluators.formats.problems import shown

_DEEPEST = 32
_OPENER = re.compile(r"[\[{]")
# Each may read to the end of the text, so a bound on them keeps the search linear.
_MOST_FALSE_STARTS = 20
_DECODER = json_decoder(strict=False)


def spelt(value: Any) -> str:
    """A value as the text by which it is compared. `1`, `1.0` and `"1"` are spelt alike."""
    if isinstance(value, str):
        return value.strip()
    if type(value) is int:
        return str(value)
    if type(value) is float and value.is_integer() and abs(value) < 1e16:
        return str(int(value))
    return "" if value is None else json.dumps(value, ensure_ascii=False, sort_keys=True)


def json_in(text: str) -> Any:
    """The value that a whole text spells in JSON or as Python prints it. Otherwise None."""
    text = text.strip()
    value, end = _value_at(text, 0)
    return value if end == len(text) else None


def json_within(text: str) -> list[Any] | dict[str, Any] | None:
    """The longest list or object that stands in a text."""
    found, longest, position, false_starts = None, 0, 0, 0
    while false_starts < _MOST_FALSE_STARTS and (opener := _OPENER.search(text, position)):
        value, position = _value_at(text, opener.start())
        if value is None:
            position, false_starts = opener.end(), false_starts + 1
        elif position - opener.start() >= longest:
            found, longest = value, position - opener.start()
    return found


def _value_at(text: str, start: int) -> tuple[Any, int]:
    try:
        try:
            value, end = _DECODER.raw_decode(text, start)
        except JSONDecodeError:
            literal = PythonLiteral(text, start)
            value, end = literal.value(), literal.position
    except (JSONDecodeError, OverflowError, RecursionError):
        return None, start
    return (None, start) if is_deeper(value, _DEEPEST) else (with_numbers(cleaned(value)), end)


def _scalar(value: Any) -> Any:
    if not isinstance(value, str | int | float) or not spelt(value):
        refuse("", "answers.not-a-value", value=shown(value))
    return value


# For options in contest.yaml, where one value stands for a list of it.
_listed = BeforeValidator(lambda value: value if isinstance(value, list | tuple) else [value])
Scalar = Annotated[Any, AfterValidator(_scalar)]
Scalars = Annotated[tuple[Scalar, ...], _listed]
Names = Annotated[tuple[str, ...], _listed]
