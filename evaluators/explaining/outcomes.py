"""Each item's outcome for a whole task at once, so that items can be filtered and paged."""

from collections.abc import Mapping
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from evaluators.contest.contest import Task
from evaluators.items import Profile
from evaluators.metrics.choice_credit import read_options
from evaluators.metrics.classification import CLASSIFICATION, gold_predicted_hit
from evaluators.metrics.entity_f1 import ENTITY_F1
from evaluators.metrics.families import families_of
from evaluators.scoring.measures import Measures

Outcome = Literal["right", "partial", "wrong", "unread", "empty"]
Mask = NDArray[np.bool_]


def outcome_masks(
    task: Task, answers: Mapping[str, str], measures: Measures | None, profile: Profile
) -> dict[Outcome, Mask]:
    """Masks over the task's items, in key order. A withdrawn item is in none, any other in one.

    `measures` is None for a task that the submission left out.
    """
    live = np.array([not item.withdrawn for item in task.items], dtype=bool)
    if measures is None:
        none = np.zeros_like(live)
        return {"right": none, "partial": none, "wrong": none, "unread": none, "empty": live}
    texts = [answers.get(item.id, "").strip() for item in task.items]
    marks = measures.marks(task, profile)
    right = live & (marks == 1)
    if task.spec.needs_model:
        # No text earns a model's full mark, not even the reference.
        copies = [
            text == (i.answer or "").strip() for i, text in zip(task.items, texts, strict=True)
        ]
        right |= live & np.array(copies, dtype=bool)
    empty = live & ~right & np.array([not text for text in texts], dtype=bool)
    partial = live & ~right & ~empty & (marks > 0)
    lost = live & ~right & ~empty & ~partial
    unread = _unread(task, answers, measures, profile, lost)
    wrong = lost & ~unread
    return {"right": right, "partial": partial, "wrong": wrong, "unread": unread, "empty": empty}


def disagreement_mask(task: Task, measures: Measures | None, profiles: tuple[Profile, ...]) -> Mask:
    """The items that the profiles score differently, or from which they read different labels."""
    differ = np.zeros(len(task.items), dtype=bool)
    if measures is not None:
        for family in families_of(task.spec):
            first, last = (measures.rows(family, profiles[end]) for end in (0, -1))
            differ |= (first != last).any(axis=1)
    return differ


def _unread(
    task: Task, answers: Mapping[str, str], measures: Measures, profile: Profile, lost: Mask
) -> Mask:
    unread = np.zeros_like(lost)
    if task.spec.kind == "label":
        unread[:] = gold_predicted_hit(measures.rows(CLASSIFICATION, profile))[1].sum(axis=1) == 0
    elif task.spec.kind == "entities":
        hits, false_alarms, _ = measures.rows(ENTITY_F1, profile).T
        unread[:] = hits + false_alarms == 0
    elif task.spec.is_choice:
        items = (task.items[place] for place in np.flatnonzero(lost).tolist())
        unread[lost] = [not read_options(task, i, answers[i.id], profile) for i in items]
    return unread & lost
