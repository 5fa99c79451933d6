"""What runs in a child process.

Pickles go both ways. The first on stdin makes the handler, and each later one is `(call number,
kind, value)`: `call` or `cancel` on stdin, and `report`, `result`, `error` or `fault` on stdout.
"""

import logging
import os
import pickle
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from threading import Event, Lock, Thread
from typing import Any

from evaluators.errors import JinbangError

# Replies begin after this. Whatever comes before it was printed while Python started.
GREETING = b"jinbang child\n"

_WATCH_EVERY_SECONDS = 0.2

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Call:
    request: Any
    # Sends the caller a value at once, ahead of the result.
    report: Callable[[Any], None]
    # Set, in a threaded child, once the caller has stopped listening.
    cancel: Event = field(default_factory=Event)


Handler = Callable[[Call], object]


class _Server:
    def __init__(self) -> None:
        # The pipes move aside, so that nothing a library prints or reads can touch them.
        self._calls, self._replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        self._writing = Lock()
        self._under_way: dict[int, Call] = {}

    def serve(self) -> None:
        self._write(GREETING)
        new_handler, self._is_threaded = pickle.load(self._calls)
        self._handler: Handler = new_handler()
        with suppress(EOFError, pickle.UnpicklingError):
            while True:
                self._receive(*pickle.load(self._calls))

    def _receive(self, number: int, kind: str, request: object) -> None:
        if kind == "call":
            self._under_way[number] = Call(request, partial(self._reply, number, "report"))
            if self._is_threaded:
                Thread(target=self._answer, args=(number,), daemon=True).start()
            else:
                self._answer(number)
        elif call := self._under_way.get(number):
            call.cancel.set()

    def _answer(self, number: int) -> None:
        try:
            self._reply(number, "result", self._handler(self._under_way[number]))
        except JinbangError as error:
            self._reply(number, "error", error)
        except Exception as fault:
            log.exception("Work in the %s process failed", sys.argv[1])
            # The name alone: the text could quote the key, and entrants see the reason.
            self._reply(number, "fault", type(fault).__name__)
        finally:
            del self._under_way[number]

    def _reply(self, number: int, kind: str, value: object) -> None:
        self._write(pickle.dumps((number, kind, value)))

    def _write(self, content: bytes) -> None:
        with self._writing, suppress(OSError):
            self._replies.write(content)
            self._replies.flush()


def main() -> None:
    name, parent, niceness = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])
    # Ctrl-C reaches the whole process group; the parent decides when its children end.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Before any thread starts, since on Linux each has a priority of its own.
    if niceness and sys.platform != "win32":
        os.nice(niceness)
    if niceness and sys.platform == "linux":
        # Or on waking it would interrupt a web thread that the others are waiting for.
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
    Thread(target=_parent_watchdog, args=(parent,), daemon=True).start()
    try:
        _Server().serve()
    except Exception:
        log.exception("The %s process failed", name)
    finally:
        # Python would wait for threads that may be deep inside a model, or a lost database.
        os._exit(1)


def _parent_watchdog(parent: int) -> None:
    """Even in mid-job: an orphan would keep its models' memory from the next worker."""
    if sys.platform == "win32":
        import psutil

        with suppress(psutil.NoSuchProcess):
            psutil.Process(parent).wait()
    else:
        while os.getppid() == parent:
            time.sleep(_WATCH_EVERY_SECONDS)
    end_process_group(os.getpid())
    os._exit(1)


def end_process_group(leader: int) -> None:
    """Nothing happens unless the process was given a group of its own, which Windows cannot."""
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(leader, signal.SIGKILL)
