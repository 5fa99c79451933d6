"""A field of a record, by a name in which dots reach into objects."""

from collections.abc import Mapping
from typing import Any

from evaluators.formats.field_names import field_name


def value_at(fields: Mapping[str, Any], name: str) -> Any:
    """`fields` has lower-case names. None if absent; a list gives the value in each entry."""
    name = field_name(name)
    if name in fields or "." not in name:
        return fields.get(name)
    return _inside(fields, name.split("."))


def with_value_at(fields: Mapping[str, Any], name: str, value: Any) -> dict[str, Any]:
    """The value stands under the whole name, and also wherever the name reaches."""
    name = field_name(name)
    first, *rest = name.split(".")
    inside = {first: _replaced(fields[first], rest, value)} if rest and first in fields else {}
    return {**fields, **inside, name: value}


def overlap(one: str, other: str) -> bool:
    """Whether two names may reach the same value, or one a value inside the other's."""
    first, second = (field_name(name).split(".") for name in (one, other))
    while first and second:
        if first[0] == second[0]:
            first, second = first[1:], second[1:]
        elif first[0].isdecimal() == second[0].isdecimal():
            return False
        else:  # A name without an index reaches every entry.
            first, second = (first[1:], second) if first[0].isdecimal() else (first, second[1:])
    return True


def _replaced(old: Any, steps: list[str], value: Any) -> Any:
    if not steps:
        return value
    step, *rest = steps
    if not isinstance(old, list):
        old = old if isinstance(old, Mapping) else {}
        name = next((name for name in old if field_name(name) == step), step)
        return {**old, name: _replaced(old.get(name), rest, value)}
    if step.isdecimal():
        return [_replaced(e, rest, value) if n == int(step) else e for n, e in enumerate(old)]
    values = value if isinstance(value, list) else [value]
    return [_replaced(old[n] if n < len(old) else {}, steps, v) for n, v in enumerate(values)]


def _inside(value: Any, steps: list[str]) -> Any:
    if not steps:
        return value
    step, *rest = steps
    if isinstance(value, Mapping):
        return next((_inside(v, rest) for n, v in value.items() if field_name(n) == step), None)
    if not isinstance(value, list):
        return None
    if step.isdecimal():
        return _inside(value[int(step)], rest) if int(step) < len(value) else None
    found = [inner for entry in value if (inner := _inside(entry, steps)) is not None]
    return found if found or not value else None
