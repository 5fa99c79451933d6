"""The working end of `Background`: it takes each piece of work a short step at a time."""

import logging
import time
from collections.abc import Callable, Generator, Hashable
from dataclasses import dataclass
from typing import Any, Literal

from threadpoolctl import threadpool_limits  # type: ignore[import-untyped]

from evaluators.caching import SizedCache
from evaluators.contest.contest import Contest
from leaderboard.jobs.contest_process import Report

# Yields None where it may be interrupted. Anything else is said to its job, which replies.
Work = Generator[Any, Any, None]
# What earlier work left for later work. Any of it may be gone.
Kept = SizedCache[Hashable, Any]
# It travels between processes, so it is a module's function or a `partial` of one.
Begin = Callable[[Contest, Kept], Work]

_STEP_SECONDS = 0.25
_BYTES_KEPT = 256 * 2**20

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class StepOrder:
    number: int
    # Work of any other number has been given up.
    under_way: frozenset[int]
    # On the first step alone.
    begin: Begin | None
    reply: object


@dataclass(frozen=True)
class StepOutcome:
    # `lost`: it was begun by a process that has since ended.
    state: Literal["going", "done", "failed", "lost"]
    said: object = None
    cpu_seconds: float = 0


class Stepper:
    def __init__(self) -> None:
        self._works: dict[int, Work] = {}
        self._kept: Kept | None = None

    def __call__(
        self, contest: Contest, step: StepOrder, report: Report | None = None
    ) -> StepOutcome:
        # Made here, as its locks cannot travel to a child.
        self._kept = self._kept or SizedCache(_BYTES_KEPT)
        self._works = {n: work for n, work in self._works.items() if n in step.under_way}
        if step.begin:
            self._works[step.number] = step.begin(contest, self._kept)
        if (work := self._works.pop(step.number, None)) is None:
            return StepOutcome("lost")
        started, ends = time.thread_time(), time.monotonic() + _STEP_SECONDS
        try:
            said = work.send(step.reply)
            while said is None and time.monotonic() < ends:
                said = next(work)
        except StopIteration:
            return StepOutcome("done", cpu_seconds=time.thread_time() - started)
        except Exception:
            # Caught here, so that other work keeps its process.
            log.exception("Statistics for %s failed", contest.id)
            return StepOutcome("failed", cpu_seconds=time.thread_time() - started)
        self._works[step.number] = work
        return StepOutcome("going", said, time.thread_time() - started)


def use_one_thread() -> None:
    """The rest of the machine is for uploads."""
    threadpool_limits(1)
