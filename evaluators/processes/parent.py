"""Starting a child process, calling it, and replacing it when it dies."""

import math
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Generator, Mapping
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from queue import SimpleQueue
from threading import Event, Lock, Thread
from typing import IO, Any, cast

from evaluators.processes.child import GREETING, Handler, end_process_group
from evaluators.waiting import next_unless

_PROGRAM = "from evaluators.processes.child import main; main()"
_LAST_WORDS_SECONDS = 1


class Crashed(Exception):
    """The process died, hung or hit a fault of ours."""


class Died(Crashed):
    """It ended by itself or was killed from outside, which need not be the call's doing."""


class Hung(Crashed):
    """It was silent for too long, and has been killed."""


class Faulted(Crashed):
    """The handler raised an exception that it should not have. The text is its name."""


class ChildProcess:
    """It starts at once, and ends with this process. Any thread may call it."""

    def __init__(
        self,
        name: str,
        new_handler: Callable[[], Handler],
        *,
        niceness: int = 0,
        threaded: bool = False,
        environment: Mapping[str, str] = os.environ,
        on_print: Callable[[bytes], None] | None = None,
    ) -> None:
        """`new_handler` is pickled, and runs in the child, as its handler then does for each call.

        Calls wait for each other, unless `threaded` gives each a thread of its own.
        With `on_print` it is kept apart: what it prints goes there and not to our stderr, and the
        processes that it starts end with it.
        """
        self._outbox = SimpleQueue[bytes]()
        self._outbox.put(pickle.dumps((new_handler, threaded)))
        self._inboxes: dict[int, SimpleQueue[tuple[str, Any]]] = {}
        self._numbers = count()
        self._has_ended = False
        # It imports what we can. On a Space, even this project is found only through our path.
        path = os.pathsep.join([*map(str, sys.path), str(Path(__file__).parents[2])])
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", _PROGRAM, name, str(os.getpid()), str(niceness)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE if on_print else None,
            start_new_session=on_print is not None,
            env={**environment, "PYTHONPATH": path},
            creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0) if niceness else 0,
        )
        self.pid = self._process.pid
        self._listener = on_print and Thread(target=self._listen, args=(on_print,), daemon=True)
        if self._listener:
            self._listener.start()
        # A pipe has no time-out, so callers wait on queues and leave the pipes to these threads.
        for pump in (self._write, self._read):
            Thread(target=pump, name=f"{name}-pipe", daemon=True).start()

    @property
    def is_alive(self) -> bool:
        return not self._has_ended and self._process.poll() is None

    def call(
        self, request: object, silence_seconds: float, on_report: Callable[..., None] | None = None
    ) -> Any:
        """The handler's result. Each report is a tuple of arguments for `on_report`."""
        with closing(self.stream(request, silence_seconds)) as reports:
            while True:
                try:
                    report = next(reports)
                except StopIteration as end:
                    return end.value
                if on_report:
                    on_report(*report)

    def stream(
        self, request: object, silence_seconds: float = math.inf, cancel: Event | None = None
    ) -> Generator[Any, None, Any]:
        """Yields the handler's reports and returns its result, or ends as soon as `cancel` is set.

        Raises the handler's own JinbangError, or Crashed.
        """
        number = next(self._numbers)
        inbox = self._inboxes[number] = SimpleQueue()
        try:
            self._outbox.put(pickle.dumps((number, "call", request)))
            if self._has_ended:
                inbox.put(("died", None))
            while reply := next_unless(inbox, cancel, silence_seconds):
                match reply[0]:
                    case "report":
                        yield reply[1]
                    case "result":
                        return reply[1]
                    case "error":
                        raise reply[1]
                    case "fault":
                        raise Faulted(reply[1])
                    case "died":
                        raise Died(f"exit code {self.stop()}")
        except TimeoutError:
            self.stop()
            raise Hung("timeout") from None
        finally:
            # An error's traceback holds this frame, and a cycle would keep the request in memory.
            reply = None
            del self._inboxes[number]
            self._outbox.put(pickle.dumps((number, "cancel", None)))

    def stop(self, grace_seconds: float = 0) -> int:
        """It has so long to obey SIGTERM before it is killed. Returns the exit code."""
        if grace_seconds:
            self._process.terminate()
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(grace_seconds)
        self._process.kill()
        if self._listener:
            end_process_group(self.pid)
            self._listener.join(_LAST_WORDS_SECONDS)
        return self._process.wait()

    def _listen(self, on_print: Callable[[bytes], None]) -> None:
        with cast(IO[bytes], self._process.stderr) as printed:
            while chunk := os.read(printed.fileno(), 2**16):
                on_print(chunk)

    def _write(self) -> None:
        with suppress(OSError), cast(IO[bytes], self._process.stdin) as calls:
            while calls.write(self._outbox.get()):
                calls.flush()

    def _read(self) -> None:
        # A child that dies in mid-message leaves a pickle that can fail in any way.
        with cast(IO[bytes], self._process.stdout) as replies, suppress(Exception):
            next(line for line in replies if line.endswith(GREETING))
            while True:
                self._deliver(*pickle.load(replies))
        self._has_ended = True
        self._outbox.put(b"")  # Ends the writing thread.
        self.stop()
        for number in list(self._inboxes):
            self._deliver(number, "died", None)

    def _deliver(self, number: int, kind: str, value: object) -> None:
        if inbox := self._inboxes.get(number):
            inbox.put((kind, value))


class Supervisor:
    """Starts a child on first use, and another whenever the last has ended."""

    def __init__(self, start: Callable[[], ChildProcess]) -> None:
        self._start = start
        self._lock = Lock()
        self._child: ChildProcess | None = None
        self._is_closed = False

    @property
    def pid(self) -> int | None:
        return self._child.pid if self._child and self._child.is_alive else None

    def ensure_started(self) -> ChildProcess:
        with self._lock:
            if self._is_closed:
                raise Crashed("closed")
            if self._child is None or not self._child.is_alive:
                self._child = self._start()
            return self._child

    def stop(self, grace_seconds: float = 0) -> None:
        with self._lock:
            if self._child:
                self._child.stop(grace_seconds)

    def close(self, grace_seconds: float = 0) -> None:
        """Stop for good: a caller that is waiting in line starts no new process."""
        self._is_closed = True
        self.stop(grace_seconds)
