"""The daily limit on submissions."""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo


def day_of(moment: datetime, zone: ZoneInfo) -> tuple[datetime, datetime]:
    """The start of the calendar day that holds the moment, and the start of the next."""
    day = moment.astimezone(zone).date()
    start, end = (datetime.combine(day + timedelta(days), time.min, zone) for days in (0, 1))
    return start.astimezone(UTC), end.astimezone(UTC)


def tries_left(daily_limit: int | None, used: int) -> int | None:
    """None where there is no limit."""
    return None if daily_limit is None else max(0, daily_limit - used)
