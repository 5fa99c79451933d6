"""A process that works for contests, so that a crash or a leak takes nothing else with it.

It lives between orders, which keeps its contests and models loaded.
"""

import logging
import multiprocessing
import pickle
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Generic, TypeVar

from evaluators.caching import SizedCache
from evaluators.contest.contest import Contest
from evaluators.errors import JinbangError
from leaderboard.jobs.lifeline import live_as_child

Order = TypeVar("Order")
Result = TypeVar("Result")
Report = Callable[..., None]
_Running = tuple[BaseProcess, Connection]

# Of contests as they are sent. However large they are, the process holds this many.
_BYTES_HELD = 16 * 2**20
_FEWEST_HELD = 4

log = logging.getLogger(__name__)


class Crashed(Exception):
    """The process died, hung or hit a fault of ours."""


class Died(Crashed):
    """It ended by itself or was killed from outside, which need not be the order's doing."""


class Faulted(Crashed):
    """The work raised an exception that it should not have. The text is its name."""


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
        self._running: _Running | None = None
        self._has_greeted = False
        # The number by which the process knows each contest that it holds.
        self._held = SizedCache[Contest, int](_BYTES_HELD, at_least=_FEWEST_HELD)
        self._numbers = count()
        self._busy = threading.Lock()
        self._closed = False

    def start(self) -> None:
        with self._busy:
            self._started()

    def carry_out(self, contest: Contest, order: Order, on_report: Report | None = None) -> Result:
        """Raises the work's own JinbangError, or Crashed."""
        with self._busy:
            try:
                outcome = self._exchange(self._started(), contest, order, on_report)
            except BaseException:
                # Its reply may be on the way, and must not be taken for the next order's.
                self.stop()
                raise
            if not isinstance(outcome, JinbangError):
                return outcome
            if self._spoils_process(outcome):
                self.stop()
            try:
                raise outcome
            finally:
                # The traceback holds this frame, and a cycle would keep the order in memory.
                del outcome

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

    def _started(self) -> _Running:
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
            self._has_greeted = False
            self._held.clear()
        return running

    def _exchange(
        self, running: _Running, contest: Contest, order: Order, on_report: Report | None
    ) -> Result | JinbangError:
        process, connection = running
        with self._watching(process):
            if not self._has_greeted:
                _await_greeting(process, connection)
                self._has_greeted = True
            connection.send((order, *self._named(contest)))
        while True:
            with self._watching(process):
                kind, content = connection.recv()
            if kind == "done":
                outcome: Result | JinbangError = content
                return outcome
            if kind == "fault":
                raise Faulted(content)
            if on_report:
                on_report(*content)

    def _named(self, contest: Contest) -> tuple[int, bytes | None, list[int]]:
        """Its number and, the first time, the contest itself and the numbers to forget."""
        if (number := self._held.get(contest)) is not None:
            return number, None, []
        number, sent = next(self._numbers), pickle.dumps(contest)
        return number, sent, self._held.put(contest, number, len(sent))

    @contextmanager
    def _watching(self, process: BaseProcess) -> Iterator[None]:
        """A pipe has no time-out in mid-message, so only the process's death ends the wait."""
        hung = threading.Event()

        def give_up() -> None:
            hung.set()
            process.kill()

        timer = threading.Timer(self._silence_seconds, give_up)
        timer.daemon = True
        timer.start()
        try:
            yield
        except (EOFError, OSError):  # The second, when it dies in mid-message.
            code = self.stop()
            raise (Crashed("timeout") if hung.is_set() else Died(f"exit code {code}")) from None
        finally:
            timer.cancel()


def _await_greeting(process: BaseProcess, connection: Connection) -> None:
    """On Windows, the pipe of a process that dies while it starts never breaks."""
    if connection not in wait([connection, process.sentinel]):
        raise EOFError
    connection.recv()


def _serve(
    connection: Connection, work: Callable[..., object], prepare: Callable[[], None] | None
) -> None:
    live_as_child()
    if prepare:
        prepare()
    contests: dict[int, Contest] = {}
    with suppress(EOFError, ConnectionError):
        connection.send(True)
        while True:
            connection.send(_next_outcome(connection, work, contests))


def _next_outcome(
    connection: Connection, work: Callable[..., object], contests: dict[int, Contest]
) -> tuple[str, object]:
    order, number, sent, forgotten = connection.recv()
    for earlier in forgotten:
        del contests[earlier]
    if sent:
        contests[number] = pickle.loads(sent)
        del sent
    contest = contests[number]
    try:
        return "done", work(contest, order, lambda *said: connection.send(("report", said)))
    except JinbangError as error:
        # Its traceback would keep the order alive until the next collection.
        return "done", error.with_traceback(None)
    except ConnectionError:
        raise
    except Exception as fault:
        log.exception("Work for %s failed", contest.id)
        # The name alone: the text could quote the key, and entrants see the reason.
        return "fault", type(fault).__name__
