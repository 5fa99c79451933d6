"""Weights, groups and figures that do not rank."""

import pytest

from evaluators import ContestError
from evaluators.contest.settings import spec_from, with_changes
from evaluators.scoring.fingerprint import scorer_of
from evaluators.scoring.score import measure_answers
from evaluators.statistics.bootstrap import Bootstrap
from evaluators.statistics.comparison import compare
from tests.support.tiny_contests import contest_of, one_task, scores_of, text_records

TEXT = {"kind": "text", "metrics": ["em"]}
SIZES = {"a": 1, "b": 2, "c": 4}
# They score 100, 50 and 25.
ANSWERS = {name: {f"{name}0": "对"} for name in SIZES}


def three_tasks(tasks=(), withdrawn="", **settings):
    files = {
        f"{name}.json": [r | {"withdrawn": name in withdrawn} for r in text_records(name, "对" * n)]
        for name, n in SIZES.items()
    }
    specs = {name: TEXT | dict(tasks).get(name, {}) for name in SIZES}
    return contest_of({"tasks": specs} | settings, files)


@pytest.mark.parametrize(
    ("settings", "total", "groups"),
    [
        ({}, 175 / 3, {}),
        ({"total": "points"}, 300 / 7, {}),
        ({"tasks": {"a": {"weight": 2}, "c": {"weight": 0}}}, 250 / 3, {}),
        ({"total": "points", "tasks": {"a": {"weight": 2, "points": 2}}}, 60, {}),
        ({"groups": {"g": {"of": ["b", "c"]}}}, 68.75, {"g": 37.5}),
        ({"groups": {"g": {"of": ["b", "c"], "weight": 0}}}, 100, {"g": 37.5}),
        ({"groups": {"g": {"of": ["b", "c"], "total": "points"}}}, 200 / 3, {"g": 100 / 3}),
        (
            {"groups": {"g": {"of": ["a", "h"]}, "h": {"of": ["b", "c"], "weight": 3}}},
            53.125,
            {"g": 53.125, "h": 37.5},
        ),
        ({"withdrawn": "a"}, 37.5, {}),
        ({"withdrawn": "bc", "groups": {"g": {"of": ["b", "c"]}}}, 100, {"g": 0}),
    ],
)
def test_the_total_and_its_resamples_follow_the_weights(settings, total, groups):
    contest = three_tasks(**settings)
    scores = scores_of(contest, ANSWERS)["corrected"]
    assert (scores.total, scores.groups) == (pytest.approx(total), pytest.approx(groups))
    (drawn,) = Bootstrap(contest, "all", "corrected", 9).totals([measure_answers(contest, ANSWERS)])
    assert drawn.value == pytest.approx(total)


@pytest.mark.parametrize("weight", [0, 3])
def test_a_groups_difference_is_tested_as_a_contest_of_its_tasks_would_be(weight):
    def compared(contest):
        other = {"a": {"a0": "错"}, "b": {}, "c": dict.fromkeys(["c0", "c1", "c2"], "对")}
        sides = (measure_answers(contest, answers) for answers in (ANSWERS, other))
        return compare(contest, *sides, "all", "corrected")

    groups = {"g": {"of": ["a", "h"]}, "h": {"of": ["b", "c"], "total": "points", "weight": weight}}
    nested = compared(three_tasks(groups=groups))
    alone = compared(three_tasks({"a": {"weight": 0}}, total="points"))
    assert nested.groups == {"g": nested.total, "h": alone.total}
    assert alone.total.difference == pytest.approx(-100 / 6)
    assert alone.total.low < alone.total.difference < alone.total.high


def test_only_a_contest_with_an_empty_task_is_rescored_for_it():
    assert "shares" not in scorer_of(three_tasks())
    assert "shares" not in scorer_of(three_tasks(withdrawn="a", total="points"))
    assert "shares.2" in scorer_of(three_tasks(withdrawn="a"))


def test_one_metric_gives_several_figures_each_with_its_options_and_weight():
    metrics = {"f": {"metric": "rouge_l", "weight": 3}, "em": {"weight": 0}}
    metrics["r"] = {"metric": "rouge_l", "rouge": "recall", "title": "{Recall}"}
    contest = one_task({"kind": "text", "metrics": metrics}, [{"answer": "甲乙"}])
    task = scores_of(contest, {"T": {"0": "甲乙丙丁"}})["corrected"].tasks["T"]
    assert task.metrics == pytest.approx({"f": 2 / 3, "em": 0, "r": 1})
    assert task.score == pytest.approx(75)
    assert [str(m.title) for m in contest.tasks["T"].metrics] == ["f", "Exact match", "{Recall}"]


def test_every_weight_and_group_is_in_the_signature():
    variants = [{}, {"tasks": {"a": {"weight": 2}}}, {"groups": {"g": {"of": ["a"]}}}]
    variants += [
        {"tasks": {"a": {"metrics": {"em": {"weight": w}, "rouge_l": None}}}} for w in (1, 2)
    ]
    signatures = {scores_of(three_tasks(**v), ANSWERS)["corrected"].signature for v in variants}
    assert len(signatures) == len(variants)


@pytest.mark.parametrize(
    ("settings", "field"),
    [
        ({"tasks": {"a": {"points": 3}}}, "tasks.a.points"),
        ({"tasks": {"a": {"rouge": "recall"}}}, "tasks.a.rouge"),
        ({"bertscore": {"layer": 3}}, "bertscore"),
        ({"b_share": 0.3}, "b_share"),
        ({"awards": {"min_pool": 3}}, "awards.min_pool"),
    ],
)
def test_a_setting_that_does_nothing_loads_with_a_warning(settings, field):
    (warning,) = three_tasks(**settings).warnings
    assert (warning.code, warning.text.values["field"]) == ("no-effect", field)


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"groups": {"g": {"of": ["z"]}}}, "groups.g.of: “z” is not allowed"),
        ({"groups": {"g": {"of": ["a"]}, "h": {"of": ["a"]}}}, "already in the group g"),
        ({"groups": {"g": {"of": ["h"]}, "h": {"of": ["g"]}}}, "inside itself"),
        ({"groups": {"a": {"of": ["b"]}}}, "cannot name"),
        ({"groups": {"g": {"of": ["a"], "wieght": 2}}}, "Did you mean weight?"),
        ({"groups": {"g": {"of": list(SIZES), "weight": 0}}}, "nothing would rank"),
        ({"tasks": {"a": {"metrics": {"em": {"weight": 0}}}}}, "a weight above 0"),
        ({"tasks": {"a": {"metrics": {"rouge_l": {"roug": 1}}}}}, "metrics.rouge_l.roug: there is"),
        ({"tasks": {"a": {"metrics": {"a.b": {"metric": "em"}}}}}, "cannot name a figure"),
        ({"tasks": {"a": {"metrics": {"bartscore": {"model": "x"}}}}}, "at the top"),
        ({"tasks": {"a": {"metrics": "em"}}}, "tasks.a.metrics: “em” is not a list"),
    ],
)
def test_wrong_weights_and_groups_are_refused(changes, said):
    with pytest.raises(ContestError) as refused:
        with_changes(three_tasks().spec, changes)
    assert said in str(refused.value)


def test_a_number_in_quotes_is_a_number():
    assert spec_from({"preset": "power-qa", "boards": "1"}).boards == 1
