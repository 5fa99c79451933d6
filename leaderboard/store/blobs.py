"""Keys, uploads and per-item numbers, each stored under the hash of its bytes."""

import hashlib
import os
import secrets
from pathlib import Path
from typing import Protocol

from sqlalchemy import bindparam, select
from sqlalchemy.dialects.postgresql import insert

from leaderboard.store.database import Database
from leaderboard.store.tables import BlobRow

_PUT = insert(BlobRow).on_conflict_do_nothing()
_GET = select(BlobRow.content).where(BlobRow.digest == bindparam("digest"))


class Blobs(Protocol):
    def put(self, content: bytes) -> str:
        """Store the bytes durably and return their digest."""

    def get(self, digest: str) -> bytes:
        """Raises FileNotFoundError for a digest that is not stored."""

    def digests(self) -> list[str]: ...


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


class FolderBlobs:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def put(self, content: bytes) -> str:
        digest = digest_of(content)
        if not (path := self.path(digest)).exists():
            write_durably(path, content)
        return digest

    def get(self, digest: str) -> bytes:
        return self.path(digest).read_bytes()

    def digests(self) -> list[str]:
        return sorted(path.name for path in self.folder.glob("*/*") if path.suffix != ".partial")

    def path(self, digest: str) -> Path:
        return self.folder / digest[:2] / digest

    def clear_partial(self) -> None:
        """What a killed writer left. Only for when nothing else is writing."""
        for path in self.folder.glob("*/.*.partial"):
            path.unlink(missing_ok=True)


class PostgresBlobs:
    def __init__(self, database: Database) -> None:
        self._database = database

    def put(self, content: bytes) -> str:
        digest = digest_of(content)
        with self._database.untransacted() as connection:
            connection.execute(_PUT, {"digest": digest, "content": content})
        return digest

    def get(self, digest: str) -> bytes:
        with self._database.untransacted() as connection:
            content: bytes | None = connection.scalar(_GET, {"digest": digest})
        if content is None:
            raise FileNotFoundError(digest)
        return content

    def digests(self) -> list[str]:
        with self._database.read_transaction() as session:
            return list(session.scalars(select(BlobRow.digest).order_by(BlobRow.digest)))


def write_durably(path: Path, content: bytes) -> None:
    """After a crash or a power cut, the file is whole or absent."""
    if not path.parent.is_dir():
        path.parent.mkdir(parents=True, exist_ok=True)
        _sync_folder(path.parent.parent)
    partial = path.with_name(f".{secrets.token_hex(8)}.partial")
    try:
        with partial.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
    _sync_folder(path.parent)


def _sync_folder(folder: Path) -> None:
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
