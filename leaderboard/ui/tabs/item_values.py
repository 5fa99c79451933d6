"""An input, a reference or an answer as a reader sees it, which may be any JSON value."""

import json
from typing import Any

from leaderboard.ui.formulas import with_formulas
from leaderboard.ui.markup import Content, Element, h

_ON_ONE_LINE = 48
_LEVELS_UNFOLDED = 2


def input_value(value: Any) -> Element:
    if isinstance(value, list) and all(isinstance(entry, str) for entry in value):
        value = "\n".join(value)
    if isinstance(value, str):
        return h("p.jb-question.jb-long", with_formulas(value))
    return h("div.jb-json.jb-long", _laid_out(value))


def as_json(text: str) -> Content:
    """None unless the text is a JSON list or object."""
    if not text.startswith(("[", "{")):
        return None
    try:
        return h("div.jb-json.jb-long", _laid_out(json.loads(text)))
    except (ValueError, RecursionError):
        return None


def _laid_out(value: Any, depth: int = 0) -> str:
    """One entry a line, with each row of plain values, such as a tuple, kept together."""
    flat = json.dumps(value, ensure_ascii=False)
    if not isinstance(value, list | dict) or len(flat) <= _ON_ONE_LINE or depth == _LEVELS_UNFOLDED:
        return flat
    entries = list(value.values()) if isinstance(value, dict) else value
    if not any(isinstance(entry, list | dict) for entry in entries):
        return flat
    lines = [_laid_out(entry, depth + 1) for entry in entries]
    if isinstance(value, dict):
        lines = [f"{_laid_out(k)}: {line}" for k, line in zip(value, lines, strict=True)]
    inside = ",\n".join(lines).replace("\n", "\n  ")
    return f"{flat[0]}\n  {inside}\n{flat[-1]}"
