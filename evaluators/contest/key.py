"""The data files of a contest, checked and dealt to their tasks."""

from collections import Counter
from collections.abc import Mapping, Sequence

from evaluators.contest.contest import Contest, Task
from evaluators.contest.key_records import item_from, with_usual_names
from evaluators.contest.spec import ContestSpec
from evaluators.errors import ContestError
from evaluators.fields import InvalidSetting, refuse
from evaluators.findings import Finding, finding
from evaluators.formats.problems import shown
from evaluators.formats.records import Record
from evaluators.items import Item

_EXAMPLES_A_PROBLEM = 3


def assemble(
    contest_id: str,
    spec: ContestSpec,
    files: Mapping[str, Sequence[Record]],
    paths: Mapping[str, str] | None = None,
) -> Contest:
    """`files` holds the records of each data file that the spec names; `paths`, where they were."""
    items: dict[str, list[Item]] = {name: [] for name in spec.tasks}
    problems: list[Finding] = []
    taken_ids: set[str] = set()
    for file, records in files.items():
        if spec.upload.format == "zip":
            taken_ids = set()
        path = (paths or {}).get(file, f"data/{file}")
        problems += _deal_records(spec, file, path, records, items, taken_ids)
    if problems:
        raise ContestError(problems)
    # A shared file need not have every type of question.
    tasks = {n: Task.of(spec, n, found) for n, found in items.items() if found}
    contest = Contest(contest_id, spec, tasks)
    if not any(item.counts_on("all") for _, item in contest.items()):
        raise ContestError.because("key.nothing-counts")
    return contest


def _deal_records(
    spec: ContestSpec,
    file: str,
    path: str,
    records: Sequence[Record],
    items: dict[str, list[Item]],
    taken_ids: set[str],
) -> list[Finding]:
    if not records:
        return [finding("error", "key.no-records", path)]
    by_type = {task.type: name for name, task in spec.tasks.items() if spec.file_of(name) == file}
    problems: list[Finding] = []
    counts: Counter[str] = Counter()
    for row, record in enumerate(records):
        fields = with_usual_names(record.fields)
        try:
            task = _task_of(spec, str(fields.get("type") or "").strip(), by_type)
            item = item_from(fields, row, spec.tasks[task])
            if item.id in taken_ids:
                refuse("id", "key.repeated-id")
        except InvalidSetting as wrong:
            counts[wrong.field] += 1
            if counts[wrong.field] <= _EXAMPLES_A_PROBLEM:
                values = {"number": row + 1, "id": shown(fields.get("id", "?"))}
                values |= {"field": wrong.field, "problem": wrong.text}
                problems.append(finding("error", "key.bad-record", path, record.line, **values))
        else:
            taken_ids.add(item.id)
            items[task].append(item)
    return problems + [
        finding("error", "key.more-bad-records", path, field=field, count=more)
        for field, count in counts.items()
        if (more := count - _EXAMPLES_A_PROBLEM) > 0
    ]


def _task_of(spec: ContestSpec, written: str, by_type: Mapping[str | None, str]) -> str:
    """A type may also be given as its task's name or title: 单选题 for 单选."""
    task = by_type.get(written) or by_type.get(None) or spec.task_called(written)
    if task and task in by_type.values():
        return task
    refuse("type", "settings.not-allowed", value=shown(written), allowed=list(by_type))
