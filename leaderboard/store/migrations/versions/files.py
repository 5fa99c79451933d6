"""The files that an organiser offers."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "offered_files",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("contest_id", sa.Text(), sa.ForeignKey("contests.id"), nullable=False),
        sa.Column("phase_id", sa.Text(), sa.ForeignKey("contests.id")),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("description", sa.JSON(none_as_null=True)),
        sa.Column("is_public", sa.Boolean(), nullable=False),
        sa.Column("parts", sa.Text(), nullable=False),
        sa.Column("size", sa.BigInteger(), nullable=False),
        sa.Column("sha256", sa.Text(), nullable=False),
        sa.Column("changed_at", sa.DateTime(), nullable=False),
        sa.Column("removed", sa.Boolean(), nullable=False),
        sa.Column("in_folder", sa.JSON(none_as_null=True)),
    )
    op.create_index("ix_offered_files_contest_id", "offered_files", ["contest_id"])
