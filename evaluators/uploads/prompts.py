"""Noticing, from the questions that rows repeat, a file made from another test set.

Teams may reword, wrap, shorten or add examples to a prompt, so a missing text proves nothing
by itself. Another record's text in its place does.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from evaluators.contest.contest import Contest, Task
from evaluators.findings import Finding
from evaluators.formats.field_names import FRAMEWORK_ID
from evaluators.formats.problems import EXAMPLES, report, shown
from evaluators.formats.text import CHUNK
from evaluators.items import Item

_NOT_WORDS = re.compile(r"[\W_]+")
_SUSPECTS_KEPT = 40
_SOUGHT_IN_OTHER_TASKS = 5
_OPENING = 80
# Examples recur in many prompts; a row's own question does not.
_MOST_SIGHTINGS = 3
_PIECE = 4
_SHORTEST_INPUT = 8
_PIECES_TRIED = 200
_PRESENT = 0.25
_RESEMBLES = 0.5
_ALTERED_ROWS, _ALTERED_PIECES = 5, 40


@dataclass(frozen=True)
class _Suspect:
    task: Task
    item: Item
    row: str
    line: int | None
    # The words of the item's own text, and of the prompt.
    own: str
    words: str
    # It has the contest's own wording around the place where the text should be.
    unreworded: bool


class PromptCheck:
    def __init__(self, contest: Contest, file: str) -> None:
        self._contest, self._file = contest, file
        self._suspects: list[_Suspect] = []
        self._seen = 0
        self._words: dict[str, list[tuple[str, Item]]] = {}
        self._telling = cache(telling_input)

    def see(
        self, task: Task, item: Item, prompt: Any, row: str, line: int | None, *, bare: bool
    ) -> None:
        """`bare` is for a field that should hold the question alone, with no instruction."""
        if len(self._suspects) == _SUSPECTS_KEPT:
            return
        self._seen += 1
        text, prompt = self._text(task, item), flat(prompt)
        if text in prompt:
            return
        own, words = _words(text), _words(prompt[-CHUNK:])
        if words and own not in words:
            lead = _words(task.prompt(item).partition(text)[0])
            unreworded = bare or (len(lead) >= _PIECE and lead in words)
            words = words[-self._longest - 2_000 :]
            self._suspects.append(_Suspect(task, item, row, line, own, words, unreworded))

    def findings(self) -> list[Finding]:
        if swapped := next(self._swapped(), None) or self._swapped_and_altered():
            suspect, other = swapped
            values = {"row": shown(suspect.row), "own": suspect.item.id, "other": other.id}
            return [report("error", "other-version", self._file, suspect.line, **values)]
        absent = [suspect for suspect in self._suspects if not _holds(suspect, "")]
        changed = [suspect for suspect in absent if suspect.unreworded]
        if len({suspect.words for suspect in changed}) <= len(changed) / 2:
            return self._unchecked([s for s in absent if s.row.startswith(FRAMEWORK_ID)])
        rows, line = [shown(suspect.row) for suspect in changed[:EXAMPLES]], changed[0].line
        if len(changed) > max(self._seen / 2, 2):
            return [report("error", "other-questions", self._file, line, examples=rows)]
        return [report("warning", "changed-questions", self._file, line, examples=rows)]

    def _unchecked(self, absent: list[_Suspect]) -> list[Finding]:
        """A `doc_id` is only a position, so without the text nothing shows that it is right."""
        if len(absent) <= self._seen / 2:
            return []
        rows = [shown(suspect.row) for suspect in absent[:EXAMPLES]]
        return [report("warning", "unmatched-prompts", self._file, absent[0].line, examples=rows)]

    def _swapped(self) -> Iterator[tuple[_Suspect, Item]]:
        for number, suspect in enumerate(self._suspects):
            others = self._contest.tasks.values() if number < _SOUGHT_IN_OTHER_TASKS else ()
            for task in dict.fromkeys([suspect.task, *others]):
                for words, other in self._words_of(task):
                    if words[:_OPENING] in suspect.words and self._stands_in(suspect, words):
                        yield suspect, other

    def _swapped_and_altered(self) -> tuple[_Suspect, Item] | None:
        """Where no text is whole: several rows, each much like a different wrong record."""
        suspects = self._suspects[:_ALTERED_ROWS]
        others = {other: suspect for suspect in suspects if (other := self._lookalike(suspect))}
        if len(others) <= _MOST_SIGHTINGS:
            return None
        other, suspect = next(iter(others.items()))
        return suspect, suspect.task.by_id[other]

    def _lookalike(self, suspect: _Suspect) -> str | None:
        """The id of the record that the prompt most resembles, if that is not its own."""
        held = set(_pieces(suspect.words, len(suspect.words) + 1))

        def likeness(record: tuple[str, Item]) -> float:
            pieces = _pieces(record[0], _ALTERED_PIECES)
            return sum(map(held.__contains__, pieces)) / max(len(pieces), _ALTERED_PIECES / 4)

        best = max(self._words_of(suspect.task), key=likeness, default=None)
        if not best or likeness(best) < _RESEMBLES or best[0] == suspect.own:
            return None
        return None if _holds(suspect, best[0]) else best[1].id

    def _stands_in(self, suspect: _Suspect, other: str) -> bool:
        """Whether the other text, or its opening, is there in place of the item's own."""
        part = other if other in suspect.words else other[:_OPENING]
        return (
            part not in suspect.own
            and sum(part in row.words for row in self._suspects) <= _MOST_SIGHTINGS
            and not _holds(suspect, other)
        )

    def _words_of(self, task: Task) -> list[tuple[str, Item]]:
        if task.name not in self._words:
            texts = {_words(self._text(task, item)): item for item in task.items}
            self._words[task.name] = [pair for pair in texts.items() if len(pair[0]) >= _PIECE]
        return self._words[task.name]

    def _text(self, task: Task, item: Item) -> str:
        if not item.inputs:
            return item.text
        return flat(item.inputs.get(self._telling(task) or "", item.text))

    @cached_property
    def _longest(self) -> int:
        return max(len(item.text) for _, item in self._contest.items())


def telling_input(task: Task) -> str | None:
    """The input that best tells the task's items apart: a prompt may hold each in its own way."""
    values: dict[str, set[str]] = {}
    for item in task.items:
        for name, value in item.inputs.items():
            values.setdefault(name, set()).add(flat(value))
    long = [n for n, texts in values.items() if max(map(len, texts)) > _SHORTEST_INPUT] or values
    return max(
        long, key=lambda name: (len(values[name]), sum(map(len, values[name]))), default=None
    )


def flat(value: Any) -> str:
    """A prompt may be a list of turns, and an input a list of sentences."""
    if isinstance(value, str):
        return value
    if isinstance(value, dict | list):
        return "\n".join(map(flat, value.values() if isinstance(value, dict) else value))
    return "" if value is None else str(value)


def _words(text: str) -> str:
    return _NOT_WORDS.sub("", text).lower()


def _pieces(words: str, most: int) -> list[str]:
    starts = range(0, len(words) - _PIECE + 1, len(words) // most + 1)
    return [words[start : start + _PIECE] for start in starts]


def _holds(suspect: _Suspect, other: str) -> bool:
    """Whether the prompt has a fair part of what sets its item's text apart from `other`."""
    own = suspect.own
    found = [piece in suspect.words for piece in _pieces(own, _PIECES_TRIED) if piece not in other]
    begins_or_ends = len(own) > 50 and any(
        part in suspect.words and part not in other for part in (own[:20], own[-20:])
    )
    return begins_or_ends or (bool(found) and sum(found) >= _PRESENT * len(found))
