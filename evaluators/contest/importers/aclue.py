"""ACLUE (github.com/isen-zhang/ACLUE): one CSV of single-choice questions a subject."""

import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from evaluators.contest.importers.choice_csv import CHOICE_CSV, read_questions
from evaluators.contest.importers.importer import Row, Skipped
from evaluators.contest.task_spec import TaskSpec

# The set has Kangxi radicals in place of some characters. They look alike and tokenise apart.
_RADICALS = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0x2F00, 0x2FD6)}
# NFKC leaves the simplified radicals as they are.
_RADICALS |= dict(
    zip(map(ord, "⺠⻁⻄⻅⻋⻓⻔⻛⻝⻢⻤⻥⻩⻬⻮"), "民虎西见车长门风食马鬼鱼黄齐齿", strict=True)
)


def _read(path: Path, task: TaskSpec) -> Iterator[Row | Skipped]:
    for row in read_questions(path, task, _RADICALS):
        if isinstance(row, Row):
            row.fields["subject"] = path.stem
        yield row


ACLUE = replace(CHOICE_CSV, name="aclue", read=_read, kinds=("single_choice", "label"))
