"""Which release's tables a database has."""

from pathlib import Path

from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from evaluators.errors import JinbangError
from evaluators.messages import say

MIGRATIONS = Path(__file__).with_name("migrations")


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


def revision_of(connection: Connection) -> str | None:
    """None for an empty database."""
    return MigrationContext.configure(connection).get_current_revision()


def refuse_newer(connection: Connection) -> None:
    known = {script.revision for script in _scripts(connection).walk_revisions()}
    if (revision := revision_of(connection)) and revision not in known:
        raise JinbangError(say("storage.newer", revision=revision))


def is_behind(connection: Connection) -> bool:
    """Whether it holds data in an earlier release's tables. One from a later release is refused."""
    refuse_newer(connection)
    return revision_of(connection) not in (None, _scripts(connection).get_current_head())


def _scripts(connection: Connection) -> ScriptDirectory:
    return ScriptDirectory.from_config(alembic_config(connection))
