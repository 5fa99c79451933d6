import pytest

from leaderboard.rules.contacts import people, phone_keys


@pytest.mark.parametrize(
    ("written", "count"), [("甲一 乙二 丙三", 3), ("甲、乙、丙", 3), ("张 三", 1), ("Ada King", 1)]
)
def test_one_field_may_name_several_people(written, count):
    assert len(people([written])) == count


@pytest.mark.parametrize(
    "written", ["13800138000 13700137000", "13800138000 转 12", "+86 138 0013 8000"]
)
def test_a_mobile_number_is_found_beside_other_digits(written):
    assert phone_keys("13800138000")[0] in phone_keys(written)
