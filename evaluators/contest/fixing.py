"""Correcting or withdrawing items of a key."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from evaluators.contest.contest import Contest, Task
from evaluators.contest.key_records import item_from
from evaluators.errors import ContestError
from evaluators.fields import InvalidSetting, Section, refuse
from evaluators.findings import did_you_mean, finding
from evaluators.formats.field_names import field_name
from evaluators.formats.ids import item_key
from evaluators.formats.paths import with_value_at
from evaluators.items import Answer, Item, as_text
from evaluators.messages import Named, say


class Fix(Section):
    id: int | str
    # Needed only where several tasks have an item with this id.
    task: str | None = None
    answer: Answer | None = None
    # An entity item's tags. Without them, each named entity is tagged wherever it occurs.
    label: list[str] | None = None
    withdrawn: bool | None = None


def with_fixes(contest: Contest, fixes: Sequence[Fix]) -> Contest:
    """Every item keeps its place and its split."""
    items = {name: list(task.items) for name, task in contest.tasks.items()}
    problems = []
    for fix in fixes:
        try:
            task, place = _located(contest, fix)
            items[task.name][place] = _fixed(contest, task, items[task.name][place], fix)
        except InvalidSetting as wrong:
            values: dict[str, Any] = {"id": str(fix.id)[:80], "field": _named(wrong.field)}
            problems.append(finding("error", "fixing.bad-fix", problem=wrong.text, **values))
    if problems:
        raise ContestError(problems)
    tasks = {name: replace(task, items=tuple(items[name])) for name, task in contest.tasks.items()}
    return replace(contest, tasks=tasks)


def _named(field: str) -> Named | str:
    """The one field of a fix that a page lets the organiser write is its answer."""
    return Named.labelled(field, say("fixing.right-answer")) if field == "answer" else field


def _located(contest: Contest, fix: Fix) -> tuple[Task, int]:
    if fix.task and fix.task not in contest.tasks:
        refuse("task", "settings.not-allowed", value=fix.task[:80], allowed=list(contest.tasks))
    key = item_key(fix.id) or ""
    tasks = [contest.tasks[fix.task]] if fix.task else list(contest.tasks.values())
    holding = [task for task in tasks if key in task.positions]
    if not holding:
        known = (known for task in tasks for known in task.positions)
        refuse("id", "fixing.no-item", hint=did_you_mean(key, known))
    if len(holding) > 1:
        refuse("task", "fixing.several-tasks", tasks=[contest.spec.named(t.name) for t in holding])
    return holding[0], holding[0].positions[key]


def _fixed(contest: Contest, task: Task, item: Item, fix: Fix) -> Item:
    if fix.answer is None and fix.label is None and fix.withdrawn is None:
        refuse("answer", "fixing.nothing-to-change")
    fields = task.fields(item)
    if fix.withdrawn is not None:
        fields["withdrawn"] = fix.withdrawn
    if fix.answer is not None or fix.label is not None:
        for name, value in _answer_fields(task, item, fix).items():
            fields = with_value_at(fields, name, value)
    fixed = item_from(fields, item.row, contest.spec, task.name)
    if fixed.answer is None and fixed.is_measured and any(m.needs_key for m in task.metrics):
        refuse("answer", "fixing.blank-answer")
    return fixed


def _answer_fields(task: Task, item: Item, fix: Fix) -> dict[str, Any]:
    """A fix states every right answer: one, or a list of references."""
    kind = task.kind
    are_references = isinstance(fix.answer, list) and not (
        kind.takes_json or kind.offers or kind.tags_text
    )
    given = {"answer": fix.answer, "gold": None, "label": fix.label}
    if fix.label is None and not are_references:
        given |= kind.typed_key(item.text, as_text(fix.answer))
    if not (task.mapping and task.mapping.key.answer):
        return given
    first, *others = map(field_name, task.mapping.key.answer)
    # A blank, since a field that no record has is taken for a misspelling.
    return {first: given["label" if kind.tags_text else "answer"]} | dict.fromkeys(others, "")
