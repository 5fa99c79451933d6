"""One value, written as JSON or as Python's `str()` writes it."""

import ast
import json
import re
from collections.abc import Collection
from json import JSONDecodeError
from typing import Any

from evaluators.formats.numbers import WrittenNumber
from evaluators.formats.text import storable

_LONGEST_INTEGER = 100
_MOST_TOKENS = 200_000
_SPACE = re.compile(r"\s*")
_STRING = re.compile(r"""'(?:[^'\\\n]++|\\.)*+'|"(?:[^"\\\n]++|\\.)*+\"""")
_ESCAPES = re.compile(r"""(?:[^\\]++|\\[\\'"abfnrtvxuU])*+""")
_SCALAR = re.compile(r"-?(?:0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?|[A-Za-z]+", re.ASCII)
_NUMPY_CALL = re.compile(r"np\.\w{1,12}\(")
_WORDS = {"none": None, "null": None, "nan": None, "true": True, "false": False}
_CLOSERS = {"{": "}", "[": "]", "(": ")"}


class RepeatedKeys(dict[str, Any]):
    """An object that names a key twice. `pairs` has what a plain dict would lose."""

    pairs: list[tuple[str, Any]]


_CONTAINERS = frozenset({list, dict, RepeatedKeys})


def pairs_of(value: dict[str, Any]) -> Collection[tuple[str, Any]]:
    return value.pairs if isinstance(value, RepeatedKeys) else value.items()


def json_decoder(*, strict: bool, as_written: bool = False) -> json.JSONDecoder:
    return json.JSONDecoder(
        object_pairs_hook=_object,
        parse_int=_integer,
        parse_float=WrittenNumber if as_written else _decimal,
        parse_constant=lambda word: None if word == "NaN" else word,
        strict=strict,
    )


def is_deeper(value: Any, levels: int) -> bool:
    if type(value) is dict and _CONTAINERS.isdisjoint(map(type, value.values())):
        return levels < 1
    layer = [value] if isinstance(value, list | dict) else []
    for _ in range(levels):
        if not layer:
            return False
        layer = [inner for outer in layer for inner in _containers_in(outer)]
    return bool(layer)


def cleaned(value: Any) -> Any:
    """The value with every text in it made storable."""
    if isinstance(value, dict):
        return _object([(storable(key), cleaned(inner)) for key, inner in pairs_of(value)])
    if isinstance(value, list):
        return [cleaned(inner) for inner in value]
    return storable(value) if type(value) is str else value


def _containers_in(outer: list[Any] | dict[str, Any]) -> list[Any]:
    values = outer.values() if isinstance(outer, dict) else outer
    if _CONTAINERS.isdisjoint(map(type, values)):
        return []
    return [inner for inner in values if inner and isinstance(inner, list | dict)] or [()]


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(value := dict(pairs)) == len(pairs):
        return value
    repeated = RepeatedKeys(value)
    repeated.pairs = pairs
    return repeated


def _integer(written: str) -> int | str:
    return int(written) if len(written) <= _LONGEST_INTEGER else written


def _decimal(written: str) -> float | str:
    number = float(written)
    return number if repr(number) == written else WrittenNumber(written)


class PythonLiteral:
    """Unlike `ast.literal_eval`, this finds a value's end, keeps repeated keys and stays small."""

    def __init__(self, text: str, position: int) -> None:
        self.text = text
        self.position = position
        self._tokens = 0

    def value(self) -> Any:
        self._tokens += 1
        if self._tokens > _MOST_TOKENS:
            raise OverflowError
        first = self._peek()
        if first in _CLOSERS:
            return self._container(first)
        if first in ("'", '"'):
            return self._string()
        if call := _NUMPY_CALL.match(self.text, self.position):
            self.position = call.end() - 1
            return next(iter(self._container("(")), None)
        return self._scalar()

    def _container(self, opener: str) -> Any:
        self.position += 1
        entries: list[Any] = []
        while self._peek() != _CLOSERS[opener]:
            if entries:
                self._expect(",")
                if opener == "(" and self._peek() == ")":
                    break
            entry = self.value()
            if opener == "{" and self._peek() == ":" and not isinstance(entry, list | dict):
                self.position += 1
                entry = (str(entry), self.value())
            entries.append(entry)
        self.position += 1
        if opener != "{":
            return entries
        if all(isinstance(entry, tuple) for entry in entries):
            return _object(entries)
        if all(isinstance(entry, str) for entry in entries):
            return sorted(entries)
        raise self._error("Expecting ':' delimiter")

    def _string(self) -> str:
        match = _STRING.match(self.text, self.position)
        if not match:
            cut_off = self.text.find("\n", self.position) < 0
            raise self._error("Unterminated string" if cut_off else "Invalid control character")
        text = match[0][1:-1]
        if "\\" in text:
            text = self._unescaped(match[0])
        self.position = match.end()
        return text

    def _unescaped(self, written: str) -> str:
        if not _ESCAPES.fullmatch(written):
            raise self._error("Invalid \\escape")
        try:
            return storable(ast.literal_eval(written))
        except (SyntaxError, ValueError):
            raise self._error("Invalid \\escape") from None

    def _scalar(self) -> Any:
        match = _SCALAR.match(self.text, self.position)
        if not match or (match[0].isalpha() and match[0].lower() not in _WORDS):
            raise self._error("Expecting value")
        self.position = match.end()
        if match[0].isalpha():
            return _WORDS[match[0].lower()]
        return _decimal(match[0]) if match.lastindex else _integer(match[0])

    def _peek(self) -> str:
        if space := _SPACE.match(self.text, self.position):
            self.position = space.end()
        return self.text[self.position : self.position + 1]

    def _expect(self, mark: str) -> None:
        if self._peek() != mark:
            raise self._error(f"Expecting '{mark}' delimiter")
        self.position += 1

    def _error(self, reason: str) -> JSONDecodeError:
        return JSONDecodeError(reason, self.text, self.position)
