"""The few pieces of Markdown that the pages are made of."""

import re
from collections.abc import Iterable, Sequence

_CODE_OR_MARKUP = re.compile(r"((?<!`)`[^`]+`(?!`))|[\\`*<]")


def table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = (heads, ["---"] * len(heads), *rows)
    return "\n".join("| " + " | ".join(map(_cell, line)) + " |" for line in lines)


def _cell(text: str) -> str:
    return " ".join(text.split()).replace("|", r"\|")


def names(listed: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in listed)


def link(text: str, heading: str, page: str = "") -> str:
    anchor = re.sub(r"[^\w -]", "", heading).replace(" ", "-").lower()
    return f"[{text}]({page}#{anchor})"


def prose(text: str) -> str:
    """A declaration's words, with its code spans kept and each docs/PAGE.md made a link."""
    escaped = _CODE_OR_MARKUP.sub(lambda match: match[1] or f"\\{match[0]}", text)
    return re.sub(r"docs/((?:\w+/)?([\w-]+\.md))", r"[\2](../\1)", escaped)
