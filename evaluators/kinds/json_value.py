"""Any JSON value, for a contest's own scorer, or to be equal to the key's."""

from typing import Any

from evaluators.extraction.exact import own_words
from evaluators.extraction.wrapping import unwrapped
from evaluators.items import Answer, Item, Profile
from evaluators.kinds.kind import Kind
from evaluators.kinds.record_fields import Fields, text_in
from evaluators.kinds.values import json_in, json_within, spelt
from evaluators.messages import inline


class JsonValue(Kind):
    label = inline("Any JSON value", "任意 JSON 值")
    takes_json = True
    reply_tokens = 512

    def read_key(self, fields: Fields, text: str) -> dict[str, Any]:
        answer = fields.get("answer")
        is_given = isinstance(answer, list | dict) or text_in(fields, "answer") is not None
        return {"answer": answer if is_given else None}

    def members(self, item: Item, answer: Answer, profile: Profile) -> tuple[str] | None:
        """The whole value, for the metrics that count matches. None if it is unread."""
        if profile == "corrected" and isinstance(answer, str):
            answer = unwrapped(answer, objects=True)
        return (text,) if (text := _canonical(answer)) else None

    def key_members(self, reference: Answer) -> tuple[str]:
        return (_canonical(reference),)

    def same(self, item: Item, first: Answer, second: Answer) -> bool:
        return _canonical(first) == _canonical(second)

    def read(self, item: Item, answer: Answer, profile: Profile) -> str | None:
        members = self.members(item, answer, profile)
        return members[0] if members else None

    def extract(self, item: Item, reply: str, *, short: bool = False) -> Answer:
        text = own_words(reply, short=True, objects=True)
        values = (read(text) for read in (json_in, json_within))
        return next((value for value in values if value is not None), text)


def _canonical(answer: Answer) -> str:
    """One text for equal values. A table's cell holds its value as a text."""
    value = json_in(answer) if isinstance(answer, str) else answer
    return spelt(answer if value is None else _with_whole_numbers(value))


def _with_whole_numbers(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _with_whole_numbers(inner) for name, inner in value.items()}
    if isinstance(value, list):
        return [_with_whole_numbers(inner) for inner in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value
