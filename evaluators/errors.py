"""Errors that a user can act on. Each can be shown in either language."""

from collections.abc import Iterable
from typing import Any, Self

from evaluators.findings import Finding, finding
from evaluators.messages import Language, Message, say


class JinbangError(Exception):
    def __init__(self, text: Message) -> None:
        super().__init__(text)
        self.text = text

    def render(self, language: Language = "en", *, ids: bool = False) -> str:
        return self.text.render(language, ids=ids)

    def __str__(self) -> str:
        return self.render(ids=True)


class FileError(JinbangError):
    """One or more files are wrong, for the reasons in `findings`."""

    def __init__(self, findings: Iterable[Finding]) -> None:
        self.findings = list(findings)
        super().__init__(say("common.file-refused"))

    @classmethod
    def because(cls, key: str, /, file: str | None = None, **values: Any) -> Self:
        return cls([finding("error", key, file, **values)])

    def render(self, language: Language = "en", *, ids: bool = False) -> str:
        return "\n".join(f.located(language, ids=ids) for f in self.findings if f.level == "error")

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.findings,)


class Rejected(FileError):
    """A file cannot be read or scored."""


class ContestError(FileError):
    """A contest's settings or key are wrong, or cannot do what was asked."""


class ModelUnavailable(JinbangError):
    """A model cannot be downloaded, loaded or reached."""


class InvalidAnswer(Exception):
    """Raised by an organiser's scorer to refuse a file. The entrant reads its text."""

    def __init__(self, text: str, zh: str | None = None) -> None:
        """`zh` is the same for those who read Chinese."""
        super().__init__(text)
        self.en, self.zh = str(text), str(zh or text)


class ScorerFailed(JinbangError):
    """The organiser's scorer gave no figures. Its text says no more, so anyone may see it."""

    def __init__(self, problem: Message, output: str = "") -> None:
        super().__init__(say("scorer.failed"))
        # What went wrong, and what it printed. These may quote the key: for the organiser alone.
        self.problem, self.output = problem, output

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.problem, self.output)
