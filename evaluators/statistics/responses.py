"""Many teams' answers as team-by-item tables, from which the organiser's analyses are drawn."""

import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from evaluators.contest.contest import Contest, Task
from evaluators.contest.items import Board, Item
from evaluators.contest.spec import Profile
from evaluators.explaining.outcomes import outcome_masks
from evaluators.explaining.reading import text_read
from evaluators.metrics.classification import CLASSIFICATION, gold_predicted_hit
from evaluators.scoring.measures import Measures
from evaluators.statistics.bootstrap import Submission

# One team's answers, by task and item id, and their measures.
Entry = tuple[Mapping[str, Mapping[str, str]], Submission]

_LONGEST_SPELLING = 200


@dataclass(frozen=True, eq=False)
class TaskResponses:
    """A row for each team that attempted the task, and a column for each item on the board."""

    task: Task
    items: list[Item]
    # Each row's place among the entries.
    teams: NDArray[np.intp]
    marks: NDArray[np.float32]
    # A checksum of each answer that was read and is not wholly right; otherwise 0.
    errors: NDArray[np.uint32]
    # The answer behind each checksum, where the task has one right answer an item.
    spellings: Mapping[int, str]


@dataclass(frozen=True)
class Responses:
    team_count: int
    tasks: list[TaskResponses]


def tabulate(
    contest: Contest, entries: Iterable[Entry], board: Board, profile: Profile
) -> Responses:
    """Give one entry a team. A generator is read one entry at a time."""
    tables = [_Table(t, board, profile) for t in contest.tasks.values() if t.mask(board).any()]
    count = 0
    for answers, measures in entries:
        for table in tables:
            if table.task.name in measures:
                table.add(count, answers.get(table.task.name, {}), measures[table.task.name])
        count += 1
    return Responses(count, [table.finished() for table in tables if table.teams])


def has_one_right_answer(task: Task) -> bool:
    return task.spec.kind == "label" or task.spec.is_choice or "em" in task.spec.metrics


@dataclass
class _Table:
    task: Task
    board: Board
    profile: Profile
    teams: list[int] = field(default_factory=list)
    marks: list[NDArray[np.float32]] = field(default_factory=list)
    errors: list[NDArray[np.uint32]] = field(default_factory=list)
    spellings: dict[int, str] = field(default_factory=dict)

    def add(self, team: int, answers: Mapping[str, str], measures: Measures) -> None:
        task, counted = self.task, self.task.mask(self.board)
        if not any(answers.get(task.items[i].id, "").strip() for i in np.flatnonzero(counted)):
            return
        outcomes = outcome_masks(task, answers, measures, self.profile)
        erring = np.flatnonzero((outcomes["wrong"] | outcomes["partial"]) & counted)
        errors = np.zeros(len(task.items), dtype=np.uint32)
        errors[erring] = self._checksums(erring, answers, measures)
        self.teams.append(team)
        self.marks.append(measures.marks(task, self.profile)[counted].astype(np.float32))
        self.errors.append(errors[counted])

    def finished(self) -> TaskResponses:
        items = [item for item in self.task.items if item.counts_on(self.board)]
        marks, errors = np.stack(self.marks), np.stack(self.errors)
        return TaskResponses(self.task, items, np.array(self.teams), marks, errors, self.spellings)

    def _checksums(
        self, places: NDArray[np.intp], answers: Mapping[str, str], measures: Measures
    ) -> NDArray[np.uint32]:
        task = self.task
        if task.spec.kind == "label":
            predicted = gold_predicted_hit(measures.rows(CLASSIFICATION, self.profile))[1]
            of_label = np.array([self._spelt(label) for label in task.labels], dtype=np.uint32)
            return np.asarray(of_label[predicted[places].argmax(axis=1)])
        items = [task.items[place] for place in places.tolist()]
        if has_one_right_answer(task):
            read = (text_read(task, item, answers[item.id], self.profile) for item in items)
            return np.array([self._spelt(text or "") for text in read], dtype=np.uint32)
        written = ("".join(answers[item.id].split()) for item in items)
        return np.array([_checksum(text) for text in written], dtype=np.uint32)

    def _spelt(self, text: str) -> int:
        checksum = _checksum(text)
        self.spellings.setdefault(checksum, text[:_LONGEST_SPELLING])
        return checksum


def _checksum(text: str) -> int:
    return zlib.crc32(text.encode("utf-8", "surrogatepass")) or 1
