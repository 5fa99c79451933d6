"""A set of texts or labels: a list, a delimited text, or a 0 or 1 for each label."""

import re
from collections.abc import Callable, Collection
from functools import cached_property, partial
from itertools import compress
from typing import Any, Self

from pydantic import model_validator

from evaluators.extraction.exact import own_words
from evaluators.extraction.markup import plain
from evaluators.extraction.mentions import word_mentions
from evaluators.extraction.prose import stated_choices
from evaluators.fields import refuse
from evaluators.formats.problems import shown
from evaluators.items import Answer, Item, Profile, as_text
from evaluators.kinds.entries import Entries
from evaluators.kinds.kind import Fault
from evaluators.kinds.spellings import equal_label, label_names, value_of
from evaluators.kinds.values import Scalars, json_within, spelt
from evaluators.messages import inline

_BITS = {"0": False, "0.0": False, "false": False, "1": True, "1.0": True, "true": True}
_WHOLE = frozenset({int})
_BETWEEN_BITS = re.compile(r"[\s,，;]+")
_BULLET = re.compile(r"^(?:[-*•] |\d{1,3}(?:[.)] |、))")
_PUNCTUATION = re.compile(r"[,，;；、]")


class EntrySet(Entries):
    label = inline("A set of labels or texts", "标签或文本的集合")
    reply_tokens = 128

    labels: Scalars = ()
    """All the entries that a set may hold, matched in any case. Any other entry is refused in the
    key and is wrong in an upload. Without labels, a set may hold any text."""
    indicators: bool = False
    """Whether an answer is a 0 or a 1 for each of `labels`, in their order. An object such as
    `{"joy": 1, "fear": 0}` is read either way."""

    @model_validator(mode="after")
    def _has_labels_to_indicate(self) -> Self:
        if not label_names(self.labels) and self.indicators:
            refuse("labels", "answers.needs-option", option="indicators")
        return self

    @cached_property
    def names(self) -> tuple[str, ...]:
        return label_names(self.labels)

    @cached_property
    def _by_lower_case(self) -> dict[str, str]:
        return {name.lower(): name for name in self.names}

    @cached_property
    def _known(self) -> frozenset[str]:
        return frozenset(self.names)

    @cached_property
    def _listed(self) -> Callable[[Any], Collection[str] | None]:
        """Quickly, the labels of a list that has them as contest.yaml does, and each once."""
        if not self.indicators and _WHOLE.issuperset(map(type, self.labels)):
            return partial(_numbers_in, dict(zip(self.labels, self.names, strict=True)))
        # A text that spells a decimal may have been a number in the file.
        words = (name for name in self.names if name.isdecimal() or value_of(name) is None)
        return partial(_words_in, frozenset(() if self.indicators else words))

    def candidates(self, item: Item) -> tuple[str, ...]:
        return self.names

    def entries(self, answer: Answer) -> list[str] | None:
        if self._is_vector(answer):
            return list(compress(self.names, answer))
        if (indicated := self._indicated(value := self._opened(answer))) is not None:
            return indicated
        if isinstance(value, dict):
            return None
        if not isinstance(value, list):
            value = self._split(value) if isinstance(value, str) and self.separator else [value]
        texts = filter(None, map(spelt, value))
        return list(dict.fromkeys(map(self._label, texts) if self.labels else texts))

    def members(self, item: Item, answer: Answer, profile: Profile) -> Any:
        return self._listed(answer) or super().members(item, answer, profile)

    def key_members(self, reference: Answer) -> Any:
        return self._listed(reference) or super().key_members(reference)

    def check_key(self, answer: Answer) -> None:
        if (entries := self.entries(answer)) is None or self._is_bare_text(answer):
            refuse("answer", "answers.not-a-set", value=shown(as_text(answer)))
        if unknown := self._unknown(entries):
            is_vector = not self.indicators and set(entries) <= _BITS.keys()
            key = "answers.indicators-in-key" if is_vector else "settings.not-allowed"
            refuse("answer", key, value=shown(unknown[0]), allowed=self.names)
        value = self._opened(answer)
        if isinstance(value, list) and not self.labels and self._repeats_bits(value):
            refuse("answer", "answers.indicators-in-key", value=shown(as_text(answer)))

    def example(self, item: Item) -> Answer:
        return self._formed(list(self.names[:2]) or ["…", "……"])

    def plain(self, item: Item, value: Any) -> Answer | None:
        return value if self._listed(value) is not None or self._is_vector(value) else None

    def fault(self, item: Item, answer: Answer, profile: Profile) -> Fault | None:
        if found := super().fault(item, answer, profile):
            return found
        entries = self.members(item, answer, profile)
        if entries is None or self._is_bare_text(answer):
            return "warning", "answers.not-sets", {"example": as_text(self.example(item))}
        if self._unknown(list(entries)):
            labels = [shown(name, 20) for name in self.names[:10]]
            values = {"labels": labels, "example": as_text(self.example(item))}
            return "warning", "answers.unknown-labels", values
        return None

    def extract(self, item: Item, reply: str, *, short: bool = False) -> Answer:
        text = own_words(reply, short=True)
        for candidate in (json_within(text), text if self.labels else None):
            entries = self.entries(candidate) if candidate not in (None, "") else None
            if entries is not None and not self._unknown(entries):
                return self._formed(entries)
        if self.empty and text == self.empty:
            return self._formed([])
        entries = self._mentioned(text) if self.labels else self._listed_in(text)
        return self._formed(entries) if entries else ""

    def upload_value(self, item: Item, answer: Answer) -> Answer:
        entries = self.entries(answer)
        return answer if entries is None or self._unknown(entries) else self._formed(entries)

    def written(self, item: Item) -> str:
        return as_text(self.upload_value(item, item.reference))

    def _formed(self, entries: list[str]) -> Answer:
        if self.indicators:
            return [int(name in entries) for name in self.names]
        if self.separator:
            return self._closed(entries)
        typed = dict(zip(self.names, self.labels, strict=True))
        return [typed.get(entry, entry) for entry in entries]

    def _is_vector(self, value: Any) -> bool:
        is_list = self.indicators and type(value) is list
        return is_list and value.count(0) + value.count(1) == len(value) == len(self.names)

    def _label(self, text: str) -> str:
        return self._by_lower_case.get(text.lower()) or equal_label(text, self.names) or text

    def _unknown(self, entries: list[str]) -> list[str]:
        return [entry for entry in entries if entry not in self._known] if self.labels else []

    def _is_bare_text(self, answer: Answer) -> bool:
        """It is one entry, though its writer may have meant several."""
        return not (self.separator or self.labels) and isinstance(self._opened(answer), str)

    def _repeats_bits(self, value: list[Any]) -> bool:
        return len(value) > 2 and all(spelt(entry) in _BITS for entry in value)

    def _indicated(self, value: Any) -> list[str] | None:
        """Of a vector, or of an object that gives each label a 0 or a 1."""
        if isinstance(value, dict) and self.labels:
            names, value = tuple(self._label(name.strip()) for name in value), list(value.values())
        elif self.indicators:
            names, value = (
                self.names,
                _BETWEEN_BITS.split(value) if isinstance(value, str) else value,
            )
        else:
            return None
        if not isinstance(value, list) or len(value) != len(names):
            return None
        bits = [bit if bit in (0, 1) else _BITS.get(spelt(bit).lower()) for bit in value]
        return None if None in bits else [n for n, bit in zip(names, bits, strict=True) if bit]

    def _mentioned(self, reply: str) -> list[str]:
        text = plain(reply)
        stated = stated_choices(text, word_mentions(text, self.names), len(self.names), True)
        return [name for name in self.names if name in stated]

    def _listed_in(self, text: str) -> list[str]:
        if self.end:
            text = text.partition(self.end.strip())[0]
        lines = [line.strip() for line in text.splitlines() if line.strip()[-1:] not in ":："]
        cut = self._split if self.separator else _PUNCTUATION.split
        pieces = (piece for line in lines for piece in cut(_BULLET.sub("", line).rstrip("。")))
        return list(dict.fromkeys(filter(None, map(str.strip, pieces))))


def _words_in(labels: frozenset[str], value: Any) -> Any:
    try:
        is_listed = type(value) is list and len(labels.intersection(value)) == len(value)
    except TypeError:
        return None  # It holds a list or an object.
    return value if is_listed else None


def _numbers_in(names: dict[int, str], value: Any) -> Any:
    if type(value) is not list or not _WHOLE.issuperset(map(type, value)):
        return None
    found = {*map(names.get, value)}
    return tuple(found) if len(found) == len(value) and None not in found else None
