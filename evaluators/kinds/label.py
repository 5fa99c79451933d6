"""One of the item's choices. The official profile takes the first that occurs anywhere."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, Self

from pydantic import model_validator

from evaluators.extraction.exact import own_words
from evaluators.extraction.labels import first_occurring, needs_options, stated_label
from evaluators.extraction.width import nfkc
from evaluators.fields import refuse
from evaluators.formats.cell_lists import listed
from evaluators.formats.ids import item_key
from evaluators.formats.problems import shown
from evaluators.items import Answer, Item, Profile
from evaluators.kinds.chosen import Chosen
from evaluators.kinds.kind import Fault
from evaluators.kinds.record_fields import Fields, options_in, text_in
from evaluators.kinds.spellings import equal_label, label_names, with_whole_numbers
from evaluators.kinds.values import Scalars, spelt
from evaluators.messages import Message, inline, joined, say

_LOOKED_AT = 500
_SHORT = 100


class Label(Chosen):
    label = inline("One of the given labels", "给定标签之一")
    offers = "labels"
    picks_one = True
    reply_tokens = 48

    labels: Scalars = ()
    """The labels of every record that has no `choices` of its own. Without either, the names of the
    record's options are its labels."""

    @model_validator(mode="after")
    def _labels_differ(self) -> Self:
        label_names(self.labels)
        return self

    @cached_property
    def _typed(self) -> dict[str, Any]:
        return dict(zip(label_names(self.labels), self.labels, strict=True))

    @cached_property
    def _booleans(self) -> bool:
        return any(isinstance(label, bool) for label in self.labels)

    def read_key(self, fields: Fields, text: str) -> dict[str, Any]:
        options = options_in(fields)
        written = listed(fields.get("choices")) or list(self._typed or options)
        if not isinstance(written, list) or not all(
            isinstance(choice, str | int | float) for choice in written
        ):
            refuse("choices", "key.bad-choices")
        if not written:
            refuse("choices", "answers.no-labels")
        choices = tuple(spelt(c) if isinstance(c, float) else str(c).strip() for c in written)
        if len(choices) < 2 or len({c.lower() for c in choices if c}) < len(choices):
            refuse("choices", "key.bad-choices")
        self._check_positions(choices)
        answer = _agreeing_with_gold(fields, choices, self._right_choice(fields, choices))
        return {"choices": choices, "answer": answer, "options": options}

    def _right_choice(self, fields: Fields, choices: tuple[str, ...]) -> str | None:
        if not (answer := (text_in(fields, "answer") or "").strip()):
            return None
        alike = (choice for choice in choices if choice.lower() == answer.lower())
        if choice := next(alike, None) or self._equal(answer, choices):
            return choice
        key = "answers.unquoted-labels" if self._booleans else "settings.not-allowed"
        refuse("answer", key, value=shown(answer), allowed=choices)

    def typed_key(self, text: str, answer: str) -> dict[str, Any]:
        return {"answer": self._typed.get(answer, answer or None)}

    def candidates(self, item: Item) -> tuple[str, ...]:
        return item.choices

    def example(self, item: Item) -> Answer:
        return self.upload_value(item, min(item.choices))

    def fault(self, item: Item, answer: Answer, profile: Profile) -> Fault | None:
        if self.takes_json:
            return None if self.read(item, answer, profile) else self._form_fault(item)
        if found := super().fault(item, answer, profile):
            return found
        if len(answer) > _LOOKED_AT:
            return None
        if equal := self._equal(answer.strip(), item.choices):
            is_misread = self.read(item, answer, profile) != equal
            return ("warning", "answers.misread-numbers", {}) if is_misread else None
        folded = nfkc(answer).lower()
        # 0.5 holds the label 0, and 10 the label 1, but neither names it.
        if not folded.strip("0123456789.-+ "):
            if self.read(item, answer, "corrected"):
                return None
        elif any(nfkc(choice).lower() in folded for choice in item.choices):
            return None
        if any(nfkc(text).lower().rstrip("。.") in folded for text in item.option_texts().values()):
            return None
        return "warning", "not-labels", {"choices": [shown(c, 20) for c in item.choices[:10]]}

    def same(self, item: Item, first: Answer, second: Answer) -> bool:
        one, other = (self._named(item, self._formed(answer)) for answer in (first, second))
        return first == second or (one is not None and one == other)

    def read(self, item: Item, answer: Answer, profile: Profile) -> str | None:
        if self.answer_form != "any":
            text = self._formed(answer)
            strict = self.index_from is not None
            return self._at(text, item.choices) if strict else self._named(item, text)
        if profile == "official":
            return self._at(answer.strip(), item.choices) or first_occurring(answer, item.choices)
        return answer if answer in item.choices else self._stated(item, answer)

    def read_all(
        self, items: Iterable[Item], answers: Iterable[Answer], profile: Profile
    ) -> Iterator[str | None]:
        """As `read`. A model words its short answers in a few ways, and each is read once."""
        known: dict[tuple[str, tuple[str, ...]], str | None] = {}
        for item, answer in zip(items, answers, strict=True):
            if type(answer) is not str or len(answer) > _SHORT:
                yield self.read(item, answer, profile)
            elif (wording := (answer, item.choices)) in known:
                yield known[wording]
            else:
                read = self.read(item, answer, profile)
                if profile == "official" or not needs_options(answer, item.choices):
                    known[wording] = read
                yield read

    def members(self, item: Item, answer: Answer, profile: Profile) -> tuple[str] | None:
        read = self.read(item, answer, profile)
        return None if read is None else (read,)

    def key_members(self, reference: str) -> tuple[str]:
        return (reference,)

    def explain(self, item: Item, answer: Answer, profile: Profile) -> Message:
        read, official = self.read(item, answer, profile), profile == "official"
        if read is None and self.takes_json:
            return say("answers.form-unread", form=self._form(item))
        if read is None:
            key = "explaining.label-absent" if official else "explaining.label-unread"
            return say(key, choices=item.choices)
        key = "explaining.label-right" if read in item.references else "explaining.label-wrong"
        verdict = say(key, read=read, key=item.reference)
        lowered = self._text(answer).lower()
        occurring = [choice for choice in item.choices if choice.lower() in lowered]
        if official and len(occurring) > 1 and not self.takes_json:
            return joined(verdict, say("explaining.label-first", occurring=occurring))
        return verdict

    def extract(self, item: Item, reply: str, *, short: bool = False) -> Answer:
        """A reply that states no label is kept, since the official profile may still read one."""
        if (stated := self._stated(item, reply)) is None:
            return own_words(reply)
        return self.upload_value(item, stated) if self.takes_json else stated

    def is_unread(self, item: Item, extracted: Answer) -> bool:
        return self._named(item, self._text(extracted)) is None

    def packed(self, item: Item, output: Answer, *, raw: bool, short: bool = False) -> Answer:
        if raw or not (self.labels or self.takes_json or self.index_from is not None):
            return super().packed(item, output, raw=raw, short=short)
        return self._stated(item, self._text(output)) or ""

    def upload_value(self, item: Item, answer: Answer) -> Answer:
        if (named := self._named(item, self._text(answer))) is None:
            return answer
        if self.index_from is not None:
            return item.choices.index(named) + self.index_from
        return self._typed.get(named, named)

    def _named(self, item: Item, text: str) -> str | None:
        return text if text in item.choices else self._equal(text, item.choices)

    def _equal(self, text: str, choices: tuple[str, ...]) -> str | None:
        return self._at(text, choices) or equal_label(text, choices, booleans=self._booleans)

    def _stated(self, item: Item, text: str) -> str | None:
        if named := self._named(item, text.strip()):
            return named
        question = item.choices, item.option_texts(), item.text
        stated = stated_label(text, *question)
        if stated is None and (whole := with_whole_numbers(text)) != text:
            return stated_label(whole, *question)
        return stated


def _agreeing_with_gold(fields: Fields, choices: tuple[str, ...], answer: str | None) -> str | None:
    if (gold := text_in(fields, "gold")) is None:
        return answer
    gold = item_key(gold) or shown(gold)
    indexes = [str(index) for index in range(len(choices))]
    if gold not in indexes:
        refuse("gold", "settings.not-allowed", value=gold, allowed=indexes)
    if answer not in (None, choices[int(gold)]):
        refuse("gold", "key.gold-differs", gold=gold, choice=choices[int(gold)], answer=answer)
    return choices[int(gold)]
