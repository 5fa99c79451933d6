"""Estimates of a score that is still being worked out."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("results", sa.Column("estimates", sa.JSON()))
