"""A process that works for contests, so that a crash or a leak takes nothing else with it.

It lives between orders, which keeps its contests and models loaded.
"""

import logging
import multiprocessing
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, Generic, TypeVar

from evaluators.contest.contest import Contest
from evaluators.errors import JinbangError
from leaderboard.jobs.lifeline import live_as_child

Order = TypeVar("Order")
Result = TypeVar("Result")
Report = Callable[..., None]

_CONTESTS_HELD = 4

log = logging.getLogger(__name__)


class Crashed(Exception):
    """The process died, hung or hit a fault of ours."""


class ContestProcess(Generic[Order, Result]):
    def __init__(
        self,
        work: Callable[[Contest, Order, Report], Result],
        silence_seconds: float,
        prepare: Callable[[], None] | None = None,
    ) -> None:
        """`work` and `prepare` run in the process. One that is silent for so long has hung."""
        self._functions = (work, prepare)
        self._silence_seconds = silence_seconds
        self._running: tuple[BaseProcess, Connection] | None = None
        self._contests_sent: list[Contest] = []
        self._busy = threading.Lock()
        self._closed = False

    def start(self) -> None:
        with self._busy:
            self._connection()

    def carry_out(self, contest: Contest, order: Order, on_report: Report | None = None) -> Result:
        """Raises the work's own JinbangError, or Crashed."""
        with self._busy:
            try:
                return self._exchange(self._connection(), contest, order, on_report)
            except _Refused as refused:
                error: JinbangError = refused.args[0]
                if self._spoils_process(error):
                    self.stop()
                raise error from None
            except BaseException:
                # Its reply may be on the way, and must not be taken for the next order's.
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
        """Stop for good: an order that is waiting in line starts no new process."""
        self._closed = True
        self.stop()

    def _spoils_process(self, error: JinbangError) -> bool:
        return False

    def _connection(self) -> Connection:
        if self._closed:
            raise Crashed("closed")
        running = self._running
        if running is None or not running[0].is_alive():
            context = multiprocessing.get_context("spawn")
            ours, theirs = context.Pipe()
            process = context.Process(target=_serve, args=(theirs, *self._functions), daemon=True)
            process.start()
            theirs.close()
            running = self._running = process, ours
            self._contests_sent = []
        return running[1]

    def _exchange(
        self, connection: Connection, contest: Contest, order: Order, on_report: Report | None
    ) -> Result:
        sent = self._contests_sent
        which = sent.index(contest) if contest in sent else _hold(sent, contest)
        with self._noticing_death():
            connection.send((order, which))
        while True:
            with self._noticing_death():
                kind, content = self._next_message(connection)
            if kind == "done":
                result: Result = content
                return result
            if kind != "report":
                raise _Refused(content) if kind == "refused" else Crashed(content)
            if on_report:
                on_report(*content)

    def _next_message(self, connection: Connection) -> Any:
        return connection.recv() if connection.poll(self._silence_seconds) else ("fault", "timeout")

    @contextmanager
    def _noticing_death(self) -> Iterator[None]:
        try:
            yield
        except (EOFError, OSError):  # The second, when it dies in mid-message.
            raise Crashed(f"exit code {self.stop()}") from None


class _Refused(Exception):
    """Carries an error that the work raised, after which the process can go on."""


def _hold(contests: list[Contest], contest: Contest) -> Contest:
    """Both ends keep the same short list, so a contest is sent once and then named by its place."""
    contests[:] = [contest, *contests[: _CONTESTS_HELD - 1]]
    return contest


def _serve(
    connection: Connection, work: Callable[..., object], prepare: Callable[[], None] | None
) -> None:
    live_as_child()
    if prepare:
        prepare()
    contests: list[Contest] = []
    with suppress(EOFError, ConnectionError):
        while True:
            connection.send(_next_outcome(connection, work, contests))


def _next_outcome(
    connection: Connection, work: Callable[..., object], contests: list[Contest]
) -> tuple[str, object]:
    order, which = connection.recv()
    contest = contests[which] if isinstance(which, int) else _hold(contests, which)
    try:
        return "done", work(contest, order, lambda *said: connection.send(("report", said)))
    except JinbangError as error:
        # Its traceback would keep the order alive until the next collection.
        return "refused", error.with_traceback(None)
    except ConnectionError:
        raise
    except Exception as fault:
        log.exception("Work for %s failed", contest.id)
        # The name alone: the text could quote the key, and entrants see the reason.
        return "fault", type(fault).__name__
