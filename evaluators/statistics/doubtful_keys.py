"""Key entries that look wrong, because the strong teams agree on another answer."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from evaluators.items import as_text
from evaluators.messages import Message, say
from evaluators.statistics.responses import Responses, TaskResponses, has_one_right_answer

_STRONG_SHARE = 0.25
_FEWEST_STRONG = 4
# Standard errors by which the agreeing teams must exceed half of the strong ones.
_MAJORITY_MARGIN = 2.0
_NEARLY_ALL = 0.9


@dataclass(frozen=True)
class DoubtfulKey:
    task: str
    item: str
    key: str
    rival: str
    strong_teams: int
    # How many of the strong teams give the rival answer, and how many the key's.
    for_rival: int
    for_key: int

    def reason(self) -> Message:
        return say(
            "statistics.doubtful-key",
            strong=self.strong_teams,
            agreeing=self.for_rival,
            rival=self.rival,
            keeping=self.for_key,
            key=self.key,
        )


def doubtful_keys(responses: Responses) -> list[DoubtfulKey]:
    """The most one-sided first. Covers label, choice and exact-match tasks."""
    found = [doubt for table in responses.tasks if _is_covered(table) for doubt in _of_task(table)]
    return sorted(found, key=lambda doubt: (doubt.for_key - doubt.for_rival) / doubt.strong_teams)


def can_doubt_keys(responses: Responses) -> bool:
    """Whether there is anything to check."""
    return any(map(_is_covered, responses.tasks))


def _is_covered(table: TaskResponses) -> bool:
    return has_one_right_answer(table.task) and len(table.teams) >= _FEWEST_STRONG


def _of_task(table: TaskResponses) -> Iterator[DoubtfulKey]:
    count = max(math.ceil(len(table.teams) * _STRONG_SHARE), _FEWEST_STRONG)
    strong, others = np.split(np.argsort(-table.scores.sum(axis=1), kind="stable"), [count])
    needed = (count + _MAJORITY_MARGIN * math.sqrt(count)) / 2
    errors = table.errors[strong]
    for place in np.flatnonzero((errors != 0).sum(axis=0) >= needed):
        checksums, votes = np.unique(errors[errors[:, place] != 0, place], return_counts=True)
        rival, agreeing = int(checksums[votes.argmax()]), int(votes.max())
        # A mere trap catches the weak teams more often than the strong.
        among_others = (table.errors[others, place] == rival).sum() / max(len(others), 1)
        if agreeing >= needed and agreeing / count >= min(among_others, _NEARLY_ALL):
            item, keeping = table.items[place], int((table.scores[strong, place] == 1).sum())
            spelt = table.spellings[rival]
            yield DoubtfulKey(
                table.task.name, item.id, as_text(item.answer), spelt, count, agreeing, keeping
            )
