"""Scoring and model running, usable without a database or a web server.

The heavy names are resolved on first use, so that importing one submodule does not import them all.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from evaluators.ast_guard import guard_ast_parse
from evaluators.errors import (
    ContestError,
    InvalidAnswer,
    JinbangError,
    ModelUnavailable,
    Rejected,
    ScorerFailed,
)
from evaluators.findings import Finding

if TYPE_CHECKING:
    from evaluators.contest.folder import load_contest
    from evaluators.scoring.report import Report
    from evaluators.scoring.score import score

__all__ = ["ContestError", "Finding", "JinbangError", "ModelUnavailable", "Rejected"]
__all__ += ["InvalidAnswer", "Report", "ScorerFailed", "load_contest", "score"]

_HOMES = {"Report": "scoring.report", "load_contest": "contest.folder", "score": "scoring.score"}

guard_ast_parse()

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
