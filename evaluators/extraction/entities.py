"""Named entities: from a key's tags, and from an answer in each profile."""

from collections.abc import Sequence

from evaluators.extraction.entity_lists import listed_entities
from evaluators.extraction.wrapping import unwrapped

Span = tuple[int, int, str]
"""Start, end (exclusive) and type."""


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
    """Every distinct (name, type) pair in a model's reply. `text` is the item's sentence."""
    return set(listed_entities(unwrapped(output, short=True), types, text))
