"""Contact details and people's names, spelt so that two ways of writing one compare equal."""

import re
from collections.abc import Iterable
from functools import lru_cache

from evaluators.extraction.width import nfkc
from leaderboard.rules.names import name_key

_BETWEEN_NUMBERS = re.compile(r"[/,;、或]")
_MOBILE = re.compile(r"(?<!\d)1[3-9]\d{9}(?!\d)", re.ASCII)
# A space parts two Chinese names, but not the two characters of one.
_BETWEEN_NAMES = re.compile(r"[,，、;；]|(?<=[一-鿿]{2})\s+(?=[一-鿿]{2})")
_SHORTEST_PHONE = 7
# Enough to tell numbers apart, and too few to reach a country's code or a trunk prefix.
_DIGITS_COMPARED = 10
# What people type into a required field that they have nothing for.
_NOBODY = frozenset({"无", "暂无", "没有", "待定", "none", "n/a", "na", "null", "tbd"})
# Each registration compares every team's contact, under the contest's lock.
_REMEMBERED = 2**15


def email_key(email: str | None) -> str | None:
    """Without a `+tag`, and without the dots that Gmail ignores."""
    name, _, host = name_key(email or "").rpartition("@")
    name = name.partition("+")[0] or name
    if host in ("gmail.com", "googlemail.com"):
        name, host = name.replace(".", ""), "gmail.com"
    return f"{name}@{host}" if name else None


def phone_keys(phone: str | None) -> list[str]:
    """The field may hold several numbers, or none."""
    parts = _BETWEEN_NUMBERS.split(_MOBILE.sub(r"/\g<0>/", nfkc(phone or "")))
    numbers = ("".join(str(int(c)) for c in part if c.isdecimal()) for part in parts)
    return [number[-_DIGITS_COMPARED:] for number in numbers if len(number) >= _SHORTEST_PHONE]


@lru_cache(_REMEMBERED)
def contact_keys(email: str | None, phone: str | None) -> frozenset[str]:
    return frozenset(filter(None, (email_key(email), *phone_keys(phone))))


def people(names: Iterable[str | None]) -> dict[str, str]:
    """Each person once, by a key of the name."""
    keyed = {name_key(n): n for written in names for n in _BETWEEN_NAMES.split(written or "")}
    return {key: name for key, name in keyed.items() if _is_a_name(key)}


def _is_a_name(key: str) -> bool:
    return key not in _NOBODY and any(c.isalnum() for c in key)
