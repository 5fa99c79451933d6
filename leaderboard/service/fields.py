"""Texts that people type into forms."""

import re
from typing import get_args
from urllib.parse import urlsplit

from evaluators.contest.season_spec import TeamField
from evaluators.extraction.width import nfkc
from evaluators.messages import Message, Named, say
from leaderboard.rules.names import tidy_name
from leaderboard.service.errors import Invalid

LONGEST_LINE = 200
LONGEST_PARAGRAPH = 2_000

_EMAIL = re.compile(r"[^@\s]+@[^@\s.]+(\.[^@\s.]+)+")
_LABELS = {
    **{field: f"membership.field-{field}" for field in get_args(TeamField)},
    "name": "entry.name",
    "model": "entry.model",
    "note": "entry.note",
    "reason": "desk.reason",
    "text": "desk.section-announcements",
    "link": "handing.column-link",
    "code_url": "membership.code",
    "model_url": "membership.model",
}


def field_name(field: str) -> Message:
    """The label that a form gives the field."""
    return say(_LABELS[field])


def named_field(field: str) -> Named | str:
    """The field as a value in a message. One that no form has, such as a header, stays as it is."""
    return Named.labelled(field, field_name(field)) if field in _LABELS else field


def short_text(field: str, text: str | None, longest: int = LONGEST_LINE) -> str | None:
    """One line, or None for a blank."""
    _require_short(field, text, longest)
    return tidy_name(text or "") or None


def reason_given(text: str) -> str:
    """An organiser's, as the audit log keeps it."""
    return short_text("reason", text, LONGEST_PARAGRAPH) or ""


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
        raise Invalid(say("service.bad-link", field=named_field(field)))
    return address


def folded(text: str) -> str:
    """As a search compares it."""
    return nfkc(text).casefold()


def _require_short(field: str, text: str | None, longest: int) -> None:
    if text and len(text) > longest:
        raise Invalid(say("service.too-long", field=named_field(field), longest=longest))
