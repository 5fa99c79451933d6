"""A whole contest.yaml, guessed from the files of a key."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath
from typing import Any

from evaluators.contest.importers.guessing.contest_yaml import contest_yaml
from evaluators.contest.importers.guessing.sources import tables_in
from evaluators.contest.importers.guessing.tables import Table
from evaluators.contest.importers.guessing.task import TaskGuess, guess_task
from evaluators.errors import ContestError
from evaluators.findings import Finding, finding
from evaluators.messages import Language

_LONGEST_NAME = 56
_WORD = re.compile(r"[^\W_]+(?:-[^\W_]+)*")


@dataclass(frozen=True)
class Guess:
    yaml: str
    # What was guessed and must be checked, and why any file was left out.
    findings: list[Finding]


def guess_contest(
    files: Mapping[str, bytes], language: Language = "en", given: Mapping[str, Any] | None = None
) -> Guess:
    """`files` is by name in data/, and `given` holds settings to write as they are.

    Raises ContestError if no file holds a key. The guess may still need mending before it loads.
    """
    notes: list[Finding] = []
    if not (tables := tables_in(files, notes)):
        raise ContestError([*notes, finding("error", "guess.no-key")])
    tasks = [guess_task(*pair) for pair in zip(_task_names(tables), tables, strict=True)]
    upload = _upload(tasks)
    if len(tasks) > 1:
        notes.append(finding("warning", "guess.total", tasks=[task.name for task in tasks]))
    notes += _merged([found for task in tasks for found in task.findings])
    notes.append(finding("warning", "guess.upload"))
    return Guess(contest_yaml(tasks, upload, given or {}, notes, language), notes)


def _task_names(tables: Sequence[Table]) -> list[str]:
    """The files' names, less what they all begin or end with."""
    words = [_shared_words(table.files) for table in tables]
    for end in (0, -1):
        while len(words) > 1 and all(len(w) > 1 and w[end] == words[0][end] for w in words):
            words = [own[1:] if end == 0 else own[:-1] for own in words]
    taken: dict[str, str] = {}
    for own in words:
        stem = "_".join(own)[:_LONGEST_NAME]
        tries = (stem, *(f"{stem}_{number}" for number in range(2, len(words) + 2)))
        name = next(name for name in tries if name.casefold() not in taken)
        taken[name.casefold()] = name
    return list(taken.values())


def _shared_words(files: Sequence[str]) -> list[str]:
    first, *others = (_WORD.findall(PurePosixPath(file).stem) for file in files)
    return [word for word in first if all(word in own for own in others)] or first or ["task"]


def _upload(tasks: Sequence[TaskGuess]) -> dict[str, Any]:
    """Like the key. One file will do where ids alone tell every item from every other."""
    first = tasks[0]
    if len(tasks) == 1:
        columns = first.table.source.get("columns")
        by_line = not first.ids and (columns or first.table.form == "text")
        upload = {"format": first.table.form, "join": by_line and "line", "columns": columns}
        return {name: value for name, value in upload.items() if value}
    are_alike = all(t.ids and t.key["id"] == first.key["id"] for t in tasks)
    count = sum(len(task.ids) for task in tasks)
    if are_alike and len({key for task in tasks for key in task.ids}) == count:
        return {"format": first.table.form}
    return {"format": "zip"}


def _merged(findings: Sequence[Finding]) -> list[Finding]:
    """What holds alike for several tasks is said once."""
    tasks: dict[str, tuple[Finding, list[str]]] = {}
    for found in findings:
        tasks.setdefault(str(found.text.given(task="")), (found, []))[1].append(
            found.text.values["task"]
        )
    return [replace(found, text=found.text.given(task=names)) for found, names in tasks.values()]
