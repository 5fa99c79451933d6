"""What the rules ask of the file that answers one task, with every default filled in."""

from dataclasses import dataclass
from functools import cached_property

from evaluators.contest.contest import Contest, Task
from evaluators.contest.upload_spec import Form, TaskUpload
from evaluators.formats.field_names import ANSWERS, IDS, PREDICTIONS, field_name
from evaluators.items import Item


@dataclass(frozen=True, eq=False)
class Rules:
    """The names of fields are in lower case, as a record has them, and the likeliest is first."""

    contest: Contest
    task: Task

    @cached_property
    def settings(self) -> TaskUpload:
        return self.contest.spec.upload_of(self.task.name)

    @cached_property
    def form(self) -> Form:
        return self.contest.spec.upload.form_of(self.settings)

    @cached_property
    def columns(self) -> tuple[str, ...]:
        return _folded(*self.settings.columns or ())

    @property
    def is_plain_lines(self) -> bool:
        return self.settings.join == "line" and self.form == "text" and len(self.columns) < 2

    def member(self, team: str = "…") -> str:
        """The task's file in a zip."""
        usual = f"{self.task.name}.{'txt' if self.form == 'text' else 'json'}"
        return (self.settings.file or usual).replace("{team}", team).replace("*", team)

    @cached_property
    def ids(self) -> tuple[str, ...]:
        spec, name = self.contest.spec, self.task.name
        names = _folded(spec.id_field(name), spec.key_of(name).id or "id", *IDS)
        taken = _folded(spec.answer_field(name), spec.upload.task_field or "")
        return tuple(name for name in names if name not in taken)

    @cached_property
    def id_as_written(self) -> str:
        return self.contest.spec.id_field(self.task.name)

    @cached_property
    def answer_as_written(self) -> str:
        return self.contest.spec.answer_field(self.task.name)

    @cached_property
    def key_only(self) -> frozenset[str]:
        """Fields that show a row to be a copy of a test record, not of the questions alone."""
        is_mapped = self.contest.spec.is_mapped(self.task.name)
        return frozenset() if is_mapped else frozenset({"gold", "split", "query"})

    @cached_property
    def text(self) -> str:
        return field_name(self.contest.spec.text_field(self.task.name))

    @cached_property
    def inputs(self) -> tuple[str, ...]:
        return _folded(*dict.fromkeys(name for item in self.task.items for name in item.inputs))

    @cached_property
    def own_answer(self) -> str | None:
        return field_name(self.settings.answer_field) or None

    @cached_property
    def key_answers(self) -> tuple[str, ...]:
        """Where a copy of a test record would have the key's own answer."""
        key = self.contest.spec.key_of(self.task.name)
        named = _folded(*key.answer or (), *ANSWERS)
        return tuple(name for name in named if name not in self.inputs)

    @cached_property
    def predictions(self) -> tuple[str, ...]:
        taken = (*self.key_answers, *self.inputs)
        return tuple(name for name in PREDICTIONS if name not in taken)

    @cached_property
    def answers(self) -> tuple[str, ...]:
        return _folded(*filter(None, [self.own_answer]), *self.predictions, *self.key_answers)


def in_download_order(contest: Contest, tasks: list[Task]) -> list[tuple[Task, Item]]:
    """Task after task, except that tasks which are downloaded as one file keep its order."""
    spec = contest.spec
    files: dict[str, list[tuple[Task, Item]]] = {}
    for task in tasks:
        file = task.name if spec.is_mapped(task.name) else f"data/{spec.file_of(task.name)}"
        files.setdefault(file, []).extend((task, item) for item in task.items)
    return [pair for pairs in files.values() for pair in sorted(pairs, key=lambda p: p[1].row)]


def _folded(*names: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(field_name, names)))
