"""Running a scorer. Each run has a new process, so no upload or board can bear on another."""

import hashlib
import os
import pickle
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import compress
from operator import methodcaller
from pathlib import Path
from typing import Any

import numpy as np

from evaluators.caching import SizedCache
from evaluators.errors import ScorerFailed
from evaluators.items import Board
from evaluators.messages import Message, say
from evaluators.metrics.metric import Mask, Numbers
from evaluators.metrics.scorers import script
from evaluators.metrics.scorers.returned import Figures, WrongResult, within_full_marks
from evaluators.metrics.scorers.script import Answered
from evaluators.processes.limited import LimitedCall, TooLarge
from evaluators.processes.parent import Crashed, Hung

ByBoard = dict[Board, dict[str, float]]

# One run gives all of a task's figures, though each asks for its own.
_resampled = SizedCache[bytes, Numbers](16 * 2**20)


@dataclass(frozen=True)
class Scorer:
    """Its methods raise ScorerFailed, or Rejected if the script refuses the answers."""

    path: str
    # The script and the files that it reads, by their paths in the contest's folder.
    files: Mapping[str, bytes]
    task: str
    figures: Figures
    seconds: float
    megabytes: int

    def check(self, items: Sequence[Answered]) -> None:
        self._run("check", self.task, items)

    def rows(self, items: Sequence[Answered], secret: Message | None, combines: bool) -> Any:
        return self._run("rows", self.task, items, secret, combines)

    def boards(
        self, items: Sequence[Answered], masks: Mapping[Board, Mask], secret: Message | None
    ) -> ByBoard:
        """All items go first, so that a refusal is the same however they are split."""
        by_items: dict[bytes, dict[str, float]] = {}
        for board in sorted(masks, key=lambda board: board != "all"):
            if (chosen := masks[board].tobytes()) not in by_items:
                own = list(compress(items, masks[board]))
                hidden = secret if board == "all" else say("scorer.would-tell-split")
                by_items[chosen] = self._run("board", self.task, board, own, hidden)
        return {board: by_items[mask.tobytes()] for board, mask in masks.items()}

    def combine_boards(self, rows: Mapping[Board, Numbers]) -> ByBoard:
        sums = {board: (own.sum(0).tolist(), len(own)) for board, own in rows.items()}
        return dict(self._run("combine_boards", sums))

    def means(self, rows: Mapping[Board, Numbers]) -> ByBoard:
        figures = {}
        for board, own in rows.items():
            try:
                figures[board] = within_full_marks(own.mean(0).tolist(), self.figures)
            except WrongResult as wrong:
                when = say("scorer.on-board", function="score_item", board=board)
                raise self._failure(script.problem(self.path, when, wrong.text)) from None
        return figures

    def combine_samples(self, sums: Numbers, count: Numbers) -> Numbers:
        """The last axis holds an item's numbers, and in the result the figures."""
        counts = np.broadcast_to(count, sums.shape[:-1]).astype(int).ravel()
        flat = sums.reshape(len(counts), -1)

        def combined() -> tuple[Numbers, int]:
            samples = list(zip(flat.tolist(), counts.tolist(), strict=True))
            figures = np.array(self._run("combine_samples", samples))
            return figures, figures.nbytes

        asked = (self.path, dict(self.files), list(self.figures), flat.tobytes(), counts.tobytes())
        figures = _resampled.get_or_load(hashlib.sha256(pickle.dumps(asked)).digest(), combined)
        return figures.reshape(*sums.shape[:-1], -1)

    def _run(self, method: str, *arguments: object) -> Any:
        """Calls a method of `Script` in the child."""
        limited = LimitedCall("scorer", self.seconds, self.megabytes * 2**20)
        scratch = tempfile.TemporaryDirectory(prefix="jinbang-scorer-", ignore_cleanup_errors=True)
        with scratch as folder:
            for name, content in self.files.items():
                Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
                Path(folder, name).write_bytes(content)
            work = methodcaller(method, *arguments)
            try:
                return limited.run(partial(script.call, folder, self.path, self.figures, work))
            except ScorerFailed as failed:
                problem = failed.problem
            except Crashed as crash:
                problem = script.problem(self.path, say("scorer.while-running"), self._cause(crash))
        raise self._failure(problem, limited.printed.replace(folder + os.sep, "").strip())

    def _cause(self, crash: Crashed) -> Message:
        if isinstance(crash, Hung):
            return say("scorer.too-slow", seconds=self.seconds)
        if isinstance(crash, TooLarge):
            return say("scorer.too-large", megabytes=self.megabytes)
        return say("scorer.died", cause=str(crash))

    def _failure(self, problem: Message, printed: str = "") -> ScorerFailed:
        if self.task:
            problem = say("scorer.problem-in-task", task=self.task, problem=problem)
        return ScorerFailed(problem, script.storable(printed))
