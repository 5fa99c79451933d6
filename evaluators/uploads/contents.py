"""Which of an upload's files answer which tasks."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice

from evaluators.contest.contest import Contest, Task
from evaluators.errors import Rejected
from evaluators.findings import Finding, Level
from evaluators.formats.archive import Budget, Member
from evaluators.formats.field_names import ANY_ANSWER, ANY_ID, FRAMEWORK_PROMPT, IDS
from evaluators.formats.ids import item_key
from evaluators.formats.limits import Limits
from evaluators.formats.problems import EXAMPLES, Tally, report, shown
from evaluators.formats.records import Record, RecordStream
from evaluators.uploads.task_names import (
    TaskNames,
    is_archive,
    is_leftover,
    may_hold_answers,
    sheet_named,
)

_DATA_SUFFIXES = (".json", ".jsonl", ".csv", ".xlsx")
_FILES_SAMPLED = 20
_ROWS_SAMPLED = 5
_CHUNKS_SAMPLED = 4
_SAMPLE_LIMITS = Limits(unpacked_mb=4)


@dataclass(frozen=True)
class UploadedFile:
    name: str
    chunks: Callable[[], Iterator[bytes]]
    tasks: list[Task]


@dataclass
class Contents:
    sources: list[UploadedFile] = field(default_factory=list)
    sheets: dict[str, Member] = field(default_factory=dict)
    findings: list[Finding] = field(default_factory=list)


class Sorter:
    def __init__(self, contest: Contest, name: str) -> None:
        self._contest, self._name = contest, name
        self._one_file = contest.spec.upload.format == "jsonl"
        self._names = TaskNames(contest)
        self._tally = Tally(name)
        self._contents = Contents()
        self._samples: dict[str, list[Record]] = {}

    def lone_file(self, name: str, chunks: Callable[[], Iterator[bytes]]) -> Contents:
        tasks = list(self._contest.tasks.values())
        if not self._one_file:
            base = name.replace("\\", "/").rpartition("/")[2]
            task = self._names.exactly(base) or self._task_by_prompt(self._sample(name, chunks))
            if task is None and not self._tasks_by_id(self._sample(name, chunks), alone=True):
                task = self._names.within(base)
            tasks = [self._contest.tasks[task]] if task else tasks
        self._contents.sources.append(UploadedFile(name, chunks, tasks))
        return self._contents

    def zip(self, members: list[Member]) -> Contents:
        files = self._candidates(members)
        named = self._by_task(files)
        strays = [file for file in files if all(file not in found for found in named.values())]
        for task, found in named.items():
            self._take(task, found)
        if not named:
            self._take_the_only_one(strays)
        else:
            for stray in strays:
                self._set_aside(stray, named)
        if folders := [s.name for s in self._contents.sources if "/" in s.name]:
            self._say("note", "in-folder", folder=shown(folders[0].rpartition("/")[0]))
        self._contents.findings += self._tally.findings()
        return self._contents

    def _candidates(self, members: list[Member]) -> list[Member]:
        files = []
        for member in members:
            if is_leftover(member.path):
                self._tally.add("note", "ignored-files", None, member.path)
            elif sheet := sheet_named(member.name):
                if sheet not in self._contents.sheets or member.name == sheet:
                    self._contents.sheets[sheet] = member
            elif may_hold_answers(member.name) or self._is_a_tasks_only_file(member, members):
                files.append(member)
            else:
                self._tally.add("note", "ignored-files", None, member.path)
        return files

    def _is_a_tasks_only_file(self, file: Member, members: list[Member]) -> bool:
        """`ACLUE.log` is a log beside `ACLUE.json`, but alone it may hold the answers."""
        if not (task := self._names.exactly(file.name)) or not self._has_answers(file):
            return False
        others = (m.name for m in members if may_hold_answers(m.name) and not is_leftover(m.path))
        return task not in map(self._names.within, others)

    def _by_task(self, files: list[Member]) -> dict[str, list[Member]]:
        named: dict[str, list[Member]] = {}
        for file in files:
            if task := self._names.exactly(file.name):
                named.setdefault(task, []).append(file)
        for file in [] if self._one_file else files:
            task = None if self._names.exactly(file.name) else self._names.within(file.name)
            if task and not is_archive(file.name) and self._seems_data(file):
                named.setdefault(task, []).append(file)
        for task, found in named.items():
            # Such as the framework's summary, which stands beside its rows.
            if len(found) > 1:
                sure = [f for f in found if self._names.exactly(f.name) or self._has_answers(f)]
                named[task] = sure or found
        return {task: named[task] for task in self._contest.tasks if task in named}

    def _take(self, task: str, files: list[Member]) -> None:
        if len(files) > 1:
            self._say(
                "error", "two-files", task=self._contest.spec.named(task), files=_paths(files)
            )
            return
        file = files[0]
        if file.name != f"{task}.json" and not self._one_file:
            self._tally.add("note", "other-names", None, f"{shown(file.name, 40)} → {task}.json")
        self._contents.sources.append(
            UploadedFile(file.path, file.chunks, [self._contest.tasks[task]])
        )

    def _take_the_only_one(self, files: list[Member]) -> None:
        likely = files if len(files) == 1 else [f for f in files if self._has_answers(f)]
        near = [file for file in files if self._nearest_task(file)]
        if len(likely) == 1 and not near and not is_archive(likely[0].name):
            self.lone_file(likely[0].path, likely[0].chunks)
            self._say("note", "only-file", name=shown(likely[0].path))
            for other in (file for file in files if file is not likely[0]):
                self._tally.add("note", "ignored-files", None, other.path)
            return
        if self._one_file and sum(bool(self._tasks_in(file)) for file in likely) > 1:
            self._say("error", "several-files", files=_paths(likely))
            return
        for file in files:
            self._set_aside(file, {})
        wanted = [f"{task}.json" for task in self._contest.tasks]
        if any(finding.level == "error" for finding in self._contents.findings):
            return
        if self._one_file:
            self._say("error", "no-answer-file", name=self._contest.spec.upload_name("…"))
        else:
            self._say("error", "no-task-files", files=wanted)

    def _set_aside(self, file: Member, named: dict[str, list[Member]]) -> None:
        """A file that seems meant for a task that has none must not be dropped quietly."""
        absent = [task for task in self._contest.tasks if task not in named]
        if absent and is_archive(file.name):
            if all(finding.code != "nested-archive" for finding in self._contents.findings):
                self._say("error", "nested-archive", name=shown(file.path))
            return
        near = [self._nearest_task(file)]
        meant = (
            [task for task in (*near, *self._tasks_in(file)) if task in absent] if absent else []
        )
        if meant and len(self._contents.findings) < _FILES_SAMPLED:
            wrong = report("error", "misnamed-file", file.path, None, name=f"{meant[0]}.json")
            self._contents.findings.append(wrong)
        elif self._has_answers(file):
            self._tally.add("warning", "unused-answers", None, file.path)
        else:
            self._tally.add("note", "ignored-files", None, file.path)

    def _nearest_task(self, file: Member) -> str | None:
        near = None if self._one_file else self._names.nearest(file.name)
        return near if near and self._seems_data(file) else None

    def _seems_data(self, file: Member) -> bool:
        """README is one letter or two from ReadCom."""
        return file.name.lower().endswith(_DATA_SUFFIXES) or self._has_answers(file)

    def _tasks_in(self, file: Member) -> list[str]:
        rows = self._sample(file.path, file.chunks)
        return [task] if (task := self._task_by_prompt(rows)) else self._tasks_by_id(rows)

    def _has_answers(self, file: Member) -> bool:
        rows = self._sample(file.path, file.chunks)
        # Any object reads as answers by id, so an id must also have a digit or be known.
        keys = [item_key(row.fields[name]) or "" for row in rows for name in ANY_ID & {*row.fields}]
        return any(key[-1:].isdigit() for key in keys) or bool(self._tasks_by_id(rows))

    def _tasks_by_id(self, rows: list[Record], *, alone: bool = False) -> list[str]:
        keys = {item_key(row.fields.get(name)) for row in rows for name in IDS}
        tasks = self._contest.tasks.values()
        found = [[task.name for task in tasks if key in task.positions] for key in keys]
        return sorted({n for names in found for n in names if len(names) == 1 or not alone})

    def _task_by_prompt(self, rows: list[Record]) -> str | None:
        """The framework's rows have no ids, but each repeats its question."""
        prompts = [p for row in rows if isinstance(p := row.fields.get(FRAMEWORK_PROMPT), str)]
        for part in ("query", "text") if prompts else ():
            fitting = [
                name
                for name, task in self._contest.tasks.items()
                if all(_asks(task, part, prompt[-50_000:]) for prompt in prompts)
            ]
            if len(fitting) == 1:
                return fitting[0]
        return None

    def _sample(self, name: str, chunks: Callable[[], Iterator[bytes]]) -> list[Record]:
        if name not in self._samples and len(self._samples) < _FILES_SAMPLED:
            rows = self._samples[name] = []
            start = islice(chunks(), _CHUNKS_SAMPLED)
            stream = RecordStream(start, name, Budget(_SAMPLE_LIMITS), most_rows=100)
            with suppress(Rejected):
                for row in islice(stream, _ROWS_SAMPLED):
                    if not ANY_ANSWER.isdisjoint(row.fields):
                        rows.append(row)
        return self._samples.get(name, [])

    def _say(self, level: Level, code: str, /, **values: object) -> None:
        self._contents.findings.append(report(level, code, self._name, None, **values))


def _asks(task: Task, part: str, prompt: str) -> bool:
    return any((text := getattr(item, part)) and text in prompt for item in task.items)


def _paths(files: list[Member]) -> list[str]:
    return [shown(file.path, 100) for file in files[:EXAMPLES]]
