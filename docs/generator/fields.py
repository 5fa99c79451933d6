"""A table of a section's fields. A field's meaning is the docstring under its declaration."""

import ast
import inspect
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import yaml
from pydantic import AwareDatetime, BaseModel, JsonValue
from pydantic.fields import FieldInfo

from docs.generator.markdown import link, prose, table
from evaluators.fields import Text
from evaluators.metrics.registry import METRICS

Model = type[BaseModel]

_TYPES = {
    str: "text",
    int: "whole number",
    float: "number",
    bool: "`true` or `false`",
    AwareDatetime: "date",
    Text: "bilingual text",
    JsonValue: "any value",
    Any: "text, number or boolean",
}
_BOUNDS = {"gt": "above", "ge": "at least", "lt": "below", "le": "at most"}
# The top of contest.yaml has their fields without being their subclass.
_CONTEST_WIDE = [metric for metric in METRICS.values() if metric.contest_wide]


class Undescribed(Exception):
    """A declaration lacks the words that its row needs."""


def fields_table(
    model: Model, headings: Mapping[Model, str], listed: Iterable[str] | None = None
) -> str:
    """`headings` says where on the page each nested section is."""
    rows = []
    for name in model.model_fields if listed is None else listed:
        field = model.model_fields[name]
        values = _values(field.annotation, field.metadata, headings)
        rows.append((f"`{name}`", values, _default(field), prose(meaning(model, name))))
    return table(("Setting", "Value", "Default", "Meaning"), rows)


def meaning(model: Model, name: str) -> str:
    lenders = [metric for metric in _CONTEST_WIDE if name in metric.model_fields]
    for owner in (*model.__mro__, *lenders):
        if issubclass(owner, BaseModel) and name in owner.model_fields:
            docstrings = _docstrings(inspect.getfile(owner))
            if text := docstrings.get((owner.__name__, name)):
                return text
    raise Undescribed(f"Write a docstring under the field `{name}` of {model.__name__}.")


@cache
def _docstrings(file: str) -> dict[tuple[str, str], str]:
    found = {}
    for owner in ast.parse(Path(file).read_bytes()).body:
        if isinstance(owner, ast.ClassDef):
            for pair in pairwise(owner.body):
                match pair:
                    case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                        found[owner.name, name] = text
    return found


def sections_in(annotation: Any, path: str) -> Iterator[tuple[Model, str]]:
    """Each section that a field can hold, and its path."""
    if inspect.isclass(annotation) and issubclass(annotation, BaseModel):
        if annotation is not Text:
            yield annotation, path
    else:
        inside = f"{path}.NAME" if get_origin(annotation) is dict else path
        for part in get_args(annotation):
            yield from sections_in(part, inside)


def written(value: Any) -> str:
    """As contest.yaml has it."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    listed = yaml.safe_dump([value], default_flow_style=True, allow_unicode=True, width=1_000)
    return f"`{listed.strip()[1:-1]}`"


def _default(field: FieldInfo) -> str:
    if field.is_required():
        return "required"
    value = field.get_default(call_default_factory=True)
    return "" if isinstance(value, BaseModel) or value in (None, "", (), {}) else written(value)


def _values(annotation: Any, limits: Sequence[Any], headings: Mapping[Model, str]) -> str:
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        own = (part.metadata if isinstance(part, FieldInfo) else [part] for part in parts[1:])
        return _values(parts[0], [*limits, *(limit for each in own for limit in each)], headings)
    if origin in (Union, UnionType):
        forms = (_values(part, limits, headings) for part in parts if part is not NoneType)
        return ", or ".join(forms)
    if origin is Literal:
        return ", ".join(map(written, parts))
    if origin in (tuple, dict):
        most = "".join(f", with up to {n} entries" for n in _limit(limits, "max_length"))
        holder, entry = ("list of", parts[0]) if origin is tuple else ("mapping to", parts[1])
        return f"{holder} {_values(entry, (), headings)}{most}"
    if annotation in headings:
        return link("section", headings[annotation])
    bounds = [f"{words} {n:,.10g}" for name, words in _BOUNDS.items() for n in _limit(limits, name)]
    return _TYPES[annotation] + (f" ({', '.join(bounds)})" if bounds else "")


def _limit(limits: Sequence[Any], name: str) -> list[float]:
    return [value for limit in limits if (value := getattr(limit, name, None)) is not None]
