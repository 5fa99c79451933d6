"""What every process that we start does first."""

import multiprocessing
import os
import signal
import sys
import threading
from contextlib import suppress

from leaderboard.logs import set_up_logs


def live_as_child() -> None:
    # Ctrl-C reaches the whole process group; the parent decides when its children end.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    set_up_logs()


def lower_priority(niceness: int = 10) -> None:
    if hasattr(os, "nice"):
        os.nice(niceness)
        if sys.platform == "linux":
            # Or on waking it would interrupt a web thread that the others are waiting for.
            with suppress(OSError):
                os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
    else:
        import psutil

        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)


def _end_with_parent() -> None:
    """Even in mid-job: an orphan would keep its models' memory from the next worker."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
