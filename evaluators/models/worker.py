"""The child process of `IsolatedBackend`: `python -m evaluators.models.worker PARENT_PID`.

It reads a pickled `ModelSpec` and then `(call, method, arguments)` from stdin, and writes
`(call, kind, value)` to stdout, where kind is `item`, `end` or `error`.
"""

import os
import pickle
import signal
import sys
import time
import traceback
from collections.abc import Iterator
from contextlib import closing, suppress
from threading import Event, Lock, Semaphore, Thread
from typing import IO, Any

from evaluators.errors import JinbangError
from evaluators.metrics.neural.failures import unavailable_as
from evaluators.metrics.neural.runtime import set_native_defaults
from evaluators.models.factory import open_backend
from evaluators.models.model_spec import ModelSpec

_NICENESS = 15
_MODEL_METHODS = ("generate", "stream", "option_probabilities")
_AT_ONCE = 2  # Two prompts side by side; more would only share the same cores.


class Worker:
    def __init__(self, spec: ModelSpec, replies: IO[bytes]) -> None:
        self._spec, self._replies = spec, replies
        self._backend = open_backend(spec)
        self._writing = Lock()
        self._slots = Semaphore(_AT_ONCE)
        self._cancels: dict[int, Event] = {}

    def receive(self, call: int, method: str, arguments: tuple[Any, ...]) -> None:
        if method != "cancel":
            self._cancels[call] = Event()
            Thread(target=self._answer, args=(call, method, arguments), daemon=True).start()
        elif cancel := self._cancels.get(call):
            cancel.set()

    def _answer(self, call: int, method: str, arguments: tuple[Any, ...]) -> None:
        try:
            with unavailable_as("models.failed", model=self._spec.title):
                for item in self._items(method, arguments, self._cancels[call]):
                    self._send(call, "item", item)
            self._send(call, "end", None)
        except JinbangError as error:
            if error.text.key == "models.failed":
                traceback.print_exc()
            self._send(call, "error", error)
        finally:
            del self._cancels[call]

    def _items(self, method: str, arguments: tuple[Any, ...], cancel: Event) -> Iterator[Any]:
        run = getattr(self._backend, method)
        if method not in _MODEL_METHODS:
            yield run(*arguments)
            return
        # One thread imports the libraries, whose lazy modules do not bear a race.
        self._backend.format_prompt("")
        arguments = (*arguments, cancel) if method == "stream" else arguments
        with self._slots, closing(run(*arguments)) as items:
            while not cancel.is_set() and (item := next(items, None)) is not None:
                yield item

    def _send(self, call: int, kind: str, value: Any) -> None:
        message = pickle.dumps((call, kind, value))
        with self._writing, suppress(OSError):
            self._replies.write(message)
            self._replies.flush()


def _take_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """Move the pipes aside, so that nothing a library prints or reads can touch them."""
    calls, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return calls, replies


def _outlive_no_one(parent: int) -> None:
    """The pipe's end shows the parent's death, unless a fork of the parent still holds it."""
    while os.getppid() == parent:
        time.sleep(1)
    os._exit(0)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(_NICENESS)
        Thread(target=_outlive_no_one, args=(int(sys.argv[1]),), daemon=True).start()
    set_native_defaults()
    calls, replies = _take_pipes()
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        worker = Worker(pickle.load(calls), replies)
        while True:
            worker.receive(*pickle.load(calls))
    # Threads may be deep inside the model, and nothing here needs saving.
    os._exit(0)


if __name__ == "__main__":
    main()
