"""pydantic's complaints about contest.yaml, as a field and what is allowed there."""

from collections.abc import Iterator, Sequence
from typing import Any, get_args, get_origin

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from evaluators.fields import InvalidSetting
from evaluators.findings import did_you_mean
from evaluators.messages import Message, say

_EXPECTED_BY_PREFIX = {
    "int_": "settings.a-whole-number",
    "float_": "settings.a-number",
    "finite_": "settings.a-number",
    "bool_": "settings.true-or-false",
    "string_pattern": "settings.a-file-name",
    "string_": "settings.a-text",
    "tuple_": "settings.a-list",
    "dict_": "settings.a-section",
    "model_": "settings.a-section",
}
_BOUNDS = {"gt": ">", "ge": "≥", "lt": "<", "le": "≤"}


def explain(invalid: ValidationError, schema: type[BaseModel]) -> Iterator[tuple[str, Message]]:
    errors = invalid.errors()
    for error in errors:
        path = [str(part) for part in error["loc"] if part != "[key]"]
        cause = error.get("ctx", {}).get("error")
        if isinstance(cause, InvalidSetting):
            yield ".".join(filter(None, [*path, cause.field])), cause.text
        elif isinstance(error["input"], Message):
            yield ".".join(path), error["input"]
        elif not any(o is not error and o["loc"][:-1] == error["loc"] for o in errors):
            # A list whose one entry is wrong is also reported as too short; that adds nothing.
            yield ".".join(path), _problem(error, schema)


def _problem(error: ErrorDetails, schema: type[BaseModel]) -> Message:
    kind, context, value = error["type"], error.get("ctx", {}), str(error["input"])[:80]
    if kind == "missing":
        return say("settings.required")
    if kind in ("extra_forbidden", "invalid_key"):
        allowed = _fields_at(schema, error["loc"][:-1])
        hint = did_you_mean(str(error["loc"][-1]), allowed)
        return say("settings.unknown-field", allowed=allowed, hint=hint)
    if kind == "literal_error":
        allowed = context["expected"].replace(" or ", ", ").replace("'", "").split(", ")
        return say("settings.not-allowed", value=value, allowed=allowed)
    if kind == "too_short":
        return say("settings.empty")
    if kind == "string_too_long":
        return say("settings.too-long", most=context["max_length"])
    if kind == "too_long":
        return say("settings.too-many", most=context["max_length"])
    for name, sign in _BOUNDS.items():
        if name in context:
            return say("settings.out-of-range", value=value, bound=f"{sign} {context[name]:g}")
    for prefix, expected in _EXPECTED_BY_PREFIX.items():
        if kind.startswith(prefix):
            return say("settings.wrong-type", value=value, expected=say(expected))
    return say("common.verbatim", text=str(context.get("error", error["msg"])))


def _fields_at(section: type[BaseModel], path: Sequence[int | str]) -> list[str]:
    steps = iter(path)
    for step in steps:
        parts = list(_parts(section.model_fields[str(step)].annotation))
        section = next(p for p in parts if isinstance(p, type) and issubclass(p, BaseModel))
        if any(get_origin(part) in (dict, tuple) for part in parts):
            next(steps, None)
    return list(section.model_fields)


def _parts(annotation: Any) -> Iterator[Any]:
    yield annotation
    for inner in get_args(annotation):
        yield from _parts(inner)
