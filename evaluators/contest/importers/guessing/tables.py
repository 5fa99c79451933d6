"""What one file holds: records, a table without a header, or plain lines."""

import csv
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, time, timedelta
from itertools import islice
from pathlib import PurePosixPath
from typing import Any

from evaluators.contest.importers.guessing import names
from evaluators.contest.key_sources import read_key_file
from evaluators.contest.plain_records import with_option_letters
from evaluators.formats.field_names import KNOWN, field_name
from evaluators.formats.signatures import ZIP_STARTS
from evaluators.formats.text import decode

_HEAD_CHARACTERS = 200_000
_ROWS_LOOKED_AT = 200
_JSON = re.compile(r"""\s*(\{\s*["'}]|\[\s*[\[\]{])""")
_HEADING = re.compile(r"[^\W\d][\w .()（）/-]{0,30}|")
_ID = re.compile(r"[A-Za-z_.-]*\d[\w.-]*", re.ASCII)
_MOST_LABELS = 20
_SHORT = 30


@dataclass(eq=False)
class Table:
    """The records of one task to be."""

    files: list[str]
    # With lower-case names.
    rows: list[dict[str, Any]]
    # Each field as the file spells it.
    spelt: dict[str, str]
    # The `key` settings that give these rows.
    source: dict[str, Any] = field(default_factory=dict)
    # The `upload.format` that is most like the file.
    form: str = "json"

    @property
    def fields(self) -> list[str]:
        return list(self.spelt)

    def written(self, some: Sequence[str]) -> list[str]:
        return [self.spelt.get(name, name) for name in some]

    def column(self, name: str) -> list[Any]:
        return [row.get(name) for row in self.rows]


def read_table(name: str, data: bytes) -> Table | list[str]:
    """A file that has no fields gives its lines. Raises Rejected."""
    if data.startswith(ZIP_STARTS):
        return _table(name, data, "", "csv")
    text, suffix = decode(data, name), PurePosixPath(name).suffix.lower()
    head = text[:_HEAD_CHARACTERS]
    if _JSON.match(head) or suffix in (".json", ".jsonl", ".ndjson"):
        return _table(name, data, head, "json" if suffix == ".json" else "jsonl")
    top = _top_rows(head, is_csv=suffix == ".csv")
    if top and _is_header(top, is_csv=suffix in (".csv", ".tsv")):
        return _table(name, data, head, "csv")
    if top and len({len(row) for row in top}) == 1 and len(top[0]) > 1:
        return _table(name, data, "", "csv" if suffix == ".csv" else "text", _column_names(top))
    return text.rstrip("\n").split("\n")


def _table(name: str, data: bytes, head: str, form: str, columns: Sequence[str] = ()) -> Table:
    rows = [
        {n: str(v) if isinstance(v, date | time | timedelta) else v for n, v in r.fields.items()}
        for r in read_key_file(data, name, tuple(columns))
    ]
    source: dict[str, Any] = {"files": name} | ({"columns": list(columns)} if columns else {})
    spelt = dict(with_option_letters(spellings(rows, head)))
    return Table([name], [dict(with_option_letters(row)) for row in rows], spelt, source, form)


def spellings(rows: Sequence[dict[str, Any]], head: str = "") -> dict[str, str]:
    """Records are read in lower case, but entrants should get the names that the rules use."""
    spelt = {}
    for name in dict.fromkeys(name for row in rows for name in row if name):
        as_key = re.search(rf"""["']({re.escape(name)})["']\s*:""", head, re.I)
        found = as_key or re.search(rf"\A.*?(?<!\w)({re.escape(name)})(?!\w)", head, re.I)
        spelt[name] = found[1] if found else name
    return spelt


def _top_rows(head: str, *, is_csv: bool) -> list[list[str]]:
    lines = head.splitlines(keepends=True)
    lines = lines[:-1] if len(head) == _HEAD_CHARACTERS and len(lines) > 1 else lines
    first = next((line for line in lines if line.strip()), "")
    if "\t" in first:
        return [line.rstrip("\n").split("\t") for line in lines[:_ROWS_LOOKED_AT] if line.strip()]
    separator = max(",;", key=first.count)
    if not is_csv and sum(map(_is_known, first.split(separator))) < 2:
        return []
    try:
        return list(islice(filter(None, csv.reader(lines, delimiter=separator)), _ROWS_LOOKED_AT))
    except csv.Error:
        return [first.split(separator)]


def _is_known(cell: str) -> bool:
    name = field_name(cell)
    return name in KNOWN or name in names.ANSWERS or names.is_input(name)


def _is_header(top: Sequence[Sequence[str]], *, is_csv: bool) -> bool:
    """A sheet may have a title above its header. Unknown headings are short, and occur once."""
    if any(sum(map(_is_known, row)) > 1 for row in top[:5]):
        return True
    cells = [cell.strip() for cell in top[0]]
    if not all(map(_HEADING.fullmatch, cells)):
        return False
    recurs = any(a == b.strip() for row in top[1:] for a, b in zip(cells, row, strict=False) if a)
    return not recurs and (any(map(_is_known, cells)) or (is_csv and len(cells) > 1))


def _column_names(top: Sequence[Sequence[str]]) -> list[str]:
    """The answer is a column of a few short labels, or else the last."""
    columns = list(zip(*top, strict=True))
    first = columns[0]
    has_ids = len(set(first)) == len(first) and all(map(_ID.fullmatch, first))
    start = int(has_ids)
    few = min(_MOST_LABELS, len(top) // 2)
    labels = [
        place
        for place, cells in enumerate(columns)
        if place >= start and len(set(cells)) <= few and max(map(len, cells)) <= _SHORT
    ]
    answer = labels[-1] if labels else len(columns) - 1
    others = [place for place in range(start, len(columns)) if place != answer]
    named = {0: "id", answer: "label" if labels else "target"}
    # Short columns are given no input's name, as they are often further annotations.
    texts = [p for p in others if p not in labels] or others
    named |= {place: f"column{place + 1}" for place in others}
    named |= {p: "source" if len(texts) == 1 else f"text{n}" for n, p in enumerate(texts, 1)}
    return [named[place] for place in range(len(columns))]
