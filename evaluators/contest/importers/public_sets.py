"""Running an importer over its files, with an account of what was left out and why."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from evaluators.contest.importers.files import files_under
from evaluators.contest.importers.importer import Importer, Row, Skipped
from evaluators.contest.plain_records import plain_item
from evaluators.contest.spec import ContestSpec
from evaluators.contest.task_spec import TaskSpec
from evaluators.errors import ContestError, Rejected
from evaluators.fields import InvalidSetting
from evaluators.findings import Finding, finding
from evaluators.messages import Message, Named, say

_EXAMPLES = 3


class Remarks:
    """Where each kind of remark applies, so that a thousand alike make one finding."""

    def __init__(self) -> None:
        self._remarks: dict[tuple[str, str], tuple[Message, list[str]]] = {}

    def add(self, outcome: str, reason: Message, place: str) -> None:
        self._remarks.setdefault((outcome, reason.key), (reason, []))[1].append(place)

    def findings(self, task: Named) -> list[Finding]:
        return [
            finding("note", outcome, task=task, count=len(at), reason=why, places=at[:_EXAMPLES])
            for (outcome, _), (why, at) in self._remarks.items()
        ]


def import_rows(
    spec: ContestSpec, name: str, paths: Mapping[Importer, Sequence[Path]]
) -> tuple[list[Row], list[Finding]]:
    """The usable rows of one task, each question once, and notes on the rest."""
    task, seen, remarks = spec.tasks[name], set[str](), Remarks()
    kept = []
    for importer, its_paths in paths.items():
        read = [pair for path in its_paths for pair in _read_path(importer, path, task, remarks)]
        for (file, _), row in zip(read, importer.finish([row for _, row in read]), strict=True):
            if fault := _fault(row, task, seen):
                remarks.add("init.skipped", fault, _place(file, row.line))
                continue
            if row.change:
                remarks.add("init.changed", row.change, _place(file, row.line))
            kept.append(row)
    return kept, remarks.findings(spec.named(name))


def _read_path(
    importer: Importer, path: Path, task: TaskSpec, remarks: Remarks
) -> list[tuple[Path, Row]]:
    rows: list[tuple[Path, Row]] = []
    problems: list[Finding] = []
    for file in files_under(path, importer.patterns):
        try:
            found = list(importer.read(file, task))
        except Rejected as unreadable:
            problems += unreadable.findings
            remarks.add("init.skipped-files", unreadable.findings[0].text, file.name)
            continue
        if not any(isinstance(row, Row) for row in found):
            remarks.add("init.skipped-files", say("init.no-items"), file.name)
            continue
        for row in found:
            if isinstance(row, Skipped):
                remarks.add("init.skipped", row.reason, _place(file, row.line))
            else:
                rows.append((file, row))
    if not rows:
        nothing = finding("error", "init.nothing-found", str(path), format=importer.name)
        raise ContestError([*problems[:_EXAMPLES], nothing])
    return rows


def _fault(row: Row, task: TaskSpec, seen: set[str]) -> Message | None:
    try:
        item = plain_item(row.fields | {"id": 0}, 0, task)
    except InvalidSetting as wrong:
        return say("settings.bad-setting", field=wrong.field, problem=wrong.text)
    if item.question() in seen:
        return say("init.repeated")
    seen.add(item.question())
    return None


def _place(file: Path, line: int | None) -> str:
    return f"{file.name}:{line}" if line else file.name
