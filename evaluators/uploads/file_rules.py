"""What to expect of one file, from the rules of the tasks that it may answer."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from evaluators.contest.contest import Contest, Task
from evaluators.contest.upload_warnings import joined_text
from evaluators.formats.expected import Expected
from evaluators.formats.field_names import ANY_ANSWER, ANY_ID, KNOWN, field_name
from evaluators.formats.ids import item_key
from evaluators.uploads.rules import Rules

# The fields for the two sides of `{"7": "A"}`. A plain line has only the second.
KEY, VALUE = "@key", "@value"


class FileRules:
    def __init__(self, contest: Contest, tasks: Sequence[Task]) -> None:
        self.contest, self.tasks = contest, tasks
        self.of = {task.name: Rules(contest, task) for task in tasks}
        # Tasks share a file only if they agree on its form, its columns and its join.
        self.shared = self.of[tasks[0].name]
        self.join = self.shared.settings.join
        self.task_field = field_name(contest.spec.upload.task_field)

    @property
    def can_share(self) -> bool:
        ways = {(rules.settings.join, rules.columns) for rules in self.of.values()}
        by_place = self.join == "line" and not self.contest.spec.upload.one_file
        return len(self.tasks) == 1 or (len(ways) == 1 and not by_place)

    @cached_property
    def ids(self) -> tuple[str, ...]:
        """Each task's own name for the id goes before the usual ones."""
        own = (rules.ids[0] for rules in self.of.values())
        return tuple(dict.fromkeys([*own, *(n for rules in self.of.values() for n in rules.ids)]))

    @cached_property
    def texts(self) -> tuple[str, ...]:
        by_text = (rules for rules in self.of.values() if rules.settings.join == "text")
        return tuple(dict.fromkeys(rules.text for rules in by_text))

    @cached_property
    def answers(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for rules in self.of.values() for name in rules.answers))

    @cached_property
    def paths(self) -> tuple[str, ...]:
        """The names that reach into objects."""
        names = (*self.ids, *self.texts, *self.answers, self.task_field)
        return tuple(name for name in names if "." in name)

    @cached_property
    def expected(self) -> Expected:
        ids, answers = _with_parents(*self.ids, *self.texts), _with_parents(*self.answers, VALUE)
        return Expected(
            known=KNOWN | ids | answers | _with_parents(self.task_field),
            ids=ANY_ID | ids,
            answers=answers if self.shared.own_answer else ANY_ANSWER | answers,
            key=KEY,
            value=VALUE,
            is_key=self.is_key,
            is_task=lambda name: self.task_called(name) is not None,
            layout=self.contest.spec.upload.layout,
            objects=any(task.kind.takes_json for task in self.tasks),
            bare=self.join == "line" and self.shared.form in ("json", "jsonl"),
            as_written=True,
        )

    @cached_property
    def later_owners(self) -> Mapping[str, Task]:
        """Each id's task, for all tasks but the first."""
        return {key: task for task in self.tasks[1:] for key in task.by_id}

    @cached_property
    def has_unique_ids(self) -> bool:
        later = self.later_owners.keys()
        size = sum(len(task.items) for task in self.tasks[1:])
        return len(later) == size and later.isdisjoint(self.tasks[0].by_id.keys())

    def task_called(self, written: object) -> Task | None:
        return self._names.get((item_key(written) or "").casefold())

    def is_key(self, written: object) -> bool:
        """Whether it is an item's id or, where rows are joined by text, its text."""
        return bool(self.tasks_with(written))

    def is_id(self, written: object) -> bool:
        key = item_key(written)
        return any(key in task.by_id for task in self.tasks)

    def tasks_with(self, written: object) -> list[str]:
        key = item_key(written)
        by_id = [task.name for task in self.tasks if key in task.by_id]
        return by_id or self._tasks_by_text.get(str(written).strip(), [])

    @cached_property
    def _names(self) -> dict[str, Task]:
        spec, tasks = self.contest.spec, self.contest.tasks
        named = [(name, task) for task in tasks.values() for name in spec.names_of(task.name)]
        return {(item_key(name) or "").casefold(): task for name, task in [*named, *tasks.items()]}

    @cached_property
    def _tasks_by_text(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for name, rules in self.of.items():
            items = rules.task.items if rules.settings.join == "text" else ()
            for text in {joined_text(item, rules.text).strip() for item in items}:
                found.setdefault(text, []).append(name)
        return found


def _with_parents(*names: str) -> frozenset[str]:
    return frozenset(part for name in names if name for part in (name, name.partition(".")[0]))
