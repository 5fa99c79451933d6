"""Which of an upload's files answer which tasks."""

from dataclasses import dataclass, field

from evaluators.contest.contest import Contest, Task
from evaluators.findings import Finding, Level
from evaluators.formats.archive import Member
from evaluators.formats.problems import EXAMPLES, Tally, report, shown
from evaluators.uploads.file_rows import Chunks
from evaluators.uploads.file_rules import FileRules
from evaluators.uploads.rules import Rules
from evaluators.uploads.samples import FILES_SAMPLED, Samples
from evaluators.uploads.task_names import (
    TaskNames,
    is_archive,
    is_leftover,
    may_hold_answers,
    sheet_named,
)

_DATA_SUFFIXES = (".json", ".jsonl", ".csv", ".xlsx")


@dataclass(frozen=True)
class UploadedFile:
    name: str
    chunks: Chunks
    tasks: list[Task]


@dataclass
class Contents:
    sources: list[UploadedFile] = field(default_factory=list)
    sheets: dict[str, Member] = field(default_factory=dict)
    findings: list[Finding] = field(default_factory=list)


class Sorter:
    def __init__(self, contest: Contest, name: str) -> None:
        self._contest, self._name = contest, name
        self._one_file = contest.spec.upload.one_file
        self._names = TaskNames(contest)
        self._tally = Tally(name)
        self._contents = Contents()
        self._samples = Samples(contest)
        self._members = {name: Rules(contest, t).member() for name, t in contest.tasks.items()}

    def lone_file(self, name: str, chunks: Chunks) -> Contents:
        tasks = list(self._contest.tasks.values())
        if not self._one_file and not self._samples.names_tasks(name, chunks):
            tasks = self._tasks_of_lone_file(name, chunks)
        if FileRules(self._contest, tasks).can_share:
            self._contents.sources.append(UploadedFile(name, chunks, tasks))
        else:
            files = list(self._members.values())
            self._contents.findings.append(report("error", "which-task", name, None, files=files))
        return self._contents

    def _tasks_of_lone_file(self, name: str, chunks: Chunks) -> list[Task]:
        tasks, base = self._contest.tasks, name.replace("\\", "/").rpartition("/")[2]
        task = self._names.as_asked(base) or self._names.exactly(base)
        if task := task or self._samples.task_by_prompt(name, chunks):
            return [tasks[task]]
        sure = self._samples.tasks_by_key(name, chunks, alone=True)
        if not sure and (task := self._names.within(base)):
            return [tasks[task]]
        every = list(tasks.values())
        return (
            every
            if not sure or FileRules(self._contest, every).can_share
            else [tasks[task] for task in sure]
        )

    def zip(self, members: list[Member]) -> Contents:
        files = self._candidates(members)
        named = self._by_task(files)
        if self._one_file and not self._may_be_split(named):
            named = {}
        strays = [file for file in files if all(file not in found for found in named.values())]
        for task, found in named.items():
            self._take(task, found)
        if not named:
            self._take_the_only_one(strays)
        else:
            for stray in strays:
                self._set_aside(stray, named)
        if folders := [
            source.name
            for source in self._contents.sources
            if source.name.count("/") > self._members[source.tasks[0].name].count("/")
        ]:
            self._say("note", "in-folder", folder=shown(folders[0].rpartition("/")[0]))
        self._contents.findings += self._tally.findings()
        return self._contents

    def _may_be_split(self, named: dict[str, list[Member]]) -> bool:
        """A file named after one task may still be the one file, with the lines of all."""
        by_line = self._contest.spec.upload_of(next(iter(self._contest.tasks))).join == "line"
        return not by_line or len(named) == len(self._contest.tasks)

    def _candidates(self, members: list[Member]) -> list[Member]:
        files = []
        for member in members:
            if is_leftover(member.path):
                self._tally.add("note", "ignored-files", None, member.path)
            elif self._is_as_asked(member):
                files.append(member)
            elif sheet := sheet_named(member.name):
                if sheet not in self._contents.sheets or member.name == sheet:
                    self._contents.sheets[sheet] = member
            elif may_hold_answers(member.name) or self._is_a_tasks_only_file(member, members):
                files.append(member)
            else:
                self._tally.add("note", "ignored-files", None, member.path)
        return files

    def _is_as_asked(self, file: Member) -> bool:
        """`pred_*` does not ask for `pred_script.py`, but `*.log` does ask for a log."""
        task = self._names.as_asked(file.path)
        if task is None or sheet_named(file.name):
            return False
        return may_hold_answers(file.name) or not may_hold_answers(self._members[task])

    def _is_a_tasks_only_file(self, file: Member, members: list[Member]) -> bool:
        """`ACLUE.log` is a log beside `ACLUE.json`, but alone it may hold the answers."""
        if not (task := self._names.exactly(file.name)) or not self._has_answers(file):
            return False
        others = (m.name for m in members if may_hold_answers(m.name) and not is_leftover(m.path))
        return task not in map(self._names.within, others)

    def _by_task(self, files: list[Member]) -> dict[str, list[Member]]:
        asked: dict[str, list[Member]] = {}
        named: dict[str, list[Member]] = {}
        for file in files:
            if task := self._names.as_asked(file.path):
                asked.setdefault(task, []).append(file)
            elif task := self._names.exactly(file.name):
                named.setdefault(task, []).append(file)
        for file in [] if self._one_file else files:
            is_named = self._names.as_asked(file.path) or self._names.exactly(file.name)
            task = None if is_named else self._names.within(file.name)
            if task and not is_archive(file.name) and self._seems_data(file):
                named.setdefault(task, []).append(file)
        named |= asked
        for task, found in named.items():
            # Such as the framework's summary, which stands beside its rows.
            if len(found) > 1:
                by_name = [] if task in asked else [f for f in found if self._names.exactly(f.name)]
                sure = [f for f in found if f in by_name or self._has_answers(f)]
                named[task] = sure or found
        return {task: named[task] for task in self._contest.tasks if task in named}

    def _take(self, task: str, files: list[Member]) -> None:
        if len(files) > 1:
            self._say(
                "error", "two-files", task=self._contest.spec.named(task), files=_paths(files)
            )
            return
        file = files[0]
        wanted = self._members[task]
        if not (self._one_file or file.name == wanted or self._names.as_asked(file.path)):
            self._tally.add("note", "other-names", None, f"{shown(file.name, 40)} → {wanted}")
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
        if any(finding.level == "error" for finding in self._contents.findings):
            return
        if tool := next(filter(None, (self._samples.tool(f.path, f.chunks) for f in files)), None):
            self._say("error", "joining.tool-output", tool=tool)
        elif self._one_file:
            self._say("error", "no-answer-file", name=self._contest.spec.upload_name("…"))
        else:
            self._say("error", "no-task-files", files=list(self._members.values()))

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
        if meant and len(self._contents.findings) < FILES_SAMPLED:
            wrong = report("error", "misnamed-file", file.path, None, name=self._members[meant[0]])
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
        task = self._samples.task_by_prompt(file.path, file.chunks)
        return [task] if task else self._samples.tasks_by_key(file.path, file.chunks)

    def _has_answers(self, file: Member) -> bool:
        return self._samples.has_answers(file.path, file.chunks)

    def _say(self, level: Level, code: str, /, **values: object) -> None:
        self._contents.findings.append(report(level, code, self._name, None, **values))


def _paths(files: list[Member]) -> list[str]:
    return [shown(file.path, 100) for file in files[:EXAMPLES]]
