"""Choice questions as C-Eval and CMMLU publish them: question, A, B, C, D and answer."""

import string
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from evaluators.contest.importers.importer import Importer, Row, Skipped, records_of, text_of
from evaluators.contest.task_spec import TaskSpec
from evaluators.extraction.width import nfkc
from evaluators.messages import say


def read_questions(
    path: Path, task: TaskSpec, spelling: Mapping[int, str] | None = None
) -> Iterator[Row | Skipped]:
    """`spelling` replaces characters, as for `str.translate`."""
    for record in records_of(path, "question", "a", "b"):
        cells = {name: text_of(record, name).translate(spelling or {}) for name in record.fields}
        # An option is one line of a prompt.
        options = {n: " ".join(cells[n].split()) for n in string.ascii_lowercase if cells.get(n)}
        in_order = list(options) == list(string.ascii_lowercase[: len(options)])
        if not cells.get("question") or len(options) < 2 or not in_order:
            yield Skipped(record.line, say("init.incomplete-question"))
            continue
        answer = nfkc(cells.get("answer", "")).upper()
        yield Row(record.line, _fields(cells["question"], options, task) | {"answer": answer})


def _fields(question: str, options: Mapping[str, str], task: TaskSpec) -> dict[str, Any]:
    if task.configured_kind.offers == "letters":
        return {"text": question, **options}
    lines = (f"{letter.upper()},{text}" for letter, text in options.items())
    return {"text": "\n".join([question, *lines]), "choices": [n.upper() for n in options]}


CHOICE_CSV = Importer(
    "csv",
    read_questions,
    kinds=("single_choice", "label", "multiple_choice"),
    usual_task="ACLUE",
    patterns=(("*.csv", "*.tsv", "*.xlsx"),),
)
