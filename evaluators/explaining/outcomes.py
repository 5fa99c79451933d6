"""Each item's outcome for a whole task at once, so that items can be filtered and paged."""

from collections.abc import Mapping
from typing import Literal

import numpy as np

from evaluators.contest.contest import Task
from evaluators.items import Answer, Profile, as_text
from evaluators.metrics.metric import Mask
from evaluators.scoring.measures import Measures

Outcome = Literal["right", "partial", "wrong", "unread", "empty"]


def outcome_masks(
    task: Task, answers: Mapping[str, Answer], measures: Measures | None, profile: Profile
) -> dict[Outcome, Mask]:
    """Masks over the task's items, in key order. An unmeasured item is in none, any other in one.

    `measures` is None for a task that the submission left out.
    """
    live = np.array([item.is_measured for item in task.items], dtype=bool)
    if measures is None:
        none = np.zeros_like(live)
        return {"right": none, "partial": none, "wrong": none, "unread": none, "empty": live}
    texts = [as_text(answers.get(item.id)).strip() for item in task.items]
    scores = measures.item_scores(task, profile)
    right = live & (scores == 1)
    if task.model_metrics:
        # No text earns a model's full score, not even the reference.
        copies = [t == as_text(i.answer).strip() for i, t in zip(task.items, texts, strict=True)]
        right |= live & np.array(copies, dtype=bool)
    empty = live & ~right & np.array([not text for text in texts], dtype=bool)
    has_part_marks = all(metric.has_part_marks for metric in task.ranking)
    partial = live & ~right & ~empty & (scores > 0) & has_part_marks
    lost = live & ~right & ~empty & ~partial
    unread = _unread(task, answers, measures, profile, lost)
    wrong = lost & ~unread
    return {"right": right, "partial": partial, "wrong": wrong, "unread": unread, "empty": empty}


def disagreement_mask(task: Task, measures: Measures | None, profiles: tuple[Profile, ...]) -> Mask:
    """The items that the profiles score differently, or from which they read different labels."""
    differ = np.zeros(len(task.items), dtype=bool)
    if measures is not None:
        for metric in task.groups:
            first, last = (measures.rows(metric, profiles[end]) for end in (0, -1))
            differ |= (first != last).any(axis=1)
    return differ


def _unread(
    task: Task, answers: Mapping[str, Answer], measures: Measures, profile: Profile, lost: Mask
) -> Mask:
    for metric in task.groups:
        if (unread := metric.unread(measures.rows(metric, profile))) is not None:
            return unread & lost
    unread, items = lost.copy(), (task.items[place] for place in np.flatnonzero(lost).tolist())
    unread[lost] = [task.kind.read(i, task.answer(answers, i), profile) is None for i in items]
    return unread
