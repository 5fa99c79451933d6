"""Items that are numbered by position, when their key is replaced.

Uploads, splits and fixes all follow an item's id, so a question must not take another's.
"""

from collections import defaultdict, deque
from dataclasses import replace
from itertools import count

from rapidfuzz import fuzz, process

from evaluators.contest.contest import Contest, Task
from evaluators.errors import ContestError
from evaluators.items import Item

# A question that is this like one that has gone, out of 100, is that one reworded.
_REWORDED = 80
_MOST_REWORDED = 200


def with_ids_of(contest: Contest, earlier: Contest) -> Contest:
    """Each question keeps the id that it had."""
    tasks = dict(contest.tasks)
    for name, task in contest.tasks.items():
        before = earlier.tasks.get(name)
        if not (task.is_numbered and before and (moved := first_moved(before, task))):
            continue
        if not uploads_give_positions(contest, name):
            tasks[name] = _renumbered(task, before)
        elif any(item.split for item in before.items):
            raise ContestError.because("key.moved", task=contest.spec.named(name), id=moved)
    return replace(contest, tasks=tasks)


def uploads_give_positions(contest: Contest, task: str) -> bool:
    """Then the ids are the rules' own, and are not ours to keep."""
    spec = contest.spec
    return spec.key_of(task).number_from is not None and spec.upload_of(task).join == "id"


def first_moved(before: Task, after: Task) -> str | None:
    return next((old.id for new, old in _unchanged(before, after).items() if new != old.id), None)


def _unchanged(before: Task, after: Task) -> dict[str, Item]:
    """The earlier item with the same question, by new id. Repeats pair in order."""
    stayed = {(i.id, i.question()) for i in before.items} & {
        (i.id, i.question()) for i in after.items
    }
    found, waiting = {}, defaultdict[str, deque[Item]](deque)
    for item in before.items:
        if (item.id, item.question()) in stayed:
            found[item.id] = item
        else:
            waiting[item.question()].append(item)
    for item in after.items:
        if item.id not in found and waiting[item.question()]:
            found[item.id] = waiting[item.question()].popleft()
    return found


def _renumbered(task: Task, before: Task) -> Task:
    earlier = _unchanged(before, task)
    taken = {item.id for item in earlier.values()}
    gone = {item.id: item.question() for item in before.items if item.id not in taken}
    fresh = count(1 + max((int(i.id) for i in before.items if i.id.isdecimal()), default=0))
    is_few = len(gone) <= _MOST_REWORDED

    def id_of(item: Item) -> str:
        if item.id in earlier:
            return earlier[item.id].id
        alike = is_few and process.extractOne(
            item.question(), gone, scorer=fuzz.ratio, score_cutoff=_REWORDED
        )
        if not alike:
            return str(next(fresh))
        del gone[alike[2]]
        return str(alike[2])

    def numbered(item: Item, key: str) -> Item:
        return replace(item, id=key, written_id=int(key) if key.isdecimal() else key)

    return replace(task, items=tuple(numbered(item, id_of(item)) for item in task.items))
