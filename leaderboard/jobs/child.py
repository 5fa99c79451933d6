"""The process in which a lane's jobs are scored."""

import os
import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from evaluators.contest.contest import Contest
from evaluators.errors import JinbangError
from evaluators.metrics.neural.item_cache import default_cache_dir
from evaluators.scoring.measuring import OnProgress, measure_within
from leaderboard.jobs.contest_process import LOW_PRIORITY, ContestProcess
from leaderboard.store.answers import StoredAnswers

_SILENCE_SECONDS = 30 * 60
_DEVICE_TROUBLES = ("neural.bad-device", "neural.run-failed")


@dataclass(frozen=True)
class Order:
    packed_answers: bytes
    tasks: Sequence[str]
    # Stop after about this long, with the tasks that are finished.
    seconds: float | None = None


class ScoringChild(ContestProcess[Order, dict[str, bytes]]):
    """An order yields each finished task's per-item numbers, or raises ModelUnavailable."""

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


def _measure(contest: Contest, order: Order, on_progress: OnProgress) -> dict[str, bytes]:
    answers = StoredAnswers(order.packed_answers)
    ends = None if order.seconds is None else time.monotonic() + order.seconds
    finished = {}
    for name in order.tasks:
        left = None if ends is None else max(0.0, ends - time.monotonic())
        task = contest.tasks[name]
        with answers.in_little_memory(name) as given:
            measures = measure_within(left, contest.spec, task, given, None, on_progress)
        if measures is None:
            break
        finished[name] = measures.to_bytes()
    return finished
