"""Named entities: from a key's tags, and from an answer in each profile."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

Span = tuple[int, int, str]
"""Start, end (exclusive) and type."""

_SEPARATOR = re.compile(r"([\s;；]+)")
_COMMA_AND_SPACE = re.compile(r"([,，])[ \t]+")
_LEAD_IN = re.compile(r"\s*(?:答案|实体|answer|entities)[:：]", re.IGNORECASE)
_ANY_PAIR = re.compile(r"(.+)[,，]([^\W\d]\w*)[。.]?")
_SEPARATOR_IN_NAME = re.compile(r"[A-Za-z0-9] \w|\w [A-Za-z0-9]|[A-Za-z]\. [A-Za-z]|\w[;；]\w")


def tagged_spans(tags: Sequence[str]) -> list[Span]:
    """The entities in `B_`/`I_` or `B-`/`I-` tags. An `I` that continues nothing opens one."""
    spans: list[Span] = []
    for position, tag in enumerate(tags):
        if tag == "O":
            continue
        kind = tag[2:]
        if tag[:1] == "I" and spans and spans[-1][1] == position and spans[-1][2] == kind:
            spans[-1] = (spans[-1][0], position + 1, kind)
        else:
            spans.append((position, position + 1, kind))
    return spans


def official_spans(output: str, text: str) -> list[Span]:
    """The entities that the organisers' scorer finds, faults included: it reads one name."""
    before, *after = output.split(",", 2)
    kind = after[0].strip().partition("\n")[0] if after else "0"
    if before == " ":
        return [(start, start + 1, kind) for start in range(1, len(text))]
    _, line_break, name = before.rpartition("\n")
    if name.split() != [name]:
        return []
    spans: list[Span] = []
    start = text.find(name, 1 if line_break else 0)
    while start >= 0 and (end := start + len(name)) < len(text):
        spans.append((start, end, kind))
        start = text.find(name, end)
    return spans


def stated_entities(output: str, types: Sequence[str], text: str = "") -> set[tuple[str, str]]:
    """Every distinct (name, type) pair in an answer, those of an unknown type included.

    `text`, the item's sentence, settles names that hold separators: one that occurs there is whole.
    """
    pairs: set[tuple[str, str]] = set()
    lead_in = _LEAD_IN.match(output)
    start = lead_in.end() if lead_in and lead_in[0] not in text else 0
    for anchor in _anchors(tuple(types)).finditer(output, start):
        name = output[start : anchor.start()].strip()
        if name not in text and _SEPARATOR.search(name):
            earlier, name = _last_name(name)
            pairs.update(_unknown_pairs(earlier))
        if name:
            pairs.add((name, anchor[1]))
        start = anchor.end()
    if start < len(output):
        pairs.update(_unknown_pairs(output[start:]))
    return pairs


@lru_cache(maxsize=64)
def _anchors(types: tuple[str, ...]) -> re.Pattern[str]:
    """A comma, a type, and the separator that ends the pair."""
    kinds = "|".join(re.escape(kind) for kind in sorted(types, key=len, reverse=True)) or "(?!)"
    return re.compile(rf"[,，][^\S\n]*+({kinds})[。.,，、]?(?:\s*+[;；]++|\s|\Z)")


def _last_name(stretch: str) -> tuple[str, str]:
    """Split the text between two anchors into what comes before the name, and the name."""
    parts = _SEPARATOR.split(stretch)
    first = len(parts) - 1
    while first and _continues_name(parts, first):
        first -= 2
    return "".join(parts[:first]), "".join(parts[first:])


def _continues_name(parts: Sequence[str], index: int) -> bool:
    """Whether the word before `parts[index]` is in the same name, as in `New York` or `甲；乙`."""
    word, separator = parts[index - 2], parts[index - 1]
    follows_comma = index >= 4 and parts[index - 4].endswith((",", "，"))
    if follows_comma or _ANY_PAIR.fullmatch(word):
        return False
    return bool(_SEPARATOR_IN_NAME.search(word[-2:] + separator[:2] + parts[index][:1]))


def _unknown_pairs(stretch: str) -> Iterator[tuple[str, str]]:
    for word in _SEPARATOR.split(_COMMA_AND_SPACE.sub(r"\1", stretch)):
        if pair := _ANY_PAIR.fullmatch(word):
            yield pair[1], pair[2]
