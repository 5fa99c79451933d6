"""What sets and tuples share: a list of entries, written as JSON or inside a delimited text."""

from collections.abc import Collection, Hashable
from functools import reduce
from typing import Any, ClassVar

from pydantic import Field

from evaluators.extraction.wrapping import unwrapped
from evaluators.formats.problems import shown
from evaluators.items import Answer, Item, Profile
from evaluators.kinds.kind import Kind
from evaluators.kinds.record_fields import Fields
from evaluators.kinds.values import json_in
from evaluators.messages import Message, say

_MOST_SHOWN = 8


class Entries(Kind):
    """The key's answers stay as they are written, and are read like an entrant's."""

    takes_json = True
    # What pages show between two entries that were read.
    between_read: ClassVar[str] = "; "

    separator: str | None = Field(default=None, min_length=1)
    """What divides the entries in a text. `pack` writes any spaces round it, but an upload may
    leave them out. Without it, a set's text is one entry and tuples stand one a line."""
    end: str | None = Field(default=None, pattern=r"\S")
    """A closing mark, such as `[END]`, which is dropped from a text."""
    empty: str | None = None
    """The text that means no entries, such as `"NULL"`. A blank in the key is a missing answer
    unless you set `empty: ""`."""

    def entries(self, answer: Answer) -> Collection[Hashable] | None:
        """In the order written. None if the answer has another form."""
        raise NotImplementedError

    def check_key(self, answer: Answer) -> None:
        raise NotImplementedError

    def entry_text(self, entry: Any) -> str:
        return str(entry)

    def read_key(self, fields: Fields, text: str) -> dict[str, Any]:
        answer = fields.get("answer")
        if answer is None or (isinstance(answer, str) and not answer.strip()):
            return {"answer": [] if answer is not None and self.empty == "" else None}
        self.check_key(answer)
        return {"answer": answer}

    def members(self, item: Item, answer: Answer, profile: Profile) -> Collection[Any] | None:
        """What an answer holds, for the metrics that count matches. None if it is unread."""
        if profile == "corrected" and isinstance(answer, str):
            answer = unwrapped(answer, objects=True)
        return self.entries(answer)

    def key_members(self, reference: Answer) -> Collection[Any]:
        return self.entries(reference) or ()

    def same(self, item: Item, first: Answer, second: Answer) -> bool:
        one, other = self.entries(first), self.entries(second)
        if one is None or other is None:
            return bool(first == second)
        return sorted(map(repr, one)) == sorted(map(repr, other))

    def read(self, item: Item, answer: Answer, profile: Profile) -> str | None:
        members = self.members(item, answer, profile)
        if members is None or answer == "":
            return None
        return self.between_read.join(sorted(map(self.entry_text, set(members)))) or "[]"

    def explain(self, item: Item, answer: Answer, profile: Profile) -> Message | None:
        if (members := self.members(item, answer, profile)) is None:
            return say("answers.entries-unread")
        given = set(members)
        keys = (set(self.key_members(reference)) for reference in item.references)
        key = min(keys, key=lambda key: len(key ^ given))
        groups = {"shared": given & key, "missed": key - given, "extra": given - key}
        said = [
            say(f"answers.entries-{name}", entries=self._few(entries))
            for name, entries in groups.items()
            if entries
        ]
        return reduce(_one_below, said) if said else say("answers.entries-none")

    def _few(self, entries: Collection[Any]) -> list[str]:
        texts = sorted(map(self.entry_text, entries))
        return [shown(text, 120) for text in texts[:_MOST_SHOWN]] + ["…"] * (
            len(texts) > _MOST_SHOWN
        )

    def _opened(self, answer: Answer) -> Any:
        """A text as the list or object that it spells, or else without its closing mark."""
        if not isinstance(answer, str):
            return answer
        text = (answer.replace(self.end.strip(), "") if self.end else answer).strip()
        if not text or text == self.empty:
            return []
        value = json_in(text) if text[0] in "[({" else None
        return value if isinstance(value, list | dict) else text

    def _split(self, text: str) -> list[str]:
        pieces = split(text, self.separator) if self.separator else text.splitlines()
        return [piece for piece in map(str.strip, pieces) if piece]

    def _closed(self, entries: list[str]) -> str:
        text = (self.separator or "\n").join(entries) or self.empty or ""
        return (text + (self.end or "")).strip()


def _one_below(first: Message, second: Message) -> Message:
    return say("answers.lines", first=first, second=second)


def split(text: str, separator: str) -> list[str]:
    return text.split(separator.strip(" ") or None)
