"""A backup is one zip: the database as a SQLite file, and every stored file."""

import json
import math
import os
import shutil
import zipfile
import zlib
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from sqlalchemy import Column, Connection, Integer, MetaData, Table, delete, func, inspect, select
from sqlalchemy.exc import DatabaseError

from evaluators.errors import JinbangError
from evaluators.messages import say
from leaderboard.store.blobs import Blobs, digest_of
from leaderboard.store.copying import copy_rows, copy_to_sqlite, sqlite_at
from leaderboard.store.database import Database
from leaderboard.store.migrate import migrate
from leaderboard.store.outbox import hold_restored_mail
from leaderboard.store.revisions import refuse_newer, revision_of
from leaderboard.store.scratch import scratch_folder
from leaderboard.store.tables import ContestRow, SiteValue

FORMAT = 1

_MANIFEST, _DATABASE, _BLOBS = "jinbang-backup.json", "jinbang.sqlite", "blobs/"
# It exists from the start of a restore until the transaction that brings the rows. In the
# database, so that every machine sees it and so that a snapshot carries it into a bucket.
_UNFINISHED = Table("unfinished_restore", MetaData(), Column("unused", Integer))


class TooLarge(Exception):
    pass


def write_backup(database: Database, blobs: Blobs, out: Path, most_bytes: float = math.inf) -> None:
    """Safe while the site runs: a file is stored before any row names it, and is never deleted."""
    with scratch_folder(out.parent) as folder:
        copy, partial = folder / _DATABASE, folder / "backup.zip"
        copy_to_sqlite(database, copy)
        partial.touch(mode=0o600)
        with zipfile.ZipFile(partial, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            archive.writestr(_MANIFEST, json.dumps({"format": FORMAT}))
            archive.write(copy, _DATABASE)
            for digest in blobs.digests():
                archive.writestr(_BLOBS + digest, blobs.get(digest))
                if partial.stat().st_size > most_bytes:
                    raise TooLarge
        with partial.open("r+b") as written:
            os.fsync(written.fileno())
        partial.replace(out)


def restore_backup(
    backup: Path,
    database: Database,
    blobs: Blobs,
    scratch: Path,
    save: Callable[[], None] = lambda: None,
) -> None:
    """Into a site that has no contest yet. The rows arrive in one transaction, after the files.

    `save` is called whenever the database has changed.
    """
    with database.write_engine.begin() as connection:
        refuse_newer(connection)
        _require_empty(connection)
        was_unfinished = inspect(connection).has_table(_UNFINISHED.name)
        _UNFINISHED.create(connection, checkfirst=True)
    migrate(database)
    save()
    try:
        _restore(backup, database, blobs, scratch)
    except JinbangError:
        # The backup was turned down, which leaves the site as it was.
        if not was_unfinished:
            with database.write_engine.begin() as connection:
                _UNFINISHED.drop(connection, checkfirst=True)
            save()
        raise
    save()


def refuse_half_restored(database: Database) -> None:
    """It would pass for a new site, and its first contest would bar the restore for good."""
    with database.engine.connect() as connection:
        if inspect(connection).has_table(_UNFINISHED.name) and not _has_contests(connection):
            raise JinbangError(say("storage.half-restored"))


def _restore(backup: Path, database: Database, blobs: Blobs, scratch: Path) -> None:
    with scratch_folder(scratch) as folder, closing(sqlite_at(folder / _DATABASE)) as saved:
        try:
            _unpack(backup, folder / _DATABASE, blobs)
            migrate(saved)
        except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, DatabaseError):
            raise JinbangError(say("storage.not-a-backup", path=str(backup))) from None
        with saved.engine.connect() as source, database.write_engine.begin() as target:
            _require_empty(target)
            _UNFINISHED.drop(target, checkfirst=True)
            target.execute(delete(SiteValue))
            copy_rows(source, target)
            hold_restored_mail(target)


def _require_empty(connection: Connection) -> None:
    if _has_contests(connection):
        raise JinbangError(say("storage.not-empty"))


def _has_contests(connection: Connection) -> bool:
    count = select(func.count()).select_from(ContestRow)
    return bool(revision_of(connection) and connection.scalar(count))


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
