"""Processes that read uploads, so that no file slows the boards or takes the server's memory."""

import itertools
import logging
import multiprocessing
import threading
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from weakref import WeakKeyDictionary

from evaluators.contest.contest import Contest
from evaluators.messages import say
from evaluators.reading.upload import Upload
from leaderboard.jobs.lifeline import live_as_child
from leaderboard.jobs.reader import read_for
from leaderboard.service.errors import StorageFailed

_SMALL_BYTES = 512 * 1024
# A large or compressed upload can take hundreds of megabytes to read.
_AT_ONCE = 2

log = logging.getLogger(__name__)


class Readers:
    """Small plain files have readers of their own, and never wait behind a large one."""

    def __init__(self) -> None:
        self._pools = {"small": _new_pool(), "large": _new_pool()}
        self._numbers: WeakKeyDictionary[Contest, int] = WeakKeyDictionary()
        self._counter = itertools.count()
        self._lock = threading.Lock()
        # Starts a reader now, so that the first upload does not wait for one.
        self._pools["small"].submit(read_for, -1, None, b"", "")

    def read(self, contest: Contest, content: bytes, file_name: str) -> Upload:
        size = "small" if len(content) < _SMALL_BYTES and content[:2] != b"PK" else "large"
        with self._lock:
            number = self._numbers.setdefault(contest, next(self._counter))
        # A reader may have died while it was idle, or on someone else's file.
        for _ in range(2):
            pool = self._pools[size]
            try:
                for sent in (None, contest):
                    if upload := pool.submit(read_for, number, sent, content, file_name).result():
                        return upload
            except BrokenProcessPool:
                log.error("A process that reads uploads has died, and is replaced")
                with self._lock:
                    if self._pools[size] is pool:
                        self._pools[size] = _new_pool()
        raise StorageFailed(say("serve.not-read"))

    def close(self) -> None:
        for pool in self._pools.values():
            pool.shutdown(wait=False, cancel_futures=True)


def _new_pool() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(_AT_ONCE, multiprocessing.get_context("spawn"), live_as_child)
