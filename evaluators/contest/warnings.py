"""Settings that are valid, but have no effect where they stand."""

from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel

from evaluators.contest.spec import ContestSpec
from evaluators.contest.task_spec import TaskOptions
from evaluators.findings import Finding, Level, finding
from evaluators.messages import Message, say
from evaluators.metrics.registry import METRICS


def idle_settings(spec: ContestSpec, has_two_boards: bool) -> list[Finding]:
    idle = [*_of_contest(spec, has_two_boards)]
    idle += [(f"tasks.{n}.{field}", why) for n in spec.tasks for field, why in _of_task(spec, n)]
    return [
        finding("warning", "settings.no-effect", "contest.yaml", field=field, why=why)
        for field, why in idle
    ]


def excess_shares(spec: ContestSpec, level: Level) -> list[Finding]:
    """An error for new settings. Those that a folder or a site has already must still open."""
    prizes = {"awards": spec.awards} | {
        f"tracks.{n}.awards": t.awards for n, t in spec.tracks.items()
    }
    return [
        finding(
            level, "settings.bad-setting", "contest.yaml", field=f"{at}.shares", problem=problem
        )
        for at, own in prizes.items()
        if own and own.share_in_all > 1
        for problem in [say("settings.shares-exceed", percent=f"{100 * own.share_in_all:g}")]
    ]


def _of_contest(spec: ContestSpec, has_two_boards: bool) -> Iterator[tuple[str, Message]]:
    used = {type(metric) for task in spec.tasks for metric in spec.metrics_of(task)}
    for metric in METRICS.values():
        if metric.contest_wide and metric not in used:
            unused = (name for name in metric.model_fields if _is_set(spec, name))
            yield from ((name, say("settings.idle-option")) for name in unused)
    if _is_set(spec, "b_share") and not has_two_boards:
        yield "b_share", say("settings.idle-without", needed="boards: 2")
    if _is_set(spec.awards, "min_pool") and not spec.awards.by_province:
        yield "awards.min_pool", say("settings.idle-without", needed="by_province: true")
    if _is_set(spec.awards, "defence_weight") and not spec.follows:
        yield "awards.defence_weight", say("settings.idle-without", needed="follows")


def _of_task(spec: ContestSpec, name: str) -> Iterator[tuple[str, Message]]:
    task = spec.tasks[name]
    if _is_set(task, "points") and not spec.counts_points(name):
        yield "points", say("settings.idle-points")
    readers: list[Any] = [task.configured_kind, *spec.metrics_of(name)]
    for option in TaskOptions.model_fields:
        if _is_set(task, option) and not any(option in type(r).model_fields for r in readers):
            yield option, say("settings.idle-option")
    if task.file and task.key.files:
        yield "key.files", say("settings.idle-beside", other="file")


def _is_set(section: BaseModel, name: str) -> bool:
    default = type(section).model_fields[name].get_default(call_default_factory=True)
    return bool(getattr(section, name) != default)
