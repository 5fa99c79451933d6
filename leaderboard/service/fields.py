"""Texts that people type into forms."""

import re
from urllib.parse import urlsplit

from evaluators.messages import say
from leaderboard.rules.names import tidy_name
from leaderboard.service.errors import Invalid

LONGEST_LINE = 200
LONGEST_PARAGRAPH = 2_000

_EMAIL = re.compile(r"[^@\s]+@[^@\s.]+(\.[^@\s.]+)+")


def short_text(field: str, text: str | None, longest: int = LONGEST_LINE) -> str | None:
    """One line, or None for a blank."""
    _require_short(field, text, longest)
    return tidy_name(text or "") or None


def lines_of_text(field: str, text: str | None, longest: int) -> str | None:
    _require_short(field, text, longest)
    return "\n".join(map(tidy_name, (text or "").splitlines())).strip() or None


def email_address(text: str | None) -> str | None:
    address = short_text("email", text)
    if address and not _EMAIL.fullmatch(address):
        raise Invalid(say("service.bad-email", value=address))
    return address


def web_address(field: str, text: str | None) -> str | None:
    """Safe to offer as a link. The server never follows it."""
    address = short_text(field, text, LONGEST_PARAGRAPH)
    try:
        parts = urlsplit(address or "")
        valid = parts.scheme in ("http", "https") and bool(parts.hostname)
    except ValueError:
        valid = False
    if address and not valid:
        raise Invalid(say("service.bad-link", field=field))
    return address


def _require_short(field: str, text: str | None, longest: int) -> None:
    if text and len(text) > longest:
        raise Invalid(say("service.too-long", field=field, longest=longest))
