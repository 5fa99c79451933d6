"""A web process's worker, in a process of its own so that scoring never slows a reply."""

import logging
import os
import signal
import threading
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from evaluators.errors import JinbangError
from evaluators.messages import say
from evaluators.processes.child import Handler
from evaluators.processes.parent import ChildProcess, Crashed, Hung, Supervisor
from leaderboard.jobs.mail.settings import MailSettings
from leaderboard.logs import set_up_logs
from leaderboard.server.runtime import open_store, storage_errors
from leaderboard.service.site import Site, real_time
from leaderboard.store.tables import Lane

# In a rush, scores can wait a few seconds and replies cannot.
_NICENESS = 5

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
        handler = partial(_start_worker, site.store.data_dir, tuple(lanes), site.mail.settings)
        self._supervisor = Supervisor(partial(ChildProcess, "worker", handler, niceness=_NICENESS))
        self._child = self._supervisor.ensure_started()
        self._woken = site.has_work
        self._stopping = threading.Event()

    def wait_until_working(self) -> None:
        """Raises whatever kept it from starting."""
        self._await_start()
        threading.Thread(target=self._look_after, name="jinbang-worker", daemon=True).start()

    def close(self) -> None:
        self._stopping.set()
        self._supervisor.close(_STOP_WITHIN_SECONDS)

    def _await_start(self) -> None:
        try:
            problem = self._child.call(False, _START_WITHIN_SECONDS)
        except Hung:
            problem = say("serve.worker-slow", seconds=_START_WITHIN_SECONDS)
        except Crashed:
            problem = say("serve.worker-died")
        if problem:
            self._child.stop()
            raise JinbangError(problem)

    def _look_after(self) -> None:
        while not self._stopping.is_set():
            if has_work := self._woken.wait(_LOOK_EVERY_SECONDS):
                self._woken.clear()
            try:
                self._child.call(has_work, ANSWER_WITHIN_SECONDS)
            except Crashed:
                if not self._stopping.is_set():
                    self._replace()

    def _replace(self) -> None:
        log.warning("The worker ended with code %s; starting another", self._child.stop())
        try:
            self._child = self._supervisor.ensure_started()
            self._await_start()
        except (OSError, Crashed, JinbangError) as failure:
            log.error("The worker could not start: %s", failure)
            self._stopping.wait(_RETRY_START_SECONDS)


def _start_worker(data_dir: Path, lanes: Sequence[Lane], mail: MailSettings | None) -> Handler:
    """A call says whether there is new work. Its result is what kept the worker from starting."""
    set_up_logs()
    from leaderboard.jobs.worker import Worker

    woken = threading.Event()
    try:
        with storage_errors(data_dir):
            store = open_store(data_dir, migrating=False)
            worker = Worker(store, real_time, lanes, woken, mail)
            worker.start()
    except JinbangError as failure:
        problem = failure.text
        return lambda call: problem

    def stop() -> None:
        worker.stop()
        # Python would wait for a thread that waits for a lost database.
        os._exit(0)

    def on_sigterm(*_: object) -> None:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        # In a thread, since the call that the signal interrupts may hold the worker's locks.
        threading.Thread(target=stop).start()

    signal.signal(signal.SIGTERM, on_sigterm)
    return lambda call: woken.set() if call.request else None
