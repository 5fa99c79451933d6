"""Writing a result so that a reader finds the old file or the new one, never half of either."""

import os
from pathlib import Path

from evaluators.errors import JinbangError
from evaluators.messages import say

# What a run writes beside its upload.
JOURNAL_SUFFIX, RECORD_SUFFIX = ".journal.jsonl", ".run.json"


def write_whole(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    try:
        with partial.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError as failure:
        raise JinbangError(say("run.unwritable", path=str(path), reason=failure.strerror)) from None
    finally:
        partial.unlink(missing_ok=True)
