"""The findings that a source file raises.

A finding is declared where it is raised: by a level and then a catalogue key, as the first
arguments of a call or the first entries of a tuple.
"""

import ast
from collections.abc import Iterator
from fnmatch import filter as matching
from functools import cache
from pathlib import Path
from typing import get_args

from evaluators.findings import Level
from evaluators.messages import topic_texts

ROOT = Path(__file__).parents[2]
LEVELS: tuple[str, ...] = get_args(Level)
# In place of a level: what is wrong with one field, and any other text within a message.
REASON, PART = "reason", "part"

# These take a key with no level before it.
_IMPLIED = {
    **dict.fromkeys(("reject", "because", "Unanswerable", "_lacks", "_complain"), "error"),
    **{"add": "note", "say": PART},
}


@cache
def raised_in(file: Path) -> frozenset[tuple[str, str]]:
    """Each as its level and its key."""
    module = ast.parse(file.read_bytes())
    found: set[tuple[str, str]] = set()
    for function in ast.walk(module):
        if isinstance(function, ast.FunctionDef | ast.AsyncFunctionDef):
            nodes = list(ast.walk(function))
            scope = _Scope([*module.body, *nodes])
            found.update(pair for node in nodes for pair in scope.raised_by(node))
    return frozenset(found)


class _Scope:
    """The texts that a function's names can stand for."""

    def __init__(self, nodes: list[ast.AST]) -> None:
        self._assigned: dict[str, list[ast.expr]] = {}
        for node in nodes:
            match node:
                case ast.Assign([target], value) | ast.AnnAssign(target, _, ast.expr() as value):
                    self._assign(target, value)
                case ast.For(target, ast.Tuple(values)):
                    for value in values:
                        self._assign(target, value)

    def _assign(self, target: ast.expr, value: ast.expr) -> None:
        match target, value:
            case _, ast.IfExp(_, one, other):
                self._assign(target, one)
                self._assign(target, other)
            case ast.Tuple(targets), ast.Tuple(values):
                for pair in zip(targets, values, strict=False):
                    self._assign(*pair)
            case ast.Name(name), ast.Constant() | ast.JoinedStr():
                self._assigned.setdefault(name, []).append(value)
            case ast.Name(), ast.Dict(_, values):
                for each in values:
                    self._assign(target, each)

    def raised_by(self, node: ast.AST) -> Iterator[tuple[str, str]]:
        match node:
            case ast.Call(_, [level, key, *_]) | ast.Tuple([level, key, _]):
                levels = [text for text in self._texts(level) if text in LEVELS]
                yield from ((each, whole) for each in levels for whole in self._keys(key))
        match node:
            case ast.Call(ast.Name(name) | ast.Attribute(_, name), [key, *_]) if name in _IMPLIED:
                yield from ((_IMPLIED[name], whole) for whole in self._keys(key))
            case ast.Call(ast.Name("refuse"), [_, key, *_]):
                yield from ((REASON, whole) for whole in self._keys(key))

    def _keys(self, node: ast.expr) -> Iterator[str]:
        for text in self._texts(node):
            # A name with no topic is in reading.yaml.
            topic, _, name = text.rpartition(".") if "." in text else ("reading", "", text)
            if topic in _topics() and name != "*":
                yield from (f"{topic}.{each}" for each in matching(topic_texts(topic), name))

    def _texts(self, node: ast.expr) -> list[str]:
        """What an expression can be, with `*` for each gap in an f-string."""
        match node:
            case ast.Constant(str(text)):
                return [text]
            case ast.IfExp(_, one, other):
                return self._texts(one) + self._texts(other)
            case ast.JoinedStr(parts):
                return ["".join(next(iter(self._texts(part)), "*") for part in parts)]
            case ast.Name(name) | ast.Subscript(ast.Name(name)):
                return [t for value in self._assigned.get(name, ()) for t in self._texts(value)]
        return []


@cache
def _topics() -> set[str]:
    return {file.stem for file in ROOT.glob("*/messages/*.yaml")}
