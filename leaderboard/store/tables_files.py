"""The files that an organiser offers."""

from datetime import datetime
from typing import Any

from sqlalchemy import BigInteger, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from leaderboard.store.tables import Base


class OfferedFileRow(Base):
    __tablename__ = "offered_files"

    id: Mapped[int] = mapped_column(primary_key=True)
    # The first phase.
    contest_id: Mapped[str] = mapped_column(ForeignKey("contests.id"), index=True)
    # It is sealed until this phase opens.
    phase_id: Mapped[str | None] = mapped_column(ForeignKey("contests.id"))
    name: Mapped[str]
    description: Mapped[dict[str, Any] | None]
    is_public: Mapped[bool]
    # A `StoredStream`.
    parts: Mapped[str]
    size: Mapped[int] = mapped_column(BigInteger)
    sha256: Mapped[str]
    changed_at: Mapped[datetime]
    # The row stays, so that an unchanged folder does not bring the file back.
    removed: Mapped[bool] = mapped_column(default=False)
    # What a served folder last held of it.
    in_folder: Mapped[dict[str, Any] | None]
