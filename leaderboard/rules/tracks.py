"""A track's address, such as `dialects@open`, stands wherever a contest's id may."""

TRACK_MARK = "@"


def track_address(contest_id: str, track: str | None) -> str:
    return f"{contest_id}{TRACK_MARK}{track}" if track else contest_id


def without_track(address: str) -> str:
    """For keys in memory. Only the store can tell the rare id that has the mark in it."""
    return address.partition(TRACK_MARK)[0]
