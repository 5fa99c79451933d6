"""Options' letters. The official profile reads bare letters only, and the corrected prose too."""

import re
from typing import Any

from evaluators.extraction.letters import stated_letters, written_letters
from evaluators.fields import refuse
from evaluators.formats.problems import shown
from evaluators.items import Answer, Item, Profile
from evaluators.kinds.chosen import Chosen
from evaluators.kinds.kind import Fault
from evaluators.kinds.record_fields import Fields, options_in, text_in
from evaluators.kinds.spellings import with_whole_numbers
from evaluators.messages import Message, inline, say

_POSITION = re.compile(r"""[^\s,，、;；|()\[\]'"]+""")


class OptionLetters(Chosen):
    offers = "letters"

    def read_key(self, fields: Fields, text: str) -> dict[str, Any]:
        options = options_in(fields)
        if len(options) < 2:
            refuse("A", "key.no-options")
        if long := [name for name in options if len(name) > 1]:
            refuse("options", "answers.long-option-names", value=shown(long[0]))
        self._check_positions(list(options))
        given = fields.get("answer")
        answer = self._text(given) if isinstance(given, list) else text_in(fields, "answer")
        if not answer:
            return {"options": options}
        if not (letters := self._written(answer, list(options))):
            is_position = self.index_from is None and answer[0].isdigit()
            key = "answers.position-in-key" if is_position else "settings.not-allowed"
            refuse("answer", key, value=shown(answer), allowed=list(options))
        if self.picks_one and len(letters) > 1:
            refuse("answer", "key.several-options", value=shown(answer))
        return {"options": options, "answer": "".join(sorted(letters))}

    def candidates(self, item: Item) -> list[str]:
        return list(item.options)

    def example(self, item: Item) -> Answer:
        letters = list(item.options) or list("ABC")
        some = letters[:1] if self.picks_one else [letters[0], letters[:3][-1]]
        return self.upload_value(item, "、".join(some))

    def fault(self, item: Item, answer: Answer, profile: Profile) -> Fault | None:
        if self.takes_json:
            is_read = answer == [] or self.read(item, answer, profile)
            return None if is_read else self._form_fault(item)
        letters = self._written(answer, self.candidates(item))
        if letters is None:
            return "warning", "not-letters", {"effect": say(f"reading.prose-{profile}")}
        return ("note", "several-options", {}) if self.picks_one and len(letters) > 1 else None

    def same(self, item: Item, first: Answer, second: Answer) -> bool:
        one, other = (self._bare(item, answer) for answer in (first, second))
        return first == second or (one is not None and one == other)

    def read(self, item: Item, answer: Answer, profile: Profile) -> str | None:
        is_lenient = self.answer_form == "any"
        if is_lenient and answer in item.options:
            return str(answer)
        letters = self._bare(item, answer)
        if letters is None and is_lenient and profile == "corrected":
            letters = self._stated(item, answer)
        return "".join(sorted(letters)) if letters else None

    def members(self, item: Item, answer: Answer, profile: Profile) -> str | None:
        return self.read(item, answer, profile)

    def key_members(self, reference: str) -> str:
        return reference

    def explain(self, item: Item, answer: Answer, profile: Profile) -> Message | None:
        is_refused = self.takes_json and self._bare(item, answer) is None
        return say("answers.form-unread", form=self._form(item)) if is_refused else None

    def extract(self, item: Item, reply: str, *, short: bool = False) -> Answer:
        letters = self._written(reply, self.candidates(item))
        if not letters or (self.picks_one and len(letters) > 1):
            letters = self._stated(item, reply)
        text = "、".join(sorted(letters))
        return self.upload_value(item, text) if text and self.takes_json else text

    def packed(self, item: Item, output: Answer, *, raw: bool, short: bool = False) -> str:
        letters = self._written(text := self._text(output), self.candidates(item))
        return "、".join(sorted(self._stated(item, text) if letters is None else letters))

    def upload_value(self, item: Item, answer: Answer) -> Answer:
        offered, first = self.candidates(item), self.index_from
        if first is None and not self.takes_json:
            return answer
        if (letters := self._written(self._text(answer), offered)) is None:
            return answer
        values = [c if first is None else offered.index(c) + first for c in sorted(letters)]
        if not self.picks_one:
            return values
        return values[0] if len(values) == 1 else answer

    def written(self, item: Item) -> str:
        return "、".join(item.reference)

    def _bare(self, item: Item, answer: Answer) -> frozenset[str] | None:
        """The letters of an answer in the contest's own form."""
        offered = self.candidates(item)
        if self.answer_form == "any":
            return self._written(answer, offered)
        if isinstance(answer, list) == self.picks_one:
            return None
        texts = [self._formed(value) for value in ([answer] if self.picks_one else answer)]
        letters = frozenset(
            t if self.index_from is None else self._at(t, offered) or "" for t in texts
        )
        return letters if letters.issubset(offered) else None

    def _written(self, text: str, offered: list[str]) -> frozenset[str] | None:
        if self.index_from is not None:
            letters = frozenset(self._at(p, offered) or "" for p in _POSITION.findall(text))
            if letters and "" not in letters:
                return letters
        return written_letters(with_whole_numbers(text) if ".0" in text else text, offered)

    def _stated(self, item: Item, text: str) -> frozenset[str]:
        return stated_letters(text, item.options, not self.picks_one, item.text)


class SingleChoice(OptionLetters):
    label = inline("One option's letter", "一个选项字母")
    picks_one = True
    reply_tokens = 48


class MultipleChoice(OptionLetters):
    label = inline("Several options' letters", "多个选项字母")
    reply_tokens = 96
