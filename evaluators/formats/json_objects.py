"""The rows in one JSON object: by id, by task, wrapped, or in one of pandas' layouts."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any

from evaluators.formats.expected import TASK, Expected
from evaluators.formats.field_names import field_name
from evaluators.formats.literals import pairs_of
from evaluators.formats.problems import reject, shown
from evaluators.formats.runs import Run

# A row's fields as written, and its line.
Row = tuple[Iterable[tuple[Any, Any]], int | None]

_KEYS_TRIED = 50


class ObjectRows:
    def __init__(self, name: str, expected: Expected) -> None:
        self.form = "lines"
        self._name, self._expected = name, expected

    def rows(self, value: dict[str, Any], *, in_task: bool = False) -> Iterator[Row]:
        expected, pairs = self._expected, pairs_of(value)
        if not in_task and self._is_by_task(value):
            yield from self.by_task(pairs)
        elif self._has(expected.is_key, value) or (in_task and expected.layout == "by_task"):
            yield from self._mapping(pairs)
        elif (lists := [v for _, v in pairs if _is_list_of_objects(v)]) and self._may_wrap(lists):
            self.form = "wrapped"
            yield from ((pairs_of(row), None) for rows in lists for row in rows)
        elif _is_split_table(table := _as_table(value)):
            yield from self._split_table(table)
        elif not expected.ids.isdisjoint(map(field_name, value)):
            self.form = "columns"
            yield from ((row, None) for _, row in self._columns(pairs))
        elif inner := [(name, v) for name, v in pairs if self._is_column(name, v)]:
            yield from self._by_label(inner, in_task)
        else:
            yield from self._mapping(pairs)

    def by_task(self, pairs: Iterable[tuple[str, Any]]) -> Iterator[Row]:
        """A text or a number beside the tasks, such as the team's name, is no task."""
        for task, held in pairs:
            if isinstance(held, dict):
                yield from under_task(task, self.rows(held, in_task=True))
            elif isinstance(held, list):
                yield from under_task(task, (self._listed(row) for row in held))
            elif held is not None and self._expected.is_task(task):
                reject("not-a-record", self._name, value=shown(held))
        self.form = "tasks"

    def keyed(self, key: Any, value: Any, line: int | None) -> Row:
        expected = self._expected
        if not isinstance(value, dict) or self.is_answer(value):
            return [(expected.key, key), (expected.value, value)], line
        has_id = not expected.ids.isdisjoint(map(field_name, value))
        return (pairs_of(value) if has_id else [(expected.key, key), *pairs_of(value)]), line

    def is_answer(self, value: dict[str, Any]) -> bool:
        """As against a row that holds one."""
        return self._expected.objects and self._expected.answers.isdisjoint(map(field_name, value))

    def _listed(self, row: Any) -> Row:
        if not isinstance(row, dict):
            reject("not-a-record", self._name, value=shown(row))
        return pairs_of(row), None

    def _has(self, test: Callable[[str], bool], value: dict[str, Any]) -> bool:
        keys = islice(value, _KEYS_TRIED)
        return any(test(key) and field_name(key) not in self._expected.known for key in keys)

    def _is_by_task(self, value: dict[str, Any]) -> bool:
        expected = self._expected
        held = {key: inner for key, inner in value.items() if isinstance(inner, dict | list)}
        if expected.layout == "by_task":
            return any(map(expected.is_task, held))
        return self._has(expected.is_task, held) and not self._has(expected.is_key, held)

    def _may_wrap(self, lists: list[list[dict[str, Any]]]) -> bool:
        """Where the rules ask for answers by id, a list of objects may be one answer."""
        expected = self._expected
        if expected.layout == "rows" or not expected.objects:
            return True
        return not expected.ids.isdisjoint(map(field_name, lists[0][0]))

    def _is_column(self, name: str, value: Any) -> bool:
        expected = self._expected
        if not isinstance(value, dict):
            return False
        named = field_name(name) in expected.answers
        return named or self._has(expected.is_key, value) or self._has(expected.is_task, value)

    def _by_label(self, inner: list[tuple[str, dict[str, Any]]], in_task: bool) -> Iterator[Row]:
        """Objects by id inside the object: a table whose index is the id, or a wrapping."""
        expected = self._expected
        has_tasks = self._is_by_task(inner[0][1])
        if not has_tasks and not expected.known.isdisjoint(field_name(name) for name, _ in inner):
            self.form = "index"
            yield from (([(expected.key, key), *row], None) for key, row in self._columns(inner))
        elif (len(inner) == 1 and (has_tasks or expected.layout != "by_task")) or in_task:
            yield from (row for _, held in inner for row in self.rows(held, in_task=in_task))
        else:
            yield from self.by_task(inner)

    def _mapping(self, pairs: Iterable[tuple[str, Any]]) -> Iterator[Row]:
        self.form = "mapping"
        return (self.keyed(key, inner, None) for key, inner in pairs)

    def _split_table(self, value: dict[str, Any]) -> Iterator[Row]:
        names, index, rows = value["columns"], value.get("index"), value["data"]
        self.form, expected = "columns", self._expected
        has_index = isinstance(index, list) and len(index) == len(rows)
        has_index = has_index and any(expected.is_key(str(label)) for label in value["index"])
        if has_index and expected.ids.isdisjoint(map(field_name, names)):
            self.form, names = "index", [expected.key, *names]
            rows = [[label, *row] for label, row in zip(value["index"], rows, strict=True)]
        return ((zip(names, row, strict=True), None) for row in rows)

    def _columns(self, pairs: Iterable[tuple[str, Any]]) -> Iterator[tuple[Any, list[Any]]]:
        """What pandas writes by default: each field with its values by row label."""
        columns = [(name, dict(enumerate(c)) if isinstance(c, list) else c) for name, c in pairs]
        if not all(isinstance(c, dict) and c.keys() == columns[0][1].keys() for _, c in columns):
            reject("uneven-columns", self._name)
        labels = columns[0][1]
        return ((label, [(name, column[label]) for name, column in columns]) for label in labels)


def rows_in(part: Row | Run) -> Iterable[Row]:
    if isinstance(part, Run):
        return zip(map(dict.items, part.objects), part.lines, strict=True)
    return [part]


def under_task(task: str, parts: Iterable[Row | Run]) -> Iterator[Row]:
    return (([(TASK, task), *pairs], line) for part in parts for pairs, line in rows_in(part))


def _as_table(value: dict[str, Any]) -> dict[str, Any]:
    """One column in pandas' `split` layout has a name, and its rows are not lists."""
    if value.keys() != {"name", "index", "data"} or not isinstance(value["data"], list):
        return value
    return value | {"columns": [value["name"] or "answer"], "data": [[v] for v in value["data"]]}


def _is_split_table(value: dict[str, Any]) -> bool:
    """pandas' `split` layout."""
    names, rows = value.get("columns"), value.get("data")
    if not (isinstance(names, list) and isinstance(rows, list)):
        return False
    fit = all(isinstance(row, list) and len(row) == len(names) for row in rows)
    return fit and all(isinstance(name, str) for name in names)


def _is_list_of_objects(value: Any) -> bool:
    return bool(value) and isinstance(value, list) and all(isinstance(v, dict) for v in value)
