"""Rows that are read and checked together, which is several times as quick as one by one."""

from dataclasses import dataclass
from typing import Any


@dataclass(slots=True)
class Run:
    """JSON objects that follow each other, each at most half as long as an answer may be."""

    objects: list[dict[str, Any]]
    lines: list[int]
