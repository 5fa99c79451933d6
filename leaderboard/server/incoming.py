"""The folder in which Gradio holds a chosen file until its reader submits it."""

import os
import shutil
import time
from contextlib import suppress
from pathlib import Path

KEPT_SECONDS = 3600
# Anyone may choose a file, and must not be able to fill the disk that the database is on.
MOST_BYTES = 2**31

# What an empty file or folder is counted as.
_ENTRY_BYTES = 2**16


class Incoming:
    def __init__(self, folder: Path) -> None:
        folder.mkdir(exist_ok=True)
        self.folder = folder

    def holds(self, path: object) -> bool:
        """By its spelling alone: resolving a path can itself reach another machine."""
        return isinstance(path, str) and self.folder in Path(os.path.normpath(path)).parents

    def sweep(self) -> None:
        """Gradio's own sweep misses its scratch files, and all that an earlier process left."""
        oldest, total = time.time() - KEPT_SECONDS, 0
        for changed, size, entry in sorted(self._entries(), reverse=True):
            if changed < oldest or total > MOST_BYTES:
                with suppress(OSError):
                    shutil.rmtree(entry) if entry.is_dir() else entry.unlink()
            total += size

    def _entries(self) -> list[tuple[float, int, Path]]:
        entries = []
        for entry in self.folder.glob("*"):
            with suppress(OSError):
                stats = [path.stat() for path in (entry, *entry.glob("*"))]
                size = sum(max(stat.st_size, _ENTRY_BYTES) for stat in stats)
                entries.append((max(stat.st_mtime for stat in stats), size, entry))
        return entries
