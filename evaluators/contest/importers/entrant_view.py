"""One record of a task as entrants will get it, for the organiser to look over."""

from dataclasses import dataclass
from typing import Any

from evaluators.contest.contest import Task
from evaluators.contest.key_records import public_item
from evaluators.contest.record_flags import FLAGS
from evaluators.formats.field_names import field_name


@dataclass(frozen=True)
class EntrantView:
    record: dict[str, Any]
    # The fields of the key that entrants get of no record, the answer among them.
    withheld: list[str]


def entrant_view(task: Task) -> EntrantView:
    first = next((item for item in task.items if not item.withdrawn), task.items[0])
    whole = {name: None for item in task.items for name in task.record(item)}
    public = {field_name(name) for item in task.items for name in task.record(public_item(item))}
    withheld = [name for name in whole if field_name(name) not in {*public, *FLAGS}]
    return EntrantView(task.record(public_item(first)), withheld)
