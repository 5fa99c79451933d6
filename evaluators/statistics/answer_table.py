"""Every submission's answers as one table of numbers, in which copies and rings are sought."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from evaluators.contest.contest import Contest
from evaluators.items import Board, Profile
from evaluators.metrics.metric import Mask, Numbers
from evaluators.statistics.answer_codes import (
    Coder,
    Codes,
    error_mask,
    filler_of,
    has_one_right_answer,
)
from evaluators.statistics.responses import Entry

Rows = NDArray[np.intp]
Bytes = NDArray[np.uint8]

# An answer's grade is 0, or one of these. Every error is telling but a filler.
FILLER, TELLING = 1, 2
_STRONG_SHARE = 0.25
_FEWEST_STRONG = 4


@dataclass(frozen=True, eq=False)
class AnswerTable:
    """A row for each submission, the earliest first, and a column for each item on the board."""

    codes: Codes
    grades: Bytes
    # Each row's team, numbered from 0.
    teams: Rows
    # The columns of the tasks that have one right answer an item.
    exact: Mask

    def exact_part(self) -> "AnswerTable":
        codes, grades = (part.compress(self.exact, axis=1) for part in (self.codes, self.grades))
        return AnswerTable(codes, grades, self.teams, self.exact[self.exact])

    @cached_property
    def answered(self) -> NDArray[np.intp]:
        return np.array([np.count_nonzero(row) for row in self.codes], dtype=np.intp)

    @cached_property
    def telling(self) -> NDArray[np.intp]:
        return np.array([np.count_nonzero(row == TELLING) for row in self.grades], dtype=np.intp)

    @cached_property
    def error_rates(self) -> Numbers:
        return np.asarray(self.telling / np.maximum(self.answered, 1))

    @cached_property
    def errors(self) -> Bytes:
        """For searching: by item and row, one byte of each telling error's code, or else 0."""
        errors = np.empty(self.codes.shape, dtype=np.uint8)
        for row, (codes, grades) in enumerate(zip(self.codes, self.grades, strict=True)):
            errors[row] = (codes % 255 + 1) * (grades == TELLING)
        return errors.T.copy()

    @cached_property
    def latest(self) -> Rows:
        """Each team's last row that answers anything, so that no team is counted twice."""
        rows = np.flatnonzero(self.answered)[::-1]
        return rows[np.unique(self.teams[rows], return_index=True)[1]]

    def outside(self, rows: Rows, among: Rows | None = None) -> Rows:
        """The rows, by default the latest, of the teams that have none of these."""
        among = self.latest if among is None else among
        return among[~np.isin(self.teams[among], self.teams[rows])]

    def strongest(self, rows: Rows, share: float = _STRONG_SHARE) -> Rows:
        """The best first."""
        count = max(int(len(rows) * share), _FEWEST_STRONG)
        right = self.answered[rows] - self._wrong[rows]
        return rows[np.argsort(-right, kind="stable")[:count]]

    def giving(self, items: Rows, errors: Bytes, rows: Rows) -> Numbers:
        """For each of these errors, how many of the rows have it."""
        found = self.errors[items].take(rows, axis=1) == errors[:, None]
        return np.asarray(np.count_nonzero(found, axis=1), dtype=np.float64)

    def agreement(self, rows: Sequence[int] | Rows) -> tuple[int, Mask, Mask]:
        """How many items any of them answers, where all answer alike, and where that is wrong."""
        first = self.codes[rows[0]]
        answered, same, wrong = first != 0, first != 0, self.grades[rows[0]] != 0
        for row in rows[1:]:
            answered |= self.codes[row] != 0
            same &= self.codes[row] == first
            wrong &= self.grades[row] != 0
        return int(answered.sum()), same, same & wrong

    @cached_property
    def _wrong(self) -> NDArray[np.intp]:
        return np.array([np.count_nonzero(row) for row in self.grades], dtype=np.intp)


def matches(errors: Bytes, items: Rows, given: Bytes) -> NDArray[np.intp]:
    """For each column of `errors`, on how many of these items it has the given error."""
    total = np.zeros(errors.shape[1], dtype=np.intp)
    # Bytes add up several times faster than wider numbers.
    for start in range(0, len(items), 255):
        part = slice(start, start + 255)
        total += (errors[items[part]] == given[part, None]).view(np.uint8).sum(0, dtype=np.uint8)
    return total


class AnswerRows:
    """Keeps each submission's row under a name, so that a later table needs only the new ones."""

    def __init__(self, contest: Contest, board: Board, profile: Profile) -> None:
        self._profile = profile
        self._tasks = [(t, t.mask(board), Coder(t, profile)) for t in contest.tasks.values()]
        self._exact = np.concatenate(
            [np.full(counted.sum(), has_one_right_answer(t)) for t, counted, _ in self._tasks]
        )
        self._rows: dict[Hashable, tuple[Codes, Bytes]] = {}

    def __contains__(self, name: Hashable) -> bool:
        return name in self._rows

    def add(self, name: Hashable, entry: Entry) -> None:
        answers, measures = entry
        codes, grades = [], []
        for task, counted, coder in self._tasks:
            given = answers.get(task.name, {})
            codes.append(coder.codes(given, counted)[counted])
            wrong = error_mask(task, given, measures.get(task.name), self._profile)[counted]
            is_filler = codes[-1] == filler_of(codes[-1], wrong)
            grades.append(wrong * np.where(is_filler, FILLER, TELLING).astype(np.uint8))
        self._rows[name] = np.concatenate(codes), np.concatenate(grades)

    def table(self, names: Sequence[Hashable], teams: Sequence[int]) -> AnswerTable:
        """Of these submissions, the earliest first, and their teams. All others are forgotten."""
        codes = np.empty((len(names), len(self._exact)), dtype=np.uint32)
        grades = np.empty(codes.shape, dtype=np.uint8)
        for row, name in enumerate(names):
            codes[row], grades[row] = self._rows[name]
        # Views of the table, so that nothing is held twice.
        self._rows = dict(zip(names, zip(codes, grades, strict=True), strict=True))
        return AnswerTable(codes, grades, np.unique(teams, return_inverse=True)[1], self._exact)
