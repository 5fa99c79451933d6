"""Network addresses, kept only as hashes that can be compared within one contest."""

import hmac
from ipaddress import IPv6Address, IPv6Network

from leaderboard.service.access import Viewer
from leaderboard.store.contests import LiveContest


def address_hash(live: LiveContest, viewer: Viewer) -> str | None:
    """None for what the organiser enters on a team's behalf."""
    if viewer.organises(live) or not viewer.address:
        return None
    key, line = live.row.address_key.encode(), _line(viewer.address).encode("utf-8", "replace")
    return hmac.new(key, line, "sha256").hexdigest()[:16]


def _line(address: str) -> str:
    """A machine may take any IPv6 address of its /64, and changes it daily."""
    try:
        parsed = IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or IPv6Network((int(parsed), 64), strict=False))
