import math
import subprocess
import sys

import numpy as np
import pytest

import evaluators
from evaluators.metrics.registry import METRICS
from evaluators.scoring import totals
from evaluators.scoring.measures import Measures
from evaluators.scoring.score import measure_answers
from tests.support.tiny_contests import (
    gold_answers,
    power_qa,
    power_records,
    scores_of,
    six_tasks,
    without,
)

POWER_ANSWERS = {"single": {"0": "A", "1": "B"}, "multi": {"2": "A"}, "free": {"5": "防止触电"}}


def score_of(values, profile):
    task = six_tasks().tasks["ACLUE"]
    return totals.score_of(task, [(METRICS[name](), v) for name, v in values.items()], profile)


def test_a_missing_task_is_not_listed_and_counts_as_zero():
    contest = six_tasks()
    scores = scores_of(contest, {"ACLUE": gold_answers(contest)["ACLUE"]})["corrected"]
    assert (list(scores.tasks), scores.total) == (["ACLUE"], pytest.approx(100 / 6))


@pytest.mark.parametrize(("board", "total"), [("all", 7 / 16), ("A", 2 / 8), ("B", 5 / 8)])
def test_the_power_total_is_points_earned_over_points_on_the_board(board, total):
    assert scores_of(power_qa(), POWER_ANSWERS, board)["official"].total == 100 * total


def test_the_corrected_score_floors_mcc_and_exponentiates_bartscore():
    assert score_of({"acc": 0.4, "mcc": -0.2}, "official") == pytest.approx(10)
    assert score_of({"acc": 0.4, "mcc": -0.2}, "corrected") == pytest.approx(20)
    assert score_of({"bartscore": -2.0}, "official") == -200
    assert score_of({"bartscore": -2.0}, "corrected") == pytest.approx(100 * math.exp(-2))


def test_the_published_baseline_totals_what_its_organisers_found():
    metrics = six_tasks().spec.baseline.metrics.values()
    assert round(sum(score_of(task, "official") for task in metrics) / 7, 1) == -1.5


def test_stored_measures_give_the_same_numbers():
    contest = six_tasks()
    for measures in measure_answers(contest, gold_answers(contest)).values():
        stored = Measures.from_bytes(Measures(measures.arrays, {"bartscore": "b@1"}).to_bytes())
        assert stored.models == {"bartscore": "b@1"}
        np.testing.assert_equal(stored.arrays, dict(measures.arrays))


def signature(contest, board="A"):
    return scores_of(contest, {}, board)["official"].signature


def with_record(number, **changes):
    records = power_records()
    records[number] |= changes
    return power_qa(records)


def test_a_signature_names_how_the_score_was_computed():
    assert signature(power_qa()).startswith("preset:power-qa|profile:official|board:A|")
    assert "|scorer:1|records:" in signature(power_qa())


def test_the_signature_of_a_says_nothing_about_b():
    changed = with_record(1, answer="D")
    assert signature(changed) == signature(power_qa())
    assert signature(changed, "B") != signature(power_qa(), "B")


def test_a_signature_changes_with_whatever_changes_a_score():
    contests = [
        power_qa(),
        with_record(0, answer="D"),
        with_record(0, withdrawn=True),
        power_qa(tasks={"free": {"points": 4}}),
        power_qa(tasks={"free": {"rouge": "recall"}}),
        power_qa(total="mean"),
        power_qa(tasks={"free": {"metrics": ["bertscore_f1"]}}),
        power_qa(tasks={"free": {"metrics": ["bertscore_f1"]}}, bertscore={"layer": 8}),
    ]
    assert len(set(map(signature, contests))) == len(contests)


def test_a_signature_ignores_titles_dates_and_record_order():
    same = power_qa(power_records()[::-1], title="第二轮", deadline="2027-01-01")
    assert signature(same) == signature(power_qa())


@pytest.fixture
def upload(tmp_path):
    (tmp_path / "team_result").write_text('{"ID": 0, "answer": "A"}\n', encoding="utf-8")
    return tmp_path / "team_result"


def test_score_returns_a_typed_report(upload):
    report = evaluators.score(power_qa(), str(upload), "A")
    assert isinstance(report, evaluators.Report)
    assert (report.profile, report.total) == ("official", 12.5)
    assert report.profiles["official"].tasks["single"].metrics == {"credit": 1}
    assert "missing-items" in [found.code for found in report.findings]


def test_score_raises_one_exception_with_the_findings(upload):
    upload.write_text('{"ID": 99, "answer": "A"}\n', encoding="utf-8")
    with pytest.raises(evaluators.Rejected) as raised:
        evaluators.score(power_qa(), upload)
    assert "99" in raised.value.findings[0].message


@pytest.mark.parametrize(
    ("dropped", "board", "expected"),
    [("answer", "all", "answer key"), ("split", "B", "no board B"), ("", "C", "all, A, B")],
)
def test_score_needs_the_key_and_the_board(upload, dropped, board, expected):
    with pytest.raises(evaluators.ContestError, match=expected):
        evaluators.score(power_qa(without(power_records(), dropped)), upload, board)


def test_the_public_names_resolve_without_loading_anything_heavy():
    program = (
        "import sys, evaluators.messages; assert 'pydantic' not in sys.modules\n"
        "from evaluators import *; import leaderboard.cli.main\n"
        "heavy = 'torch transformers gradio pandas openpyxl sqlalchemy openai httpx'.split()\n"
        "print([name for name in heavy if name in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"
    assert not hasattr(evaluators, "no_such_name")
