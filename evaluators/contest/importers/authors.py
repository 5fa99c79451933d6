"""Who wrote it: records of author and text, or one text file an author, named after them."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from evaluators.contest.importers.importer import (
    Importer,
    Row,
    Skipped,
    lines_of,
    records_of,
    text_of,
)
from evaluators.contest.task_spec import TaskSpec
from evaluators.errors import ContestError
from evaluators.messages import say

_SENTENCE = re.compile(r"[^。！？]+[。！？]*[”’」』]*")
_SHORTEST, _LONGEST = 10, 120


def _read(path: Path, task: TaskSpec) -> Iterator[Row | Skipped]:
    if path.suffix.lower() == ".txt":
        return _sentences(path)
    records = records_of(path, "author", "text")
    return (_item(r.line, text_of(r, "author"), text_of(r, "text")) for r in records)


def _sentences(path: Path) -> Iterator[Row | Skipped]:
    for line, paragraph in lines_of(path):
        for sentence in filter(None, map(str.strip, _SENTENCE.findall(paragraph))):
            if _SHORTEST <= len(sentence) <= _LONGEST:
                yield _item(line, path.stem.strip(), sentence)
            else:
                yield Skipped(line, say("init.sentence-length", least=_SHORTEST, most=_LONGEST))


def _item(line: int | None, author: str, text: str) -> Row | Skipped:
    if not author or not text:
        return Skipped(line, say("init.no-author-or-text"))
    if author in text:
        return Skipped(line, say("init.names-its-author"))
    return Row(line, {"text": text, "answer": author})


def _with_choices(rows: list[Row]) -> list[Row]:
    authors = sorted({row.fields["answer"] for row in rows})
    if len(authors) < 2:
        raise ContestError.because("init.one-author", authors=authors)
    return [replace(row, fields=row.fields | {"choices": authors}) for row in rows]


AUTHORS = Importer(
    "authors",
    _read,
    kinds=("label",),
    usual_task="AuthIDE",
    patterns=(("*.jsonl", "*.json", "*.csv", "*.xlsx", "*.txt"),),
    finish=_with_choices,
    shuffled=True,
)
