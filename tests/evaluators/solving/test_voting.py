import random
from itertools import combinations
from math import prod

import pytest

from evaluators.solving.voting import chosen_options, vote
from tests.support.every_kind import POOLS, quick_metric_of, task_of
from tests.support.tiny_contests import OPTIONS, one_task

METRIC_OF = {"entities": "entity_f1", "number": "mae", "text": "em"}


def first_item(kind, metric, record):
    task = one_task(task_of(kind, metric), [record]).tasks["T"]
    return task, task.items[0]


@pytest.mark.parametrize("kind", POOLS)
def test_in_every_kind_the_majority_wins_and_silence_has_no_vote(kind):
    (record, right), (_, wrong), _ = POOLS[kind]
    task, item = first_item(kind, METRIC_OF.get(kind, quick_metric_of(kind)), record)
    silent = [] if task.kind.tags_text else ["", "", ""]
    assert vote(task, item, [*silent, wrong, right, right]).output == right
    assert vote(task, item, [right, right]).is_unanimous
    assert vote(task, item, ["", ""]).output == ""


def test_numbers_that_all_differ_give_their_median():
    task, item = first_item("number", "mae", {"answer": 1})
    assert vote(task, item, ["约 100", 0.4, "答案是 0.5", 0.1, 0.9]).output == "答案是 0.5"


def test_the_cautious_choice_earns_the_most_of_any():
    """Against every subset, where options are right independently and each earns the same."""
    task, _ = first_item("multiple_choice", "credit", OPTIONS | {"answer": "A"})
    draw = random.Random(0)
    for _ in range(200):
        chances = {letter: draw.random() ** 0.5 for letter in "ABCD"}
        subsets = (subset for size in range(1, 5) for subset in combinations("ABCD", size))
        best = max(subsets, key=lambda subset: len(subset) * prod(map(chances.get, subset)))
        assert chosen_options(task, chances) == "、".join(best)


def test_where_only_the_whole_answer_counts_a_majority_is_enough():
    task, _ = first_item("multiple_choice", "acc", OPTIONS | {"answer": "A"})
    assert chosen_options(task, {"A": 0.6, "B": 0.6, "C": 0.6, "D": 0.5}) == "A、B、C"
