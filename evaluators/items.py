"""A contest's questions."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

Split = Literal["A", "B", "practice"]
Board = Literal["all", "A", "B"]
Profile = Literal["official", "corrected"]
# Any JSON value. It is a text unless the task's kind takes JSON, and a missing one is "".
Answer = Any

_OPTION_LINE = re.compile(r"^[ \t]*([A-Z])[,.:，．：、][ \t]*(.*)$", re.MULTILINE)
_as_json = json.JSONEncoder(ensure_ascii=False).encode


@dataclass(frozen=True, slots=True)
class Item:
    # The id as `item_key` spells it; `written_id` is as the key has it.
    id: str
    written_id: int | str
    # Its place in its data file, which several tasks may share.
    row: int
    text: str
    query: str | None = None
    # None where only the questions are at hand. Option letters are sorted and joined: "AC".
    answer: Answer | None = None
    choices: tuple[str, ...] = ()
    options: Mapping[str, str] = field(default_factory=dict)
    tags: tuple[str, ...] = ()
    split: Split | None = None
    withdrawn: bool = False
    # It is asked like any other, and never scored.
    decoy: bool = False
    # Further right answers, each as good as `answer`.
    other_answers: tuple[Answer, ...] = ()
    # What entrants get, by the key's own names: the inputs, and the fields that hold the options.
    # Both are empty where `text`, `choices` and `options` say it all.
    inputs: Mapping[str, Any] = field(default_factory=dict)
    offered: Mapping[str, Any] = field(default_factory=dict)
    # The record's other fields, kept for the organiser and their scorer alone.
    extra: Mapping[str, Any] = field(default_factory=dict)

    @property
    def is_measured(self) -> bool:
        return not (self.withdrawn or self.decoy)

    @property
    def is_asked(self) -> bool:
        """Whether entrants must answer it. To them, a decoy is an item like any other."""
        return not self.withdrawn and self.split != "practice"

    def counts_on(self, board: Board) -> bool:
        if self.withdrawn or self.decoy or self.split == "practice":
            return False
        return board == "all" or self.split == board

    @property
    def reference(self) -> Answer:
        """The right answer, for code that has already required the key."""
        if self.answer is None:
            raise ValueError(f"item {self.id} has no answer")
        return self.answer

    @property
    def references(self) -> tuple[Answer, ...]:
        return (self.reference, *self.other_answers)

    @property
    def answer_text(self) -> str | None:
        return None if self.answer is None else as_text(self.answer)

    def option_texts(self) -> Mapping[str, str]:
        """Each option's text by letter, whether it has a field or a line of the text."""
        if self.options or not self.choices or len(self.choices[0]) > 1:
            return self.options
        lines = dict(_OPTION_LINE.findall(self.text))
        return {letter: lines[letter].strip() for letter in self.choices if letter in lines}

    def question(self) -> str:
        """The text, followed by any options that it does not hold itself."""
        if not self.options:
            return self.text
        options = (f"{letter}. {text}" for letter, text in self.options.items())
        return "\n".join([self.text, *options])


def as_text(answer: Answer) -> str:
    if isinstance(answer, str):
        return answer
    return "" if answer is None else _as_json(answer)
