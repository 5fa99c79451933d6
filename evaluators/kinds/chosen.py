"""What the kinds that choose among labels or options share: strict forms, and positions."""

from collections.abc import Collection, Sequence
from decimal import Decimal
from typing import Any, Literal

from evaluators.fields import refuse
from evaluators.items import Answer, Item, Profile, as_text
from evaluators.kinds.kind import Fault, Kind
from evaluators.kinds.spellings import value_of
from evaluators.kinds.values import spelt
from evaluators.messages import Message, say


class Chosen(Kind):
    corrected_changes = 1

    answer_form: Literal["any", "trimmed", "exact"] = "any"
    """How strictly an answer is read. `any` ignores case and separators, and reads prose. `exact`
    takes only the form of the key's answers, and `trimmed` also allows outer spaces."""
    index_from: Literal[0, 1] | None = None
    """Makes every answer a position among the choices, counted from this number. It holds for the
    key and for uploads."""

    @property
    def takes_json(self) -> bool:
        """A strict form tells a text from a list."""
        return self.answer_form != "any"

    def candidates(self, item: Item) -> Sequence[str]:
        raise NotImplementedError

    def members(self, item: Item, answer: Answer, profile: Profile) -> Collection[str] | None:
        """What an answer chooses, for the metrics that count matches. None if it is unread."""
        raise NotImplementedError

    def key_members(self, reference: Answer) -> Collection[str]:
        raise NotImplementedError

    def typed_key(self, text: str, answer: str) -> dict[str, Any]:
        return {"answer": answer or None}

    def _text(self, answer: Answer) -> str:
        """An answer of any form as the text that `answer_form: any` would have got."""
        if isinstance(answer, list):
            return "、".join(map(spelt, answer))
        return answer if isinstance(answer, str) else spelt(answer)

    def _formed(self, value: Any) -> str:
        """One value under a strict form. A list or an object gives what no choice equals."""
        if isinstance(value, str):
            return value if self.answer_form == "exact" else value.strip()
        return "" if isinstance(value, list | dict) else spelt(value)

    def _at(self, position: str, offered: Sequence[str]) -> str | None:
        first = self.index_from
        if first is None or not isinstance(number := value_of(position), Decimal):
            return None
        is_place = first <= number < first + len(offered) and number == int(number)
        return offered[int(number) - first] if is_place else None

    def _check_positions(self, offered: Sequence[str]) -> None:
        if self.index_from is not None and any(isinstance(value_of(o), Decimal) for o in offered):
            refuse("answer", "answers.positions-of-numbers")

    def _form(self, item: Item) -> Message:
        example = self.example(item)
        written = f'"{example}"' if isinstance(example, str) else as_text(example)
        return say(f"answers.form-{self.answer_form}", example=written)

    def _form_fault(self, item: Item) -> Fault:
        return "warning", "answers.wrong-form", {"form": self._form(item)}
