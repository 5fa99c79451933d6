"""What a reader knows of a file beforehand, which settles layouts that look alike."""

from collections.abc import Callable
from dataclasses import dataclass

from evaluators.formats.field_names import ANY_ANSWER, ANY_ID, KNOWN

# The field for the name under which `{task: {id: answer}}` holds a record.
TASK = "@task"


def _never(_: str) -> bool:
    return False


@dataclass(frozen=True)
class Expected:
    # The names of fields: all, those that say which item a row is for, and those of its answer.
    known: frozenset[str] = KNOWN
    ids: frozenset[str] = ANY_ID
    answers: frozenset[str] = ANY_ANSWER
    # The fields for the two sides of `{"7": "A"}`, and of a table of two columns with no header.
    key: str = "id"
    value: str = "answer"
    is_key: Callable[[str], bool] = _never
    is_task: Callable[[str], bool] = _never
    layout: str = "rows"
    # Whether an answer may be an object.
    objects: bool = False
    # Whether JSON values count by their place, and so need not be records.
    bare: bool = False
    # Whether any decimal may stay a `WrittenNumber`, and a table's id a text, which is quicker.
    as_written: bool = False


USUAL = Expected()
