"""Solved questions to learn from: a contest's practice records, or a file of the user's own."""

import random
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from evaluators.contest.contest import Contest, Task
from evaluators.contest.key_records import item_from
from evaluators.errors import JinbangError
from evaluators.extraction.width import nfkc
from evaluators.fields import InvalidSetting, refuse
from evaluators.formats.records import Record, read_records
from evaluators.items import Item
from evaluators.messages import Message, say
from evaluators.solving.samples import practice_items


@dataclass(frozen=True)
class ExamplePool:
    by_task: Mapping[str, Sequence[Item]]
    # Records left out because the contest scores the same question.
    scored: int

    def notices(self) -> list[Message]:
        return [say("run.scored-examples", count=self.scored)] if self.scored else []


def example_pool(contest: Contest, tasks: Sequence[Task], own: Path | None = None) -> ExamplePool:
    """Each task's distinct examples, from `own` (a file or a folder) or else from practice."""
    found = _own_items(contest, tasks, own) if own else {t.name: practice_items(t) for t in tasks}
    by_task, left_out = {}, 0
    for task in tasks:
        scored = {_wording(item) for item in task.items if item.split != "practice"}
        distinct = {_wording(item): item for item in found[task.name]}
        by_task[task.name] = [item for wording, item in distinct.items() if wording not in scored]
        left_out += len(distinct) - len(by_task[task.name])
    return ExamplePool(by_task, left_out)


def pick_examples(pool: Sequence[Item], item: Item, shots: int, seed: int = 0) -> list[Item]:
    """Up to `shots` examples, never the item itself.

    Other items get the same ones, so that their prompts share a prefix that a server can cache.
    """
    drawn = random.Random(seed).sample(pool, min(len(pool), shots + 1))
    return [example for example in drawn if _wording(example) != _wording(item)][:shots]


def _wording(item: Item) -> str:
    return "".join(nfkc(item.question()).split())


def _own_items(contest: Contest, tasks: Sequence[Task], path: Path) -> dict[str, list[Item]]:
    items: dict[str, list[Item]] = {name: [] for name in contest.tasks}
    for file in _files(contest, tasks, path):
        for row, record in enumerate(_records(contest, file)):
            try:
                task = _task_of(contest, tasks, file, record)
                item = item_from({"id": row} | dict(record.fields), row, contest.spec, task.name)
                if item.answer is None:
                    refuse("answer", "run.example-lacks-answer")
            except InvalidSetting as wrong:
                place = {"path": str(file), "number": row + 1, "field": wrong.field}
                raise JinbangError(say("run.bad-example", **place, problem=wrong.text)) from None
            items[task.name].append(item)
    return items


def _files(contest: Contest, tasks: Sequence[Task], path: Path) -> Iterable[Path]:
    if not path.is_dir():
        return [path]
    named = dict.fromkeys(path / contest.spec.file_of(task.name) for task in tasks)
    return [file for file in named if file.is_file()]


def _records(contest: Contest, file: Path) -> list[Record]:
    try:
        content = file.read_bytes()
    except OSError as failure:
        raise JinbangError(say("run.unreadable", path=str(file), reason=failure.strerror)) from None
    return read_records(content, file.name, contest.spec.limits)


def _task_of(contest: Contest, chosen: Sequence[Task], file: Path, record: Record) -> Task:
    """By the record's `task` or `type`, else the file's name, else the only task in question."""
    spec, fields = contest.spec, record.fields
    if written := str(fields.get("task") or ""):
        if (task := contest.tasks.get(spec.task_called(written) or "")) is None:
            refuse("task", "settings.not-allowed", value=written, allowed=list(contest.tasks))
        return task
    stored_in = [n for n, t in spec.tasks.items() if spec.file_of(n) == file.name and not t.type]
    names = (*map(spec.task_called, (str(fields.get("type") or ""), file.stem)), *stored_in)
    task = next((contest.tasks[n] for n in names if n and n in contest.tasks), None)
    if task is None and len(chosen) > 1:
        refuse("task", "run.example-lacks-task", tasks=list(contest.tasks))
    return task or chosen[0]
