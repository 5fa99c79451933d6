"""A task's marks file, and the digests by which it knows an answer."""

import csv
import hashlib
import io
import json
import math
from collections.abc import Iterable, Mapping

from evaluators.caching import SizedCache
from evaluators.errors import ContestError
from evaluators.findings import finding
from evaluators.items import Answer, as_text

# An item's id and the digest of an answer to it. The id is empty for a whole submission.
Marked = tuple[str, str]
# By metric key.
StoredMarks = Mapping[str, Mapping[Marked, float]]

_HEADER = ["metric", "id", "digest", "mark"]
# By the files' bytes, of which the marks take several times as many.
_read = SizedCache[bytes, StoredMarks](16 * 2**20, at_least=4)


def marks_path(task: str) -> str:
    return f"data/{task}.marks.csv"


def is_empty(answer: Answer) -> bool:
    return not as_text(answer).strip()


def answer_digest(task: str, item_id: str, answer: Answer) -> str:
    """It covers the task and the id, which a spreadsheet may turn into dates."""
    return _digest([task, item_id, _tidied(answer)])


def submission_digest(task: str, answers: Iterable[tuple[str, Answer]]) -> str | None:
    """Of the answers by item id. None if all are empty."""
    digests = sorted(answer_digest(task, *pair) for pair in answers if not is_empty(pair[1]))
    return _digest(digests) if digests else None


def read_marks(content: bytes, path: str) -> StoredMarks:
    """Raises ContestError for a damaged file. Even a repeat compares the whole of `content`."""
    return _read.get_or_load(content, lambda: (_parsed(content, path), len(content)))


def _parsed(content: bytes, path: str) -> StoredMarks:
    marks: dict[str, dict[Marked, float]] = {}
    rows = csv.reader(io.StringIO(content.decode("utf-8-sig", "replace"), newline=""))
    try:
        if next(rows, _HEADER) != _HEADER:
            raise ValueError
        for key, item_id, digest, written in filter(any, rows):
            mark = float(written)
            kept = marks.setdefault(key, {}).setdefault((item_id, digest), mark)
            if kept != mark or not math.isfinite(mark):
                raise ValueError
    except (ValueError, csv.Error):
        damaged = finding("error", "marks.damaged-marks", path, rows.line_num, columns=_HEADER)
        raise ContestError([damaged]) from None
    return marks


def write_marks(marks: StoredMarks) -> bytes:
    """In one order, so that the same marks make the same version."""
    text = io.StringIO()
    rows = ((key, *marked, repr(mark)) for key, of in marks.items() for marked, mark in of.items())
    csv.writer(text, lineterminator="\n").writerows([_HEADER, *sorted(rows)])
    return text.getvalue().encode()


def _tidied(answer: Answer) -> Answer:
    return answer.replace("\r\n", "\n").strip() if isinstance(answer, str) else answer


def _digest(value: object) -> str:
    # The letter keeps a spreadsheet from taking it for a number.
    return "a" + hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:23]
