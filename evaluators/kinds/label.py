"""One of the item's choices. The official profile takes the first that occurs anywhere."""

from typing import Any

from evaluators.extraction.exact import own_words
from evaluators.extraction.labels import first_occurring, stated_label
from evaluators.extraction.width import nfkc
from evaluators.fields import refuse
from evaluators.formats.cell_lists import listed
from evaluators.formats.ids import item_key
from evaluators.formats.problems import shown
from evaluators.items import Item, Profile
from evaluators.kinds.kind import Fault, Kind
from evaluators.kinds.record_fields import Fields, options_in, text_in
from evaluators.messages import Message, inline, joined, say

_LOOKED_AT = 500


class Label(Kind):
    label = inline("One of the given labels", "给定标签之一")
    offers = "labels"
    picks_one = True
    reply_tokens = 48

    def read_key(self, fields: Fields, text: str) -> dict[str, Any]:
        options = options_in(fields)
        written = listed(fields.get("choices")) or list(options)
        if not isinstance(written, list) or not all(isinstance(c, str | int) for c in written):
            refuse("choices", "key.bad-choices")
        choices = tuple(str(choice).strip() for choice in written)
        if len(choices) < 2 or len({c.lower() for c in choices if c}) < len(choices):
            refuse("choices", "key.bad-choices")
        return {"choices": choices, "answer": _right_choice(fields, choices), "options": options}

    def example(self, item: Item) -> str:
        return min(item.choices)

    def fault(self, item: Item, answer: str, profile: Profile) -> Fault | None:
        if len(answer) > _LOOKED_AT:
            return None
        folded = nfkc(answer).lower()
        if any(nfkc(choice).lower() in folded for choice in item.choices):
            return None
        if any(nfkc(text).lower().rstrip("。.") in folded for text in item.option_texts().values()):
            return None
        return "warning", "not-labels", {"choices": [shown(c, 20) for c in item.choices[:10]]}

    def read(self, item: Item, answer: str, profile: Profile) -> str | None:
        if profile == "official":
            return first_occurring(answer, item.choices)
        if answer in item.choices:
            return answer
        return stated_label(answer, item.choices, item.option_texts())

    def explain(self, item: Item, answer: str, profile: Profile) -> Message:
        read, official = self.read(item, answer, profile), profile == "official"
        if read is None:
            key = "explaining.label-absent" if official else "explaining.label-unread"
            return say(key, choices=item.choices)
        key = "explaining.label-right" if read == item.reference else "explaining.label-wrong"
        verdict = say(key, read=read, key=item.reference)
        occurring = [choice for choice in item.choices if choice.lower() in answer.lower()]
        if official and len(occurring) > 1:
            return joined(verdict, say("explaining.label-first", occurring=occurring))
        return verdict

    def extract(self, item: Item, reply: str, *, short: bool = False) -> str:
        """A reply that states no label is kept, since the official profile may still read one."""
        return stated_label(reply, item.choices, item.option_texts()) or own_words(reply)

    def is_unread(self, item: Item, extracted: str) -> bool:
        return extracted not in item.choices


def _right_choice(fields: Fields, choices: tuple[str, ...]) -> str | None:
    answer = (text_in(fields, "answer") or "").strip() or None
    if answer is not None:
        matching = [choice for choice in choices if choice.lower() == answer.lower()]
        if not matching:
            refuse("answer", "settings.not-allowed", value=shown(answer), allowed=choices)
        answer = matching[0]
    if (gold := text_in(fields, "gold")) is None:
        return answer
    gold = item_key(gold) or shown(gold)
    indexes = [str(index) for index in range(len(choices))]
    if gold not in indexes:
        refuse("gold", "settings.not-allowed", value=gold, allowed=indexes)
    if answer not in (None, choices[int(gold)]):
        refuse("gold", "key.gold-differs", gold=gold, choice=choices[int(gold)], answer=answer)
    return choices[int(gold)]
