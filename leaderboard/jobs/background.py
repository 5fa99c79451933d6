"""Long computations that nobody waits for, run in short steps so that small ones can go first.

Nothing here needs to be durable: it is derived from stored numbers, and asked for again if lost.
"""

import logging
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from typing import Any, TypeVar

from evaluators.processes.parent import Crashed, Died
from leaderboard.jobs.contest_process import LOW_PRIORITY, ContestProcess
from leaderboard.jobs.steps import Begin, StepOrder, StepOutcome, Stepper, use_one_thread
from leaderboard.store.store import Store

Loaded = TypeVar("Loaded")

# After working, rest this many times as long: a busy board must not cost a whole core.
_REST = 4
_LONGEST_REST_SECONDS = 20
# The request that asks for the work is answered first, without sharing the interpreter.
_DELAY_SECONDS = 0.05
# Both allow for a machine so busy that low priority gets a tenth of a core.
_SILENCE_SECONDS = 120
_LONGEST_JOB_SECONDS = 15 * 60
# A child that has had no work for so long gives its memory back.
_IDLE_SECONDS = 15 * 60
_BYTES_A_REPLY = 4 * 2**20

log = logging.getLogger(__name__)


class BackgroundJob(ABC):
    """The asking end of a piece of work. It stays in this process, and does little."""

    def __init__(self, basis_id: int, teams: int) -> None:
        self.basis_id = basis_id
        # Jobs within a factor of two take turns whole, so few hold their memory at once.
        self.size_class = teams.bit_length()
        self.is_over = False

    def next_step_at(self) -> float:
        """The earliest moment, by `time.monotonic`."""
        return 0

    def is_wanted(self) -> bool:
        """Asked between steps."""
        return True

    @abstractmethod
    def begin(self) -> Begin:
        """The work. It is asked for again if its process ends."""

    @abstractmethod
    def hear(self, said: Any) -> object:
        """The reply to something that the work has yielded."""

    @abstractmethod
    def fail(self) -> None: ...


@dataclass
class _Run:
    name: Hashable
    job: BackgroundJob
    number: int
    ends: float
    is_begun: bool = False
    has_died: bool = False
    reply: object = None
    cpu_seconds: float = 0


class Background:
    """It works in a thread of this process, or in a child while `in_child` is in force."""

    def __init__(self, store: Store, name: str) -> None:
        self._store, self._name = store, name
        self._stepper = Stepper()
        self._child: ContestProcess[StepOrder, StepOutcome] | None = None
        self._waiting: dict[Hashable, BackgroundJob] = {}
        self._runs: dict[Hashable, _Run] = {}
        self._rested_at: dict[int, float] = {}
        self._numbers = count()
        self._changed = threading.Condition()
        self._is_working = self._is_closed = False

    @contextmanager
    def in_child(self) -> Iterator[None]:
        """The child starts with the first job. All work ends for good with the block."""
        child = self._child = ContestProcess(
            "statistics", Stepper(), _SILENCE_SECONDS, LOW_PRIORITY, use_one_thread
        )
        try:
            yield
        finally:
            with self._changed:
                self._is_closed = True
                self._changed.notify()
            child.close()

    def ask(self, name: Hashable, job: BackgroundJob) -> None:
        """It follows any job of that name that has begun, and replaces one that has not."""
        with self._changed:
            is_new = name not in self._waiting
            self._waiting[name] = job
            if not self._is_working:
                threading.Thread(target=self._work, name=self._name, daemon=True).start()
                self._is_working = True
            elif is_new:
                self._changed.notify()

    def _work(self) -> None:
        time.sleep(_DELAY_SECONDS)
        while run := self._next_run():
            try:
                self._advance(run)
            except Exception as failure:
                if not self._is_closed:
                    is_known = isinstance(failure, Crashed)
                    log.error("The job for %s failed: %s", run.name, failure, exc_info=not is_known)
                run.job.fail()
                run.job.is_over = True

    def _next_run(self) -> _Run | None:
        """Waits until a job may take a step. None ends the thread."""
        with self._changed:
            while not self._is_closed:
                now = time.monotonic()
                self._retire(now)
                due = [(run.job.next_step_at(), name, run.job) for name, run in self._runs.items()]
                due += [
                    (max(job.next_step_at(), self._rested_at.get(job.size_class, 0)), name, job)
                    for name, job in self._waiting.items()
                    if name not in self._runs
                ]
                if ready := [(name, job) for moment, name, job in due if moment <= now]:
                    name, _ = min(ready, key=lambda named: named[1].size_class)
                    if name not in self._runs:
                        job, ends = self._waiting.pop(name), now + _LONGEST_JOB_SECONDS
                        self._runs[name] = _Run(name, job, next(self._numbers), ends)
                    return self._runs[name]
                if due:
                    self._changed.wait(min(moment for moment, _, _ in due) - now)
                elif not self._child:
                    break
                elif not self._changed.wait(_IDLE_SECONDS) and not self._waiting:
                    self._child.stop()
                    break
            self._is_working = False
            return None

    def _retire(self, now: float) -> None:
        for run in [
            run for run in self._runs.values() if run.job.is_over or not run.job.is_wanted()
        ]:
            del self._runs[run.name]
            run.job.is_over = True
            rested = now + min(_REST * run.cpu_seconds, _LONGEST_REST_SECONDS)
            size_class = run.job.size_class
            self._rested_at[size_class] = max(rested, self._rested_at.get(size_class, 0))

    def _advance(self, run: _Run) -> None:
        if time.monotonic() > run.ends:
            raise Crashed("it ran out of time")
        job, under_way = run.job, frozenset(other.number for other in self._runs.values())
        step = StepOrder(run.number, under_way, None if run.is_begun else job.begin(), run.reply)
        take = self._child.carry_out if self._child else self._stepper
        try:
            outcome = take(self._store.contest(job.basis_id), step)
        except Died as death:
            if run.has_died or self._is_closed:
                raise
            log.warning("The process for %s ended (%s); trying another", run.name, death)
            run.has_died, outcome = True, StepOutcome("lost")
        run.cpu_seconds += outcome.cpu_seconds
        if outcome.state == "failed":
            raise Crashed("its work raised an exception")
        run.is_begun = outcome.state != "lost"
        run.reply = None if outcome.said is None else job.hear(outcome.said)
        if outcome.state == "done":
            job.is_over = True


def some_of(keys: Iterable[str], load: Callable[[str], tuple[Loaded, int]]) -> dict[str, Loaded]:
    """As many as one reply should carry. `load` gives each with its size in bytes."""
    loaded, total = {}, 0
    for key in keys:
        loaded[key], size = load(key)
        if (total := total + size) > _BYTES_A_REPLY:
            break
    return loaded
