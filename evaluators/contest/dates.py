"""Dates as organisers write them, placed in the contest's time zone."""

import re
import unicodedata
from collections.abc import Mapping
from datetime import date, datetime, time
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError, available_timezones

from evaluators.findings import did_you_mean
from evaluators.messages import say

# Year first only: 01/02/2027 means different days to different readers.
_YEAR_FIRST = re.compile(r"(\d{4})[-/.年](\d{1,2})[-/.月](\d{1,2})日?[ T]*(.*)", re.ASCII)
# At the calendar's ends, a change of zone overflows.
_YEARS = range(1970, 9999)


def with_zoned_dates(settings: Mapping[str, Any], default_zone: str) -> dict[str, Any]:
    """A date alone opens at the start of that day and closes at its end.

    A wrong value gives way to a message, which is reported along with every other wrong setting.
    """
    name = str(settings.get("timezone", default_zone))
    try:
        zone = ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        hint, zone = did_you_mean(name, available_timezones()), ZoneInfo(default_zone)
        settings = {**settings, "timezone": say("settings.timezone", value=name, hint=hint)}
    zoned = _window(settings, "opens", "deadline", zone)
    if isinstance(registration := zoned.get("registration"), dict):
        zoned["registration"] = _window(registration, "opens", "closes", zone)
    if isinstance(hand_ins := zoned.get("hand_ins"), dict):
        zoned["hand_ins"] = {n: _dated(item, "due", zone, time.max) for n, item in hand_ins.items()}
    if isinstance(milestones := zoned.get("milestones"), list):
        zoned["milestones"] = [_dated(one, "date", zone, time.min) for one in milestones]
    return zoned


def moment(written: object, zone: ZoneInfo, time_of_day: time) -> datetime:
    """Raises ValueError for what is not a date."""
    if isinstance(written, str):
        written = _parse(written)
    if not isinstance(written, date) or written.year not in _YEARS:
        raise ValueError(written)
    if isinstance(written, datetime):
        return written if written.tzinfo else written.replace(tzinfo=zone)
    return datetime.combine(written, time_of_day, zone)


def _window(section: Mapping[str, Any], start: str, end: str, zone: ZoneInfo) -> dict[str, Any]:
    return dict(_dated(_dated(dict(section), start, zone, time.min), end, zone, time.max))


def _dated(section: Any, field: str, zone: ZoneInfo, time_of_day: time) -> Any:
    """What is no section is left for validation to report."""
    if not isinstance(section, dict) or section.get(field) is None:
        return section
    try:
        return section | {field: moment(section[field], zone, time_of_day)}
    except ValueError:
        return section | {field: say("settings.date", value=str(section[field])[:80])}


def _parse(text: str) -> date | datetime:
    match = _YEAR_FIRST.fullmatch(unicodedata.normalize("NFKC", text).strip())
    if not match:
        raise ValueError(text)
    day, clock = date(int(match[1]), int(match[2]), int(match[3])), match[4].replace(" ", "")
    if clock in ("", "24:00", "24:00:00"):
        return datetime.combine(day, time.max) if clock else day
    return datetime.combine(day, time.fromisoformat(f"0{clock}" if clock[1:2] == ":" else clock))
