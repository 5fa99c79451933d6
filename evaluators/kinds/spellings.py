"""The ways in which files spell one label: `1` and `1.0`, or `true` and `True`."""

import re
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache
from typing import Any

from evaluators.fields import refuse
from evaluators.kinds.values import spelt

_NUMBER = re.compile(r"[-+]?(?:\d{1,40}(?:\.\d{0,40})?|\.\d{1,40})(?:[eE][-+]?\d{1,3})?")
_NEEDLESS_ZEROS = re.compile(r"(?<=\d)\.0++(?!\.?\d)")
_BITS = {"false": Decimal(0), "true": Decimal(1)}


def label_names(labels: Sequence[Any]) -> tuple[str, ...]:
    """The texts of a task's `labels`."""
    names = tuple(map(spelt, labels))
    if len(names) == 1 or len({name.lower() for name in names}) < len(names):
        refuse("labels", "key.bad-choices")
    return names


def equal_label(text: str, names: tuple[str, ...], *, booleans: bool = False) -> str | None:
    """The label that is the same number or truth value as the text.

    `booleans` says that the labels are true and false, and not words, so that 1 and 0 spell them.
    """
    by_value = _by_value(names, booleans)
    return by_value.get(value_of(text)) if by_value else None


def value_of(text: str) -> Decimal | str | None:
    if _NUMBER.fullmatch(text):
        return Decimal(text)
    return text.lower() if len(text) <= 5 and text.lower() in _BITS else None


def with_whole_numbers(text: str) -> str:
    return _NEEDLESS_ZEROS.sub("", text)


@lru_cache(maxsize=256)
def _by_value(names: tuple[str, ...], booleans: bool) -> dict[Decimal | str | None, str]:
    values = [value_of(name) for name in names]
    # Labels such as 1.1 and 1.10 are told apart by their spelling alone.
    uses = Counter(values)
    found = {v: name for v, name in zip(values, names, strict=True) if uses[v] == 1}
    found.pop(None, None)
    if set(values) == set(_BITS.values()) or (booleans and set(values) == set(_BITS)):
        for word, bit in _BITS.items():
            if name := found.get(word) or found.get(bit):
                found[word] = found[bit] = name
    return found
