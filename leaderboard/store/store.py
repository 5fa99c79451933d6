"""Everything that a server keeps: its database and its stored files."""

import threading
from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path

from evaluators.contest.contest import Contest
from evaluators.contest.folder import contest_from
from evaluators.contest.spec import ContestSpec
from evaluators.scoring.measures import Measures
from leaderboard.store.answers import StoredAnswers
from leaderboard.store.backups import write_backup
from leaderboard.store.blobs import Blobs, FolderBlobs, PostgresBlobs
from leaderboard.store.copying import sqlite_at
from leaderboard.store.database import Database
from leaderboard.store.migrate import migrate
from leaderboard.store.tables import VersionRow

DATABASE_FILE = "jinbang.sqlite"
BLOBS_FOLDER = "blobs"


class Store:
    def __init__(self, data_dir: Path, database: Database, blobs: Blobs) -> None:
        self.data_dir = data_dir
        self.database = database
        self.blobs = blobs
        self.reading = database.reading
        self.writing = database.writing
        self._cached_contest = lru_cache(maxsize=32)(self._load_contest)
        self._loading = threading.Lock()

    @classmethod
    def open(
        cls,
        data_dir: Path,
        database_url: str | None = None,
        blobs: Blobs | None = None,
        *,
        migrating: bool = True,
        back_up: Callable[[Database, str], None] | None = None,
    ) -> "Store":
        """SQLite and a folder of files in `data_dir`, or everything in PostgreSQL.

        Before a migration, `back_up` keeps the database under a name. By default that is a zip in
        `data_dir`.
        """
        data_dir = data_dir.resolve()
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        database = Database(database_url) if database_url else sqlite_at(data_dir / DATABASE_FILE)
        local = FolderBlobs(data_dir / BLOBS_FOLDER)
        store = cls(
            data_dir, database, blobs or (local if database.is_sqlite else PostgresBlobs(database))
        )
        try:
            if migrating:
                name = f"backups/before-upgrade-{datetime.now(UTC):%Y%m%d-%H%M%S}"
                migrate(database, lambda: (back_up or store._back_up)(database, name))
        except BaseException:
            database.close()
            raise
        return store

    def contest(self, version_id: int) -> Contest:
        """A committed version."""
        with self._loading:
            return self._cached_contest(version_id)

    def answers(self, digest: str) -> StoredAnswers:
        return StoredAnswers(self.blobs.get(digest))

    def measures(self, digests: Mapping[str, str]) -> dict[str, Measures]:
        return {task: Measures.from_bytes(self.blobs.get(d)) for task, d in digests.items()}

    def close(self) -> None:
        self.database.close()

    def _back_up(self, database: Database, name: str) -> None:
        out = self.data_dir / f"{name}.zip"
        out.parent.mkdir(exist_ok=True)
        write_backup(database, self.blobs, out)

    def _load_contest(self, version_id: int) -> Contest:
        with self.reading() as session:
            version = session.get_one(VersionRow, version_id)
        files = {name: self.blobs.get(digest) for name, digest in version.files.items()}
        return contest_from(version.contest_id, ContestSpec.model_validate(version.spec), files)
