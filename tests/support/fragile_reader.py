"""A real reader process that fails in the way that a file's name asks for."""

import gc
import os
import pickle
import time

from evaluators.processes.child import _Server
from evaluators.uploads.upload import read_upload
from leaderboard.jobs.contest_process import ContestProcess


def fragile_reader(silence_seconds=60):
    return ContestProcess("reader", _read, silence_seconds)


def _read(contest, file, report):
    content, name = file
    if name == "dies-replying":
        [server] = [found for found in gc.get_objects() if type(found) is _Server]
        server._write(pickle.dumps(bytes(1000))[:500])
    if name.startswith("dies"):
        os._exit(1)
    if name == "hangs":
        time.sleep(600)
    if name == "finds-a-bug":
        raise KeyError(name)
    if name == "outgrows-memory":
        raise MemoryError
    return read_upload(contest, content, name)
