"""Options' letters. The official profile reads bare letters only, and the corrected prose too."""

from typing import Any

from evaluators.extraction.letters import stated_letters, written_letters
from evaluators.fields import refuse
from evaluators.formats.problems import shown
from evaluators.items import Item, Profile
from evaluators.kinds.kind import Fault, Kind
from evaluators.kinds.record_fields import Fields, options_in, text_in
from evaluators.messages import inline, say


class OptionLetters(Kind):
    offers = "letters"

    def read_key(self, fields: Fields, text: str) -> dict[str, Any]:
        options = options_in(fields)
        if len(options) < 2:
            refuse("A", "key.no-options")
        given = fields.get("answer")
        answer = "".join(map(str, given)) if isinstance(given, list) else text_in(fields, "answer")
        if not answer:
            return {"options": options}
        letters = written_letters(answer, options)
        if not letters or not letters <= options.keys():
            refuse("answer", "settings.not-allowed", value=shown(answer), allowed=list(options))
        if self.picks_one and len(letters) > 1:
            refuse("answer", "key.several-options", value=shown(answer))
        return {"options": options, "answer": "".join(sorted(letters))}

    def example(self, item: Item) -> str:
        return "A" if self.picks_one else "A、C"

    def fault(self, item: Item, answer: str, profile: Profile) -> Fault | None:
        letters = written_letters(answer, item.options)
        if letters is None:
            return "warning", "not-letters", {"effect": say(f"reading.prose-{profile}")}
        return ("note", "several-options", {}) if self.picks_one and len(letters) > 1 else None

    def same(self, item: Item, first: str, second: str) -> bool:
        one, other = (written_letters(answer, item.options) for answer in (first, second))
        return first == second or (one is not None and one == other)

    def read(self, item: Item, answer: str, profile: Profile) -> str | None:
        if answer in item.options:
            return answer
        letters = written_letters(answer, item.options)
        if letters is None and profile == "corrected":
            letters = stated_letters(answer, item.options, not self.picks_one)
        return "".join(sorted(letters)) if letters else None

    def extract(self, item: Item, reply: str, *, short: bool = False) -> str:
        letters = written_letters(reply, item.options)
        if not letters or (self.picks_one and len(letters) > 1):
            letters = stated_letters(reply, item.options, not self.picks_one)
        return "、".join(sorted(letters))

    def packed(self, item: Item, output: str, *, raw: bool) -> str:
        return "、".join(self.read(item, output, "corrected") or "")

    def written(self, item: Item) -> str:
        return "、".join(item.reference)


class SingleChoice(OptionLetters):
    label = inline("One option's letter", "一个选项字母")
    picks_one = True
    reply_tokens = 48


class MultipleChoice(OptionLetters):
    label = inline("Several options' letters", "多个选项字母")
    reply_tokens = 96
