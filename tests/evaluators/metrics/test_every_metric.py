"""One suite of properties, run over every metric in both profiles."""

import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evaluators.scoring.score import measure_answers
from tests.support.every_kind import PAIRS, POOLS
from tests.support.tiny_contests import TYPES, one_task, scores_of

RANGES = {"mcc": (-1, 1), "bartscore": (-math.inf, 0)}
# Which record of the pool, and which of its answers; 3 is the empty one.
items = st.lists(st.tuples(st.integers(0, 2), st.integers(0, 3)), min_size=1, max_size=8)
every_metric = pytest.mark.parametrize(("kind", "metric"), PAIRS)
quick = settings(max_examples=12)


def case(kind, metric, pairs, marks=()):
    pool = POOLS[kind]
    records = [pool[record][0] for record, _ in pairs]
    records = [r | mark for r, mark in zip(records, marks, strict=False)] + records[len(marks) :]
    texts = [answer for _, answer in pool] + [""]
    contest = one_task({"kind": kind, "metrics": [metric], "entity_types": TYPES}, records)
    return contest, {"T": {str(n): texts[answer] for n, (_, answer) in enumerate(pairs)}}


def values(kind, metric, pairs, marks=(), board="all"):
    """The metric in each profile."""
    scores = scores_of(*case(kind, metric, pairs, marks), board)
    return [profile.tasks["T"].metrics[metric] for profile in scores.values()]


@every_metric
@quick
@given(pairs=items, data=st.data())
def test_item_order_does_not_matter(kind, metric, pairs, data):
    shuffled = data.draw(st.permutations(pairs))
    assert values(kind, metric, shuffled) == pytest.approx(values(kind, metric, pairs))


@every_metric
@quick
@given(pairs=items)
def test_values_scores_and_marks_stay_in_their_range(kind, metric, pairs):
    contest, answers = case(kind, metric, pairs)
    least, most = RANGES.get(metric, (0, 1))
    assert all(least <= value <= most + 1e-6 for value in values(kind, metric, pairs))
    assert 0 <= scores_of(contest, answers)["corrected"].total <= 100 + 1e-4
    marks = measure_answers(contest, answers)["T"].item_scores(contest.tasks["T"], "corrected")
    assert marks.shape == (len(pairs),)
    assert ((marks >= 0) & (marks <= 1)).all()


@every_metric
@quick
@given(pairs=items, others=items)
def test_a_board_depends_on_its_own_items_alone(kind, metric, pairs, others):
    elsewhere = [{"split": "B"}, {"split": "practice"}, {"split": "A", "withdrawn": True}] * 3
    marks = [{"split": "A"}] * len(pairs) + elsewhere[: len(others)]
    on_a = values(kind, metric, pairs + others, marks, "A")
    assert on_a == pytest.approx(values(kind, metric, pairs))


@every_metric
def test_empty_and_missing_answers_are_the_same_and_lose_to_right_ones(kind, metric):
    empty = [(0, 3), (1, 3), (2, 3)]
    contest, answers = case(kind, metric, empty)
    assert scores_of(contest, answers) == scores_of(contest, {"T": {}})
    right = values(kind, metric, [(0, 0), (1, 1), (2, 2)])
    if metric == "bartscore":
        assert -math.inf < values(kind, metric, empty)[0] < right[0]
    else:
        assert values(kind, metric, empty) == [0, 0]
        assert right == pytest.approx([1, 1], abs=1e-5)


@every_metric
@pytest.mark.parametrize("count", [1, 4], ids=["one item", "one class"])
def test_one_item_and_one_class_have_stated_values(kind, metric, count):
    right, wrong = (values(kind, metric, [(0, answer)] * count) for answer in (0, 1))
    if metric == "mcc":
        assert right == wrong == [0, 0]
    else:
        assert all(math.isfinite(w) and w < r for w, r in zip(wrong, right, strict=True))
        assert right == pytest.approx(values(kind, metric, [(0, 0)]))


@every_metric
def test_a_board_without_items_scores_zero(kind, metric):
    scores = scores_of(*case(kind, metric, [(0, 0)], [{"split": "A"}]), "B")
    assert [profile.total for profile in scores.values()] == [0, 0]
