"""Alembic's entry point; `migrate` hands it an open transaction."""

from alembic import context

# Importing them adds their tables to the metadata.
from leaderboard.store import tables_files, tables_hand_ins, tables_mail, tables_pages  # noqa: F401
from leaderboard.store.tables import Base

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=Base.metadata,
    render_as_batch=True,
)
context.run_migrations()
