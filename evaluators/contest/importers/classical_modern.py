"""Classical-Modern (github.com/NiuTrans/Classical-Modern): a 古文： line, then a 现代文： line."""

import re
from collections.abc import Iterator
from pathlib import Path

from evaluators.contest.importers.importer import Importer, Row, Skipped, lines_of
from evaluators.contest.task_spec import TaskSpec
from evaluators.messages import say

_SIDE = re.compile(r"\s*(古文|现代文)[：:](.*)")


def _read(path: Path, task: TaskSpec) -> Iterator[Row | Skipped]:
    waiting: tuple[int, str] | None = None
    for line, text in lines_of(path):
        if not (side := _SIDE.match(text)):
            continue
        if side[1] == "现代文":
            yield _pair(*(waiting or (line, "")), side[2].strip())
        elif waiting:
            yield _pair(*waiting, "")
        waiting = (line, side[2].strip()) if side[1] == "古文" else None
    if waiting:
        yield _pair(*waiting, "")


def _pair(line: int, classical: str, modern: str) -> Row | Skipped:
    if not classical or not modern:
        return Skipped(line, say("init.half-a-pair"))
    if "".join(classical.split()) == "".join(modern.split()):
        return Skipped(line, say("init.same-sides"))
    return Row(line, {"text": classical, "answer": modern})


CLASSICAL_MODERN = Importer(
    "classical-modern",
    _read,
    kinds=("text",),
    usual_task="ClaTrans",
    patterns=(("bitext.txt",), ("*.txt",)),
)
