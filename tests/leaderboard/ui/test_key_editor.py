"""Correcting items of mapped tasks in the organiser's Answer key."""

import pytest

from evaluators.contest.folder import contest_from
from evaluators.contest.settings import spec_from
from leaderboard.service.contests.key_items import KeyQuery, key_items
from tests.support.forms import Files, drawn_fields
from tests.support.own_keys import as_lines
from tests.support.site import ORGANISER_TOKEN


@pytest.fixture
def desk(stage, pages):
    def open_with(task, records, **key):
        key = {"files": "key.jsonl", "inputs": "src", "answer": "gold"} | key
        spec = spec_from({"tasks": {"t": task | {"key": key}}, "upload": {"format": "jsonl"}})
        numbered = ({"id": n, "src": f"text {n}"} | r for n, r in enumerate(records))
        stage.open(contest_from("c", spec, {"key.jsonl": as_lines(numbered)}))
        return lambda name, **state: pages.do(
            f"organiser.{name}", contest="c", token=ORGANISER_TOKEN, **state
        )

    return open_with


def first(stage):
    return key_items(stage.site, stage.organiser, "c", KeyQuery()).rows[0]


def form_of(call):
    return drawn_fields(call("ask_answer", args={"task": "t", "id": "0"}).html, "organiser.correct")


@pytest.mark.parametrize(
    ("task", "gold", "typed", "stored"),
    [
        ({"kind": "number", "metrics": ["mae"]}, 0.5, "3.25", "3.25"),
        ({"kind": "label", "labels": ["x", "y"], "metrics": ["acc"]}, "x", "y", "y"),
        ({"kind": "set", "metrics": ["f1"]}, ["a"], '["b", "c"]', '["b", "c"]'),
        (
            {"kind": "tuples", "parts": ["x", "y"], "metrics": ["f1"]},
            [["a", 1]],
            '[["b", 2]]',
            '[["b", 2]]',
        ),
        (
            {"kind": "tuples", "parts": ["x", "y"], "part_separator": " | ", "metrics": ["f1"]},
            "a | b",
            "c | d",
            "c | d",
        ),
        ({"kind": "json", "metrics": ["acc"]}, {"a": 1}, '{"a": [2]}', '{"a": [2]}'),
    ],
)
def test_an_answer_of_any_kind_is_shown_as_it_can_be_typed(stage, desk, task, gold, typed, stored):
    call = desk(task, [{"gold": gold}] * 2)
    assert "change nothing" in call("correct", args=form_of(call)).text
    assert call("correct", args=form_of(call) | {"answer": typed}).ok
    assert first(stage).answer == stored


def test_references_are_edited_added_and_dropped_one_by_one(stage, desk):
    call = desk(
        {"kind": "text", "metrics": ["em"]}, [{"a": "甲", "b": "乙"}] * 2, answer=["a", "b"]
    )
    assert "甲 乙" in call("show", params={"section": "key"}).text
    assert call("correct", args=form_of(call) | {"answer": "丙", "also-1": "丁"}).ok
    assert (first(stage).answer, first(stage).other_answers) == ("丙", ["乙", "丁"])
    assert call("correct", args=form_of(call) | {"answer": "", "also-0": " "}).ok
    assert (first(stage).answer, first(stage).other_answers) == ("丁", [])


def test_a_decoy_is_shown_as_one_and_left_out_files_are_named(desk):
    call = desk({"kind": "text", "metrics": ["em"]}, [{}, {"gold": "甲"}], decoys="unanswered")
    assert "0 Decoy" in call("show", params={"section": "key"}).text
    assert "is a decoy" in call("ask_answer", args={"task": "t", "id": "0"}).text
    files = {"key.jsonl": as_lines([{"id": 0, "src": "text", "gold": "乙"}]), "train.jsonl": b""}
    assert "left out (1): train.jsonl" in call("replace_key", args={"keys": Files(files)}).text


def test_the_answers_column_is_headed_as_the_right_answer(desk):
    call = desk({"kind": "number", "metrics": ["mae"]}, [{"gold": 0.5}])
    assert "题干 正确答案" in call("show", params={"section": "key"}, lang="zh").text
