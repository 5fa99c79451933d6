"""Which functions a scorer's script has, told without running it."""

import symtable
from dataclasses import dataclass
from functools import lru_cache

from evaluators.findings import Finding, finding


@dataclass(frozen=True)
class Form:
    # All that the script defines or imports at its top level.
    names: frozenset[str] = frozenset()
    findings: tuple[Finding, ...] = ()

    @property
    def by_board(self) -> bool:
        return "score_board" in self.names

    @property
    def combines(self) -> bool:
        return "combine" in self.names and not self.by_board

    @property
    def checks(self) -> bool:
        return "check_answer" in self.names


@lru_cache(maxsize=64)
def form_of(path: str, source: bytes) -> Form:
    try:
        symbols = symtable.symtable(source, path, "exec").get_symbols()  # type: ignore[arg-type]
    except (SyntaxError, ValueError, RecursionError, MemoryError) as wrong:
        line, reason = getattr(wrong, "lineno", None), getattr(wrong, "msg", str(wrong))
        return Form(findings=(finding("error", "scorer.scorer-syntax", path, line, reason=reason),))
    names = frozenset(s.get_name() for s in symbols if s.is_assigned() or s.is_imported())
    if ("score_item" in names) == ("score_board" in names):
        return Form(names, (finding("error", "scorer.scorer-form", path),))
    if {"score_board", "combine"} <= names:
        return Form(names, (finding("warning", "scorer.scorer-combine-unused", path),))
    return Form(names)
