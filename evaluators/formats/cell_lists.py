"""A list that a table holds in one cell."""

import re
from json import JSONDecodeError
from typing import Any

from evaluators.formats.literals import PythonLiteral, cleaned, is_deeper, json_decoder

_QUOTED_LIST = re.compile(r"""[\[(]\s*["']""")
_SAVED_LIST = re.compile(r"""\[(?:\]|[\[(]?["'])""")
_LONGEST_LIST = 4_000
# The first that occurs separates, so that a later one may stand inside an entry.
_SEPARATORS = ("\n", r"\|", "[;；]", "、", "[,，]", "/", r"\s")


def listed(cell: Any) -> Any:
    """`["A", "B"]`, `['A', 'B']`, `A、B` or `A B` as a list; any other value as it is."""
    if not isinstance(cell, str) or not (text := cell.strip()):
        return cell
    if _QUOTED_LIST.match(text):
        value = _literal(text)
        is_flat = isinstance(value, list) and not is_deeper(value, 1)
        return cleaned(value) if is_flat else cell
    if text[0] == "[" and text[-1] == "]":
        text = text[1:-1]
    parts = next((re.split(p, text) for p in _SEPARATORS if re.search(p, text)), [text])
    return [part.strip() for part in parts if part.strip()]


def written_list(cell: Any) -> list[Any] | None:
    """The list in a cell such as `['a', 'b']`, which is how pandas and `csv` save one."""
    if not (isinstance(cell, str) and len(cell) <= _LONGEST_LIST and _SAVED_LIST.match(cell)):
        return None
    value = _literal(cell.strip())
    return cleaned(value) if isinstance(value, list) and not is_deeper(value, 2) else None


def written_json(cell: Any, levels: int) -> Any:
    """The list or object that a cell or a line spells out; any other value as it is."""
    if not (isinstance(cell, str) and (text := cell.strip()).startswith(("[", "{"))):
        return cell
    value = _literal(text)
    return (
        cleaned(value) if isinstance(value, list | dict) and not is_deeper(value, levels) else cell
    )


def _literal(text: str) -> Any:
    try:
        try:
            return json_decoder(strict=False).decode(text)
        except JSONDecodeError:
            literal = PythonLiteral(text, 0)
            value = literal.value()
            return value if literal.position == len(text) else text
    except (JSONDecodeError, OverflowError, RecursionError):
        return text
