"""What the first rows of an upload's files say about them."""

from contextlib import suppress
from itertools import islice

from evaluators.contest.contest import Contest, Task
from evaluators.errors import Rejected
from evaluators.formats.archive import Budget
from evaluators.formats.expected import TASK
from evaluators.formats.field_names import FRAMEWORK_ID, FRAMEWORK_PROMPT
from evaluators.formats.ids import item_key
from evaluators.formats.limits import Limits
from evaluators.formats.records import Record
from evaluators.uploads.file_rows import Chunks, FileRows
from evaluators.uploads.file_rules import KEY, VALUE, FileRules
from evaluators.uploads.row_fields import add_paths
from evaluators.uploads.rules import Rules
from evaluators.uploads.tool_outputs import tool_of

FILES_SAMPLED = 20
_ROWS_SAMPLED = 5
_CHUNKS_SAMPLED = 4
_SAMPLE_LIMITS = Limits(unpacked_mb=4)


class Samples:
    """A file is tried in each way in which the contest's tasks are read."""

    def __init__(self, contest: Contest) -> None:
        self._contest = contest
        ways: dict[object, list[Task]] = {}
        for task in contest.tasks.values():
            rules = Rules(contest, task)
            alone = rules.settings.join == "line" and not contest.spec.upload.one_file
            ways.setdefault(task if alone else (rules.settings.join, rules.columns), []).append(
                task
            )
        self._ways = [FileRules(contest, tasks) for tasks in ways.values()]
        self._rows: dict[str, list[tuple[FileRules, Record]]] = {}

    def has_answers(self, name: str, chunks: Chunks) -> bool:
        # Any object reads as answers by id, so an id must also have a digit or be known.
        rows = self._sample(name, chunks)
        keys = (row.fields.get(n) for way, row in rows for n in (*way.ids, KEY, FRAMEWORK_ID))
        numbered = any((item_key(key) or "")[-1:].isdigit() for key in keys)
        return numbered or bool(self.tasks_by_key(name, chunks))

    def tool(self, name: str, chunks: Chunks) -> str | None:
        return next(filter(None, (tool_of(r.fields) for _, r in self._sample(name, chunks))), None)

    def names_tasks(self, name: str, chunks: Chunks) -> bool:
        return any(TASK in row.fields for _, row in self._sample(name, chunks))

    def tasks_by_key(self, name: str, chunks: Chunks, *, alone: bool = False) -> list[str]:
        """`alone` leaves out rows that would fit several."""
        found = [_tasks_of(way, row) for way, row in self._sample(name, chunks)]
        return sorted({n for names in found for n in names if len(names) == 1 or not alone})

    def task_by_prompt(self, name: str, chunks: Chunks) -> str | None:
        """The framework's rows have no ids, but each repeats its question."""
        held = (row.fields.get(FRAMEWORK_PROMPT) for _, row in self._sample(name, chunks))
        prompts = [prompt for prompt in held if isinstance(prompt, str)]
        for part in ("query", "text") if prompts else ():
            fitting = [
                task.name
                for task in self._contest.tasks.values()
                if all(_asks(task, part, prompt[-50_000:]) for prompt in prompts)
            ]
            if len(fitting) == 1:
                return fitting[0]
        return None

    def _sample(self, name: str, chunks: Chunks) -> list[tuple[FileRules, Record]]:
        if name not in self._rows and len(self._rows) < FILES_SAMPLED:
            ways = self._ways[:FILES_SAMPLED]
            self._rows[name] = [(way, row) for way in ways for row in _rows(way, name, chunks)]
        return self._rows.get(name, [])


def _rows(way: FileRules, name: str, chunks: Chunks) -> list[Record]:
    """Some that hold answers. Plain lines count only if there are about as many as items."""
    size = sum(len(task.items) for task in way.tasks)
    wanted = size if way.join == "line" else _ROWS_SAMPLED
    start = list[bytes]()
    rows: list[Record] = []
    with suppress(Rejected):
        start += islice(chunks(), _CHUNKS_SAMPLED)
        file = FileRows(way, name, lambda: iter(start), Budget(_SAMPLE_LIMITS), [], wanted + 100)
        for row in islice(file, wanted * 2 if way.join == "line" else wanted):
            add_paths(row.fields, way.paths)
            rows.append(row)
    is_near = abs(len(rows) - size) <= size // 10 or len(start) == _CHUNKS_SAMPLED
    return [
        row
        for row in rows[:_ROWS_SAMPLED]
        if tool_of(row.fields) or not way.expected.answers.isdisjoint(row.fields)
        if way.join != "line" or is_near or not way.expected.ids.isdisjoint(row.fields)
    ]


def _tasks_of(way: FileRules, row: Record) -> list[str]:
    if task := way.task_called(row.fields.get(TASK)):
        return [task.name]
    if way.join == "line" and (KEY not in row.fields or VALUE not in row.fields):
        return list(way.of)
    by_text = [name for name, rules in way.of.items() if way.texts and rules.text in row.fields]
    keys = (row.fields[name] for name in (*way.texts, *way.ids, KEY) if name in row.fields)
    found = next(filter(None, map(way.tasks_with, keys)), [])
    return [name for name in found if name in by_text] or found


def _asks(task: Task, part: str, prompt: str) -> bool:
    return any((text := getattr(item, part)) and text in prompt for item in task.items)
