"""Provinces as a reader sees them."""

from evaluators.fields import Text
from evaluators.messages import Language, Named
from leaderboard.rules.provinces import PROVINCES

# By the spelling that is stored.
PROVINCE_NAMES = {zh: Text(en=en, zh=zh) for zh, en in PROVINCES.items()}


def province_name(province: str) -> Text:
    """A place outside the list reads the same in both languages."""
    return PROVINCE_NAMES.get(province) or Text(en=province, zh=province)


def province_in_message(province: str) -> Named:
    return province_name(province).named(province)


def province_cell(province: str | None, language: Language) -> str | None:
    return province_name(province).render(language) if province else None
