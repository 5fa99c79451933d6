"""Alembic's entry point; `migrate` hands it an open transaction."""

from alembic import context

from leaderboard.store import (  # noqa: F401
    tables_certificates,
    tables_files,
    tables_hand_ins,
    tables_mail,
    tables_pages,
)
from leaderboard.store.tables import Base

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=Base.metadata,
    render_as_batch=True,
)
context.run_migrations()
