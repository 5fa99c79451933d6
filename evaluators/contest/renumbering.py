"""Items that are numbered by position, when their key is replaced.

Uploads, splits and fixes all follow an item's id, so a question must not take another's.
"""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count

from rapidfuzz import fuzz

from evaluators.contest.contest import Contest, Task
from evaluators.errors import ContestError
from evaluators.items import Item

# A question that is this like one that has gone, out of 100, is that one reworded.
_REWORDED = 80
_FOR_THE_SAME_ANSWER = 20
# Each is compared with each, and by its start alone.
_MOST_REWORDED, _COMPARED = 200, 1_000

# The id that an item had, by the one that its position gives it.
Ids = dict[str, str]


def with_ids_of(contest: Contest, earlier: Contest, answered: Iterable[Contest] = ()) -> Contest:
    """Each question keeps the id that it had.

    `answered` are the versions for which there may be uploads. It is read only for a new question.
    """
    kept: dict[str, Ids] = {}
    for name, task in contest.tasks.items():
        if not (task.is_numbered and (before := earlier.tasks.get(name))):
            continue
        if not uploads_give_positions(contest, name):
            kept[name] = _kept_ids(before, task)
        elif (moved := first_moved(before, task)) and any(item.split for item in before.items):
            raise ContestError.because("key.moved", task=contest.spec.named(name), id=moved)
    grown = [name for name, ids in kept.items() if len(ids) < len(contest.tasks[name].items)]
    asked: dict[str, set[tuple[str, str]]] = {name: set() for name in kept}
    for version in answered if grown else ():
        for name in version.tasks.keys() & grown:
            asked[name] |= _asked(version.tasks[name])
    tasks = {
        name: _renumbered(contest.tasks[name], ids, asked[name] | _asked(earlier.tasks[name]))
        for name, ids in kept.items()
        if asked[name] or any(new != old for new, old in ids.items())
    }
    return replace(contest, tasks={**contest.tasks, **tasks})


def uploads_give_positions(contest: Contest, task: str) -> bool:
    """Then the ids are the rules' own, and are not ours to keep."""
    spec = contest.spec
    return spec.key_of(task).number_from is not None and spec.upload_of(task).join == "id"


def first_moved(before: Task, after: Task) -> str | None:
    return next((old for new, old in _unchanged(before, after).items() if new != old), None)


def _asked(task: Task) -> set[tuple[str, str]]:
    return {(item.id, item.question()) for item in task.items}


def _unchanged(before: Task, after: Task) -> Ids:
    """Of the questions that are the same. Repeats pair in order."""
    stayed = _asked(before) & _asked(after)
    found, waiting = {}, defaultdict[str, deque[str]](deque)
    for item in before.items:
        if (item.id, item.question()) in stayed:
            found[item.id] = item.id
        else:
            waiting[item.question()].append(item.id)
    for item in after.items:
        if item.id not in found and waiting[item.question()]:
            found[item.id] = waiting[item.question()].popleft()
    return found


def _kept_ids(before: Task, after: Task) -> Ids:
    """Failing the same question, it is one much like it, or one with its place and its answer."""
    found = _unchanged(before, after)
    taken = set(found.values())

    def take(pairs: Iterable[tuple[Item, Item]]) -> None:
        for new, old in pairs:
            if new.id not in found and old.id not in taken:
                found[new.id] = old.id
                taken.add(old.id)

    def left() -> tuple[list[Item], list[Item]]:
        gone = [item for item in before.items if item.id not in taken]
        return [item for item in after.items if item.id not in found], gone

    places = zip(after.items, before.items, strict=False)
    in_place = [(new, old) for new, old in places if new.answer == old.answer]
    is_in_order = len(in_place) == len(before.items) == len(after.items)
    if is_in_order or max(map(len, left())) > _MOST_REWORDED:
        take(in_place)
    take(_likest_first(*left()))
    take(in_place)
    return found


def _likest_first(new: Sequence[Item], gone: Sequence[Item]) -> Iterator[tuple[Item, Item]]:
    if len(new) * len(gone) > _MOST_REWORDED**2:
        return
    texts, others = ([item.question()[:_COMPARED] for item in side] for side in (new, gone))
    likeness = {
        (n, g): fuzz.ratio(text, other) + _FOR_THE_SAME_ANSWER * (new[n].answer == gone[g].answer)
        for n, text in enumerate(texts)
        for g, other in enumerate(others)
    }
    for n, g in sorted(likeness, key=likeness.__getitem__, reverse=True):
        if likeness[n, g] >= _REWORDED:
            yield new[n], gone[g]


def _renumbered(task: Task, kept: Ids, asked: set[tuple[str, str]]) -> Task:
    """A question that comes back gets its id again, and a new one an id that none has had."""
    taken = set(kept.values())
    returning = {question: key for key, question in sorted(asked) if key not in taken}
    fresh = count(1 + max((int(key) for key, _ in asked if key.isdecimal()), default=0))

    def numbered(item: Item) -> Item:
        key = kept.get(item.id) or returning.get(item.question())
        if key is None or (item.id not in kept and key in taken):
            key = str(next(fresh))
        taken.add(key)
        return replace(item, id=key, written_id=int(key) if key.isdecimal() else key)

    return replace(task, items=tuple(map(numbered, task.items)))
