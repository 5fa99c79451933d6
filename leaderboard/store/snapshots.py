"""Copies of the live SQLite database in a bucket."""

import gzip
import logging
import re
import secrets
import shutil
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path

from evaluators.errors import JinbangError
from evaluators.messages import say
from leaderboard.store.blobs import write_durably
from leaderboard.store.bucket import Bucket
from leaderboard.store.copying import copy_to_sqlite
from leaderboard.store.database import Database
from leaderboard.store.mirrored_blobs import MirroredBlobs
from leaderboard.store.scratch import scratch_folder

_FOLDER = "snapshots"
# A count that all writers share, and the disk that it was taken from.
_NAME = re.compile(rf"{_FOLDER}/(\d{{10}})-(\w+)\.sqlite\.gz")
_DISK_FILE = "disk-id"
_ORIGIN_FILE = "restored-from"
_KEPT = 3
# A start counts on from beyond any snapshot that the last process gave up on, which may yet land.
_LEAP_AT_START = 10_000

log = logging.getLogger(__name__)


class Snapshots:
    """The last one written counts, so a start that fails never outranks the site that runs on."""

    def __init__(self, bucket: Bucket, database_file: Path) -> None:
        self._bucket = bucket
        self._database_file = database_file
        self._folder = database_file.parent
        if not (disk_file := self._folder / _DISK_FILE).exists():
            write_durably(disk_file, secrets.token_hex(6).encode())
        self._disk = disk_file.read_text(encoding="utf-8")
        self._last_tried: int | None = None
        self._listed: list[str] = []

    def restore(self) -> None:
        """The newest that is whole. If all are damaged, starting empty would be worse."""
        if self._database_file.exists():
            # It would become the newest snapshot, in place of the bucket's own site.
            if self.are_overtaken() and self._names()[-1] != self._origin():
                raise JinbangError(say("storage.other-site", folder=str(self._folder)))
            return
        names = self._names()
        for name in reversed(names):
            if self._restored(name):
                write_durably(self._folder / _ORIGIN_FILE, names[-1].encode())
                return
            log.error("The snapshot %s is damaged; trying the one before it", name)
        if names:
            raise OSError("every snapshot in the bucket is damaged")

    def are_overtaken(self) -> bool:
        """Whether the newest is from another disk."""
        return any(not self._is_own(name) for name in self._names()[-1:])

    def take(self, database: Database, blobs: MirroredBlobs) -> None:
        with scratch_folder(self._folder) as scratch:
            packed = _packed(database, scratch)
            # Between the copy and its upload, so a snapshot never names a missing file.
            blobs.send_all()
            earlier = self._names()
            name = f"{_FOLDER}/{self._next_count(earlier):010}-{self._disk}.sqlite.gz"
            self._bucket.put({name: packed})
        self._listed = [*earlier, name]

    def prune(self) -> None:
        """Apart from `take`, so that nobody waits for it and many snapshots share the call."""
        names, self._listed = self._listed, []
        own = [name for name in names if self._is_own(name)]
        others = [name for name in names if not self._is_own(name)]
        try:
            self._bucket.delete([*own[:-_KEPT], *others[:-_KEPT]])
        except OSError as failure:
            log.warning("Old snapshots stay in the bucket for now: %s", failure)

    def set_aside(self, database: Database, name: str) -> None:
        """A copy that is never pruned."""
        with scratch_folder(self._folder) as scratch:
            self._bucket.put({f"{name}.sqlite.gz": _packed(database, scratch)})

    def _restored(self, name: str) -> bool:
        with scratch_folder(self._folder) as scratch:
            packed, unpacked = scratch / "packed", scratch / "unpacked"
            self._bucket.fetch({name: packed})
            if not _unpacks_whole(packed, unpacked):
                return False
            unpacked.replace(self._database_file)
            return True

    def _origin(self) -> str | None:
        """The bucket's newest when this disk's database was restored."""
        noted = self._folder / _ORIGIN_FILE
        return noted.read_text(encoding="utf-8") if noted.exists() else None

    def _next_count(self, earlier: list[str]) -> int:
        """Never one that was tried before: that call may land after this one."""
        newest = int(Path(earlier[-1]).name[:10]) if earlier else 0
        if self._last_tried is None:
            self._last_tried = newest + _LEAP_AT_START if earlier else 0
        self._last_tried = max(newest, self._last_tried) + 1
        return self._last_tried

    def _names(self) -> list[str]:
        return [name for name in self._bucket.names(_FOLDER) if _NAME.fullmatch(name)]

    def _is_own(self, name: str) -> bool:
        return name.endswith(f"-{self._disk}.sqlite.gz")


def _packed(database: Database, scratch: Path) -> Path:
    copy, packed = scratch / "copy", scratch / "packed"
    copy_to_sqlite(database, copy)
    with copy.open("rb") as source, gzip.open(packed, "wb", compresslevel=1) as target:
        shutil.copyfileobj(source, target)
    return packed


def _unpacks_whole(packed: Path, unpacked: Path) -> bool:
    try:
        with gzip.open(packed) as source, unpacked.open("wb") as target:
            shutil.copyfileobj(source, target)
        with closing(sqlite3.connect(unpacked)) as connection:
            return bool(connection.execute("SELECT count(*) FROM alembic_version").fetchone()[0])
    except (gzip.BadGzipFile, EOFError, zlib.error, sqlite3.DatabaseError):
        return False
