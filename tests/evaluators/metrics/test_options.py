"""What metrics do where no library has a say: gaps, soft matches, references and settings."""

from difflib import SequenceMatcher

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evaluators import ContestError
from evaluators.explaining.confusion import confusion, label_columns
from evaluators.scoring.score import measure_answers
from tests.support.tiny_contests import OPTIONS, metrics_of, one_task

TUPLES = {"kind": "tuples", "parts": ["who", "what", "mood"], "metrics": ["precision", "recall"]}
GRADES = {"kind": "label", "labels": ["差", "中", "良", "优"]}


def scored(task, keys, answers, profile="corrected"):
    return metrics_of(task, [{"answer": key} for key in keys], answers, profile)


rows = st.lists(st.tuples(st.text("ab", max_size=5), st.text("abc", max_size=4), st.booleans()))


@settings(max_examples=25)
@given(rows.filter(bool), rows.filter(bool))
def test_soft_matches_follow_difflib_and_take_the_first_free_tuple(gold, predicted):
    free = list(gold)
    for row in predicted:
        for key in free:
            ratios = (SequenceMatcher(None, row[n], key[n]).ratio() for n in range(2))
            if row[2] == key[2] and min(ratios) > 0.5:
                free.remove(key)
                break
    hits = len(gold) - len(free)
    task = TUPLES | {"soft": ["who", "what"], "count_repeats": True}
    found = scored(task, *([list(map(list, side))] for side in (gold, predicted)))
    assert found == pytest.approx({"precision": hits / len(predicted), "recall": hits / len(gold)})


@pytest.mark.parametrize(
    ("options", "precision", "recall"),
    [
        ({}, 1 / 2, 1 / 2),
        ({"count_repeats": True}, 1 / 3, 1 / 2),
        ({"compare": ["who", "what"]}, 1, 1 / 2),
        ({"compare": "who", "count_repeats": True}, 2 / 3, 1),
        ({"compare": ["who", "what"], "soft": "what", "threshold": 0.4}, 1, 1 / 2),
    ],
)
def test_tuples_are_compared_on_the_chosen_parts(options, precision, recall):
    key = [["猫", "屏幕", "好"], ["猫", "电池", "差"]]
    answer = [key[0], key[0], ["猫", "屏幕", "差"]]
    expected = {"precision": precision, "recall": recall}
    assert scored(TUPLES | options, [key], [answer]) == pytest.approx(expected)


@settings(max_examples=25)
@given(st.permutations(range(9)), st.sets(st.integers(0, 8), min_size=1, max_size=3))
def test_a_gap_never_beats_a_number(order, gaps):
    task = {"kind": "number", "metrics": ["spearman", "pearson", "mae", "within"]}
    answers = [2 * n + order[n] + n / 100 for n in range(9)]
    whole = scored(task, range(9), answers)
    gapped = scored(task, range(9), ["" if n in gaps else a for n, a in enumerate(answers)])
    assert gapped.pop("mae") >= whole.pop("mae")
    assert all(gapped[name] <= whole[name] + 1e-12 for name in whole)


def test_a_gap_costs_spearman_what_the_worst_number_could():
    task = {"kind": "number", "metrics": ["spearman"]}
    assert scored(task, range(20), [*range(19), ""]) == pytest.approx(
        scored(task, range(20), [*range(19), -1])
    )


def test_no_error_counts_as_more_than_a_gap():
    task = {"kind": "number", "metrics": ["mae"], "worst_error": 4}
    assert scored(task, [1, 1, 1, 1], [1e308, "nan", "", 3]) == {"mae": 3.5}


def test_an_unread_grade_counts_as_the_farthest():
    task, keys = GRADES | {"metrics": ["qwk"]}, GRADES["labels"]
    assert scored(task, keys, ["差", "", "", "优"]) == scored(task, keys, ["差", "优", "差", "优"])


def test_an_unread_label_lowers_micro_precision_like_a_wrong_one():
    task = GRADES | {"metrics": ["precision"], "average": "micro"}
    assert scored(task, ["差", "优"], ["差", ""]) == {"precision": 0.5}


