"""Items that are numbered by position, when their key is replaced.

Uploads, splits and fixes all follow an item's id, so a question must not take another's.
"""

from collections.abc import Iterable
from dataclasses import replace
from itertools import count

from evaluators.contest.contest import Contest, Task
from evaluators.contest.same_questions import Pairs
from evaluators.errors import ContestError
from evaluators.items import Item


def with_ids_of(contest: Contest, earlier: Contest, in_use: Iterable[Contest] = ()) -> Contest:
    """Each question keeps the id that it had, and one that comes back gets its id again.

    No new question takes an id of the versions `in_use`, which are read only if there may be one.
    """
    pairs: dict[str, Pairs] = {}
    for name, task in contest.tasks.items():
        if not (task.is_numbered and (before := earlier.tasks.get(name))):
            continue
        if not uploads_give_positions(contest, name):
            pairs[name] = Pairs(task)
            pairs[name].add_same(before)
        elif (moved := first_moved(before, task)) and any(item.split for item in before.items):
            raise ContestError.because("key.moved", task=contest.spec.named(name), id=moved)
    changed = {name for name, own in pairs.items() if not own.are_whole}
    used: dict[str, set[str]] = {name: set() for name in pairs}
    for version in in_use if changed else ():
        for name in changed & version.tasks.keys():
            pairs[name].add_same(version.tasks[name])
            used[name].update(version.tasks[name].by_id)
    tasks = dict(contest.tasks)
    for name, own in pairs.items():
        own.add_reworded(before := earlier.tasks[name])
        if used[name] or any(new != old for new, old in own.ids.items()):
            tasks[name] = _renumbered(tasks[name], own.ids, used[name].union(before.by_id))
    return replace(contest, tasks=tasks)


def uploads_give_positions(contest: Contest, task: str) -> bool:
    """Then the ids are the rules' own, and are not ours to keep."""
    spec = contest.spec
    return spec.key_of(task).number_from is not None and spec.upload_of(task).join == "id"


def first_moved(before: Task, after: Task) -> str | None:
    old, new = ({item.id: item.question() for item in task.items} for task in (before, after))
    arrived = {question for key, question in new.items() if old.get(key) != question}
    return next(
        (key for key, asked in old.items() if new.get(key) != asked and asked in arrived), None
    )


def _renumbered(task: Task, kept: dict[str, str], used: set[str]) -> Task:
    fresh = count(1 + max((int(key) for key in used if key.isdecimal()), default=0))

    def numbered(item: Item) -> Item:
        key = kept.get(item.id) or str(next(fresh))
        return replace(item, id=key, written_id=int(key) if key.isdecimal() else key)

    return replace(task, items=tuple(map(numbered, task.items)))
