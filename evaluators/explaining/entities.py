"""Where in a sentence an answer's hits, misses and false alarms lie."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from evaluators.contest.contest import Task
from evaluators.extraction.entities import Span, official_spans, stated_entities, tagged_spans
from evaluators.items import Item, Profile

EntityStatus = Literal["hit", "missed", "false_alarm"]


@dataclass(frozen=True)
class EntityMark:
    name: str
    type: str
    status: EntityStatus
    # Start and end (exclusive) in `item.text`. None for a name that the text does not hold.
    span: tuple[int, int] | None


def entity_marks(task: Task, item: Item, answer: str, profile: Profile) -> list[EntityMark]:
    """One mark for each hit, miss and false alarm that is counted, in the order of the text."""
    text, gold = item.text, tagged_spans(item.tags)
    if profile == "official":
        found = set(official_spans(answer, text))
        alarms = [_mark(text, span, "false_alarm") for span in found.difference(gold)]
    else:
        named = stated_entities(answer, task.spec.entity_types, text)
        pairs = {span: (text[span[0] : span[1]], span[2]) for span in gold}
        found = {span for span, pair in pairs.items() if pair in named}
        alarms = [
            EntityMark(name, kind, "false_alarm", _first_place(text, name))
            for name, kind in named.difference(pairs.values())
        ]
    marks = [_mark(text, span, "hit" if span in found else "missed") for span in gold] + alarms
    return sorted(marks, key=lambda m: (m.span is None, m.span or (0, 0), m.status, m.name, m.type))


def marked_pieces(text: str, marks: Sequence[EntityMark]) -> list[tuple[str, list[EntityMark]]]:
    """The text cut at every mark's edges, each piece with the marks over it: they may overlap."""
    placed = [(mark.span, mark) for mark in marks if mark.span]
    edges = sorted({0, len(text), *(edge for span, _ in placed for edge in span)})
    return [
        (text[start:end], [mark for span, mark in placed if span[0] <= start < span[1]])
        for start, end in pairwise(edges)
    ]


def _mark(text: str, span: Span, status: EntityStatus) -> EntityMark:
    start, end, kind = span
    return EntityMark(text[start:end], kind, status, (start, end))


def _first_place(text: str, name: str) -> tuple[int, int] | None:
    start = text.find(name)
    return (start, start + len(name)) if start >= 0 else None
