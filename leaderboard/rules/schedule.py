"""When a contest takes uploads."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from evaluators.contest.season_spec import Registration

RegistrationState = Literal["upcoming", "open", "closed", "by-advancement"]
Phase = Literal["upcoming", "open", "closed", "published", "released"]


@dataclass(frozen=True)
class Schedule:
    opens: datetime | None = None
    deadline: datetime | None = None
    closed_at: datetime | None = None
    published_at: datetime | None = None
    released_at: datetime | None = None

    @property
    def last_moment(self) -> datetime | None:
        return min(filter(None, (self.deadline, self.closed_at)), default=None)

    def in_time(self, received_at: datetime) -> bool:
        return self.last_moment is None or received_at <= self.last_moment

    def phase(self, now: datetime) -> Phase:
        if self.released_at:
            return "released"
        if self.published_at:
            return "published"
        if self.closed_at or not self.in_time(now):
            return "closed"
        return "upcoming" if self.opens and now < self.opens else "open"

    def seals_questions(self, now: datetime) -> bool:
        """Closing it early opens nothing. Only a release does."""
        return bool(self.opens and now < self.opens and not self.released_at)

    def accepts(self, received_at: datetime) -> bool:
        """Judged by the time of receipt, however long the file then takes to check."""
        if self.published_at or (self.opens and received_at < self.opens):
            return False
        if self.closed_at and received_at >= self.closed_at:
            return False
        return self.in_time(received_at)


def registration_state(
    phases: Sequence[Schedule], window: Registration, follows: str | None, now: datetime
) -> RegistrationState:
    if follows:
        return "by-advancement"
    is_running = any(schedule.phase(now) in ("upcoming", "open") for schedule in phases)
    if not is_running or (window.closes and now > window.closes):
        return "closed"
    return "upcoming" if window.opens and now < window.opens else "open"
