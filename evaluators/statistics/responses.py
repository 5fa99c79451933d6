"""Many teams' answers as team-by-item tables, from which the organiser's analyses are drawn."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from evaluators.contest.contest import Contest, Task
from evaluators.extraction.exact import own_words
from evaluators.items import Answer, Board, Item, Profile, as_text
from evaluators.scoring.measures import Measures
from evaluators.statistics.answer_codes import (
    Coder,
    Codes,
    checksum,
    error_mask,
    filler_of,
    has_one_right_answer,
)
from evaluators.statistics.bootstrap import Submission

# One team's answers, by task and item id, and their measures.
Entry = tuple[Mapping[str, Mapping[str, Answer]], Submission]

LONGEST_SPELLING = 200


class Spelling(NamedTuple):
    text: str
    # False if it was taken out of a sentence or markup, which a strict profile would not match.
    is_verbatim: bool


@dataclass(frozen=True, eq=False)
class TaskResponses:
    """A row for each team that attempted the task, and a column for each item on the board."""

    task: Task
    items: list[Item]
    # Each row's place among the entries.
    teams: NDArray[np.intp]
    scores: NDArray[np.float32]
    # A checksum of each answer that was read and is not wholly right; otherwise 0.
    errors: Codes
    # One column: the answer that the team guesses all over the task, or 0.
    fillers: Codes
    # Where the task has one right answer an item: a checksum of each error as a key would hold it,
    # and the text behind each checksum. One that was cut short is longer than `LONGEST_SPELLING`.
    written: Codes
    spellings: Mapping[int, Spelling]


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


class _Table:
    def __init__(self, task: Task, board: Board, profile: Profile) -> None:
        self.task, self._board, self._profile = task, board, profile
        self._coder = Coder(task, profile)
        # Each entry's scores, errors, filler and written errors.
        self._rows: dict[Hashable, tuple[NDArray[Any], ...]] = {}
        self._spellings: dict[int, Spelling] = {}

    def add(self, name: Hashable, answers: Mapping[str, Answer], measures: Measures) -> None:
        task, counted = self.task, self.task.mask(self._board)
        if not any(as_text(answers.get(task.items[i].id)).strip() for i in np.flatnonzero(counted)):
            return
        erring = error_mask(task, answers, measures, self._profile) & counted
        codes = self._coder.codes(answers, counted)[counted]
        errors = codes * erring[counted]
        filler = np.array([filler_of(codes, erring[counted])], dtype=np.uint32)
        scores = measures.item_scores(task, self._profile)[counted].astype(np.float32)
        written = np.zeros(len(errors) if has_one_right_answer(task) else 0, dtype=np.uint32)
        if len(written):
            items = (task.items[place] for place in np.flatnonzero(erring).tolist())
            written[erring[counted]] = [self._spelt(i, task.answer(answers, i)) for i in items]
        self._rows[name] = scores, errors, filler, written

    def finished(self, names: Sequence[Hashable]) -> TaskResponses | None:
        """None if none of them attempted the task."""
        places = {name: place for place, name in enumerate(names) if name in self._rows}
        if not places:
            self._rows, self._spellings = {}, {}
            return None
        parts = zip(*(self._rows[name] for name in places), strict=True)
        tables = scores, errors, fillers, written = list(map(np.stack, parts))
        if len(places) < len(self._rows):
            given = np.unique(written).tolist()
            self._spellings = {key: self._spellings[key] for key in given if key}
        # Views of the tables, so that nothing is held twice.
        self._rows = dict(zip(places, zip(*tables, strict=True), strict=True))
        items = [item for item in self.task.items if item.counts_on(self._board)]
        teams = np.array(list(places.values()))
        return TaskResponses(
            self.task, items, teams, scores, errors, fillers, written, self._spellings
        )

    def _spelt(self, item: Item, answer: Answer) -> int:
        text, is_verbatim = _for_the_key(self.task, item, answer, self._profile)
        code = checksum(f"{is_verbatim:d}{text}")
        if code not in self._spellings:
            shown = f"{text[:LONGEST_SPELLING]}…" if len(text) > LONGEST_SPELLING else text
            self._spellings[code] = Spelling(shown, is_verbatim)
        return code


def _for_the_key(task: Task, item: Item, answer: Answer, profile: Profile) -> Spelling:
    """The answer without a model's words around it, and with nothing normalised away."""
    kind = task.kind
    if kind.takes_json and not kind.offers and not isinstance(answer, str):
        return Spelling(as_text(answer), True)
    read = kind.read(item, answer, profile) or ""
    if not kind.offers and read == answer.strip() != (inner := own_words(read, short=True)):
        # The full stop ends the sentence around the answer.
        for bare in (inner.removesuffix("。"), inner):
            if task.read(item, bare, profile) == task.read(item, answer, profile):
                return Spelling(bare, False)
    return Spelling(read, True)
