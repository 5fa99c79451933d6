"""A web process's worker, in a process of its own so that scoring never slows a reply."""

import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Sequence
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path

from evaluators.errors import JinbangError
from evaluators.messages import Message, say
from leaderboard.jobs.lifeline import live_as_child, lower_priority
from leaderboard.server.runtime import open_store, storage_errors
from leaderboard.service.site import Site, real_time
from leaderboard.store.tables import Lane

# In a rush, scores can wait a few seconds and replies cannot.
NICENESS = 5

_LOOK_EVERY_SECONDS = 0.5
_RETRY_START_SECONDS = 5.0
# A worker that does not answer for this long is frozen.
ANSWER_WITHIN_SECONDS = 60.0
_START_WITHIN_SECONDS = 600
_STOP_WITHIN_SECONDS = 8.0

log = logging.getLogger(__name__)


class WorkerProcess:
    """It starts while the caller goes on, and is started again if it dies or freezes."""

    def __init__(self, site: Site, lanes: Sequence[Lane]) -> None:
        self._arguments = (site.store.data_dir, tuple(lanes))
        self._woken = site.has_work
        self._stopping = threading.Event()
        self._replacing = threading.Lock()
        self._start()

    def wait_until_working(self) -> None:
        """Raises whatever kept it from starting."""
        self._await_start()
        threading.Thread(target=self._look_after, name="jinbang-worker", daemon=True).start()

    def close(self) -> None:
        with self._replacing:
            self._stopping.set()
        self._process.terminate()
        self._process.join(_STOP_WITHIN_SECONDS)
        self._process.kill()
        self._process.join()

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        # Not a daemon, since those may have no children.
        process = context.Process(target=_work, args=(theirs, *self._arguments))
        process.start()
        theirs.close()
        self._process, self._line = process, ours

    def _await_start(self) -> None:
        try:
            problem = self._answer(_START_WITHIN_SECONDS)
        except TimeoutError:
            problem = say("serve.worker-slow", seconds=_START_WITHIN_SECONDS)
        except (EOFError, OSError):
            problem = say("serve.worker-died")
        if problem:
            raise JinbangError(problem)

    def _look_after(self) -> None:
        while not self._stopping.is_set():
            if has_work := self._woken.wait(_LOOK_EVERY_SECONDS):
                self._woken.clear()
            try:
                self._line.send(has_work)
                self._answer(ANSWER_WITHIN_SECONDS)
            except (EOFError, OSError):
                self._replace()

    def _answer(self, within_seconds: float) -> Message | None:
        if not self._line.poll(within_seconds):
            raise TimeoutError
        problem: Message | None = self._line.recv()
        return problem

    def _replace(self) -> None:
        try:
            with self._replacing:
                if self._stopping.is_set():
                    return
                self._process.kill()
                self._process.join()
                log.warning(
                    "The worker ended with code %s; starting another", self._process.exitcode
                )
                self._start()
            self._await_start()
        except (OSError, JinbangError) as failure:
            log.error("The worker could not start: %s", failure)
            self._stopping.wait(_RETRY_START_SECONDS)


def _work(line: Connection, data_dir: Path, lanes: Sequence[Lane]) -> None:
    live_as_child()
    lower_priority(NICENESS)
    from leaderboard.jobs.worker import Worker

    woken = threading.Event()
    try:
        with storage_errors(data_dir):
            worker = Worker(open_store(data_dir, migrating=False), real_time, lanes, woken)
            worker.start()
    except JinbangError as problem:
        line.send(problem.text)
        os._exit(1)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt, EOFError, ConnectionError):
        while True:
            line.send(None)
            if line.recv():
                worker.wake()
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    worker.stop()
    # Python would wait for a thread that waits for a lost database.
    os._exit(0)
