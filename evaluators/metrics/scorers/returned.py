"""Reading what a scorer's function returned."""

import reprlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from evaluators.messages import Message, say

# Each figure's full mark, if it has one, by name.
Figures = Mapping[str, float | None]

# Sums and scales of larger ones could overflow.
_LARGEST = 1e100
_ROUNDING = 1e-6


class WrongResult(Exception):
    def __init__(self, text: Message) -> None:
        self.text = text


class NotANumber(WrongResult):
    pass


def figures_in(returned: Any, figures: Figures) -> list[float]:
    """In the order of `figures`. Others are passed over, since an existing script may have many."""
    if not isinstance(returned, Mapping):
        if len(figures) > 1:
            value = reprlib.repr(returned)
            raise WrongResult(say("scorer.not-figures", value=value, figures=list(figures)))
        returned = dict.fromkeys(figures, returned)
    by_name = {str(name): value for name, value in returned.items()}
    if missing := [name for name in figures if name not in by_name]:
        given = reprlib.repr(list(by_name))
        raise WrongResult(say("scorer.missing-figure", name=missing[0], given=given))
    return [_number(by_name[name], name) for name in figures]


def within_full_marks(values: list[float], figures: Figures) -> dict[str, float]:
    """A board's figure above its full mark is on another scale than contest.yaml says."""
    for (name, out_of), value in zip(figures.items(), values, strict=True):
        if out_of and value > out_of * (1 + _ROUNDING):
            raise WrongResult(say("scorer.above-full-mark", name=name, value=value, out_of=out_of))
    return dict(zip(figures, values, strict=True))


def numbers_in(returned: Any, count: int | None) -> list[float]:
    """An item's numbers for `combine`, of which the first item had `count`."""
    if isinstance(returned, Mapping | set | str | bytes):
        raise WrongResult(say("scorer.not-a-list", value=reprlib.repr(returned)))
    listed = returned if isinstance(returned, Iterable) else [returned]
    numbers = [_number(value, say("scorer.a-number-for-combine")) for value in listed]
    if count not in (None, len(numbers)):
        raise WrongResult(say("scorer.uneven", count=len(numbers), first=count))
    return numbers


def _number(value: Any, name: Message | str) -> float:
    if not isinstance(value, str | bytes):
        with suppress(TypeError, ValueError, OverflowError):
            if abs(number := float(value)) <= _LARGEST:
                return number
    raise NotANumber(say("scorer.not-a-number", name=name, value=reprlib.repr(value)))
