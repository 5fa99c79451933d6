"""Everything that a server keeps: its database and its stored files."""

from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from math import isclose
from pathlib import Path

from sqlalchemy import select

from evaluators.caching import SizedCache, Value
from evaluators.contest.contest import Contest
from evaluators.contest.folder import contest_from
from evaluators.contest.spec import ContestSpec
from evaluators.scoring.measures import Measures
from evaluators.scoring.totals import board_scores
from leaderboard.store.answers import StoredAnswers
from leaderboard.store.backups import write_backup
from leaderboard.store.blobs import Blobs, FolderBlobs, PostgresBlobs
from leaderboard.store.copying import sqlite_at
from leaderboard.store.database import Database
from leaderboard.store.migrate import migrate
from leaderboard.store.outline import outline_of
from leaderboard.store.tables import ResultRow, VersionRow

DATABASE_FILE = "jinbang.sqlite"
BLOBS_FOLDER = "blobs"

# Of memory, as estimated when a key is loaded. However large they are, a few are held.
_BYTES_OF_KEYS = 256 * 2**20
_FEWEST_KEYS = 4
_BYTES_AN_ITEM = 600
_BYTES_OF_SETTINGS = 32 * 2**10
_MOST_VERSIONS_LISTED = 2_000


class Store:
    def __init__(self, data_dir: Path, database: Database, blobs: Blobs) -> None:
        self.data_dir = data_dir
        self.database = database
        self.blobs = blobs
        self.read_transaction = database.read_transaction
        self.write_transaction = database.write_transaction
        self._contests = SizedCache[int, Contest](_BYTES_OF_KEYS, at_least=_FEWEST_KEYS)
        # Of a committed version, which never changes. They outlast its key in memory.
        self._version = _cached(self._read_version)
        self.spec = _cached(lambda key: ContestSpec.model_validate(self._version(key).spec))
        self.outline = _cached(lambda key: outline_of(self.contest(key)))
        self._adds_up = _cached(self._totals_add_up)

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
        return self._contests.get_or_load(version_id, lambda: self._load_contest(version_id))

    def can_score(self, version_id: int) -> bool:
        """Whether this release has the scorer that the version's results come from."""
        return self._version(version_id).scorer == self.outline(version_id).scorer

    def can_resample(self, version_id: int) -> bool:
        """Another scorer's item scores will do, as long as this one makes the same of them."""
        return self.can_score(version_id) or self._adds_up(version_id)

    def answers(self, digest: str) -> StoredAnswers:
        return StoredAnswers(self.blobs.get(digest))

    def measures(self, digests: Mapping[str, str]) -> dict[str, Measures]:
        return {task: Measures.from_bytes(self.blobs.get(d)) for task, d in digests.items()}

    def stored_measures(self, digests: Mapping[str, str]) -> dict[str, bytes]:
        """For another process to unpack."""
        return {task: self.blobs.get(digest) for task, digest in digests.items()}

    def close(self) -> None:
        self.database.close()

    def _back_up(self, database: Database, name: str) -> None:
        out = self.data_dir / f"{name}.zip"
        out.parent.mkdir(exist_ok=True)
        write_backup(database, self.blobs, out)

    def _totals_add_up(self, version_id: int) -> bool:
        contest = self.contest(version_id)
        scored = select(ResultRow).filter_by(version_id=version_id, state="scored").limit(20)
        with self.read_transaction() as session:
            results = session.scalars(scored).all()
        for result in results:
            anew = board_scores(contest, self.measures(result.measures), contest.live_board)
            if not all(isclose(anew[p].total, result.scores["A"][p]["total"]) for p in anew):
                return False
        return True

    def _read_version(self, version_id: int) -> VersionRow:
        with self.read_transaction() as session:
            return session.get_one(VersionRow, version_id)

    def _load_contest(self, version_id: int) -> tuple[Contest, int]:
        version = self._version(version_id)
        files = {name: self.blobs.get(digest) for name, digest in version.files.items()}
        contest = contest_from(version.contest_id, self.spec(version_id), files)
        items = sum(len(task.items) for task in contest.tasks.values())
        return contest, _BYTES_OF_SETTINGS + items * _BYTES_AN_ITEM + sum(map(len, files.values()))


def _cached(load: Callable[[int], Value]) -> Callable[[int], Value]:
    cache = SizedCache[int, Value](_MOST_VERSIONS_LISTED)
    return lambda version_id: cache.get_or_load(version_id, lambda: (load(version_id), 1))
