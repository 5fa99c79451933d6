"""The process in which a lane's jobs are scored."""

import os
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial

from evaluators.contest.contest import Contest
from evaluators.errors import JinbangError
from evaluators.metrics.neural.item_cache import default_cache_dir
from evaluators.scoring.measuring import measure_task
from evaluators.scoring.model_work import OnProgress
from leaderboard.jobs.contest_process import LOW_PRIORITY, ContestProcess
from leaderboard.jobs.model_slice import Budget, Outcome, score_slice
from leaderboard.store.answers import StoredAnswers

_SILENCE_SECONDS = 30 * 60
_DEVICE_TROUBLES = ("neural.bad-device", "neural.run-failed")


@dataclass(frozen=True)
class Order:
    packed_answers: bytes
    tasks: Sequence[str]
    # For tasks that need a model. Without one, the order is carried out to its end.
    budget: Budget | None = None


class ScoringChild(ContestProcess[Order, Outcome]):
    """An order raises ModelUnavailable where a model cannot be had."""

    def __init__(self, *, low_priority: bool, cache_subfolder: str = "") -> None:
        niceness = LOW_PRIORITY if low_priority else 0
        prepare = partial(_use_cache, cache_subfolder)
        super().__init__("scoring", _measure, _SILENCE_SECONDS, niceness, prepare)

    def _spoils_process(self, error: JinbangError) -> bool:
        """After most CUDA errors, every later call in that process fails too."""
        return error.text.key in _DEVICE_TROUBLES


def _use_cache(subfolder: str) -> None:
    if subfolder:
        os.environ["JINBANG_CACHE_DIR"] = str(default_cache_dir() / subfolder)


def _measure(contest: Contest, order: Order, on_progress: OnProgress) -> Outcome:
    answers = StoredAnswers(order.packed_answers)
    if order.budget:
        with ExitStack() as held:
            given = {
                name: held.enter_context(answers.in_little_memory(name)) for name in order.tasks
            }
            return score_slice(contest, given, order.budget, on_progress)
    finished = {}
    for name in order.tasks:
        with answers.in_little_memory(name) as by_id:
            measures = measure_task(contest.spec, contest.tasks[name], by_id, None, on_progress)
        finished[name] = measures.to_bytes()
    return Outcome(finished)
