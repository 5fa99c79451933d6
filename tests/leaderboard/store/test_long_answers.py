"""Very long answers are scored from a temporary file, with the same result."""

import json
import tempfile
import tracemalloc
from pathlib import Path

import pytest

from evaluators.contest.folder import contest_from
from evaluators.contest.settings import spec_from
from evaluators.metrics.neural.scorer import ModelScorer
from evaluators.scoring.measuring import measure_task
from leaderboard.store.answers import StoredAnswers, pack_answers
from tests.support.translation import PAIRS, save_small_bert

ANSWERS = {str(n): f"{PAIRS[n % len(PAIRS)][1]}{n}😀".ljust(100_000, ".") for n in range(1, 60)}
HELD_WHOLE = 4 * sum(map(len, ANSWERS.values()))


@pytest.fixture
def stored(monkeypatch):
    monkeypatch.setattr("leaderboard.store.answers._BYTES_HELD", 1000)
    monkeypatch.setattr("leaderboard.store.answers._CHARACTERS_A_LINE", 1000)
    monkeypatch.setattr("leaderboard.store.answers._BYTES_LEFT_FREE", 0)
    return StoredAnswers(pack_answers({"prose": ANSWERS}, {}))


@pytest.mark.models
def test_scoring_holds_few_at_once_and_changes_nothing(stored, tmp_path):
    save_small_bert(tmp_path / "bert")
    tasks = {"prose": {"kind": "text", "metrics": ["bertscore_f1", "em"]}}
    spec = spec_from({"tasks": tasks, "bertscore": {"model": str(tmp_path / "bert"), "layer": 1}})
    key = [{"id": n, "text": "?", "answer": PAIRS[n % len(PAIRS)][0]} for n in range(60)]
    task = contest_from("long", spec, {"prose.json": json.dumps(key).encode()}).tasks["prose"]
    expected = measure_task(spec, task, ANSWERS, ModelScorer(tmp_path / "first"))
    tracemalloc.start()
    try:
        with stored.in_little_memory("prose") as answers:
            measures = measure_task(spec, task, answers, ModelScorer(tmp_path / "second"))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert measures.to_bytes() == expected.to_bytes()
    assert peak < HELD_WHOLE / 3


def test_they_come_back_whole_and_in_any_order(stored):
    with stored.in_little_memory("prose") as answers:
        assert {key: answers[key] for key in reversed(list(answers))} == ANSWERS
        assert answers.get("0") is None
    with stored.in_little_memory("left out") as answers:
        assert answers == {}


def test_a_nearly_full_disk_is_left_to_the_database(stored, monkeypatch):
    monkeypatch.setattr("leaderboard.store.answers._BYTES_LEFT_FREE", 2**60)
    with stored.in_little_memory("prose") as answers:
        assert (type(answers), answers) == (dict, ANSWERS)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no /dev/full")
def test_on_a_full_disk_they_are_held_in_memory(stored, monkeypatch):
    monkeypatch.setattr(tempfile, "TemporaryFile", lambda: Path("/dev/full").open("r+b"))  # noqa: SIM115
    with stored.in_little_memory("prose") as answers:
        assert answers == ANSWERS
