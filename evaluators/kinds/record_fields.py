"""The fields of a key's record that several kinds read. Their names are in lower case."""

from collections.abc import Mapping
from datetime import date, time, timedelta
from typing import Any

from evaluators.fields import refuse

Fields = Mapping[str, Any]

OPTION_FIELDS = "abcdefghij"


def options_in(fields: Fields) -> dict[str, str]:
    texts = {name.upper(): text_in(fields, name) for name in OPTION_FIELDS if name in fields}
    return {letter: text for letter, text in texts.items() if text is not None}


def text_in(fields: Fields, name: str) -> str | None:
    """None for a field that is absent or blank."""
    value = fields.get(name)
    if isinstance(value, list | dict):
        refuse(name, "key.not-text")
    if isinstance(value, date | time | timedelta):
        refuse(name, "key.date-cell", value=str(value))
    text = "" if value is None else str(value)
    return text if text.strip() else None
