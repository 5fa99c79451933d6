"""Teams' mailboxes, the outbox, and the links that were mailed."""

import secrets
from datetime import datetime
from typing import Any, Literal

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column

from evaluators.messages import Language
from leaderboard.store.tables import Base

# Cancelled: it was no longer true, or no longer for that address, before it could be sent.
MailState = Literal["waiting", "sending", "sent", "failed", "cancelled"]
Purpose = Literal["confirm", "recover"]
# The first three are the server's, and hold up every message.
MailProblem = Literal[
    "unreachable",
    "insecure",
    "not-allowed",
    "cut-off",
    "deferred",
    "address-refused",
    "message-refused",
    "bad-address",
    "expired",
    "restored",
]


class MailboxRow(Base):
    """A team of a later phase or round that has none goes by that of the row it came from."""

    __tablename__ = "mailboxes"

    team_id: Mapped[int] = mapped_column(ForeignKey("teams.id"), primary_key=True)
    # None for both.
    language: Mapped[Language | None]
    confirmed_address: Mapped[str | None]


class MailRow(Base):
    """One message to one address. It never holds a link's code, which is made as it is sent."""

    __tablename__ = "outbox"
    __table_args__ = (Index(None, "state", "not_before"), Index(None, "mailbox", "created_at"))

    id: Mapped[int] = mapped_column(primary_key=True)
    # Its Message-ID, the same at every try.
    key: Mapped[str] = mapped_column(default=lambda: secrets.token_hex(16))
    # The first phase's.
    contest_id: Mapped[str] = mapped_column(ForeignKey("contests.id"), index=True)
    team_id: Mapped[int | None] = mapped_column(ForeignKey("teams.id"), index=True)
    created_at: Mapped[datetime]
    address: Mapped[str]
    # The same for all spellings of the address.
    mailbox: Mapped[str]
    language: Mapped[Language | None]
    # It names the texts in letters.yaml, and `details` fills them.
    kind: Mapped[str]
    details: Mapped[dict[str, Any]]
    # The parameters of the page that it links to.
    link: Mapped[dict[str, Any]]
    announcement_id: Mapped[int | None] = mapped_column(ForeignKey("announcements.id"))
    # A team's newer message on a topic cancels its older ones that are not yet sent.
    topic: Mapped[str]
    # Lower goes first.
    priority: Mapped[int]

    state: Mapped[MailState] = mapped_column(default="waiting")
    not_before: Mapped[datetime]
    expires_at: Mapped[datetime]
    attempts: Mapped[int] = mapped_column(default=0)
    # By the database's clock, whatever clock the contest runs on.
    tried_at: Mapped[datetime | None]
    sent_at: Mapped[datetime | None]
    problem: Mapped[MailProblem | None]
    # They may name the host's server and account, and so are for the owner alone.
    server_words: Mapped[str | None]


class MailLinkRow(Base):
    __tablename__ = "mail_links"

    code_hash: Mapped[str] = mapped_column(primary_key=True)
    team_id: Mapped[int] = mapped_column(ForeignKey("teams.id"), index=True)
    purpose: Mapped[Purpose]
    address: Mapped[str]
    expires_at: Mapped[datetime]
    used_at: Mapped[datetime | None]
