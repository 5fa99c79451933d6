"""New files for some of the tasks that share one data file, as Power QA's three do."""

import random
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from evaluators.contest.contest import Contest, Task
from evaluators.contest.importers.given_files import GivenFiles
from evaluators.contest.importers.key_files import is_named_as, stand_ins
from evaluators.contest.importers.new_contest import assembled
from evaluators.contest.importers.sources import DataFile, gather
from evaluators.contest.spec import ContestSpec


def task_files(spec: ContestSpec, given: GivenFiles) -> dict[str, bytes]:
    """Those that hold a part of a shared data file. One that is named as it holds the whole."""
    plain = [spec.file_of(task) for task in spec.tasks if not spec.is_mapped(task)]
    attached = {Path(path).name for path in spec.attachments}
    loose = [] if given.is_folder else [name for name in given.files if name not in attached]
    return {
        name: given.files[name]
        for target, names in stand_ins(spec, loose).items()
        if plain.count(target) > 1 and not any(is_named_as(target, name) for name in names)
        for name in names
    }


def read_tasks(contest: Contest, files: Mapping[str, bytes]) -> Mapping[str, Task]:
    """The tasks that those files have records of."""
    sources = [DataFile(Path(name), content=content) for name, content in files.items()]
    gathered = gather(contest.spec, sources, {}, random.SystemRandom())
    return assembled(contest.id, contest.spec, gathered, contest.attachments).tasks


def with_tasks(contest: Contest, tasks: Mapping[str, Task]) -> Contest:
    """Their items take the places in the file of those that they replace, and any more go last."""
    end = 1 + max(item.row for _, item in contest.items())
    placed = dict(contest.tasks)
    for name, task in tasks.items():
        rows = [item.row for item in contest.tasks[name].items] if name in contest.tasks else []
        rows += (end + item.row for item in task.items[len(rows) :])
        items = (replace(item, row=row) for item, row in zip(task.items, rows, strict=False))
        placed[name] = replace(task, items=tuple(items))
    return replace(contest, tasks=placed)
