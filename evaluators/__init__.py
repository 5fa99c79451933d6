"""Scoring and model running, usable without a database or a web server.

Names are resolved on first use, so that importing one submodule does not import them all.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from evaluators.contest.folder import load_contest as load_contest
    from evaluators.errors import ContestError as ContestError
    from evaluators.errors import JinbangError as JinbangError
    from evaluators.errors import ModelUnavailable as ModelUnavailable
    from evaluators.errors import Rejected as Rejected
    from evaluators.findings import Finding as Finding
    from evaluators.scoring.report import Report as Report
    from evaluators.scoring.score import score as score

_HOMES = {
    "ContestError": "errors",
    "Finding": "findings",
    "JinbangError": "errors",
    "ModelUnavailable": "errors",
    "Rejected": "errors",
    "Report": "scoring.report",
    "load_contest": "contest.folder",
    "score": "scoring.score",
}
__all__ = list(_HOMES)

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
