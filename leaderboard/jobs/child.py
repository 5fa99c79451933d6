"""A process that scores, so that a crash or a leak takes nothing else with it.

It lives between jobs, which keeps its models loaded.
"""

import logging
import multiprocessing
import os
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path

from evaluators.contest.contest import Contest
from evaluators.errors import ModelUnavailable
from evaluators.scoring.measuring import OnProgress, measure_within
from leaderboard.jobs.lifeline import live_as_child
from leaderboard.store.answers import StoredAnswers

_CONTESTS_HELD = 4
# A child that reports nothing for this long is taken to hang.
_SILENCE_SECONDS = 30 * 60
_DEVICE_TROUBLES = ("neural.bad-device", "neural.run-failed")

log = logging.getLogger(__name__)


class Crashed(Exception):
    """The child died, hung or hit a fault of ours."""


@dataclass(frozen=True)
class Order:
    packed_answers: bytes
    tasks: Sequence[str]
    # Stop after about this long, with the tasks that are finished.
    seconds: float | None = None


class ScoringChild:
    def __init__(self, *, low_priority: bool, cache_dir: Path | None = None) -> None:
        self._options = (low_priority, cache_dir)
        self._running: tuple[BaseProcess, Connection] | None = None
        self._contests_sent: list[Contest] = []
        self._busy = threading.Lock()
        self._closed = False

    def start(self) -> None:
        with self._busy:
            self._connection()

    def measure(self, contest: Contest, order: Order, on_progress: OnProgress) -> dict[str, bytes]:
        """Each finished task's per-item numbers. Raises ModelUnavailable or Crashed."""
        with self._busy:
            try:
                return self._exchange(self._connection(), contest, order, on_progress)
            except ModelUnavailable as unavailable:
                # After most CUDA errors, every later call in that process fails too.
                if unavailable.text.key in _DEVICE_TROUBLES:
                    self.stop()
                raise
            except (EOFError, ConnectionError):
                raise Crashed(f"exit code {self.stop()}") from None
            except BaseException:
                # Its reply is still on the way, and must not be taken for the next job's.
                self.stop()
                raise

    def stop(self) -> int | None:
        """Returns the exit code."""
        running, self._running = self._running, None
        if running is None:
            return None
        running[0].kill()
        running[0].join()
        return running[0].exitcode

    def close(self) -> None:
        """Stop for good: a job that is waiting in line starts no new process."""
        self._closed = True
        self.stop()

    def _connection(self) -> Connection:
        if self._closed:
            raise Crashed("closed")
        running = self._running
        if running is None or not running[0].is_alive():
            context = multiprocessing.get_context("spawn")
            ours, theirs = context.Pipe()
            process = context.Process(target=_serve, args=(theirs, *self._options), daemon=True)
            process.start()
            theirs.close()
            running = self._running = process, ours
            self._contests_sent = []
        return running[1]

    def _exchange(
        self, connection: Connection, contest: Contest, order: Order, on_progress: OnProgress
    ) -> dict[str, bytes]:
        sent = self._contests_sent
        if contest in sent:
            connection.send((order, sent.index(contest)))
        else:
            _hold(sent, contest)
            connection.send((order, contest))
        while connection.poll(_SILENCE_SECONDS):
            match connection.recv():
                case ("progress", task, progress):
                    on_progress(task, progress)
                case ("done", measures):
                    return dict(measures)
                case ("unavailable", text):
                    raise ModelUnavailable(text)
                case ("fault", name):
                    raise Crashed(name)
        raise Crashed("timeout")


def _hold(contests: list[Contest], contest: Contest) -> Contest:
    """Both ends keep the same short list, so a contest is sent once and then named by its place."""
    contests[:] = [contest, *contests[: _CONTESTS_HELD - 1]]
    return contest


def _serve(connection: Connection, low_priority: bool, cache_dir: Path | None) -> None:
    live_as_child()
    if cache_dir:
        os.environ["JINBANG_CACHE_DIR"] = str(cache_dir)
    if low_priority and hasattr(os, "nice"):
        os.nice(10)
    contests: list[Contest] = []
    try:
        while True:
            order, which = connection.recv()
            contest = contests[which] if isinstance(which, int) else _hold(contests, which)
            connection.send(_outcome(contest, order, connection))
    except (EOFError, ConnectionError):
        return


def _outcome(contest: Contest, order: Order, connection: Connection) -> tuple[str, object]:
    try:
        return "done", _measure(contest, order, lambda *at: connection.send(("progress", *at)))
    except ModelUnavailable as unavailable:
        return "unavailable", unavailable.text
    except ConnectionError:
        raise
    except Exception as fault:
        log.exception("Scoring failed")
        # The name alone: the text could quote the key, and entrants see the reason.
        return "fault", type(fault).__name__


def _measure(contest: Contest, order: Order, on_progress: OnProgress) -> dict[str, bytes]:
    answers = StoredAnswers(order.packed_answers)
    ends = None if order.seconds is None else time.monotonic() + order.seconds
    finished = {}
    for name in order.tasks:
        left = None if ends is None else max(0.0, ends - time.monotonic())
        task = contest.tasks[name]
        measures = measure_within(left, contest.spec, task, answers.of(name), None, on_progress)
        if measures is None:
            break
        finished[name] = measures.to_bytes()
    return finished
