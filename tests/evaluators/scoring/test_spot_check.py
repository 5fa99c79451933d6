"""A part of a board scores as a contest of those items alone would."""

import pytest

from evaluators.metrics.registry import METRICS
from evaluators.scoring.score import measure_answers
from evaluators.scoring.spot_check import Scored, covered_items, spot_scores
from evaluators.scoring.totals import board_scores
from tests.support.every_kind import COVERING_PAIRS, POOLS, task_of
from tests.support.tiny_contests import one_task, scores_of
from tests.support.translation import PAIRS, save_small_bert, translation_contest

QUICK_PAIRS = [pair for pair in COVERING_PAIRS if not METRICS[pair.values[1]].needs_model]


def totals_on(contest, ids, *uploads):
    sides = []
    for answers in uploads:
        measures = measure_answers(contest, answers)
        scores = board_scores(contest, measures, "all")[contest.spec.profile]
        sides.append(Scored(scores.tasks, measures))
    found = spot_scores(contest, "all", covered_items(contest, "all", ids), *sides)
    return found.entered, found.reproduced


@pytest.mark.parametrize(("kind", "metric"), QUICK_PAIRS)
def test_with_every_metric(kind, metric):
    records, right = zip(*POOLS[kind] * 4, strict=True)
    whole, part = (one_task(task_of(kind, metric), records[:count]) for count in (12, 7))
    entry = {"T": {str(n): right[n if n % 4 else n + 1] for n in range(12)}}
    again = {"T": {str(n): right[n if n % 5 else n + 1] for n in range(7)}}
    expected = [scores_of(part, answers)[part.spec.profile].total for answers in (entry, again)]
    assert totals_on(whole, again, entry, again) == pytest.approx(expected)


@pytest.mark.models
def test_with_a_metric_that_runs_a_model(tmp_path):
    save_small_bert(tmp_path)
    whole, part = translation_contest(tmp_path), translation_contest(tmp_path, PAIRS[:1])
    entry = {task: {"0": PAIRS[0][1], "1": "学"} for task in whole.tasks}
    again = {task: {"0": "温习"} for task in whole.tasks}
    expected = scores_of(part, again)[part.spec.profile].total
    assert totals_on(whole, again, entry, again) == pytest.approx((100, expected), abs=1e-3)
