"""Processes that read uploads, so that no file slows the boards or takes the server's memory."""

import logging
from collections.abc import Callable
from queue import LifoQueue

from evaluators.contest.contest import Contest
from evaluators.messages import say
from evaluators.processes.parent import Crashed, Died, Faulted
from evaluators.uploads.upload import Upload
from leaderboard.jobs.reader import Reader, is_quick_to_read, new_reader
from leaderboard.service.errors import StorageFailed

log = logging.getLogger(__name__)


class Readers:
    """Small plain files have readers of their own, and never wait behind a large one."""

    def __init__(self, new: Callable[[], Reader] = new_reader, at_once: int = 2) -> None:
        self._all = [new() for _ in range(2 * at_once)]
        # The one used last goes first, so that a second starts only when it is needed.
        self._idle: dict[bool, LifoQueue[Reader]] = {False: LifoQueue(), True: LifoQueue()}
        for number, reader in enumerate(self._all):
            self._idle[number >= at_once].put(reader)

    def start(self) -> None:
        """So that the first upload does not wait for its reader."""
        self._all[-1].ensure_started()

    def read(self, contest: Contest, content: bytes, file_name: str) -> Upload:
        idle = self._idle[is_quick_to_read(content, len(content))]
        reader = idle.get()
        try:
            try:
                return reader.carry_out(contest, (content, file_name))
            except (Died, OSError) as failure:
                log.warning("A process that reads uploads ended (%s); trying another", failure)
            return reader.carry_out(contest, (content, file_name))
        except (Crashed, OSError) as failure:
            log.error("A process that reads uploads failed: %s", failure)
            is_bug = isinstance(failure, Faulted) and str(failure) != "MemoryError"
            raise StorageFailed(say("serve.read-fault" if is_bug else "serve.not-read")) from None
        finally:
            idle.put(reader)

    def close(self) -> None:
        for reader in self._all:
            reader.close()
