"""The table of what teams hand in."""

from datetime import datetime
from typing import Literal

from sqlalchemy import BigInteger, ForeignKey, Index, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from leaderboard.store.tables import Base

HandInState = Literal["waiting", "accepted", "returned"]


class HandInRow(Base):
    """One version of one team's item. None is ever deleted."""

    __tablename__ = "hand_ins"
    __table_args__ = (
        UniqueConstraint("team_id", "item", "version"),
        Index(None, "contest_id", "item"),
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    # Both as in the first phase.
    contest_id: Mapped[str] = mapped_column(ForeignKey("contests.id"))
    team_id: Mapped[int] = mapped_column(ForeignKey("teams.id"))
    item: Mapped[str]
    version: Mapped[int]
    replaced: Mapped[bool] = mapped_column(default=False)
    # None where the organiser accepted the item without the team's sending it, as on paper.
    received_at: Mapped[datetime | None]
    file_name: Mapped[str | None]
    file_size: Mapped[int | None] = mapped_column(BigInteger)
    # As a StoredStream has them.
    parts: Mapped[str | None]
    sha256: Mapped[str | None]
    link: Mapped[str | None]
    state: Mapped[HandInState] = mapped_column(default="waiting")
    decided_at: Mapped[datetime | None]
    # Why it was returned, which the team is shown.
    reason: Mapped[str | None]
