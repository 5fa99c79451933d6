"""The fields of a key's record that several kinds read. Their names are in lower case."""

import re
from collections.abc import Mapping
from datetime import date, time, timedelta
from string import ascii_uppercase
from typing import Any

from evaluators.fields import refuse

Fields = Mapping[str, Any]

OPTION_FIELDS = "abcdefghij"

_OWN_LETTER = re.compile(r"\s*[(（]?([A-Za-z])\s*[.．、:：,，)）]\s*(.*)", re.DOTALL)


def options_in(fields: Fields) -> dict[str, str]:
    """By letter: from the fields A, B and so on, or else from an object in `options`."""
    texts = {name.upper(): text_in(fields, name) for name in OPTION_FIELDS if name in fields}
    if not texts and isinstance(given := fields.get("options"), dict):
        texts = {_letter(name): text_in(given, name) for name in given}
    return {letter: text for letter, text in texts.items() if text is not None}


def lettered(texts: list[str]) -> tuple[dict[str, str], bool]:
    """A list of options by letter, and whether each began with its letter, as `A. cat` does."""
    found = [_OWN_LETTER.fullmatch(text) for text in texts]
    own = {match[1].upper(): match[2] for match in found if match}
    if "".join(own) == ascii_uppercase[: len(texts)]:
        return own, True
    return dict(zip(ascii_uppercase, texts, strict=False)), False


def _letter(name: str) -> str:
    return name.strip().upper() if len(name.strip()) == 1 else name.strip()


def text_in(fields: Fields, name: str) -> str | None:
    """None for a field that is absent or blank."""
    value = fields.get(name)
    if isinstance(value, list | dict):
        refuse(name, "key.not-text")
    if isinstance(value, date | time | timedelta):
        refuse(name, "key.date-cell", value=str(value))
    text = "" if value is None else str(value)
    return text if text.strip() else None
