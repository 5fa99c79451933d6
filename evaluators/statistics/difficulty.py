"""How hard each item is, and how well it tells strong teams from weak ones."""

from dataclasses import dataclass

import numpy as np

from evaluators.statistics.responses import Responses, TaskResponses

_FEWEST_TO_CORRELATE = 3
_LEAST_SPREAD = 1e-9


@dataclass(frozen=True)
class ItemDifficulty:
    task: str
    item: str
    # Teams that attempted the task. Skipping a whole task says nothing about its items.
    teams: int
    # The share of the mark that those teams lost, from 0 to 1.
    difficulty: float
    # The correlation of this item's score with the scores on the task's other items.
    # None with fewer than three teams, or where either is the same for all.
    discrimination: float | None


def item_difficulty(responses: Responses) -> list[ItemDifficulty]:
    """Every item of each task that a team attempted, in key order."""
    return [row for table in responses.tasks for row in _of_task(table)]


def _of_task(table: TaskResponses) -> list[ItemDifficulty]:
    scores = table.scores.astype(np.float64)
    means = scores.mean(axis=0)
    own = scores - means
    rest = own.sum(axis=1, keepdims=True) - own
    products = (own * rest).sum(axis=0)
    spreads = np.linalg.norm(own, axis=0) * np.linalg.norm(rest, axis=0)
    defined = (spreads > _LEAST_SPREAD) & (len(scores) >= _FEWEST_TO_CORRELATE)
    return [
        ItemDifficulty(
            table.task.name,
            item.id,
            len(scores),
            float(1 - means[place]),
            float(products[place] / spreads[place]) if defined[place] else None,
        )
        for place, item in enumerate(table.items)
    ]
