"""Bringing a database to this release's tables."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from alembic import command
from sqlalchemy import Connection, text

from evaluators.errors import JinbangError
from evaluators.messages import say
from leaderboard.store.database import Database
from leaderboard.store.revisions import alembic_config, is_behind

# Any fixed number: processes that start together take turns to migrate.
_MIGRATION_LOCK = 0x91D1_699C


def migrate(database: Database, back_up: Callable[[], object] = lambda: None) -> None:
    """In one transaction. `back_up` is called first if there is anything to change."""
    with database.write_engine.connect() as connection, _altering(connection):
        if not database.is_sqlite:
            connection.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": _MIGRATION_LOCK})
        if behind := is_behind(connection):
            back_up()
        command.upgrade(alembic_config(connection), "head")
        if behind and database.is_sqlite:
            _require_whole_references(connection)


@contextmanager
def _altering(connection: Connection) -> Iterator[None]:
    """SQLite alters a table by making it anew, which the keys that refer to it would forbid."""
    is_sqlite = connection.dialect.name == "sqlite"
    if is_sqlite:
        # Past SQLAlchemy, which would begin a transaction, in which this has no effect.
        connection.connection.cursor().execute("PRAGMA foreign_keys=OFF")
    try:
        with connection.begin():
            yield
    finally:
        if is_sqlite:
            connection.connection.cursor().execute("PRAGMA foreign_keys=ON")


def _require_whole_references(connection: Connection) -> None:
    if broken := connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise JinbangError(say("storage.upgrade-failed", table=broken[0]))
