"""JSON values read one at a time from a stream, so that memory follows the longest row."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate, repeat
from json import JSONDecodeError
from json.scanner import make_scanner
from typing import Any

from evaluators.errors import Rejected
from evaluators.findings import Finding
from evaluators.formats.limits import Limits
from evaluators.formats.literals import PythonLiteral, cleaned, is_deeper, json_decoder
from evaluators.formats.problems import reject, report, shown
from evaluators.formats.runs import LONGEST_RUN, Run
from evaluators.messages import say

_LOOKAHEAD = 32 * 1024
_MOST_REMARKS = 10_000
_REMARK = re.compile("#|//|```")
_NOT_SPACE = re.compile(r"[^\s\ufeff\x1a]")
_COMMA_BEFORE_OBJECT = re.compile(r",\s*(?=\{)")
_BETWEEN_OBJECTS = re.compile(r"\s*+(?=\{)")
_PYTHON_START = re.compile(r"'|\{\s*['\d]")
_UNSTORABLE_ESCAPE = re.compile(r"\\u(?:[dD][89a-fA-F]|0000)")
_HALF_AN_ESCAPE = re.compile(r"u[0-9a-fA-F]{0,4}\Z")
_CAUSES = {
    "Unterminated": "open-string",
    "Invalid control": "open-string",
    "Invalid \\": "backslash",
    "Expecting ','": "comma",
    "Expecting ':'": "colon",
    "Expecting property": "name",
    "Illegal trailing": "name",
}


class BrokenJson(Rejected):
    """Reading may go on at the next row."""


class RowTooLong(Rejected):
    """The value may still be read piece by piece."""


class Scanner:
    def __init__(self, chunks: Iterator[str], name: str, limits: Limits, as_written: bool) -> None:
        self.name = name
        self.met_python = False
        self._chunks = chunks
        self._limits = limits
        self._strict = json_decoder(strict=True, as_written=as_written)
        self._scan = make_scanner(self._strict)  # type: ignore[arg-type]
        self._lenient = json_decoder(strict=False, as_written=as_written)
        self._text = ""
        self._position = 0
        self._remarks = 0
        self._ended = False
        self._needs_cleaning = False
        # The line at `_counted`, and how much of the buffer's first line is already dropped.
        self._line, self._counted, self._dropped_columns = 1, 0, 0

    @property
    def line(self) -> int:
        self._line += self._text.count("\n", self._counted, self._position)
        self._counted = self._position
        return self._line

    def peek(self) -> str:
        """The next character that is not white space; empty at the end."""
        while not (match := _NOT_SPACE.search(self._text, self._position)):
            self._position = len(self._text)
            if self._ended:
                return ""
            self._fill(_LOOKAHEAD)
            if self._text.isspace():
                self._position = len(self._text)
        self._position = match.start()
        return match[0]

    def peek_row(self) -> str:
        """As `peek`, past any comment lines and Markdown fences that stand between rows."""
        while (first := self.peek()) in ("#", "/", "`") and self.starts_with(_REMARK):
            self._remarks += 1
            end = self._text.find("\n", self._position)
            if self._remarks > _MOST_REMARKS or (end < 0 and not self._ended):
                break
            self._position = len(self._text) if end < 0 else end
        return first

    def take(self, mark: str) -> bool:
        found = self.peek() == mark
        self._position += found
        return found

    def take_comma_before_object(self) -> bool:
        """The usual step from one row of an array to the next, in one move."""
        match = _COMMA_BEFORE_OBJECT.match(self._text, self._position)
        if match:
            self._position = match.end()
        return match is not None

    def expect(self, mark: str) -> None:
        if not self.take(mark):
            raise BrokenJson([self._broken(f"Expecting '{mark}'", self._position)])

    def starts_with(self, pattern: re.Pattern[str]) -> bool:
        self.peek()
        self._fill(_LOOKAHEAD)
        return bool(pattern.match(self._text, self._position))

    def value(self, depth: int) -> Any:
        """The next value, which stands inside `depth` others."""
        if not self._text.startswith("{", self._position):
            self.peek()
        self._fill(_LOOKAHEAD)
        try:
            value, end = self._whole_value()
        except RecursionError:
            reject("too-deep", self.name, self.line, most=self._limits.nesting)
        except OverflowError:
            raise self.too_long() from None
        if is_deeper(value, self._limits.nesting - depth):
            reject("too-deep", self.name, self.line, most=self._limits.nesting)
        self._position = end
        return cleaned(value) if self._needs_cleaning else value

    def further_objects(self, depth: int) -> Run:
        """The objects that follow in the buffer, for as long as they are plain and short.

        It stops before anything that needs `value`, which is slower.
        """
        text, levels = self._text, self._limits.nesting - depth
        longest = self._limits.answer_chars // 2
        # A level takes two brackets, so a short object cannot be too deep.
        shallow = min(2 * levels, longest)
        between = (_COMMA_BEFORE_OBJECT if depth else _BETWEEN_OBJECTS).match
        decode, position = self._scan, self._position
        objects, starts = [], [self._counted]
        with suppress(JSONDecodeError, StopIteration, RecursionError):
            for _ in range(0 if self._needs_cleaning else LONGEST_RUN):
                if not (match := between(text, position)):
                    break
                value, end = decode(text, start := match.end())
                if end - start > shallow and (end - start > longest or is_deeper(value, levels)):
                    break
                objects.append(value)
                starts.append(start)
                position = end
        breaks = map(text.count, repeat("\n"), starts, starts[1:])
        lines = list(accumulate(breaks, initial=self._line))
        self._position, self._counted, self._line = position, starts[-1], lines[-1]
        return Run(objects, lines[1:])

    def skip_to_next_row(self) -> None:
        """Go to the next line that starts an object, or to the end."""
        while (found := self._text.find("\n{", self._position)) < 0 and not self._ended:
            self._position = max(self._position, len(self._text) - 1)
            self._fill(_LOOKAHEAD)
        self._position = len(self._text) if found < 0 else found + 1

    def too_long(self) -> RowTooLong:
        most = {"most": self._limits.row_chars, "answer": self._limits.answer_chars}
        return RowTooLong([report("error", "row-too-long", self.name, self.line, **most)])

    def _whole_value(self) -> tuple[Any, int]:
        while True:
            try:
                value, end = self._parse()
                if self._ended or end < len(self._text):
                    return value, end
            except JSONDecodeError as wrong:
                if not self._wants_more(wrong):
                    raise BrokenJson([self._broken(wrong.msg, wrong.pos)]) from None
            held = len(self._text) - self._position
            if held >= self._limits.row_chars:
                raise OverflowError
            self._fill(min(4 * held, self._limits.row_chars))

    def _parse(self) -> tuple[Any, int]:
        if _PYTHON_START.match(self._text, self._position):
            return self._parse_python()
        try:
            return self._strict.raw_decode(self._text, self._position)
        except JSONDecodeError as wrong:
            if self._wants_more(wrong):
                raise
            # A raw tab or line break in a string, or Python's None and quotes, is still clear.
            try:
                if wrong.msg.startswith("Invalid control"):
                    return self._lenient.raw_decode(self._text, self._position)
                with suppress(OverflowError):
                    return self._parse_python()
            except JSONDecodeError as also_wrong:
                if self._wants_more(also_wrong):
                    raise
            raise wrong from None

    def _parse_python(self) -> tuple[Any, int]:
        literal = PythonLiteral(self._text, self._position)
        value = literal.value()
        self.met_python = True
        return value, literal.position

    def _wants_more(self, wrong: JSONDecodeError) -> bool:
        at_the_edge = wrong.msg.startswith("Unterminated") or wrong.pos > len(self._text) - 20
        return at_the_edge and not self._ended

    def _fill(self, wanted: int) -> None:
        held = len(self._text) - self._position
        if held >= wanted or self._ended:
            return
        self._dropped_columns = self._column(self._position) - 1
        self._line = self.line
        parts = [self._text[self._position :]]
        while held < wanted and not self._ended:
            chunk = next(self._chunks, None)
            self._ended = chunk is None
            parts.append(chunk or "")
            held += len(parts[-1])
        self._text, self._position, self._counted = "".join(parts), 0, 0
        self._needs_cleaning = "\\" in self._text and bool(_UNSTORABLE_ESCAPE.search(self._text))

    def _column(self, position: int) -> int:
        line_start = self._text.rfind("\n", 0, position) + 1
        return position - line_start + 1 + (0 if line_start else self._dropped_columns)

    def _broken(self, reason: str, position: int) -> Finding:
        cause = next((c for start, c in _CAUSES.items() if reason.startswith(start)), "value")
        found = self._text[position : position + 1]
        if not found or (found == "{" and self._text[position - 1 : position] == "\n"):
            # The parser notices a missing end only at whatever follows it.
            cause = "unclosed" if found else "cut-off"
            position = self._position + len(self._text[self._position : position].rstrip())
        elif cause == "backslash" and _HALF_AN_ESCAPE.match(self._text, position):
            cause = "cut-off"
        elif found in "，：“”‘’｛｝［］":
            cause = "full-width"
        line = self.line + self._text.count("\n", self._position, position)
        before = self._text[max(0, position - 25) : position].rpartition("\n")[2]
        near = before + self._text[position : position + 15].partition("\n")[0]
        place = {"row": line, "column": self._column(position), "near": shown(near.strip())}
        return report("error", "bad-json", self.name, line, cause=say(f"syntax.{cause}"), **place)
