"""Temporary folders that are cleared away even after their process was killed."""

import secrets
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

_PREFIX = ".jinbang-scratch-"


@contextmanager
def scratch_folder(parent: Path | None = None) -> Iterator[Path]:
    """A private folder, by default among the system's temporary files."""
    parent = parent or Path(tempfile.gettempdir())
    clear_scratch(parent)
    folder = parent / f"{_PREFIX}{secrets.token_hex(8)}"
    # Held from before the folder exists, and freed by the system if this process dies.
    lock = _lock_of(folder)
    # Where files cannot be locked, nobody else can take this one for abandoned either.
    with suppress(OSError, NotImplementedError):
        if parent.is_dir():
            lock.acquire()
    try:
        folder.mkdir(mode=0o700)
        yield folder
    finally:
        _remove(folder, lock)


def clear_scratch(parent: Path) -> None:
    """Those that no living process is using."""
    for folder in parent.glob(f"{_PREFIX}{'?' * 16}"):
        with suppress(OSError, NotImplementedError):
            lock = _lock_of(folder)
            lock.acquire(blocking=False)
            _remove(folder, lock)


def _lock_of(folder: Path) -> FileLock:
    return FileLock(f"{folder}.lock")


def _remove(folder: Path, lock: FileLock) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    lock.release()
    with suppress(OSError):
        Path(lock.lock_file).unlink()
