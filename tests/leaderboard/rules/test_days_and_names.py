from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from leaderboard.rules.names import name_key, tidy_name
from leaderboard.rules.quota import day_of


def test_a_day_ends_at_midnight_in_the_contests_zone():
    midnight, zone = datetime(2027, 3, 1, 16, tzinfo=UTC), ZoneInfo("Asia/Shanghai")
    assert day_of(midnight - timedelta(microseconds=1), zone)[1] == midnight
    assert day_of(midnight, zone) == (midnight, midnight + timedelta(days=1))


def test_a_day_on_which_the_clocks_change_is_as_long_as_it_is():
    start, end = day_of(datetime(2027, 3, 28, 12, tzinfo=UTC), ZoneInfo("Europe/Berlin"))
    assert end - start == timedelta(hours=23)


@pytest.mark.parametrize(
    "twin", ["team a", "ＴＥＡＭ\u3000Ａ", " TeamA ", "Team\u200bA", "Team\u3164A"]
)
def test_names_that_look_alike_collide(twin):
    assert name_key(twin) == name_key("Team A") != name_key("Team B")


def test_a_name_keeps_its_text_and_loses_control_codes():
    assert tidy_name(" <b>甲</b>\n\u202e=1\x00 ") == "<b>甲</b> =1"
