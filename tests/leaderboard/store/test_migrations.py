import sqlite3

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from evaluators.errors import JinbangError
from leaderboard.store.store import Store
from leaderboard.store.tables import Base


def test_the_migrations_make_the_tables_that_the_code_uses(stage):
    with stage.site.store.database.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Base.metadata) == []


def test_an_old_sqlite_is_named_before_any_table_is_made(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.31.1")
    with pytest.raises(JinbangError, match=r"has SQLite 3\.31\.1, and Jinbang needs 3\.35"):
        Store.open(tmp_path)
    assert list(tmp_path.iterdir()) == []
