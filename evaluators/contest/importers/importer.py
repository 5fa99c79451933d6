"""What every importer provides."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from evaluators.contest.plain_records import with_usual_names
from evaluators.contest.task_spec import TaskSpec
from evaluators.errors import Rejected
from evaluators.formats.limits import Limits
from evaluators.formats.records import Record, read_records
from evaluators.formats.text import decode
from evaluators.messages import Message


@dataclass(frozen=True, slots=True)
class Row:
    """A record without its id. Field names are in lower case."""

    line: int | None
    fields: dict[str, Any]
    # Something that was changed on the way in, to be reported.
    change: Message | None = None


@dataclass(frozen=True, slots=True)
class Skipped:
    line: int | None
    reason: Message


@dataclass(frozen=True)
class Importer:
    name: str
    # Reads one file. Raises Rejected for one that is not in this format.
    read: Callable[[Path, TaskSpec], Iterator[Row | Skipped]]
    # The tasks that it can fill, and the one it fills unless told otherwise.
    kinds: tuple[str, ...]
    usual_task: str
    # What to look for in a folder. The first group of patterns that finds any file is used.
    patterns: tuple[tuple[str, ...], ...]
    # Works on all of a task's rows once they are read.
    finish: Callable[[list[Row]], list[Row]] = list
    # Set where the order of the rows gives their answers away.
    shuffled: bool = False


def lines_of(path: Path) -> Iterator[tuple[int, str]]:
    """Numbered lines. Only CR and LF end one: a text may hold other line separators."""
    return enumerate(decode(path.read_bytes(), str(path)).split("\n"), start=1)


def records_of(path: Path, *needed: str) -> list[Record]:
    records = read_records(path.read_bytes(), str(path), Limits())
    records = [Record(dict(with_usual_names(r.fields)), r.line) for r in records]
    found = {name for record in records for name in record.fields}
    if lacking := [name for name in needed if name not in found]:
        raise Rejected.because("init.lacks-columns", str(path), columns=lacking)
    return records


def text_of(record: Record, field: str) -> str:
    value = record.fields.get(field)
    return "" if value is None else str(value).replace("\r\n", "\n").strip()
