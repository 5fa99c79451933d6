"""Narrowing a task's open items. Each function gives a mask over all of its items."""

from collections.abc import Sequence
from typing import Literal
from weakref import WeakKeyDictionary

import numpy as np
from pydantic import BaseModel, ConfigDict, Field

from evaluators.contest.contest import Task
from evaluators.explaining.confusion import cell_mask
from evaluators.explaining.outcomes import Outcome, disagreement_mask
from evaluators.items import Item, Profile, Split, as_text
from evaluators.metrics.metric import Mask, Numbers
from evaluators.statistics.answer_codes import Coder, error_mask, has_one_right_answer
from evaluators.statistics.comparison import item_scores_of
from leaderboard.service.explorer.item_views import TaskAnswers, unmarked_mask
from leaderboard.service.fields import folded
from leaderboard.store.contests import LiveContest

MOST_ITEMS = 100

Versus = Literal["better", "worse", "same-error", "different"]

# Kept for as long as the task itself is.
_texts: WeakKeyDictionary[Task, list[str]] = WeakKeyDictionary()


class ItemQuery(BaseModel):
    model_config = ConfigDict(frozen=True)

    submission: str | None = Field(default=None, description="Whose answers to show")
    against: str | None = Field(default=None, description="A second submission, shown beside it")
    profile: str | None = None
    task: str | None = None
    item: str | None = Field(default=None, description="One item's id")
    split: Split | None = None
    counted: bool = Field(default=False, description="Only the items that count on a board")
    exact: bool = Field(default=False, description="Only the tasks with one right answer an item")
    search: str = Field(default="", description="In the id, question, reference or shown outputs")
    outcome: Outcome | None = None
    disagree: bool = Field(default=False, description="Only where the profiles disagree")
    versus: Versus | None = Field(default=None, description="`submission` against `against`")
    gold: str | None = Field(default=None, description="With `read`, a cell of the confusion")
    read: str | None = Field(default=None, description="Absent for an unread label")
    offset: int = Field(default=0, ge=0, le=10**9)
    limit: int = Field(default=20, ge=1, le=MOST_ITEMS)


def in_split(live: LiveContest, task: Task, split: Split | None) -> Mask:
    if split is None:
        return np.ones(len(task.items), dtype=bool)
    if split != "practice" and split in live.boards:
        return task.mask(live.items_of(split))
    return np.array([item.split == split for item in task.items], dtype=bool)


def matching(
    live: LiveContest,
    task: Task,
    among: Mask,
    sides: Sequence[TaskAnswers],
    query: ItemQuery,
    profile: Profile,
) -> Mask:
    """Every filter but the outcome, whose counts are shown beside each other."""
    found = among.copy()
    if query.item:
        found &= np.arange(len(found)) == task.positions.get(query.item, -1)
    if query.counted:
        found &= task.mask("all")
    if query.exact:
        found &= has_one_right_answer(task)
    if query.disagree or query.versus in ("better", "worse"):
        found &= with_scores(task, sides, profile)
    if query.disagree:
        found &= disagreement_mask(task, sides[0].measures, live.spec.profiles)
    if query.gold is not None:
        found &= cell_mask(task, sides[0].measures, profile, query.gold, query.read)
    if query.versus == "same-error":
        for side in sides:
            found &= error_mask(task, side.answers, side.measures, profile)
        found &= ~_differing(task, found, sides, profile)
    elif query.versus == "different":
        found = _differing(task, found, sides, profile)
    elif query.versus:
        found &= lead(task, sides, query.versus, profile) > 0
    if sought := folded(query.search.strip()):
        found = _holding(task, found, sides, sought)
    return found


def with_scores(task: Task, sides: Sequence[TaskAnswers], profile: Profile) -> Mask:
    """Where every side's answer has an item score, and so an outcome."""
    scored = np.full(len(task.items), task.by_item)
    for side in sides:
        scored &= ~unmarked_mask(task, side.measures, profile)
    return scored


def lead(task: Task, sides: Sequence[TaskAnswers], versus: Versus, profile: Profile) -> Numbers:
    """By how much the first side's mark is better, or worse, than the second's."""
    first, second = (item_scores_of(task, side.measures, profile) for side in sides)
    return second - first if versus == "worse" else first - second


def _differing(task: Task, among: Mask, sides: Sequence[TaskAnswers], profile: Profile) -> Mask:
    """By the measure of Insights, so that a list is as long as its count there."""
    first, second = (Coder(task, profile).codes(side.answers, among) for side in sides)
    return np.asarray(first != second)


def _holding(task: Task, among: Mask, sides: Sequence[TaskAnswers], sought: str) -> Mask:
    texts, holding = _searchable(task), np.zeros_like(among)
    for place in np.flatnonzero(among):
        outputs = (as_text(side.answers.get(task.items[place].id)) for side in sides)
        holding[place] = sought in texts[place] or any(sought in folded(o) for o in outputs)
    return holding


def _searchable(task: Task) -> list[str]:
    if task not in _texts:
        _texts[task] = [folded("\n".join(_words_of(item))) for item in task.items]
    return _texts[task]


def _words_of(item: Item) -> list[str]:
    references = map(as_text, (item.answer, *item.other_answers))
    return [item.id, item.question() or item.query or "", *references]
