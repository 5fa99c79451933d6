"""One call in a process of its own, with limits, no secrets, and what it prints kept apart.

This guards against mistakes. It is no sandbox: the code may read and reach whatever we may.
"""

import faulthandler
import os
import re
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from threading import Event, Thread
from typing import TypeVar, cast

from evaluators.processes.child import Call, Handler
from evaluators.processes.parent import ChildProcess, Crashed, Hung

Result = TypeVar("Result")

# What programs need in order to start, and to find their libraries and caches.
_INHERITED = (
    *("PATH", "HOME", "LANG", "LC_ALL", "TZ", "TMPDIR", "LD_LIBRARY_PATH", "PYTHONHOME"),
    *("SYSTEMROOT", "USERPROFILE", "TEMP", "TMP", "HF_HOME", "HF_HUB_OFFLINE", "OMP_NUM_THREADS"),
)
# The same code then reads files, and orders sets, alike on every machine.
_FIXED = {"PYTHONUTF8": "1", "PYTHONHASHSEED": "0", "PYTHONUNBUFFERED": "1"}
_START_SECONDS = 10
_WEIGH_EVERY_SECONDS = 0.05
_BYTES_KEPT = 6_000
# In the dump of a time-out: the watchdog's thread, and the frames below the work.
_OUR_FRAMES = re.compile(
    r"^Thread .*\n.* in _parent_watchdog\s(?:.+\n)*\s|^  File .* in _do_work\s(?:.+\n?)*", re.M
)


class TooLarge(Crashed):
    """It used too much memory, and has been killed."""


class LimitedCall:
    def __init__(self, name: str, seconds: float, memory_bytes: int) -> None:
        self._name, self._seconds, self._memory_bytes = name, seconds, memory_bytes
        self._printed = b""
        self._is_too_large = False

    @property
    def printed(self) -> str:
        """The end of it, from stdout and stderr alike."""
        return _OUR_FRAMES.sub("", self._printed.decode("utf-8", "replace"))

    def run(self, work: Callable[[], Result]) -> Result:
        """`work` is pickled. Raises its own JinbangError, or Hung, TooLarge or another Crashed."""
        inherited = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        handler = partial(_timed, self._seconds)
        child = ChildProcess(
            self._name, handler, environment=inherited | _FIXED, on_print=self._keep
        )
        started, ended = time.monotonic(), Event()
        Thread(target=self._weigh, args=(child, ended), daemon=True).start()
        try:
            return cast(Result, child.call(work, self._seconds + _START_SECONDS))
        except Crashed:
            if self._is_too_large:
                raise TooLarge from None
            if time.monotonic() - started >= self._seconds:
                raise Hung("timeout") from None
            raise
        finally:
            ended.set()
            child.stop()

    def _keep(self, chunk: bytes) -> None:
        self._printed = (self._printed + chunk)[-_BYTES_KEPT:]

    def _weigh(self, child: ChildProcess, ended: Event) -> None:
        """A limit on address space would refuse libraries that reserve far more than they use."""
        import psutil

        while not ended.wait(_WEIGH_EVERY_SECONDS):
            with suppress(psutil.Error):
                first = psutil.Process(child.pid)
                family = (first, *first.children(recursive=True))
                if sum(process.memory_info().rss for process in family) > self._memory_bytes:
                    self._is_too_large = True
                    child.stop()


def _timed(seconds: float) -> Handler:
    # It prints where the code was, and works even inside a regular expression that never ends.
    faulthandler.dump_traceback_later(seconds, exit=True)
    return _do_work


def _do_work(call: Call) -> object:
    return call.request()
