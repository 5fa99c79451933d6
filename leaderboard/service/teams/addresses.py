"""Network addresses, kept only as hashes that can be compared within one contest."""

import hmac

from leaderboard.service.access import Viewer
from leaderboard.store.contests import LiveContest


def address_hash(live: LiveContest, viewer: Viewer) -> str | None:
    """None for what the organiser enters on a team's behalf."""
    if viewer.is_organiser or not viewer.address:
        return None
    key = live.row.address_key.encode()
    return hmac.new(key, viewer.address.encode(), "sha256").hexdigest()[:16]
