"""Answers that were damaged on the way, whatever their kind."""

import re

from evaluators.kinds.kind import Fault

_SPREADSHEET_ERRORS = frozenset({"#NAME?", "#VALUE!", "#REF!", "#N/A", "#DIV/0!", "#NUM!"})
# Chinese that was lost, left as escapes, or read as Latin-1 or GBK and saved again.
_GARBLED = re.compile(
    r"[\ufffd銆鐨]|锟斤拷|\?{4}|(?:\\u[0-9a-fA-F]{4}){2}|(?:[\xe4-\xe9][\x80-\xbf]{2}){2}"
)
# Each of those begins with one of these, which are far quicker to look for.
_MAY_BE_GARBLED = re.compile(r"[\ufffd銆鐨锟?\\\xe4-\xe9]")
_LOOKED_AT = 500


def damage_in(text: str, question: str) -> Fault | None:
    """An answer may quote damage that its question has."""
    if text in _SPREADSHEET_ERRORS:
        return "warning", "spreadsheet-errors", {}
    if not _MAY_BE_GARBLED.search(text, 0, _LOOKED_AT):
        return None
    for part in _GARBLED.findall(text, 0, _LOOKED_AT):
        if part not in question:
            return "warning", "garbled-answers", {}
    return None
