"""A time limit on calls to a bucket, whose client has none and cannot be interrupted."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextvars import ContextVar
from dataclasses import dataclass
from functools import wraps
from typing import ParamSpec, TypeVar

CALL_SECONDS = 15.0
SLOWEST_BYTES_A_SECOND = 100_000
SECONDS_A_FILE = 0.05
MOST_ABANDONED = 32

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


@dataclass
class _Deadline:
    at: float


_deadline: ContextVar[_Deadline] = ContextVar("deadline")
_abandoned: set[object] = set()


def time_limited(call: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Raises TimeoutError and leaves the call behind in a thread, where it may still succeed."""

    @wraps(call)
    def limited(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        if len(_abandoned) >= MOST_ABANDONED:
            raise TimeoutError(f"{MOST_ABANDONED} earlier calls to the bucket are still unanswered")
        began, outcome = time.monotonic(), Future[Result]()
        deadline = _Deadline(began + CALL_SECONDS)

        def run() -> None:
            _deadline.set(deadline)
            try:
                outcome.set_result(call(*arguments, **keywords))
            except BaseException as failure:
                outcome.set_exception(failure)

        # Not an executor's thread, which Python would wait for at exit.
        threading.Thread(target=run, name="jinbang-bucket-call", daemon=True).start()
        while not outcome.done():
            if (left := deadline.at - time.monotonic()) <= 0:
                _abandoned.add(outcome)
                outcome.add_done_callback(_abandoned.discard)
                raise TimeoutError(f"the bucket did not answer in {deadline.at - began:.0f} s")
            wait([outcome], left)
        return outcome.result()

    return limited


def allow_for(size: int = 0) -> None:
    """From inside a limited call: give it the time for one more file, of so many bytes."""
    if seconds_left():
        _deadline.get().at += SECONDS_A_FILE + size / SLOWEST_BYTES_A_SECOND


def seconds_left() -> float | None:
    """None outside a limited call. Raises TimeoutError inside one that has been abandoned."""
    if (deadline := _deadline.get(None)) is None:
        return None
    if (left := deadline.at - time.monotonic()) <= 0:
        raise TimeoutError("the bucket did not answer in time")
    return left
