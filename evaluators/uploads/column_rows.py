"""The rows of a table whose columns the rules name, or whose rows count by their place."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from evaluators.findings import Finding
from evaluators.formats.field_names import field_name
from evaluators.formats.lines import named_cells
from evaluators.formats.problems import reject, report, shown
from evaluators.formats.quoting import QUOTED, Cells, unquoted
from evaluators.formats.records import Record
from evaluators.formats.tables import is_blank
from evaluators.uploads.file_rules import VALUE, FileRules

_HEADING = re.compile(r"(?:[^\W\d]|[ ()/-]){1,24}")
# A Markdown fence, and Excel's hint at the separator.
_NO_ROW = re.compile(r"```\w*|sep=")


class ColumnRows:
    def __init__(self, rules: FileRules, name: str, notes: list[Finding]) -> None:
        self._rules, self._name, self._notes = rules, name, notes
        self._columns = list(rules.shared.columns)
        self._joining = {"id": rules.ids, "text": rules.texts}.get(rules.join or "", ())

    def records(self, rows: Iterable[Cells], *, tabs: bool) -> Iterator[Record]:
        is_first, widest = True, 0
        for cells, line in rows:
            if all(map(is_blank, cells)):
                yield from [Record({VALUE: ""}, line)] if self._rules.join == "line" else ()
                continue
            if _NO_ROW.fullmatch(str(cells[0])) and all(map(is_blank, cells[1:])):
                continue
            row = self._unquoted(cells) if tabs else cells
            header, is_first = is_first and self._header(row), False
            if header:
                self._notes += [header_note(self._name, row, line)] if self._columns else []
                self._columns = header
            else:
                widest = max(widest, len(row))
                yield Record(named_cells(row, self._columns or [VALUE], self._name, line), line)
        if widest == 1 and len(self._columns) > 1:
            reject("joining.one-column", self._name, columns=self._columns)

    def _key(self, cells: list[Any]) -> Any:
        named = zip(self._columns, cells, strict=False)
        return next((cell for name, cell in named if name in self._joining), "")

    def _unquoted(self, cells: list[str]) -> list[str]:
        """Quotation marks between tabs are text, unless only a CSV writer can have put them so."""
        if not any(map(QUOTED.fullmatch, cells)):
            return cells
        if not QUOTED.fullmatch(key := self._key(cells)):
            return unquoted(cells)
        return cells if self._rules.is_key(key) else unquoted(cells, by_writer=True)

    def _header(self, cells: list[Any]) -> list[str] | None:
        """The columns, if this first row is a header. Its own names count where they are ours."""
        rules, columns, names = self._rules, self._columns, [field_name(cell) for cell in cells]
        has_answer = any(name in rules.answers for name in names)
        if has_answer and (not self._joining or any(name in self._joining for name in names)):
            is_ours = all(not n or n in columns or n in rules.expected.known for n in names)
            return names if is_ours or len(names) != len(columns) else columns
        if not (key := self._key(cells)) or rules.is_key(key) or len(cells) != len(columns):
            return None
        return columns if all(map(_HEADING.fullmatch, names)) else None


def header_note(file: str, cells: list[Any], line: int) -> Finding:
    header = shown(" | ".join(map(str, cells[:9])))
    return report("note", "joining.header-line", file, line, header=header)
