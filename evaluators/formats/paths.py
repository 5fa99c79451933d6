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
