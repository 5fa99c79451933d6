"""Named entities. The official profile reads only the first name, and matches it by position."""

from collections.abc import Collection
from functools import lru_cache
from typing import Any, Self

from pydantic import model_validator

from evaluators.extraction.entities import Span, official_spans, stated_entities, tagged_spans
from evaluators.extraction.entity_lists import listed_entities
from evaluators.extraction.exact import own_words
from evaluators.extraction.wrapping import unwrapped
from evaluators.fields import refuse
from evaluators.formats.cell_lists import listed
from evaluators.formats.problems import shown
from evaluators.items import Item, Profile
from evaluators.kinds.kind import EntityMark, Fault, Kind
from evaluators.kinds.record_fields import Fields, text_in
from evaluators.messages import Message, inline, joined, say

# A name, its type and, where the profile gives it one, its start in the text.
Alarm = tuple[str, str, int | None]

_LOOKED_AT = 500
# Every profile of every upload asks for the same ones.
_gold_spans = lru_cache(2**13)(tagged_spans)


class Entities(Kind):
    label = inline("Pairs of name and type", "“名称,类型”列表")
    corrected_changes = 1
    tags_text = True
    reply_tokens = 384

    entity_types: tuple[str, ...] = ()
    """The types of entity, which every such task must list. A record's `label` has a tag for each
    character of its text, such as `B_人物`, `I_人物` or `O`."""

    @model_validator(mode="after")
    def _has_types(self) -> Self:
        return self if self.entity_types else refuse("entity_types", "settings.no-entity-types")

    def read_key(self, fields: Fields, text: str) -> dict[str, Any]:
        tags, answer = listed(fields.get("label")), text_in(fields, "answer")
        if tags in (None, "") and answer is None:
            return {}
        if not isinstance(tags, list) or len(tags) != len(text) or set(map(type, tags)) != {str}:
            refuse("label", "key.tag-count", characters=len(text))
        for tag in set(tags) - {"O"}:
            if tag[:2] not in ("B_", "I_", "B-", "I-") or tag[2:] not in self.entity_types:
                refuse("label", "key.bad-tag", value=shown(tag), types=self.entity_types)
        if answer is None:
            answer = " ".join(f"{text[a:b]},{kind}" for a, b, kind in tagged_spans(tags))
        return {"tags": tuple(tags), "answer": answer}

    def typed_key(self, text: str, answer: str) -> dict[str, Any]:
        """Each entity that is named is tagged wherever it occurs."""
        named = stated_entities(answer, self.entity_types, text)
        if answer.strip() and not named:
            refuse("answer", "fixing.no-entities", types=self.entity_types)
        tags = ["O"] * len(text)
        for name, kind in sorted(named, key=lambda pair: (-len(pair[0]), pair)):
            tagged, size = False, len(name)
            for start in range(len(tags)):
                if text.startswith(name, start) and set(tags[start : start + size]) == {"O"}:
                    tags[start : start + size] = [f"B_{kind}", *[f"I_{kind}"] * (size - 1)]
                    tagged = True
            if not tagged or kind not in self.entity_types:
                refuse("answer", "fixing.entity-not-in-text", name=name[:80], type=kind[:80])
        return {"answer": None, "label": tags}

    def example(self, item: Item) -> str:
        return " ".join(f"…,{kind}" for kind in self.entity_types[:2])

    def joined(self, entries: list[Any]) -> str:
        return " ".join(filter(None, map(self._entry, entries)))

    def _entry(self, entry: Any) -> str:
        if isinstance(entry, str):
            return entry
        is_pair = len(entry) == 2 and entry[1] in self.entity_types
        return f"{self.joined(entry[:1])},{entry[1]}" if is_pair else self.joined(entry)

    def fault(self, item: Item, answer: str, profile: Profile) -> Fault | None:
        if wrapped := super().fault(item, answer, profile):
            return wrapped
        lacks_pairs = self._lacks_pairs(answer[:_LOOKED_AT])
        if (lacks_pairs or profile == "official") and self._as_asked(item, answer) != answer:
            effect = say(f"wrapping.entities-{profile}")
            return "warning", "wrapping.not-entities", {"effect": effect}
        return ("warning", "not-entities", {}) if lacks_pairs else None

    def _lacks_pairs(self, answer: str) -> bool:
        """Whether it names types, but none after a comma."""
        squeezed, names_a_type = answer.replace("，", ",").replace(" ", ""), False
        for kind in self.entity_types:
            if kind in answer:
                if f",{kind}" in squeezed:
                    return False
                names_a_type = True
        return names_a_type

    def extract(self, item: Item, reply: str, *, short: bool = False) -> str:
        return self._as_asked(item, own_words(reply, short=True))

    def packed(self, item: Item, output: str, *, raw: bool, short: bool = False) -> str:
        return self._as_asked(item, unwrapped(output, short=True))

    def _as_asked(self, item: Item, answer: str) -> str:
        """The answer as plain `name,type` pairs, unless it is that already or names no entity."""
        pairs = listed_entities(answer, self.entity_types, item.text)
        if not any(kind in self.entity_types for _, kind in pairs):
            return answer
        written = [f"{name},{kind}" for name, kind in pairs]
        if answer.split() == " ".join(written).split():
            return answer
        # The official profile finds the first entity only if a line break follows it.
        return ("\n" if "\n" in answer.strip() else " ").join(written)

    def matched(
        self, item: Item, answer: str, profile: Profile
    ) -> tuple[list[Span], Collection[Span], Collection[Alarm]]:
        """The key's entities, those of them that the answer finds, and its false alarms."""
        text, gold = item.text, _gold_spans(item.tags)
        if profile == "official":
            spans = set(official_spans(answer, text))
            alarms = [(text[start:end], kind, start) for start, end, kind in spans.difference(gold)]
            return gold, spans.intersection(gold), alarms
        named = stated_entities(answer, self.entity_types, text)
        pairs = [(text[start:end], kind) for start, end, kind in gold]
        found = [span for span, pair in zip(gold, pairs, strict=True) if pair in named]
        return gold, found, [(*pair, None) for pair in named.difference(pairs)]

    def entities(self, item: Item, answer: str, profile: Profile) -> list[EntityMark]:
        gold, found, alarms = self.matched(item, answer, profile)
        marks = [
            EntityMark(item.text[a:b], kind, "hit" if (a, b, kind) in found else "missed", (a, b))
            for a, b, kind in gold
        ]
        for name, kind, place in alarms:
            start = item.text.find(name) if place is None else place
            span = (start, start + len(name)) if start >= 0 else None
            marks.append(EntityMark(name, kind, "false_alarm", span))
        return sorted(marks, key=lambda m: (not m.span, m.span or (), m.status, m.name, m.type))

    def read(self, item: Item, answer: str, profile: Profile) -> str | None:
        named = (m for m in self.entities(item, answer, profile) if m.status != "missed")
        return " ".join(dict.fromkeys(f"{mark.name},{mark.type}" for mark in named)) or None

    def explain(self, item: Item, answer: str, profile: Profile) -> Message:
        gold, found, alarms = map(len, self.matched(item, answer, profile))
        if not gold and not alarms:
            return say("explaining.entities-none")
        tally = say("explaining.entities", hits=found, gold=gold, alarms=alarms)
        if profile == "official" and found < gold:
            return joined(tally, say("explaining.entities-first"))
        return tally if found or alarms else joined(tally, say("explaining.entities-unread"))
