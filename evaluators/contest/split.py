"""Dealing items to board A, board B and practice."""

import random
from collections.abc import Mapping
from dataclasses import replace

from evaluators.contest.contest import Contest, Task
from evaluators.errors import ContestError
from evaluators.items import Split


def with_split(contest: Contest, chance: random.Random) -> Contest:
    """Deal each task's undealt items at random. Items that have a split keep it."""
    if not contest.has_two_boards:
        return contest
    dealt = {}
    for name, task in contest.tasks.items():
        undealt = [item.id for item in task.items if item.split is None and not item.decoy]
        # A coin settles the odd item, so that neither board is favoured task after task.
        b_count = int(len(undealt) * contest.spec.b_share + chance.random())
        if len(undealt) > 1:
            b_count = min(max(b_count, 1), len(undealt) - 1)
        on_b = set(chance.sample(undealt, b_count))
        dealt[name] = _marked(task, {key: "B" if key in on_b else "A" for key in undealt})
    return replace(contest, tasks=dealt)


def with_practice(contest: Contest, count: int, chance: random.Random) -> Contest:
    """Set `count` items of each task aside for practice, counting those already so marked."""
    marked = {}
    for name, task in contest.tasks.items():
        counting = [item.id for item in task.items if item.counts_on("all")]
        wanted = max(0, count - sum(item.split == "practice" for item in task.items))
        most = max(0, len(counting) - (2 if contest.has_two_boards else 1))
        if wanted > most:
            named = contest.spec.named(name)
            raise ContestError.because("key.too-much-practice", task=named, most=most)
        marked[name] = _marked(task, dict.fromkeys(chance.sample(counting, wanted), "practice"))
    return replace(contest, tasks=marked)


def with_split_of(contest: Contest, earlier: Contest) -> Contest:
    """Give items without a split the one they had in an earlier version.

    That holds for practice items too, whose answers have been shown: to count, one needs A or B.
    """
    kept = {}
    for name, task in contest.tasks.items():
        before = earlier.tasks[name].items if name in earlier.tasks else ()
        undealt = {item.id for item in task.items if item.split is None and not item.decoy}
        kept[name] = _marked(task, {i.id: i.split for i in before if i.id in undealt})
    return replace(contest, tasks=kept)


def _marked(task: Task, splits: Mapping[str, Split | None]) -> Task:
    items = (replace(i, split=splits[i.id]) if i.id in splits else i for i in task.items)
    return replace(task, items=tuple(items))
