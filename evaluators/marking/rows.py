"""Which answer a row of marks is about."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from evaluators.contest.contest import Task
from evaluators.formats.field_names import ITEM_IDS, field_name
from evaluators.formats.ids import item_key
from evaluators.marking.answers import (
    Entry,
    Markable,
    all_answers,
    markables,
    marks_of,
    one_answer,
    ways_of,
)

Fields = Mapping[str, Any]

# The columns that say what is marked, and the names that they go by.
NAMING = {
    "digest": ("digest",),
    "task": ("task", "任务"),
    "id": ITEM_IDS,
    "submission": ("submission", "submission_id", "提交", "提交编号"),
    "team": ("team", "team_name", "队伍", "队伍名称", "队名"),
}
_ANSWER_SETS_HELD = 256


class WrongRow(Exception):
    def __init__(self, code: str, example: object) -> None:
        # A name in the `marks` catalogue.
        self.code, self.example = code, example


class AnswerFinder:
    """A digest decides alone. Without one, a row names a submission or a team, and an item."""

    def __init__(
        self, tasks: Sequence[Task], entries: Sequence[Entry], rows: Iterable[Fields]
    ) -> None:
        self._tasks, self._entries = tasks, entries
        self._by_digest = _with_digests(tasks, entries, {_digest_in(row) for row in rows} - {""})
        self._by_submission = {_folded(e.submission): at for at, e in enumerate(entries)}
        self._by_team: dict[str, list[int]] = {}
        for at, entry in enumerate(entries):
            self._by_team.setdefault(_folded(entry.team), []).extend([at] * entry.counts)
        self._answers = lru_cache(_ANSWER_SETS_HELD)(lambda at, task: entries[at].answers(task))

    def find(self, row: Fields) -> Markable:
        """Raises WrongRow."""
        if digest := _digest_in(row):
            if digest not in self._by_digest:
                raise WrongRow("unknown-digest", digest)
            return self._by_digest[digest]
        places, item_id = self._named_entries(row), item_key(_cell(row, "id"))
        task = self._task(row, item_id)
        item = task.by_id[item_id] if item_id else None
        given = (self._answers(at, task.name) for at in places)
        found = [one_answer(task, item, a) if item else all_answers(task, a) for a in given]
        if len({one.digest for one in found}) > 1:
            raise WrongRow("several-submissions", _cell(row, "team"))
        return found[0]

    def _named_entries(self, row: Fields) -> list[int]:
        if submission := _cell(row, "submission"):
            if _folded(submission) not in self._by_submission:
                raise WrongRow("unknown-submission", submission)
            return [self._by_submission[_folded(submission)]]
        if not (team := _cell(row, "team")):
            raise WrongRow("unnamed-rows", "")
        if not (places := self._by_team.get(_folded(team))):
            raise WrongRow("unknown-team", team)
        return places

    def _task(self, row: Fields, item_id: str | None) -> Task:
        tasks = self._tasks
        if name := _cell(row, "task"):
            tasks = [task for task in tasks if _folded(name) in _names_of(task)]
            if not tasks:
                raise WrongRow("unknown-task", name)
        tasks = [task for task in tasks if marks_of(task, "item" if item_id else "submission")]
        if not tasks:
            raise WrongRow("needless-id" if item_id else "rows-without-id", item_id)
        if item_id and not (tasks := [task for task in tasks if item_id in task.positions]):
            raise WrongRow("unknown-item", item_id)
        if len(tasks) > 1:
            raise WrongRow("several-tasks", " / ".join(task.name for task in tasks))
        return tasks[0]


def _with_digests(
    tasks: Sequence[Task], entries: Sequence[Entry], digests: set[str]
) -> dict[str, Markable]:
    """Those that count are searched first, which mostly spares reading the rest."""
    found: dict[str, Markable] = {}
    for entry in sorted(entries, key=lambda entry: not entry.counts):
        if len(found) == len(digests):
            break
        given = (one for t in tasks for by in ways_of(t) for one in markables(t, by, entry))
        found |= {one.digest: one for one in given if one.digest in digests}
    return found


def _cell(row: Fields, column: str) -> str:
    cells = (str(row[name]).strip() for name in NAMING[column] if row.get(name) is not None)
    return next(filter(None, cells), "")


def _digest_in(row: Fields) -> str:
    return _cell(row, "digest").lower()


def _names_of(task: Task) -> set[str]:
    title = task.spec.title
    return set(map(_folded, (task.name, title.en, title.zh) if title else (task.name,)))


def _folded(name: str) -> str:
    return "".join(field_name(name).split())
