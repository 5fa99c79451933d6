"""Reading filled sheets, and adding their marks to a contest's."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import fsum
from typing import Any

from evaluators.contest.contest import Contest, Task
from evaluators.errors import Rejected
from evaluators.findings import Finding, Level, finding
from evaluators.formats.field_names import field_name
from evaluators.formats.problems import EXAMPLES, shown
from evaluators.formats.records import Record
from evaluators.formats.tables import is_blank
from evaluators.marking.answers import Entry, Markable, marks_of, tasks_to_mark, ways_of
from evaluators.marking.cells import ANY_MARK, mark_in, read_rows
from evaluators.marking.rows import NAMING, AnswerFinder, WrongRow
from evaluators.metrics.marks import SHEET_COLUMNS, Marks
from evaluators.metrics.marks_file import Marked, marks_path, read_marks, write_marks

# A CSV sheet shows an earlier mark to four decimals, and must not replace it when it comes back.
_ROUNDING = 5.1e-5


@dataclass(frozen=True)
class NewMarks:
    # By task, metric key and answer.
    marks: Mapping[tuple[str, str, Marked], float]
    added: int
    replaced: int
    findings: list[Finding]

    def files(self, contest: Contest) -> dict[str, bytes]:
        """The marks files that change, by path, with the contest's earlier marks kept."""
        files: dict[str, dict[str, dict[Marked, float]]] = {}
        for (task, key, marked), mark in self.marks.items():
            if (path := marks_path(task)) not in files:
                earlier = read_marks(contest.attachments.get(path, b""), path)
                files[path] = {name: dict(marks) for name, marks in earlier.items()}
            files[path].setdefault(key, {})[marked] = mark
        return {path: write_marks(marks) for path, marks in files.items()}


def read_sheets(contest: Contest, entries: Sequence[Entry], files: Mapping[str, bytes]) -> NewMarks:
    """Several marks for one answer are averaged. Raises Rejected if any row is wrong."""
    tasks = tasks_to_mark(contest)
    ids = {field_name(contest.spec.id_field(task.name)) for task in tasks}
    sheets = [_Sheet(name, read_rows(content, name, ids), tasks) for name, content in files.items()]
    finder = AnswerFinder(tasks, entries, (r.fields for sheet in sheets for r in sheet.records))
    given: dict[tuple[str, str, Marked], list[float]] = {}
    for sheet in sheets:
        for one, metric, mark in sheet.marks(finder):
            given.setdefault((one.task.name, metric.key, one.marked), []).append(mark)
    findings = [found for sheet in sheets for found in sheet.findings()]
    if any(found.level == "error" for found in findings):
        raise Rejected(findings)
    if averaged := sum(len(set(marks)) > 1 for marks in given.values()):
        findings.append(finding("note", "marks.averaged", count=averaged))
    stored = {(task.name, m.key): m.stored(task.name) for task in tasks for m in marks_of(task)}
    new, replaced = {}, 0
    for (task, key, marked), marks in given.items():
        mean, earlier = fsum(marks) / len(marks), stored[task, key].get(marked)
        if earlier is None or abs(earlier - mean) > _ROUNDING:
            new[task, key, marked] = min(max(marks), mean)
            replaced += earlier is not None
    if not new:
        raise Rejected([finding("error", "marks.nothing-new"), *findings])
    return NewMarks(new, len(new) - replaced, replaced, findings)


class _Sheet:
    def __init__(self, name: str, records: list[Record], tasks: Sequence[Task]) -> None:
        self._name = shown(name, 160)
        self._metrics = {(t.name, by): marks_of(t, by) for t in tasks for by in ways_of(t)}
        self._names = {(t.name, m.key): _names_of(m) for t in tasks for m in marks_of(t)}
        self._mark_columns = set(ANY_MARK).union(*self._names.values())
        self.records = records
        self._found: dict[str, tuple[Level, int | None, list[str]]] = {}
        self._counts = Counter[str]()

    def marks(self, finder: AnswerFinder) -> Iterator[tuple[Markable, Marks, float]]:
        for record in self.records:
            try:
                yield from self._marks_in(record, finder)
            except WrongRow as wrong:
                self._note("error", wrong.code, record.line, wrong.example)

    def findings(self) -> list[Finding]:
        """Once the marks are read."""
        keys = list(dict.fromkeys(key for _, key in self._names))
        columns = dict.fromkeys(name for record in self.records for name in record.fields)
        if self._mark_columns.isdisjoint(columns):
            return [finding("error", "marks.no-mark-column", self._name, keys=keys)]
        found = [
            finding(level, f"marks.{code}", self._name, line, count=self._counts[code], examples=of)
            for code, (level, line, of) in self._found.items()
        ]
        known = self._mark_columns.union(SHEET_COLUMNS, *NAMING.values())
        if unused := [shown(name) for name in columns if name not in known][:10]:
            values: dict[str, Any] = {"columns": unused, "keys": keys}
            found.append(finding("warning", "marks.unused-columns", self._name, **values))
        return found

    def _marks_in(
        self, record: Record, finder: AnswerFinder
    ) -> Iterator[tuple[Markable, Marks, float]]:
        given = {name: cell for name, cell in record.fields.items() if name in self._mark_columns}
        cells = {name: cell for name, cell in given.items() if not is_blank(cell)}
        if not cells:
            self._note("warning", "blank-marks", record.line)
            return
        one = finder.find(record.fields)
        if not one.is_wanted:
            self._note("note", "needless-marks", record.line)
            return
        metrics, taken = self._metrics[one.task.name, one.by], set()
        for column, cell in cells.items():
            named = [m for m in metrics if column in self._names[one.task.name, m.key]]
            fitting = named or (metrics if column in ANY_MARK else [])
            if len(fitting) != 1 or fitting[0].key in taken:
                raise WrongRow("wrong-column", f"{column} → {' / '.join(m.key for m in metrics)}")
            taken.add(fitting[0].key)
            yield one, fitting[0], mark_in(cell, fitting[0])
        if any(self._names[one.task.name, m.key] & (given.keys() - cells.keys()) for m in metrics):
            self._note("warning", "blank-marks", record.line)

    def _note(self, level: Level, code: str, line: int | None, example: object = "") -> None:
        examples = self._found.setdefault(code, (level, line, []))[2]
        self._counts[code] += 1
        if len(examples) < EXAMPLES and shown(example) not in examples:
            examples.append(shown(example))


def _names_of(metric: Marks) -> set[str]:
    titles = {field_name(metric.title.render(language)) for language in ("en", "zh")}
    return {field_name(metric.key), *titles.difference(SHEET_COLUMNS, *NAMING.values())}
