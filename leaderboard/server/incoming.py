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

from leaderboard.service.traffic.sent_file import SentFile

KEPT_SECONDS = 3600
MOST_BYTES = 2**31

# The database may be on the same disk.
_BYTES_LEFT_FREE = 2**30
_ID = re.compile(r"[0-9]{1,19}-[0-9a-f]{32}")


class Incoming:
    def __init__(self, data_dir: Path) -> None:
        self.folder = data_dir / "incoming"
        self._holding = threading.Lock()

    def hold(self, team: int, token_hash: str, file: SentFile) -> str | None:
        """In place of the team's last. Returns its id, or None if there is no room for it."""
        path = self._path(token_hash, held := f"{team}-{secrets.token_hex(16)}")
        try:
            if not self._reserve(team, path, file.size):
                return None
            with path.open("r+b") as copy:
                shutil.copyfileobj(file.rewound(), copy, 2**20)
        except OSError:
            _remove(path)
            return None
        return held

    def open(self, token_hash: str, held: str) -> IO[bytes] | None:
        """While it is open, it outlasts a sweep and the team's next file."""
        with suppress(OSError):
            return self._path(token_hash, held).open("rb") if _ID.fullmatch(held) else None
        return None

    def sweep(self) -> None:
        for entry in self.folder.glob("*"):
            with suppress(OSError):
                if entry.stat().st_mtime < time.time() - KEPT_SECONDS:
                    _remove(entry)

    def _path(self, token_hash: str, held: str) -> Path:
        return self.folder / f"{held}-{token_hash[:32]}"

    def _reserve(self, team: int, path: Path, size: int) -> bool:
        with self._holding:
            self.folder.mkdir(exist_ok=True)
            for earlier in self.folder.glob(f"{team}-*"):
                _remove(earlier)
            taken = sum(entry.stat().st_size for entry in self.folder.iterdir())
            free = shutil.disk_usage(self.folder).free - _BYTES_LEFT_FREE
            if size > min(MOST_BYTES - taken, free):
                return False
            with path.open("wb") as empty:
                empty.truncate(size)
            return True


def _remove(entry: Path) -> None:
    # Windows removes no open file, which a later sweep then does.
    with suppress(OSError):
        shutil.rmtree(entry) if entry.is_dir() else entry.unlink()
