"""Many teams' answers as team-by-item tables, from which the organiser's analyses are drawn."""

import zlib
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from evaluators.contest.contest import Contest, Task
from evaluators.explaining.confusion import label_columns
from evaluators.explaining.outcomes import outcome_masks
from evaluators.items import Answer, Board, Item, Profile, as_text
from evaluators.scoring.measures import Measures
from evaluators.statistics.bootstrap import Submission

# One team's answers, by task and item id, and their measures.
Entry = tuple[Mapping[str, Mapping[str, Answer]], Submission]

_LONGEST_SPELLING = 200


@dataclass(frozen=True, eq=False)
class TaskResponses:
    """A row for each team that attempted the task, and a column for each item on the board."""

    task: Task
    items: list[Item]
    # Each row's place among the entries.
    teams: NDArray[np.intp]
    scores: NDArray[np.float32]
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
    tabulator, count = Tabulator(contest, board, profile), 0
    for entry in entries:
        tabulator.add(count, entry)
        count += 1
    return tabulator.responses(range(count))


class Tabulator:
    """Keeps each entry's rows under a name, so that a changed field needs only its new entries."""

    def __init__(self, contest: Contest, board: Board, profile: Profile) -> None:
        tasks = (task for task in contest.tasks.values() if task.by_item and task.mask(board).any())
        self._tables = [_Table(task, board, profile) for task in tasks]
        self._names: set[Hashable] = set()

    def __contains__(self, name: Hashable) -> bool:
        return name in self._names

    def add(self, name: Hashable, entry: Entry) -> None:
        answers, measures = entry
        for table in self._tables:
            if table.task.name in measures:
                table.add(name, answers.get(table.task.name, {}), measures[table.task.name])
        self._names.add(name)

    def responses(self, names: Sequence[Hashable]) -> Responses:
        """Of these entries, in this order. All others are forgotten."""
        self._names = set(names)
        tables = (table.finished(names) for table in self._tables)
        return Responses(len(names), [table for table in tables if table])


def has_one_right_answer(task: Task) -> bool:
    return any(metric.exact for metric in task.metrics)


@dataclass
class _Table:
    task: Task
    board: Board
    profile: Profile
    # Each entry's scores and errors.
    rows: dict[Hashable, tuple[NDArray[np.float32], NDArray[np.uint32]]] = field(
        default_factory=dict
    )
    spellings: dict[int, str] = field(default_factory=dict)

    def add(self, name: Hashable, answers: Mapping[str, Answer], measures: Measures) -> None:
        task, counted = self.task, self.task.mask(self.board)
        if not any(as_text(answers.get(task.items[i].id)).strip() for i in np.flatnonzero(counted)):
            return
        outcomes = outcome_masks(task, answers, measures, self.profile)
        erring = np.flatnonzero((outcomes["wrong"] | outcomes["partial"]) & counted)
        errors = np.zeros(len(task.items), dtype=np.uint32)
        errors[erring] = self._checksums(erring, answers, measures)
        scores = measures.item_scores(task, self.profile)[counted].astype(np.float32)
        self.rows[name] = scores, errors[counted]

    def finished(self, names: Sequence[Hashable]) -> TaskResponses | None:
        """None if none of them attempted the task."""
        places = {name: place for place, name in enumerate(names) if name in self.rows}
        if not places:
            self.rows, self.spellings = {}, {}
            return None
        scores = np.stack([self.rows[name][0] for name in places])
        errors = np.stack([self.rows[name][1] for name in places])
        if len(places) < len(self.rows) and self.spellings:
            given = np.unique(errors).tolist()
            self.spellings = {key: self.spellings[key] for key in given if key}
        # Views of the tables, so that nothing is held twice.
        self.rows = dict(zip(places, zip(scores, errors, strict=True), strict=True))
        items = [item for item in self.task.items if item.counts_on(self.board)]
        teams = np.array(list(places.values()))
        return TaskResponses(self.task, items, teams, scores, errors, self.spellings)

    def _checksums(
        self, places: NDArray[np.intp], answers: Mapping[str, Answer], measures: Measures
    ) -> NDArray[np.uint32]:
        task = self.task
        if columns := label_columns(task, measures, self.profile):
            of_label = np.array([self._spelt(label) for label in task.labels], dtype=np.uint32)
            return np.asarray(of_label[columns[1][places].argmax(axis=1)])
        items = [task.items[place] for place in places.tolist()]
        if has_one_right_answer(task):
            read = (task.read(item, task.answer(answers, item), self.profile) for item in items)
            return np.array([self._spelt(text or "") for text in read], dtype=np.uint32)
        written = ("".join(as_text(answers[item.id]).split()) for item in items)
        return np.array([_checksum(text) for text in written], dtype=np.uint32)

    def _spelt(self, text: str) -> int:
        checksum = _checksum(text)
        self.spellings.setdefault(checksum, text[:_LONGEST_SPELLING])
        return checksum


def _checksum(text: str) -> int:
    return zlib.crc32(text.encode("utf-8", "surrogatepass")) or 1
