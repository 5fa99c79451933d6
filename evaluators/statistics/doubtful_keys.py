"""Key entries that look wrong, because the strong teams agree on another answer."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from evaluators.items import as_text
from evaluators.messages import Message, say
from evaluators.metrics.metric import Mask
from evaluators.statistics.answer_codes import has_one_right_answer
from evaluators.statistics.responses import Responses, TaskResponses

_STRONG_SHARE = 0.25
_FEWEST_STRONG = 4
# Standard errors by which the agreeing teams must exceed half of the strong ones.
_MAJORITY_MARGIN = 2.0
_NEARLY_ALL = 0.9
# A near miss has this share of the strong teams, and so many times the key's weighted vote.
_NEAR = 0.5
_OUTVOTES = 1.5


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
    # The same three figures for all teams.
    teams: int = 0
    all_for_rival: int = 0
    all_for_key: int = 0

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
    return _contested(responses, is_clear=True)


def near_misses(responses: Responses) -> list[DoubtfulKey]:
    """Keys that the field outvotes, though not clearly enough for them to be doubted."""
    return _contested(responses, is_clear=False)


def is_covered(table: TaskResponses) -> bool:
    return has_one_right_answer(table.task) and len(table.teams) >= _FEWEST_STRONG


def _contested(responses: Responses, *, is_clear: bool) -> list[DoubtfulKey]:
    tables = filter(is_covered, responses.tasks)
    found = [doubt for table in tables for doubt, clear in _of_task(table) if clear == is_clear]
    return sorted(
        found,
        key=lambda d: ((d.for_key - d.for_rival) / d.strong_teams, d.all_for_key - d.all_for_rival),
    )


def _of_task(table: TaskResponses) -> Iterator[tuple[DoubtfulKey, bool]]:
    teams = len(table.teams)
    count = max(math.ceil(teams * _STRONG_SHARE), _FEWEST_STRONG)
    order = np.argsort(-table.scores.sum(axis=1), kind="stable")
    strong, others = np.split(order, [count])
    needed = (count + _MAJORITY_MARGIN * math.sqrt(count)) / 2
    # In the vote of all teams, the best counts twice as much as the median and the worst hardly.
    weights = np.empty(teams)
    weights[order] = np.arange(teams, 0, -1)
    right, is_strong = table.scores == 1, weights > teams - count
    erring = (table.errors[strong] != 0).sum(axis=0)
    for place in np.flatnonzero(erring > right[strong].sum(axis=0)).tolist():
        errors = table.errors[:, place]
        checksums, which = np.unique(errors, return_inverse=True)
        # The strong teams' answer. The weights only part equals.
        votes = np.bincount(which, weights / weights.sum() + is_strong)
        gives = errors == checksums[(votes * (checksums != 0)).argmax()]
        agreeing, keeping = int(gives[strong].sum()), int(right[strong, place].sum())
        # A mere trap catches the weak teams more often than the strong.
        among_others = gives[others].sum() / max(len(others), 1)
        is_clear = agreeing >= needed and agreeing / count >= min(among_others, _NEARLY_ALL)
        outvotes = weights[gives].sum() >= _OUTVOTES * weights[right[:, place]].sum()
        if is_clear or (outvotes and agreeing > keeping and agreeing >= max(_NEAR * count, 2)):
            item, rival = table.items[place], _as_written(table, place, gives)
            figures = count, agreeing, keeping, teams, int(gives.sum()), int(right[:, place].sum())
            doubt = DoubtfulKey(table.task.name, item.id, as_text(item.answer), rival, *figures)
            yield doubt, bool(is_clear)


def _as_written(table: TaskResponses, place: int, gives: Mask) -> str:
    """The spelling that most of them use, so that a strict profile takes the most as right."""
    uses = Counter(table.written[gives, place].tolist())
    best = max(uses, key=lambda code: (table.spellings[code].is_verbatim, uses[code]))
    return table.spellings[best].text
