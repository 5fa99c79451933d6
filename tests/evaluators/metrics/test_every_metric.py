"""One suite of properties, run over every metric in both profiles."""

import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evaluators.metrics.registry import METRICS
from evaluators.scoring.score import measure_answers
from tests.support.every_kind import COVERING_PAIRS, PAIRS, POOLS, task_of
from tests.support.tiny_contests import one_task, scores_of

# Of agreement with the key beyond chance. They are 0 where key or answers are all alike.
AGREEMENTS = ("mcc", "qwk", "spearman", "pearson")
RANGES = dict.fromkeys(AGREEMENTS, (-1, 1)) | dict.fromkeys(("bleu", "chrf"), (0, 100))
RANGES |= {"bartscore": (-math.inf, 0), "mae": (0, 20)}
# Which record of the pool, and which of its answers; 3 is the empty one.
items = st.lists(st.tuples(st.integers(0, 2), st.integers(0, 3)), min_size=1, max_size=8)
every_metric = pytest.mark.parametrize(("kind", "metric"), PAIRS)
each_once = pytest.mark.parametrize(("kind", "metric"), COVERING_PAIRS)
quick = settings(max_examples=8)


def case(kind, metric, pairs, marks=()):
    pool = POOLS[kind]
    records = [pool[record][0] for record, _ in pairs]
    records = [r | mark for r, mark in zip(records, marks, strict=False)] + records[len(marks) :]
    texts = [answer for _, answer in pool] + [""]
    contest = one_task(task_of(kind, metric), records)
    return contest, {"T": {str(n): texts[answer] for n, (_, answer) in enumerate(pairs)}}


def values(kind, metric, pairs, marks=(), board="all"):
    """The metric in each profile."""
    scores = scores_of(*case(kind, metric, pairs, marks), board)
    return [profile.tasks["T"].metrics[metric] for profile in scores.values()]


@each_once
@quick
@given(pairs=items, data=st.data())
def test_item_order_does_not_matter(kind, metric, pairs, data):
    shuffled = data.draw(st.permutations(pairs))
    assert values(kind, metric, shuffled) == pytest.approx(values(kind, metric, pairs))


@each_once
@quick
@given(pairs=items)
def test_values_scores_and_marks_stay_in_their_range(kind, metric, pairs):
    contest, answers = case(kind, metric, pairs)
    least, most = RANGES.get(metric, (0, 1))
    assert all(least <= value <= most + 1e-6 for value in values(kind, metric, pairs))
    floor = -100 if metric in AGREEMENTS[1:] else 0
    assert floor <= scores_of(contest, answers)["corrected"].total <= 100 + 1e-4
    marks = measure_answers(contest, answers)["T"].item_scores(contest.tasks["T"], "corrected")
    assert marks.shape == (len(pairs),)
    assert ((marks >= 0) & (marks <= 1)).all()


@each_once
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
    elif METRICS[metric].direction == -1:
        best, worst = RANGES[metric]
        assert (values(kind, metric, empty), right) == ([worst, worst], [best, best])
    else:
        least = -0.8 if metric == "qwk" else 0
        assert values(kind, metric, empty) == [least, least]
        assert right == pytest.approx([RANGES.get(metric, (0, 1))[1]] * 2, abs=1e-5)


@every_metric
@pytest.mark.parametrize("count", [1, 4], ids=["one item", "one class"])
def test_one_item_and_one_class_have_stated_values(kind, metric, count):
    right, wrong = (values(kind, metric, [(0, answer)] * count) for answer in (0, 1))
    if metric in AGREEMENTS:
        assert right == wrong == [0, 0]
    else:
        gains = [METRICS[metric].direction * (r - w) for w, r in zip(wrong, right, strict=True)]
        assert all(0 < gain < math.inf for gain in gains)
        assert right == pytest.approx(values(kind, metric, [(0, 0)]))


@every_metric
def test_a_board_without_items_scores_zero(kind, metric):
    scores = scores_of(*case(kind, metric, [(0, 0)], [{"split": "A"}]), "B")
    assert [profile.total for profile in scores.values()] == [0, 0]


@every_metric
def test_a_resample_scores_as_its_items_would_if_they_were_written_out(kind, metric):
    pairs, draws = [(0, 0), (1, 1), (2, 1), (2, 2), (0, 3)], [[2, 1, 0, 3, 0], [1, 2, 2, 4, 1]]
    contest, answers = case(kind, metric, pairs)
    used = contest.tasks["T"].metrics[0]
    rows = measure_answers(contest, answers)["T"].rows(used, "corrected")
    written_out = [values(kind, metric, np.repeat(pairs, counts, 0))[0] for counts in draws]
    assert used.value_of(rows, np.array(draws, float)) == pytest.approx(written_out, abs=1e-5)
