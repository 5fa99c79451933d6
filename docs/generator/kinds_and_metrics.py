"""docs/reference/kinds.md and docs/reference/metrics.md."""

from collections.abc import Iterable, Iterator

from docs.generator.fields import fields_table
from docs.generator.markdown import link, names, prose, table
from evaluators.kinds.kind import Kind
from evaluators.kinds.registry import KINDS
from evaluators.metrics.metric import Metric
from evaluators.metrics.registry import METRICS

_KINDS_OPENING = """# Task kinds

A task's `kind` says what its answers are and how they are read. This page lists every kind with
its options, which you write in the task. [Choosing a kind](../choosing-kinds.md) has examples.

A blank default means that the option is unset or empty. A kind's version rises when the same
answers would get another score."""

_METRICS_OPENING = """# Metrics

A metric turns a task's answers into a figure. This page lists every metric with its options.
[Choosing metrics](../choosing-metrics.md) has examples and the finer rules.

Write an option in the task to set it for all of the task's metrics, or
[under one figure](../totals.md#a-tasks-score) to set it for that figure alone. The definitions
below assume the default options, and a blank default means that the option is unset or empty.
A metric's version rises when the same answers would get another score."""


def kinds_page() -> Iterator[str]:
    yield _KINDS_OPENING
    rows = [
        (link(f"`{name}`", name), str(kind.label), names(kind.model_fields), _version(kind))
        for name, kind in KINDS.items()
    ]
    yield table(("Kind", "An answer is", "Options", "Version"), rows)
    for name, kind in KINDS.items():
        yield f"## `{name}`"
        fitting = (key for key, metric in METRICS.items() if issubclass(kind, metric.kinds))
        yield f"It can be scored by {_links(fitting, 'metrics.md')}."
        yield _options(kind)


def metrics_page() -> Iterator[str]:
    yield _METRICS_OPENING
    rows = [
        (
            link(f"`{name}`", name),
            _kinds_of(metric),
            "higher" if metric().direction > 0 else "lower",
            "yes" if metric.needs_model else "no",
            _version(metric),
        )
        for name, metric in METRICS.items()
    ]
    yield table(("Metric", "Kinds", "Better", "Needs a model", "Version"), rows)
    first_with: dict[str, str] = {}
    for name, metric in METRICS.items():
        yield f"## `{name}`"
        yield prose(str(metric().described()))
        if metric.contest_wide:
            sections = _links(metric.model_fields, "settings.md")
            yield f"Its options are under {sections} at the top of `contest.yaml`."
        elif metric.model_fields:
            first = first_with.setdefault(options := _options(metric), name)
            yield options if first == name else f"It has the same options as {_links([first])}."


def _kinds_of(metric: type[Metric]) -> str:
    fitting = [name for name, kind in KINDS.items() if issubclass(kind, metric.kinds)]
    return "any" if len(fitting) == len(KINDS) else names(fitting)


def _version(owner: type[Kind | Metric]) -> str:
    corrected = owner.version + owner.corrected_changes
    return str(owner.version) + (f" ({corrected} in `corrected`)" * (corrected != owner.version))


def _options(owner: type[Kind | Metric]) -> str:
    return fields_table(owner, {}) if owner.model_fields else "It has no options."


def _links(listed: Iterable[str], page: str = "") -> str:
    return ", ".join(link(f"`{name}`", name, page) for name in listed)
