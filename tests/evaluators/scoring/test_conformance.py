"""Figures from the organisers' own scorer and from a past contest."""

import json

import pytest

from evaluators import load_contest, score
from evaluators.metrics.registry import METRICS
from tests.support.tiny_contests import metrics_of


def expected_of(folder):
    return json.loads((folder / "expected.json").read_text(encoding="utf-8"))


def assert_agrees(found, expected):
    assert found.tasks.keys() == expected["tasks"].keys()
    for name, task in expected["tasks"].items():
        for metric, value in task.get("metrics", {}).items():
            tolerance = 1e-5 if METRICS[metric].needs_model else 1e-9
            assert found.tasks[name].metrics[metric] == pytest.approx(value, abs=tolerance), name
        tolerance = 1e-2 if name == "ClaTrans" else 1e-7
        assert found.tasks[name].score == pytest.approx(task["score"], abs=tolerance), name
    tolerance = 1e-2 if "ClaTrans" in found.tasks else 1e-7
    assert found.total == pytest.approx(expected["total"], abs=tolerance)


@pytest.mark.parametrize(
    "file",
    [
        "partial.zip",
        pytest.param("gold.zip", marks=pytest.mark.models),
        pytest.param("noisy.zip", marks=pytest.mark.models),
    ],
)
def test_zhengming(shared, file):
    folder = shared / "conformance" / "zhengming"
    report = score(load_contest(folder), folder / "submissions" / file)
    for profile, expected in expected_of(folder)[file].items():
        assert_agrees(report.profiles[profile], expected)
    assert report.total == report.profiles["corrected"].total


@pytest.mark.parametrize("board", ["all", "A", "B"])
def test_power_qa(shared, board):
    folder = shared / "conformance" / "power-qa"
    report = score(load_contest(folder), folder / "submissions" / "示例队_result", board)
    assert_agrees(report.profiles["official"], expected_of(folder)["示例队_result"][board])


@pytest.mark.parametrize(
    ("system", "published"),
    [
        ("6estates.single", 75.85),
        ("6estates.ensemble", 81.85),
        ("sjtu.single", 76.15),
        ("sjtu.ensemble", 78.35),
        ("yscz.single", 77.15),
        ("yscz.ensemble", 79.20),
    ],
)
def test_exact_match_gives_the_results_of_cmrc_2017(shared, system, published):
    def words(name):
        text = (shared / "data/sources/cmrc2017-results" / name).read_text(encoding="utf-8")
        pairs = (line.partition("|||") for line in text.splitlines())
        return {key.strip(): word for key, _, word in pairs}

    key, predicted = words("cloze.valid.answer"), words(f"{system}.dev.out")
    records = [{"answer": word} for word in key.values()]
    task = {"kind": "text", "metrics": ["em"]}
    found = metrics_of(task, records, [predicted[name] for name in key], "official")
    assert 100 * found["em"] == pytest.approx(published)
