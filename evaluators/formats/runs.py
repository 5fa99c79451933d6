"""Rows that are read and checked together, which is several times as quick as one by one."""

from dataclasses import dataclass
from typing import Any

LONGEST_RUN = 500


@dataclass(slots=True)
class Run:
    """Rows that follow each other, with no value of more than half an answer's greatest length."""

    objects: list[dict[str, Any]]
    lines: list[int]
