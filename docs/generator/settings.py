"""docs/reference/settings.md."""

from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel

from docs.generator.fields import Model, fields_table, sections_in, written
from docs.generator.markdown import link, table
from evaluators.contest.settings import preset_names, spec_from
from evaluators.contest.spec import ContestSpec
from evaluators.contest.task_spec import TaskOptions, TaskSpec
from evaluators.fields import Text
from evaluators.kinds.registry import KINDS
from evaluators.metrics.registry import METRICS
from leaderboard.deploy.space_file import SpaceFile
from leaderboard.service.playground.settings import PlaygroundSettings

FILES: dict[str, Model] = {
    "contest.yaml": ContestSpec,
    "playground.yaml": PlaygroundSettings,
    "space.yaml": SpaceFile,
}

_OPENING = """# Settings

This page lists every setting of `contest.yaml`, `playground.yaml` and `space.yaml`.
[Contests](../contests.md) shows how to write a `contest.yaml`.

- A blank default means that the setting is unset or empty. Its meaning says what happens then.
- A *bilingual text* is either one text for both languages, or `{en: …, zh: …}`.
- A *date* has the year first, as in `2027-05-20` or `2027-05-20 18:00`.
- Under `key`, you may write a list that has one entry as that entry alone.
- A *mapping* has names that you choose. `NAME` stands for such a name in the headings."""


def settings_page() -> Iterator[str]:
    yield _OPENING
    for file, top in FILES.items():
        headings = _headings(top, file)
        for model, heading in headings.items():
            yield f"## {file}" if model is top else f"### `{heading}`"
            listed = _in_order(model)
            if model is TaskSpec:
                own = [name for name in listed if name not in TaskOptions.model_fields]
                yield fields_table(model, headings, own)
                yield "A task also takes the options of its kind and of its metrics."
                yield _task_options()
            else:
                yield fields_table(model, headings, listed)
    yield "## What the presets set"
    yield "A blank cell means the default. [The presets](../presets.md) lists their tasks."
    yield _presets()


def _in_order(model: Model) -> list[str]:
    """Its own fields, and then those that it inherits."""
    return sorted(model.model_fields, key=lambda name: name not in model.__annotations__)


def _headings(top: Model, file: str) -> dict[Model, str]:
    """Every section under the path where it first occurs, outer sections first."""
    found, waiting = {top: file}, [(top, "")]
    while waiting:
        model, at = waiting.pop(0)
        for name in _in_order(model):
            for inner, path in sections_in(model.model_fields[name].annotation, at + name):
                if inner not in found:
                    found[inner] = path if top is ContestSpec else f"{file}: {path}"
                    waiting.append((inner, f"{path}."))
    return found


def _task_options() -> str:
    rows = []
    for option in sorted(TaskOptions.model_fields):
        owners = [
            link(f"`{name}`", name, page)
            for page, declared in (("kinds.md", KINDS), ("metrics.md", METRICS))
            for name, owner in declared.items()
            if option in owner.model_fields
        ]
        rows.append((f"`{option}`", ", ".join(owners)))
    return table(("Option", "Described under"), rows)


def _presets() -> str:
    presets = {name: dict(_changed(spec_from({"preset": name}))) for name in preset_names()}
    paths = sorted({path for changed in presets.values() for path in changed} - {"preset"})
    rows = [
        (f"`{path}`", *(written(its[path]) if path in its else "" for its in presets.values()))
        for path in paths
    ]
    return table(("Setting", *(f"`{name}`" for name in presets)), rows)


def _changed(section: BaseModel, at: str = "") -> Iterator[tuple[str, Any]]:
    """The plain values that differ from their defaults."""
    for name, value in section:
        default = type(section).model_fields[name].get_default(call_default_factory=True)
        if isinstance(value, Text | dict) or value == default:
            continue
        if isinstance(value, BaseModel):
            yield from _changed(value, f"{at}{name}.")
        else:
            yield at + name, value
