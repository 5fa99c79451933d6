"""The provinces that a team may choose from."""

from evaluators.contest.fields import Text
from leaderboard.rules.provinces import PROVINCES


def province_names() -> dict[str, Text]:
    """By the spelling that is stored."""
    return {zh: Text(en=en, zh=zh) for zh, en in (PROVINCES | {"海外": "Overseas"}).items()}
