"""Tuples of named parts: JSON lists or objects, or inside a delimited text."""

from functools import cached_property
from typing import Any, Self

from pydantic import Field, model_validator

from evaluators.extraction.exact import own_words
from evaluators.fields import refuse
from evaluators.formats.paths import value_at
from evaluators.formats.problems import shown
from evaluators.items import Answer, Item, Profile, as_text
from evaluators.kinds.entries import Entries, split
from evaluators.kinds.kind import Fault
from evaluators.kinds.values import Names, Scalar, Scalars, json_within, spelt
from evaluators.messages import inline

# Each part's text, in the order of `parts`. A part that was left out is None, and matches nothing.
Row = tuple[str | None, ...]


class Tuples(Entries):
    label = inline("A list of tuples", "元组列表")
    reply_tokens = 512
    between_read = "\n"

    parts: Names = ()
    """A name for each part of a tuple, in order, which every such task must give. Where tuples are
    objects, these are their fields and other fields are ignored. A dot reaches into an object, as
    in `object.@value`."""
    part_separator: str | None = Field(default=None, min_length=1)
    """What divides the parts of a tuple in a text."""
    drop: dict[str, Scalars] = Field(default_factory=dict)
    """By part, the values for which a tuple is left out of the key and of uploads, even if it has
    too many parts or too few."""
    allowed: dict[str, Scalars] = Field(default_factory=dict)
    """By part, the values that it may have. Any other value is refused in the key and gets a
    warning in an upload."""
    otherwise: Scalar | None = None
    """What a value outside `allowed` becomes instead, in the key and in uploads."""

    @model_validator(mode="after")
    def _names_its_parts(self) -> Self:
        if not self.parts or len(set(self.parts)) < len(self.parts):
            refuse("parts", "answers.no-parts")
        self.places("drop", tuple(self.drop))
        self.places("allowed", tuple(self.allowed))
        if self.otherwise is not None and not self.allowed:
            refuse("allowed", "answers.needs-option", option="otherwise")
        if self.separator and not self.part_separator:
            refuse("part_separator", "answers.needs-option", option="separator")
        if self.separator and self.separator.strip(" ") == (self.part_separator or "").strip(" "):
            refuse("part_separator", "answers.same-separators")
        return self

    def places(self, option: str, names: tuple[str, ...]) -> list[int]:
        """Where the parts that an option names stand in a tuple."""
        if unknown := [name for name in names if name not in self.parts]:
            refuse(option, "settings.not-allowed", value=shown(unknown[0]), allowed=self.parts)
        return [self.parts.index(name) for name in names]

    @cached_property
    def _dropped(self) -> list[tuple[int, frozenset[str]]]:
        return [(self.parts.index(n), frozenset(map(spelt, v))) for n, v in self.drop.items()]

    @cached_property
    def _allowed(self) -> list[tuple[int, frozenset[str]]]:
        return [(self.parts.index(n), frozenset(map(spelt, v))) for n, v in self.allowed.items()]

    def entries(self, answer: Answer) -> list[Row] | None:
        if (rows := self._rows(answer)) is None:
            return None
        if self.drop:
            rows = [row for row in rows if not self._is_dropped(row)]
        for place, values in self._allowed if self.otherwise is not None else ():
            other, kept = spelt(self.otherwise), values | {None}
            rows = [r if r[place] in kept else (*r[:place], other, *r[place + 1 :]) for r in rows]
        return rows

    def entry_text(self, entry: Row) -> str:
        return f"({' | '.join('?' if part is None else part for part in entry)})"

    def check_key(self, answer: Answer) -> None:
        rows = self.entries(answer)
        if rows is None or any(None in row for row in rows):
            refuse(
                "answer",
                "answers.not-tuples-in-key",
                value=shown(as_text(answer)),
                parts=self.parts,
            )
        if stray := self._stray(rows):
            refuse("answer", "settings.not-allowed", value=stray[0], allowed=stray[1])

    def example(self, item: Item) -> Answer:
        return self.upload_value(item, [list(self.parts)])

    def fault(self, item: Item, answer: Answer, profile: Profile) -> Fault | None:
        if found := super().fault(item, answer, profile):
            return found
        rows = self.members(item, answer, profile)
        if rows is None or any(None in row for row in rows):
            return "warning", "answers.not-tuples", {"example": as_text(self.example(item))}
        if stray := self._stray(list(rows)):
            return "warning", "answers.unknown-values", {"value": stray[0], "allowed": stray[1]}
        return None

    def extract(self, item: Item, reply: str, *, short: bool = False) -> Answer:
        text = own_words(reply, short=True, objects=True)
        if text and self._opened(text) == []:
            return self.upload_value(item, [])
        if self.part_separator:
            stated = text.partition(self.end.strip())[0] if self.end else text
            lines = (line for piece in self._split(stated) for line in piece.splitlines())
            whole = [line.strip() for line in lines if None not in self._row(line)]
            if whole and isinstance(self._opened(text), str):
                return self.upload_value(item, whole)
        value = json_within(text)
        rows = None if value is None else self._rows(value)
        is_read = rows is not None and (not rows or any(None not in row for row in rows))
        return self.upload_value(item, value) if is_read else ""

    def upload_value(self, item: Item, answer: Answer) -> Answer:
        if not self.part_separator:
            return self._opened(answer)
        rows = None if isinstance(answer, str) else self._rows(answer)
        if rows is None:
            return answer
        return self._closed([self.part_separator.join(part or "" for part in row) for row in rows])

    def written(self, item: Item) -> str:
        return as_text(self.upload_value(item, item.reference))

    def _rows(self, answer: Answer) -> list[Row] | None:
        value = self._opened(answer)
        if isinstance(value, str) and self.part_separator:
            value = self._split(value)
        elif isinstance(value, dict) or (isinstance(value, list) and self._is_one_tuple(value)):
            value = [value]
        return list(map(self._row, value)) if isinstance(value, list) else None

    def _is_one_tuple(self, value: list[Any]) -> bool:
        if len(value) != len(self.parts) or isinstance(value[0], list | dict):
            return False
        return not self.part_separator or len(split(spelt(value[0]), self.part_separator)) == 1

    def _row(self, entry: Any) -> Row:
        size = len(self.parts)
        if isinstance(entry, dict):
            return tuple([spelt(entry[n]) if n in entry else _inner(entry, n) for n in self.parts])
        if isinstance(entry, str) and self.part_separator:
            entry = split(entry, self.part_separator)
        if not isinstance(entry, list):
            return (None,) * size
        row = (*map(spelt, entry[:size]), *[None] * (size - len(entry)))
        # A tuple with too many parts matches nothing, but `drop` comes first.
        return row if len(entry) <= size or self._is_dropped(row) else (None,) * size

    def _is_dropped(self, row: Row) -> bool:
        return any(row[place] in values for place, values in self._dropped)

    def _stray(self, rows: list[Row]) -> tuple[str, list[str]] | None:
        """A value that its part does not allow, and those that it does."""
        for place, values in self._allowed if self.otherwise is None else ():
            for row in rows:
                if row[place] not in values:
                    return shown(row[place]), sorted(values)
        return None


def _inner(entry: dict[str, Any], name: str) -> str | None:
    """A part whose name has dots, which reach into objects."""
    value = value_at(entry, name) if "." in name else None
    return None if value is None else spelt(value)
