"""Chinese-Cloze-RC (github.com/ymcui/Chinese-Cloze-RC).

Lines are `n ||| sentence`, and an item ends with `n ||| query ||| answer`.
"""

from collections.abc import Iterator
from pathlib import Path

from evaluators.contest.importers.importer import Importer, Row, Skipped, lines_of
from evaluators.contest.task_spec import TaskSpec
from evaluators.messages import say

_BLANK = "XXXXX"


def _read(path: Path, task: TaskSpec) -> Iterator[Row | Skipped]:
    passage: list[str] = []
    start = 0
    for line, text in lines_of(path):
        number, *parts = (part.strip() for part in text.split("|||"))
        if not parts or not number.isdecimal():
            continue
        if number == "1" and passage:
            yield Skipped(start, say("init.no-blank"))
            passage = []
        start = start if passage else line
        if len(parts) == 1:
            passage.append(parts[0])
        else:
            yield _item(start, passage, parts[0], parts[-1])
            passage = []
    if passage:
        yield Skipped(start, say("init.no-blank"))


def _item(line: int, passage: list[str], query: str, answer: str) -> Row | Skipped:
    if _BLANK not in query:
        return Skipped(line, say("init.no-blank"))
    return Row(line, {"text": "".join([*passage, query]), "answer": answer})


CLOZE = Importer(
    "cloze",
    _read,
    kinds=("text",),
    usual_task="ReadCom",
    patterns=(("cft.test.*", "pd.test", "pd.valid"), ("*",)),
)
