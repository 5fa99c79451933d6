from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from leaderboard.store.tables import Base


def test_the_migrations_make_the_tables_that_the_code_uses(stage):
    with stage.site.store.database.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Base.metadata) == []
