"""A child process that works for contests.

It lives between orders, which keeps its contests and models loaded.
"""

import pickle
import threading
from collections.abc import Callable
from functools import partial
from itertools import count
from typing import Generic, TypeVar, cast

from evaluators.caching import SizedCache
from evaluators.contest.contest import Contest
from evaluators.errors import JinbangError
from evaluators.processes.child import Call
from evaluators.processes.parent import ChildProcess, Supervisor
from leaderboard.logs import set_up_logs

Order = TypeVar("Order")
Result = TypeVar("Result")
Report = Callable[..., None]

# The niceness of work that must leave the machine to uploads and boards.
LOW_PRIORITY = 10
# Of contests as they are sent. However large they are, the process holds this many.
_BYTES_HELD = 16 * 2**20
_FEWEST_HELD = 4


class ContestProcess(Supervisor, Generic[Order, Result]):
    def __init__(
        self,
        name: str,
        work: Callable[[Contest, Order, Report], Result],
        silence_seconds: float,
        niceness: int = 0,
        prepare: Callable[[], object] | None = None,
    ) -> None:
        """`work` and `prepare` run in the process. One that is silent for so long has hung."""
        handler = partial(_OrderHandler, work, prepare)
        super().__init__(partial(ChildProcess, name, handler, niceness=niceness))
        self._silence_seconds = silence_seconds
        # The number by which the holder knows each contest that it holds.
        self._held = SizedCache[Contest, int](_BYTES_HELD, at_least=_FEWEST_HELD)
        self._holder: ChildProcess | None = None
        self._numbers = count()
        self._busy = threading.Lock()

    def carry_out(self, contest: Contest, order: Order, on_report: Report | None = None) -> Result:
        """Raises the work's own JinbangError, or Crashed."""
        with self._busy:
            child = self.ensure_started()
            try:
                request = (order, *self._named(contest, child))
                return cast(Result, child.call(request, self._silence_seconds, on_report))
            except BaseException as failure:
                # It may still be at work, or be left in a state that fails the next order too.
                if not isinstance(failure, JinbangError) or self._spoils_process(failure):
                    child.stop()
                raise

    def _spoils_process(self, error: JinbangError) -> bool:
        return False

    def _named(self, contest: Contest, child: ChildProcess) -> tuple[int, bytes | None, list[int]]:
        """Its number and, the first time, the contest itself and the numbers to forget."""
        if child is not self._holder:
            self._holder = child
            self._held.clear()
        if (number := self._held.get(contest)) is not None:
            return number, None, []
        number, sent = next(self._numbers), pickle.dumps(contest)
        return number, sent, self._held.put(contest, number, len(sent))


class _OrderHandler:
    def __init__(self, work: Callable[..., object], prepare: Callable[[], object] | None) -> None:
        set_up_logs()
        if prepare:
            prepare()
        self._work = work
        self._contests: dict[int, Contest] = {}

    def __call__(self, call: Call) -> object:
        order, number, sent, forgotten = call.request
        for earlier in forgotten:
            del self._contests[earlier]
        if sent:
            self._contests[number] = pickle.loads(sent)
        return self._work(self._contests[number], order, lambda *said: call.report(said))
