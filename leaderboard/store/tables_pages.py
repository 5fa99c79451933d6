"""The table of contests' own pages."""

from datetime import datetime
from typing import Any

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from leaderboard.store.tables import Base


class PageRow(Base):
    """A contest's page at one time. Never changed: the highest version is the one shown."""

    __tablename__ = "pages"

    # The id of its first phase.
    contest_id: Mapped[str] = mapped_column(ForeignKey("contests.id"), primary_key=True)
    version: Mapped[int] = mapped_column(primary_key=True)
    edited_at: Mapped[datetime]
    edited_by: Mapped[str]
    # Markdown. Either may be empty.
    en: Mapped[str]
    zh: Mapped[str]
    # By name: each one's digest, media type and size.
    images: Mapped[dict[str, Any]]
    # The digest of each text and image that the contest's folder last held.
    folder: Mapped[dict[str, Any]]
