"""Laying an organiser's edits over a newer copy of the contest's folder."""

from dataclasses import replace
from typing import Any

from evaluators.contest.contest import Contest, Task
from evaluators.contest.folder import contest_from, key_files
from evaluators.contest.settings import BY_NAME, changes_between, with_changes
from evaluators.errors import ContestError
from evaluators.fields import InvalidSetting
from evaluators.formats.field_names import field_name
from evaluators.formats.paths import with_value_at
from evaluators.items import Item


def with_edits(folder: Contest, before: Contest, edited: Contest) -> Contest:
    """`edited` was made from `before`. Where both it and the folder changed a thing, it wins."""
    changes = changes_between(before.spec, edited.spec)
    for section in changes.keys() & set(BY_NAME):
        # Edits to one that the folder has since dropped have nothing to apply to.
        dropped = getattr(before.spec, section).keys() - getattr(folder.spec, section).keys()
        changes[section] = {n: c for n, c in changes[section].items() if n not in dropped}
    tasks = {n: t for n, t in edited.tasks.items() if n not in before.tasks} | {
        name: _task_with_edits(task, before.tasks.get(name), edited.tasks.get(name))
        for name, task in folder.tasks.items()
        if name in edited.spec.tasks or name not in before.tasks
    }
    spec = with_changes(folder.spec, changes)
    attached = {p: f for p, f in edited.attachments.items() if before.attachments.get(p) != f}
    merged = Contest(folder.id, spec, tasks, {**folder.attachments, **attached})
    return contest_from(folder.id, spec, key_files(merged))


def _task_with_edits(task: Task, before: Task | None, edited: Task | None) -> Task:
    if before is None or edited is None:
        return task
    was, now = (_records(version) for version in (before, edited))
    changed = {item.id: item for item in edited.items if now[item.id] != was.get(item.id)}

    def with_edit(item: Item) -> Item:
        whole = replace(changed.pop(item.id), row=item.row)
        if not (task.mapping and edited.mapping and item.id in was):
            return whole
        # The folder may have renamed its fields, so only what was edited is carried over.
        names = (map(field_name, m.key.answer_fields) for m in (edited.mapping, task.mapping))
        renamed, fields = dict(zip(*names, strict=False)), task.fields(item)
        for name in {**was[item.id], **now[item.id]}:
            if (value := now[item.id].get(name)) != was[item.id].get(name):
                fields = with_value_at(fields, renamed.get(name, name), value)
        try:
            return task.mapping.item(fields, item.row)
        except InvalidSetting as wrong:
            values = {"id": item.id, "field": wrong.field, "problem": wrong.text}
            raise ContestError.because("fixing.bad-fix", None, **values) from None

    kept = [
        with_edit(item) if item.id in changed else item
        for item in task.items
        if item.id in now or item.id not in was
    ]
    return replace(task, items=(*kept, *changed.values()))


def _records(task: Task) -> dict[str, dict[str, Any]]:
    """Records and not items, which also change with the settings that they are read by."""
    return {item.id: task.fields(item) for item in task.items}
