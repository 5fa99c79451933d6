import json

import numpy as np
import pytest

from evaluators.metrics.model_metric import ModelMetric
from evaluators.metrics.registry import METRICS
from evaluators.scoring.measures import Measures
from evaluators.scoring.totals import board_scores
from evaluators.statistics.estimates import Estimate, estimate
from evaluators.statistics.samples import samples
from tests.support.tiny_contests import one_task

BOTH = {"kind": "text", "metrics": ["bertscore_f1", "bartscore"]}
SLOW_METRICS = [name for name, metric in METRICS.items() if issubclass(metric, ModelMetric)]


def prose(on_a=600, on_b=0, task=BOTH, key="答", **settings):
    """B's items come first, so that A's places move with their number."""
    records = [{"id": f"b{n}", "answer": f"乙{n}", "split": "B"} for n in range(on_b)]
    records += [{"id": f"a{n}", "answer": f"{key}{n}", "split": "A"} for n in range(on_a)]
    return one_task(task, records, **settings)


def answered(contest, blank=()):
    return {"T": {i.id: " " if i.id in blank else "译文" for i in contest.tasks["T"].items}}


def sampled_ids(contest, blank=()):
    items = contest.tasks["T"].measured
    steps = samples(contest, "A", answered(contest, blank))
    return [[items[place].id for place in sample.places["T"]] for sample in steps]


def item_scores(contest, chance):
    count = len(contest.tasks["T"].items)
    bert = chance.beta(12, 4, (count, 1))
    return {"bertscore_f1": bert, "bartscore": 4 * bert - 5 - chance.gamma(2, 0.3, (count, 1))}


def test_each_step_adds_to_the_last_and_the_final_one_is_the_whole_board():
    steps = sampled_ids(prose(on_b=40))
    assert [len(ids) for ids in steps] == [48, 160, 480, 600]
    assert all(ids == steps[-1][: len(ids)] for ids in steps)
    assert set(steps[-1]) == {f"a{n}" for n in range(600)}
    assert [len(ids) for ids in sampled_ids(prose(100))] == [48, 100]
    assert [len(ids) for ids in sampled_ids(prose(48))] == [48]


def test_the_order_is_fixed_by_board_as_key_alone():
    first = sampled_ids(prose())
    assert first == sampled_ids(prose(on_b=77)) == sampled_ids(prose(on_b=77), blank={"b1"})
    assert len(set(first[0]) & set(sampled_ids(prose(key="另"))[0])) < 15


@pytest.mark.parametrize(("blanks", "taken"), [(1, 1), (10, 3), (300, 24), (598, 46), (600, 48)])
def test_a_sample_holds_both_blank_answers_and_others(blanks, taken):
    blank = {f"a{n}" for n in range(blanks)}
    first = sampled_ids(prose(), blank)[0]
    assert (len(first), len(blank.intersection(first))) == (48, taken)


def test_it_reads_the_samples_rows_alone():
    contest = prose(on_b=50)
    rows = item_scores(contest, np.random.default_rng(0))
    sample = next(samples(contest, "A", answered(contest)))
    is_sampled = np.isin(np.arange(650), sample.places["T"])[:, None]
    partly = {name: column * is_sampled for name, column in rows.items()}
    whole, part = (estimate(contest, "A", sample, {"T": Measures(r)}) for r in (rows, partly))
    assert whole == part == Estimate.load(json.loads(json.dumps(part.dump())))


@pytest.mark.parametrize("metric", SLOW_METRICS)
def test_beside_a_quick_metric_any_slow_one_narrows_to_its_exact_score(metric):
    contest = prose(on_b=30, task={"kind": "text", "metrics": [metric, "em"]})
    chance = np.random.default_rng(1)
    quick = {f"{p}.em": chance.integers(2, size=(630, 1)) * 1.0 for p in contest.spec.profiles}
    measures = {"T": Measures({metric: chance.random((630, 1))} | quick)}
    steps = [estimate(contest, "A", s, measures) for s in samples(contest, "A", answered(contest))]
    assert [found.items for found in steps] == [48, 160, 480, None]
    for profile, exact in board_scores(contest, measures, "A").items():
        widths = [found.totals[profile].high - found.totals[profile].low for found in steps]
        assert widths == sorted(set(widths), reverse=True)
        assert steps[-1].totals[profile] == pytest.approx([exact.total] * 3)
        assert steps[-1].tasks[profile]["T"] == pytest.approx([exact.tasks["T"].score] * 3)


def test_a_slow_task_with_no_items_on_the_board_adds_nothing():
    contest = prose(on_a=0, on_b=5)
    [sample] = samples(contest, "A", answered(contest))
    measures = {"T": Measures(item_scores(contest, np.random.default_rng(0)))}
    found = estimate(contest, "A", sample, measures).added_to({"corrected": 7, "official": 8})
    assert (found.totals["corrected"], found.tasks["corrected"]) == ((7, 7, 7), {})


@pytest.mark.parametrize(("items", "blanks"), [(600, 0), (600, 15), (70, 0)])
def test_the_first_interval_holds_the_exact_score_about_95_times_in_100(items, blanks):
    contest, chance = prose(items, profiles=["corrected"]), np.random.default_rng(2)
    sample = next(samples(contest, "A", answered(contest, {f"a{n}" for n in range(blanks)})))
    held = 0
    for _ in range(300):
        rows = item_scores(contest, chance)
        rows["bertscore_f1"][:blanks] = 0
        measures = {"T": Measures(rows)}
        _, low, high = estimate(contest, "A", sample, measures).totals["corrected"]
        held += low <= board_scores(contest, measures, "A")["corrected"].total <= high
    assert 0.91 <= held / 300 <= 0.985


def test_an_estimate_as_release_0_2_0_stores_it_is_read():
    stored = {"step": 1, "is_whole": False, "totals": {"corrected": [50, 49, 51]}}
    found = Estimate.load(stored | {"tasks": {"corrected": {"T": [7, 6, 8]}}})
    assert (found.items, found.totals["corrected"].low, found.tasks["corrected"]["T"].high) == (
        160,
        49,
        8,
    )
