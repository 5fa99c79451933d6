"""Large files that teams have chosen in the page, held so that Submit need not send them again.

A team has one place, and nobody else's file can take it. A file that is not held is simply sent
with Submit.
"""

import re
import secrets
import shutil
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import IO

from leaderboard.service.sent_file import SentFile

KEPT_SECONDS = 3600
MOST_BYTES = 2**31

# The database may be on the same disk.
_BYTES_LEFT_FREE = 2**30
_ID = re.compile(r"[0-9a-f]{32}")


class Incoming:
    def __init__(self, data_dir: Path) -> None:
        self.folder = data_dir / "incoming"
        self._holding = threading.Lock()

    def hold(self, owner: str, file: SentFile) -> str | None:
        """In place of the owner's last. Returns its id, or None if there is no room for it."""
        held = secrets.token_hex(16)
        path = self.folder / f"{owner}-{held}"
        with self._holding:
            try:
                self.folder.mkdir(exist_ok=True)
                for earlier in self.folder.glob(f"{owner}-*"):
                    _remove(earlier)
                taken = sum(entry.stat().st_size for entry in self.folder.iterdir())
                free = shutil.disk_usage(self.folder).free - _BYTES_LEFT_FREE
                if file.size > min(MOST_BYTES - taken, free):
                    return None
                with path.open("wb") as copy:
                    shutil.copyfileobj(file.rewound(), copy, 2**20)
            except OSError:
                _remove(path)
                return None
        return held

    def open(self, owner: str, held: str) -> IO[bytes] | None:
        """While it is open, it outlasts a sweep and the team's next file."""
        with suppress(OSError):
            return (self.folder / f"{owner}-{held}").open("rb") if _ID.fullmatch(held) else None
        return None

    def sweep(self) -> None:
        for entry in self.folder.glob("*"):
            with suppress(OSError):
                if entry.stat().st_mtime < time.time() - KEPT_SECONDS:
                    _remove(entry)


def _remove(entry: Path) -> None:
    # Windows removes no open file, which a later sweep then does.
    with suppress(OSError):
        shutil.rmtree(entry) if entry.is_dir() else entry.unlink()
