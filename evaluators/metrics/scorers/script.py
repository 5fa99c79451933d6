"""What runs in a scorer's process: it loads the organiser's script and calls its functions."""

import os
import sys
import traceback
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from typing import Any, NamedTuple

from evaluators.errors import InvalidAnswer, Rejected, ScorerFailed
from evaluators.messages import Message, inline, say
from evaluators.metrics.scorers.record import Record
from evaluators.metrics.scorers.returned import (
    Figures,
    NotANumber,
    WrongResult,
    figures_in,
    numbers_in,
    within_full_marks,
)

_LONGEST_TEXT = 500


class Answered(NamedTuple):
    id: str
    record: Mapping[str, Any]
    answer: Any


class Script:
    """A method's `secret` names what an InvalidAnswer would give away, if anything."""

    def __init__(self, folder: str, path: str, figures: Figures) -> None:
        self._path, self._figures = path, figures
        file = Path(folder, path)
        os.chdir(folder)
        sys.path[:0] = [str(file.parent), folder]
        sys.argv = [path]
        spec = spec_from_file_location(file.stem, file)
        assert spec is not None and spec.loader is not None
        self._module = module_from_spec(spec)
        # Dataclasses and pickles look a module up by its name.
        sys.modules.setdefault(spec.name, self._module)
        with self._calling(say("scorer.while-loading")):
            spec.loader.exec_module(self._module)

    def check(self, task: str, items: Sequence[Answered]) -> None:
        for item in items:
            with self._calling_on("check_answer", task, item, None):
                self._module.check_answer(Record(item.record), item.answer)

    def rows(
        self, task: str, items: Sequence[Answered], secret: Message | None, combines: bool
    ) -> list[list[float]]:
        """Each item's own figures, followed by its numbers for `combine` if there is one."""
        rows: list[list[float]] = []
        for item in items:
            with self._calling_on("score_item", task, item, secret):
                returned = self._module.score_item(Record(item.record), item.answer)
                if combines:
                    rows.append(numbers_in(returned, len(rows[0]) if rows else None))
                else:
                    rows.append(figures_in(returned, self._figures))
        if not combines:
            return rows
        alone = self.combine_samples([(row, 1) for row in rows])
        return [[*figures, *row] for figures, row in zip(alone, rows, strict=True)]

    def combine_samples(self, samples: Sequence[tuple[list[float], int]]) -> list[list[float]]:
        """For single items and resamples, where a ratio may well be undefined. It is then 0."""
        warnings.simplefilter("ignore", RuntimeWarning)
        with self._calling(say("scorer.in-combine")):
            return [self._defined(sums, count) for sums, count in samples]

    def combine_boards(
        self, boards: Mapping[str, tuple[list[float], int]]
    ) -> dict[str, dict[str, float]]:
        figures = {}
        for board, (sums, count) in boards.items():
            with self._calling(say("scorer.on-board", function="combine", board=board)):
                figures[board] = self._of_board(self._module.combine(sums, count))
        return figures

    def board(
        self, task: str, board: str, items: Sequence[Answered], secret: Message | None
    ) -> dict[str, float]:
        records, answers = [Record(item.record) for item in items], [item.answer for item in items]
        when = say("scorer.on-board", function="score_board", board=board)
        with self._calling(when, say("scorer.the-answers", task=task), secret):
            return self._of_board(self._module.score_board(records, answers))

    def _of_board(self, returned: object) -> dict[str, float]:
        return within_full_marks(figures_in(returned, self._figures), self._figures)

    def _defined(self, sums: list[float], count: int) -> list[float]:
        try:
            returned = self._module.combine(list(sums), count)
        except (ArithmeticError, ValueError):
            return [0.0] * len(self._figures)
        figures = []
        for name in self._figures:
            try:
                figures += figures_in(returned, {name: None})
            except NotANumber:
                figures.append(0.0)
        return figures

    def _calling_on(
        self, function: str, task: str, item: Answered, secret: Message | None
    ) -> AbstractContextManager[None]:
        when = say("scorer.on-item", function=function, id=item.id)
        return self._calling(when, say("scorer.the-answer", task=task, id=item.id), secret)

    @contextmanager
    def _calling(
        self, when: Message, answers: Message | None = None, secret: Message | None = None
    ) -> Iterator[None]:
        """Whatever goes wrong inside leaves as ScorerFailed, or as a refusal of `answers`."""
        try:
            yield
        except WrongResult as wrong:
            raise self._failure(when, wrong.text) from None
        except BaseException as error:
            if isinstance(error, InvalidAnswer) and answers:
                why = inline(_literal(error.en), _literal(error.zh))
                if secret:
                    withheld = say("scorer.refusal-withheld", why=why, secret=secret)
                    raise self._failure(when, withheld) from None
                raise Rejected.because("scorer.invalid-answer", where=answers, why=why) from None
            raised = traceback.TracebackException.from_exception(error)
            raised.stack[:] = [frame for frame in raised.stack if not _is_ours(frame.filename)]
            raised.print(file=sys.__stderr__)
            last = _short("".join(raised.format_exception_only()).strip())
            raise self._failure(when, say("scorer.raised", error=last)) from None

    def _failure(self, when: Message, what: Message) -> ScorerFailed:
        return ScorerFailed(problem(self._path, when, what))


def call(folder: str, path: str, figures: Figures, work: Callable[[Script], Any]) -> Any:
    return work(Script(folder, path, figures))


def problem(path: str, when: Message, what: Message) -> Message:
    return say("scorer.problem", file=path, when=when, what=what)


def storable(text: str) -> str:
    """A database takes no NUL, and JSON no half of a surrogate pair."""
    return text.replace("\0", "\\0").encode("utf-8", "backslashreplace").decode()


def _short(text: str) -> str:
    return storable(text if len(text) <= _LONGEST_TEXT else text[:_LONGEST_TEXT] + "…")


def _literal(text: str) -> str:
    """Braces in the organiser's words must not be taken for a message's own."""
    return _short(text).replace("{", "{{").replace("}", "}}")


def _is_ours(file: str) -> bool:
    return file == __file__ or file.startswith("<frozen importlib")
