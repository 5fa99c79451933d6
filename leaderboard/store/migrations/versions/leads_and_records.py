"""Hidden contests, the time of a void, hashed addresses and run records."""

import secrets

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("contests", sa.Column("hidden_at", sa.DateTime()))
    op.add_column(
        "contests", sa.Column("address_key", sa.Text(), nullable=False, server_default="")
    )
    op.add_column("teams", sa.Column("address_hash", sa.Text()))
    # An earlier void gets no time, and so leaves the pools of published awards as they were.
    op.add_column("submissions", sa.Column("voided_at", sa.DateTime()))
    for name in ("address_hash", "record_digest", "recorded_model"):
        op.add_column("submissions", sa.Column(name, sa.Text()))

    contests = sa.table("contests", sa.column("id"), sa.column("address_key"))
    for contest in op.get_bind().scalars(sa.select(contests.c.id)).all():
        keyed = contests.update().values(address_key=secrets.token_hex(32))
        op.execute(keyed.where(contests.c.id == contest))
