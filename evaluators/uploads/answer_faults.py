"""Answers that can be scored, but probably not as they were meant. Only the question is used."""

import re

from evaluators.contest.contest import Task
from evaluators.extraction.letters import written_letters
from evaluators.extraction.width import nfkc
from evaluators.items import Item

_SPREADSHEET_ERRORS = frozenset({"#NAME?", "#VALUE!", "#REF!", "#N/A", "#DIV/0!", "#NUM!"})
# Chinese that was lost, left as escapes, or read as Latin-1 or GBK and saved again.
_GARBLED = re.compile(
    r"[\ufffd銆鐨]|锟斤拷|\?{4}|(?:\\u[0-9a-fA-F]{4}){2}|(?:[\xe4-\xe9][\x80-\xbf]{2}){2}"
)
_LOOKED_AT = 500


def fault_in(task: Task, item: Item, text: str) -> str | None:
    """The code of a warning, for an answer that is not blank."""
    if text in item.choices:
        return None
    if text in _SPREADSHEET_ERRORS:
        return "spreadsheet-errors"
    if _GARBLED.search(text, 0, _LOOKED_AT):
        return "garbled-answers"
    if task.spec.is_choice and written_letters(text, item.options) is None:
        return "not-letters"
    if task.spec.kind == "label" and len(text) <= _LOOKED_AT and not _names_a_choice(item, text):
        return "not-labels"
    if task.spec.kind == "entities" and _has_types_but_no_pair(task, text[:_LOOKED_AT]):
        return "not-entities"
    return None


def _names_a_choice(item: Item, text: str) -> bool:
    folded = nfkc(text).lower()
    if any(nfkc(choice).lower() in folded for choice in item.choices):
        return True
    options = (nfkc(option).lower().rstrip("。.") for option in item.option_texts().values())
    return any(option in folded for option in options)


def _has_types_but_no_pair(task: Task, text: str) -> bool:
    named = [kind for kind in task.spec.entity_types if kind in text]
    joined = text.replace("，", ",").replace(" ", "")
    return bool(named) and not any(f",{kind}" in joined for kind in named)
