"""Scores, times and sizes as a reader sees them."""

import math
from datetime import datetime
from zoneinfo import ZoneInfo

from evaluators.formats.limits import MEGABYTE
from evaluators.messages import Message, say


def score(value: float | None, decimals: int = 4) -> str:
    return "–" if value is None else f"{value:z.{decimals}f}".replace("-", "−")


def signed(value: float, decimals: int = 2) -> str:
    return f"+{score(value, decimals)}" if round(value, decimals) > 0 else score(value, decimals)


def when(moment: datetime, timezone: str, seconds: bool = False) -> str:
    """In the contest's zone, wherever the reader is."""
    return f"{moment.astimezone(ZoneInfo(timezone)):%Y-%m-%d %H:%M{':%S' if seconds else ''}}"


def when_and_where(moment: datetime, timezone: str, seconds: bool = False) -> str:
    return f"{when(moment, timezone, seconds)} ({utc_offset(moment, timezone)})"


def utc_offset(moment: datetime, timezone: str) -> str:
    offset = f"{moment.astimezone(ZoneInfo(timezone)):%z}"
    hours, minutes = int(offset[1:3]), offset[3:5]
    suffix = "" if minutes == "00" else f":{minutes}"
    return f"UTC{offset[0]}{hours}{suffix}"


def duration(seconds: float) -> Message:
    hours, minutes = divmod(max(1, math.ceil(seconds / 60)), 60)
    if hours:
        return say("ui.hours", hours=hours, minutes=minutes)
    return say("ui.minutes", minutes=minutes)


def file_size(size: int) -> str:
    for unit, name in ((1024 * MEGABYTE, "GB"), (MEGABYTE, "MB"), (1024, "KB")):
        if size >= unit:
            return f"{size / unit:.1f} {name}"
    return f"{size} B"
