"""What teams hand in."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "hand_ins",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("contest_id", sa.Text(), sa.ForeignKey("contests.id"), nullable=False),
        sa.Column("team_id", sa.Integer(), sa.ForeignKey("teams.id"), nullable=False),
        sa.Column("item", sa.Text(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("replaced", sa.Boolean(), nullable=False),
        sa.Column("received_at", sa.DateTime()),
        sa.Column("file_name", sa.Text()),
        sa.Column("file_size", sa.BigInteger()),
        sa.Column("parts", sa.Text()),
        sa.Column("sha256", sa.Text()),
        sa.Column("link", sa.Text()),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("decided_at", sa.DateTime()),
        sa.Column("reason", sa.Text()),
        sa.UniqueConstraint("team_id", "item", "version"),
    )
    op.create_index("ix_hand_ins_contest_id_item", "hand_ins", ["contest_id", "item"])
