"""The limits on submissions: by the day, and in the whole contest."""

from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo


@dataclass(frozen=True)
class Tries:
    """What is left under each limit. None where there is no such limit."""

    today: int | None = None
    total: int | None = None

    @property
    def left(self) -> int | None:
        return min((n for n in (self.today, self.total) if n is not None), default=None)

    @property
    def resets(self) -> bool:
        """False once the total leaves nothing for another day."""
        return self.today is not None and (self.total is None or self.total > self.today)

    def after_one(self) -> "Tries":
        return Tries(tries_left(self.today, 1), tries_left(self.total, 1))


def day_of(moment: datetime, zone: ZoneInfo) -> tuple[datetime, datetime]:
    """The start of the calendar day that holds the moment, and the start of the next."""
    day = moment.astimezone(zone).date()
    start, end = (datetime.combine(day + timedelta(days), time.min, zone) for days in (0, 1))
    return start.astimezone(UTC), end.astimezone(UTC)


def tries_left(limit: int | None, used: int) -> int | None:
    """None where there is no limit."""
    return None if limit is None else max(0, limit - used)
