"""Findings that stay few, short and printable, whatever a file holds."""

import re
from dataclasses import dataclass, field
from typing import Any, NoReturn

from evaluators.errors import Rejected
from evaluators.findings import Finding, Level, finding

EXAMPLES = 3

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def shown(value: object, most: int = 60) -> str:
    """A user's value, cut short and on one line, to quote in a message."""
    text = str(value)
    text = text if len(text) <= most else text[: most - 1] + "…"
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def report(
    level: Level, code: str, file: str | None, line: int | None, /, **values: Any
) -> Finding:
    """`code` is a name in the `reading` catalogue, or a whole key."""
    key = code if "." in code else f"reading.{code}"
    return finding(level, key, file and shown(file, 160), line, **values)


def reject(code: str, file: str | None, line: int | None = None, /, **values: Any) -> NoReturn:
    raise Rejected([report("error", code, file, line, **values)])


@dataclass
class _Group:
    level: Level
    line: int | None
    values: dict[str, Any]
    count: int = 0
    examples: list[str] = field(default_factory=list)


class Tally:
    """One finding for each kind of problem in a file: its count, first line and a few examples."""

    def __init__(self, file: str) -> None:
        self._file = file
        self._groups: dict[str, _Group] = {}

    def add(
        self, level: Level, code: str, line: int | None, example: object, /, **values: Any
    ) -> None:
        group = self._groups.get(code)
        if group is None:
            group = self._groups[code] = _Group(level, line, values)
        group.count += 1
        if len(group.examples) < EXAMPLES and (text := shown(example)) not in group.examples:
            group.examples.append(text)

    def findings(self) -> list[Finding]:
        return [
            report(
                g.level, code, self._file, g.line, count=g.count, examples=g.examples, **g.values
            )
            for code, g in self._groups.items()
        ]