@pytest.mark.parametrize(
    ("task", "first", "second"),
    [
        (GRADES | {"metrics": ["acc", "f1", "weighted_f1"], "average": "macro"}, "良", "优"),
        ({"kind": "multiple_choice", "metrics": ["acc", "credit", "recall"]}, "ABC", "AB"),
        ({"kind": "set", "metrics": ["acc", "f1"]}, ["雨", "雪"], ["雨"]),
        ({"kind": "number", "metrics": ["within"]}, 1, 2),
        ({"kind": "json", "metrics": ["acc"]}, [1], {}),
    ],
)
def test_any_reference_is_right(task, first, second):
    record = {"one": first, "two": second} | (OPTIONS if "choice" in task["kind"] else {})
    found = metrics_of(task | {"key": {"answer": ["one", "two"]}}, [record], [second])
    assert found == dict.fromkeys(task["metrics"], 1)


def test_text_metrics_drop_markup_unless_it_is_official_or_in_the_reference():
    task = {"kind": "text", "metrics": ["rouge_1", "rouge_l"]}
    whole, answer = {"rouge_1": 1, "rouge_l": 1}, "<think>想想</think>**课程介绍**"
    assert scored(task, ["课程介绍", "**课程介绍**"], [answer] * 2) == whole
    assert scored(task, ["课程介绍"], [answer], "official")["rouge_l"] < 0.5


def test_only_single_labels_have_a_confusion_matrix():
    def measured(task, key, answer):
        contest = one_task(task, [{"answer": key}])
        return contest.tasks["T"], measure_answers(contest, {"T": {"0": answer}})["T"], "corrected"

    task, *rest = measured(GRADES | {"metrics": ["f1"], "positive": "优"}, "差", "中")
    matrix = confusion(task, *rest, task.mask("all"))
    assert matrix.counts[matrix.labels.index("差")][matrix.labels.index("中")] == 1
    several = GRADES | {"kind": "set", "metrics": ["f1", "acc"], "average": "macro"}
    assert label_columns(*measured(several, ["差"], ["中"])) == ()


@pytest.mark.parametrize(
    ("task", "key", "hint"),
    [
        (GRADES | {"metrics": ["f1"]}, "优", "say which figure"),
        (GRADES | {"metrics": ["f1"], "positive": "好"}, "优", "none of the task's labels"),
        (GRADES | {"metrics": ["f1"], "positive": "优", "soft": "who"}, "优", "for tuples"),
        ({"kind": "set", "metrics": ["f1"], "average": "macro"}, [], "lists none"),
        (TUPLES | {"compare": "whom"}, [], "Allowed: who, what, mood"),
        (TUPLES | {"compare": "who", "soft": "what"}, [], "Allowed: who."),
        ({"kind": "text", "metrics": ["bleu"], "tokenizer": "flores200"}, "雨", "Allowed: 13a"),
    ],
)
def test_options_that_do_not_fit_are_refused(task, key, hint):
    with pytest.raises(ContestError, match=hint):
        one_task(task, [{"answer": key}])


def test_kappa_needs_one_order_of_labels():
    records = [{"choices": list(order), "answer": "差"} for order in ("差中优", "优差中")]
    with pytest.raises(ContestError, match="same order"):
        one_task({"kind": "label", "metrics": ["qwk"]}, records)


@pytest.mark.parametrize(
    ("task", "keys", "codes"),
    [
        ({"metrics": ["bleu"]}, ["今天下雨了"], ["unfit-tokens"]),
        ({"metrics": ["bleu", "rouge_1"], "tokens": "spaces"}, ["今天 下雨 了"], []),
        ({"metrics": ["rouge_2"], "tokens": "words"}, ["今天 下雨 了"], ["unfit-tokens"]),
        ({"metrics": ["bleu", "rouge_l"], "tokens": "words"}, ["It rains.", None], []),
        ({"metrics": ["bertscore_f1", "chrf"]}, [["雨", "雪"]], ["first-reference"]),
        ({"kind": "number", "metrics": ["mae"], "worst_error": 1}, [0, 5], ["small-worst-error"]),
        (TUPLES | {"metrics": ["f1"], "threshold": 0.8}, [[]], ["idle-threshold"]),
    ],
)
def test_an_organiser_is_warned_of_a_figure_that_would_mislead(task, keys, codes):
    contest = one_task({"kind": "text"} | task, [{"answer": key} for key in keys])
    assert [found.code for found in contest.warnings] == codes
