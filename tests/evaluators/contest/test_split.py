from collections import Counter
from random import Random

import pytest

from evaluators import ContestError
from evaluators.contest.split import with_practice, with_split, with_split_of
from tests.support.tiny_contests import one_task, six_tasks

TEXT = {"kind": "text", "metrics": ["em"]}


def contest_with(count, first=(), **settings):
    return one_task(TEXT, [*first, *[{}] * count], **{"boards": 2} | settings)


def splits(contest, task="T"):
    return [item.split for item in contest.tasks[task].items]


def test_each_task_is_dealt_half_and_half():
    dealt = with_split(six_tasks(boards=2), Random(1))
    for task in dealt.tasks:
        counts = Counter(splits(dealt, task))
        assert set(counts) == {"A", "B"}
        assert abs(counts["A"] - counts["B"]) <= 1


@pytest.mark.parametrize(("share", "on_b"), [(0.3, 30), (0.001, 1), (0.999, 99)])
def test_the_share_is_a_setting_and_leaves_no_board_empty(share, on_b):
    assert splits(with_split(contest_with(100, b_share=share), Random(1))).count("B") == on_b


def test_the_deal_follows_the_seed():
    first, again, other = (splits(with_split(contest_with(40), Random(s))) for s in (1, 1, 2))
    assert first == again != other


def test_records_keep_the_split_they_have():
    marked = [{"split": "b"}, {"split": "A"}, {"split": "practice"}]
    assert splits(with_split(contest_with(8, marked), Random(1)))[:3] == ["B", "A", "practice"]


def test_one_board_is_not_dealt():
    assert set(splits(with_split(contest_with(4, boards=None), Random(1)))) == {None}


def test_practice_counts_the_items_already_marked():
    contest = with_practice(contest_with(9, [{"split": "practice"}]), 3, Random(1))
    assert splits(contest).count("practice") == 3


def test_practice_must_leave_an_item_for_each_board():
    with pytest.raises(ContestError, match="at most 3"):
        with_practice(contest_with(5), 4, Random(1))


def test_a_later_version_inherits_the_split():
    earlier = with_split(contest_with(10), Random(1))
    assert splits(with_split_of(contest_with(11), earlier)) == [*splits(earlier), None]


def test_practice_and_withdrawn_items_keep_their_framework_position():
    marked = contest_with(8, [{"split": "practice"}, {"withdrawn": True}]).tasks["T"]
    expected = [str(number) for number in range(10)]
    Random(42).shuffle(expected)
    assert [item.id for item in marked.framework_order] == expected
