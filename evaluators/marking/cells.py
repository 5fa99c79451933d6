"""The rows and cells of a filled sheet, as people and models write them."""

import re
from collections.abc import Collection
from typing import Any

from evaluators.extraction.width import nfkc
from evaluators.formats.archive import Budget
from evaluators.formats.field_names import field_name
from evaluators.formats.limits import Limits
from evaluators.formats.records import Record, RecordStream
from evaluators.formats.tables import is_blank
from evaluators.formats.text import chunks_of
from evaluators.marking.rows import WrongRow
from evaluators.metrics.marks import SHEET_COLUMNS, Marks

# What the column may be called where an answer takes one mark, or the row names its metric.
ANY_MARK = ("mark", "marks", "score", "分数", "得分", "评分")

_MARK = re.compile(r"([-+]?(?:\d+(?:[.,]\d*)?|\.\d+)(?:[eE][-+]?\d+)?)\s*(?:分|/\s*(\d+\.?\d*))?")


def read_rows(content: bytes, name: str, id_fields: Collection[str]) -> list[Record]:
    """With the sheet's own column names. `id_fields` are the contest's names for an id."""
    stream = RecordStream(chunks_of(content), name, Budget(Limits()))
    records = list(stream)
    if stream.form == "mapping":
        # A file of one row, such as {"team": "Owls", "mark": 4}, looks like answers by id.
        fields = {field_name(r.fields.get("id")): r.fields.get("answer") for r in records}
        records = [Record(fields, None)]
    for record in records:
        _rename(record.fields, [field for field in id_fields if field not in SHEET_COLUMNS], "id")
        if not is_blank(record.fields.get("metric")):
            _rename(record.fields, ANY_MARK, field_name(record.fields.pop("metric")))
    return records


def mark_in(cell: Any, metric: Marks) -> float:
    """Raises WrongRow."""
    text = nfkc(str(cell)).strip()
    if metric.top == 1 and text.lower() in ("true", "false"):
        return float(text.lower() == "true")
    match = _MARK.fullmatch(text)
    if not match or (match[2] and float(match[2]) != metric.top):
        raise WrongRow("not-a-mark", cell)
    mark = float(match[1].replace(",", "."))
    if not 0 <= mark <= metric.top:
        raise WrongRow("mark-out-of-range", f"{text} ({metric.key}: 0–{metric.top:g})")
    return abs(mark)


def _rename(fields: dict[str, Any], names: Collection[str], new: str) -> None:
    if new not in fields and (old := next((name for name in names if name in fields), None)):
        fields[new] = fields.pop(old)
