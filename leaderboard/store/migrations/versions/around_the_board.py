"""Phases, tracks, staff, pages, offered files, hand-ins and mail."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    _phases_tracks_and_staff()
    _pages()
    _files()
    _hand_ins()
    _mail()


def _phases_tracks_and_staff() -> None:
    op.add_column("contests", sa.Column("phase_of", sa.Text()))
    op.add_column("submissions", sa.Column("track", sa.Text()))
    op.create_table(
        "staff",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("contest_id", sa.Text(), sa.ForeignKey("contests.id"), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("role", sa.Text(), nullable=False),
        sa.Column("token_hash", sa.Text(), nullable=False, unique=True),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("revoked_at", sa.DateTime()),
    )


def _pages() -> None:
    op.create_table(
        "pages",
        sa.Column("contest_id", sa.Text(), sa.ForeignKey("contests.id"), primary_key=True),
        sa.Column("version", sa.Integer(), primary_key=True),
        sa.Column("edited_at", sa.DateTime(), nullable=False),
        sa.Column("edited_by", sa.Text(), nullable=False),
        sa.Column("en", sa.Text(), nullable=False),
        sa.Column("zh", sa.Text(), nullable=False),
        sa.Column("images", sa.JSON(), nullable=False),
        sa.Column("folder", sa.JSON(), nullable=False),
    )


def _files() -> None:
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


def _hand_ins() -> None:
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


def _mail() -> None:
    op.create_table(
        "mailboxes",
        sa.Column("team_id", sa.Integer(), sa.ForeignKey("teams.id"), primary_key=True),
        sa.Column("language", sa.Text()),
        sa.Column("confirmed_address", sa.Text()),
    )
    op.create_table(
        "outbox",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("contest_id", sa.Text(), sa.ForeignKey("contests.id"), nullable=False),
        sa.Column("team_id", sa.Integer(), sa.ForeignKey("teams.id")),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("address", sa.Text(), nullable=False),
        sa.Column("mailbox", sa.Text(), nullable=False),
        sa.Column("language", sa.Text()),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("details", sa.JSON(), nullable=False),
        sa.Column("link", sa.JSON(), nullable=False),
        sa.Column("announcement_id", sa.Integer(), sa.ForeignKey("announcements.id")),
        sa.Column("topic", sa.Text(), nullable=False),
        sa.Column("priority", sa.Integer(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("not_before", sa.DateTime(), nullable=False),
        sa.Column("expires_at", sa.DateTime(), nullable=False),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("tried_at", sa.DateTime()),
        sa.Column("sent_at", sa.DateTime()),
        sa.Column("problem", sa.Text()),
        sa.Column("server_words", sa.Text()),
    )
    op.create_index("ix_outbox_contest_id", "outbox", ["contest_id"])
    op.create_index("ix_outbox_team_id", "outbox", ["team_id"])
    op.create_index("ix_outbox_state_not_before", "outbox", ["state", "not_before"])
    op.create_index("ix_outbox_mailbox_created_at", "outbox", ["mailbox", "created_at"])
    op.create_table(
        "mail_links",
        sa.Column("code_hash", sa.Text(), primary_key=True),
        sa.Column("team_id", sa.Integer(), sa.ForeignKey("teams.id"), nullable=False),
        sa.Column("purpose", sa.Text(), nullable=False),
        sa.Column("address", sa.Text(), nullable=False),
        sa.Column("expires_at", sa.DateTime(), nullable=False),
        sa.Column("used_at", sa.DateTime()),
    )
    op.create_index("ix_mail_links_team_id", "mail_links", ["team_id"])
