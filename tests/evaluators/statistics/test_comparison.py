import pytest

from evaluators.scoring.totals import board_scores
from evaluators.statistics.comparison import Difference, ItemGaps, compare


def compared(field, a, b):
    contest = field.contest
    return compare(contest, field.measures(a), field.measures(b), "all", contest.spec.profile)


def test_identical_submissions_give_p_of_one(zhengming):
    answers = zhengming.answers(0)
    comparison = compared(zhengming, answers, answers)
    for gap in (comparison.total, *comparison.tasks.values()):
        assert (gap.difference, gap.low, gap.high, gap.p) == (0, 0, 0, 1)
    assert all(gaps == ItemGaps([], [], [], []) for gaps in comparison.items.values())


def test_both_orders_mirror_each_other(zhengming):
    a, b = zhengming.answers(0.3), zhengming.answers(0)
    there, back = compared(zhengming, a, b), compared(zhengming, b, a)
    pairs = zip(
        [there.total, *there.tasks.values()], [back.total, *back.tasks.values()], strict=True
    )
    for one, other in pairs:
        assert other == Difference(one.b, one.a, -one.difference, -one.high, -one.low, one.p)
    assert there.items["ACLUE"].only_a_right == back.items["ACLUE"].only_b_right != []
    assert there.total.sentence("x", "y") == back.total.sentence("y", "x")


def test_a_wide_lead_is_clear_and_the_scores_are_the_boards(power_qa):
    a, b = power_qa.answers(1), power_qa.answers(-1)
    comparison = compared(power_qa, a, b)
    scores = board_scores(power_qa.contest, power_qa.measures(a), "all")["official"]
    assert comparison.total.a == pytest.approx(scores.total)
    assert comparison.tasks["multi"].a == pytest.approx(scores.tasks["multi"].score)
    assert comparison.total.low > 0
    assert comparison.total.p == 2 / 1001


@pytest.mark.parametrize(("won", "p"), [(1, 1), (4, 0.125), (5, 0.0625), (6, 0.03125)])
def test_a_few_items_prove_no_more_than_a_sign_test_allows(power_qa, won, p):
    key = [(item.id, item.answer) for item in power_qa.contest.tasks["single"].items]
    assert compared(power_qa, {"single": dict(key)}, {"single": dict(key[won:])}).total.p == p


def test_items_are_listed_by_gap_and_an_absent_task_is_all_lost(power_qa):
    a = {"multi": {"multi0": "A", "multi1": "ABC", "multi2": "B"}}
    b = {"multi": {"multi2": "BD", "multi3": "A"}, "single": {"single0": "A"}}
    items = compared(power_qa, a, b).items
    assert items["multi"] == ItemGaps(
        ["multi1", "multi0"], ["multi2", "multi3"], ["multi1"], ["multi2"]
    )
    assert items["single"] == ItemGaps([], ["single0"], [], ["single0"])


@pytest.mark.parametrize(
    ("difference", "p", "english", "chinese"),
    [
        (1.31, 0.2, "x is ahead of y by 1.3; this could be chance.", "x 领先 y 1.3 分，但"),
        (-8, 0.01, "y is ahead of x by 8.0; this is unlikely to be chance.", "不太可能"),
        (0.004, 0.9, "x is ahead of y by 0.004; this could be chance.", "0.004 分"),
        (1e-6, 1, "x and y are level.", "得分相同"),
    ],
)
def test_the_sentence(difference, p, english, chinese):
    sentence = Difference(0, 0, difference, 0, 0, p).sentence("x", "y")
    assert sentence.render("en") == english
    assert chinese in sentence.render("zh")
