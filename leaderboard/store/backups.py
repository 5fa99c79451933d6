"""A backup is one zip: the database as a SQLite file, and every stored file."""

import json
import os
import shutil
import tempfile
import zipfile
import zlib
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection, delete, func, select
from sqlalchemy.exc import DatabaseError

from evaluators.errors import JinbangError
from evaluators.messages import say
from leaderboard.store.blobs import Blobs, digest_of
from leaderboard.store.copying import copy_rows, copy_to_sqlite, sqlite_at
from leaderboard.store.database import Database
from leaderboard.store.migrate import migrate
from leaderboard.store.revisions import refuse_newer, revision_of
from leaderboard.store.tables import ContestRow, SiteValue

FORMAT = 1

_MANIFEST, _DATABASE, _BLOBS = "jinbang-backup.json", "jinbang.sqlite", "blobs/"


def write_backup(database: Database, blobs: Blobs, out: Path) -> None:
    """Safe while the site runs: a file is stored before any row names it, and is never deleted."""
    with tempfile.TemporaryDirectory(dir=out.parent) as folder:
        copy, partial = Path(folder, _DATABASE), Path(folder, "backup.zip")
        copy_to_sqlite(database, copy)
        partial.touch(mode=0o600)
        with zipfile.ZipFile(partial, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr(_MANIFEST, json.dumps({"format": FORMAT}))
            archive.write(copy, _DATABASE)
            for digest in blobs.digests():
                archive.writestr(_BLOBS + digest, blobs.get(digest))
        with partial.open("r+b") as written:
            os.fsync(written.fileno())
        partial.replace(out)


def restore_backup(backup: Path, database: Database, blobs: Blobs, scratch: Path) -> None:
    """Into a site that has no contest yet. The rows arrive in one transaction, after the files."""
    with database.engine.connect() as connection:
        refuse_newer(connection)
        if revision_of(connection):
            _require_empty(connection)
    migrate(database)
    with (
        tempfile.TemporaryDirectory(dir=scratch) as folder,
        closing(sqlite_at(Path(folder, _DATABASE))) as saved,
    ):
        try:
            _unpack(backup, Path(folder, _DATABASE), blobs)
            migrate(saved)
        except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, DatabaseError):
            raise JinbangError(say("storage.not-a-backup", path=str(backup))) from None
        with saved.engine.connect() as source, database.write_engine.begin() as target:
            _require_empty(target)
            target.execute(delete(SiteValue))
            copy_rows(source, target)


def _require_empty(connection: Connection) -> None:
    if connection.scalar(select(func.count()).select_from(ContestRow)):
        raise JinbangError(say("storage.not-empty"))


def _unpack(backup: Path, database_file: Path, blobs: Blobs) -> None:
    with zipfile.ZipFile(backup) as archive:
        if (form := json.loads(archive.read(_MANIFEST))["format"]) != FORMAT:
            raise JinbangError(say("storage.newer", revision=str(form)))
        with archive.open(_DATABASE) as source, database_file.open("wb") as target:
            shutil.copyfileobj(source, target)
        for name in archive.namelist():
            if name.startswith(_BLOBS):
                content = archive.read(name)
                if _BLOBS + digest_of(content) != name:
                    raise ValueError(name)
                blobs.put(content)
