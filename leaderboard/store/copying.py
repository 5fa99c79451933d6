"""Copying a whole database, within one kind or between SQLite and PostgreSQL."""

import sqlite3
from contextlib import closing
from pathlib import Path

from alembic import command
from sqlalchemy import JSON, URL, Connection, MetaData, Table, func, select

from leaderboard.store.database import Database
from leaderboard.store.revisions import alembic_config, revision_of

# Stored files travel beside the database, and workers belong to the machine that they run on.
_LEFT_OUT = ("alembic_version", "blobs", "workers")
_ROWS_AT_ONCE = 1_000


def copy_to_sqlite(database: Database, path: Path) -> None:
    """As it stands at one moment, while it goes on being written."""
    if database.is_sqlite:
        with (
            closing(database.engine.raw_connection()) as live,
            closing(sqlite3.connect(path)) as copy,
        ):
            assert live.driver_connection is not None
            live.driver_connection.backup(copy)
        return
    one_moment = database.engine.execution_options(isolation_level="REPEATABLE READ")
    with (
        closing(sqlite_at(path)) as target,
        one_moment.connect() as source,
        target.write_engine.begin() as connection,
    ):
        command.upgrade(alembic_config(connection), revision_of(source) or "head")
        copy_rows(source, connection)


def sqlite_at(path: Path) -> Database:
    return Database(URL.create("sqlite", database=str(path)))


def copy_rows(source: Connection, target: Connection) -> None:
    """Both have the same revision, which need not be this release's, and the target is empty."""
    sources, targets = _tables(source), _tables(target)
    for name, table in targets.items():
        rows = source.execute(select(sources[name]), execution_options={"yield_per": _ROWS_AT_ONCE})
        for batch in rows.mappings().partitions():
            target.execute(table.insert(), [dict(row) for row in batch])
        if target.dialect.name == "postgresql" and (key := table.autoincrement_column) is not None:
            sequence = func.pg_get_serial_sequence(name, key.name)
            target.execute(select(func.setval(sequence, func.max(key))))


def _tables(connection: Connection) -> dict[str, Table]:
    """Those that others refer to come first."""
    metadata = MetaData()
    metadata.reflect(connection)
    for column in (column for table in metadata.tables.values() for column in table.columns):
        if isinstance(column.type, JSON):
            column.type = JSON(none_as_null=True)
    return {table.name: table for table in metadata.sorted_tables if table.name not in _LEFT_OUT}
