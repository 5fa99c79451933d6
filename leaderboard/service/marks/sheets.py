"""A sheet of answers to mark, as a file."""

from collections.abc import Callable, Mapping

from evaluators.marking.sheet import as_json_lines
from evaluators.messages import say
from leaderboard.service.errors import Conflict, Invalid
from leaderboard.service.spreadsheets import CSV_TYPE, XLSX_TYPE, Table, as_csv, as_xlsx
from leaderboard.service.views import StoredFile

FORMS = {"xlsx": XLSX_TYPE, "csv": CSV_TYPE, "jsonl": "application/x-ndjson"}
# A larger workbook would be refused when it came back.
_MOST_XLSX_CELLS = 400_000


def sheet_file(
    stem: str,
    form: str,
    table: Table,
    write_workbook: Callable[[Mapping[str, Table]], bytes] = as_xlsx,
) -> StoredFile:
    if form not in FORMS:
        raise Invalid(say("marking.bad-form", form=form[:20], forms=list(FORMS)))
    if not table:
        raise Conflict(say("marking.nothing-to-mark"))
    if form == "xlsx":
        if len(table) * len(table[0]) > _MOST_XLSX_CELLS:
            raise Invalid(say("marking.too-long-for-xlsx", rows=len(table) - 1))
        content = write_workbook({"marks": table})
    else:
        content = as_csv(table) if form == "csv" else as_json_lines(table)
    return StoredFile(name=f"{stem}.{form}", content=content, media_type=FORMS[form])
