"""What models write, as a contest scores it, warns of it and packs it."""

import json

import pytest

from evaluators.errors import ContestError
from evaluators.solving.packing import pack_answers
from evaluators.uploads.upload import read_upload
from tests.support.tiny_contests import one_task, scores_of

EXACT = {"kind": "text", "metrics": ["em"]}
OVERLAP = {"kind": "text", "metrics": ["rouge_l"]}
ENTITIES = {"kind": "entities", "metrics": ["entity_f1"], "entity_types": ["人物", "地点"]}
RIVER = {"text": "哪条河流经开封？", "answer": "黄河"}
WANG = {"text": "老王来了。", "label": ["B_人物", "I_人物", "O", "O", "O"]}


def contest_for(task, record, profile="corrected"):
    return one_task(task, [record], profile=profile, upload={"format": "jsonl"})


def totals(contest, answer):
    scores = scores_of(contest, {"T": {"0": answer}})
    return scores["official"].total, scores["corrected"].total


def warnings_on(contest, answer):
    data = json.dumps({"id": 0, "answer": answer}).encode()
    return [f for f in read_upload(contest, data, "up.jsonl").findings if f.level == "warning"]


def packed(contest, output):
    return json.loads(pack_answers(contest, {"T": {"0": output}}, "队").data)["answer"]


@pytest.mark.parametrize(
    ("task", "record", "output", "code"),
    [
        (EXACT, RIVER, "<think>在河南。</think>\n黄河", "wrapped-answers"),
        (EXACT, RIVER, "<answer>答案：黄河</answer>", "wrapped-answers"),
        (EXACT, RIVER, "那是 \\boxed{黄河}，在城北。", "wrapped-answers"),
        (OVERLAP, RIVER, "analysisIt is north.assistantfinal黄河", "wrapped-answers"),
        (OVERLAP, RIVER, "```\n黄河\n```<|im_end|>", "wrapped-answers"),
        (ENTITIES, WANG, "[THINK]小王,人物 [/THINK]老王,人物", "wrapped-answers"),
        (ENTITIES, WANG, "“老王,人物”", "not-entities"),
        (ENTITIES, WANG, "人物：老王", "not-entities"),
    ],
)
def test_what_costs_official_points_is_warned_of_and_mended_by_pack(task, record, output, code):
    contest = contest_for(task, record, "official")
    official, corrected = totals(contest, output)
    assert official < corrected == 100
    (warning,) = warnings_on(contest, output)
    assert warning.code == code
    assert "jinbang pack" in warning.message
    mended = packed(contest, output)
    assert totals(contest, mended) == (100, 100)
    assert not warnings_on(contest, mended)


@pytest.mark.parametrize(
    ("output", "code"),
    [
        ("<think>也许是黄河", "only-reasoning"),
        ("问题：哪条河流经开封？\n答案：长江", "echoed-prompts"),
    ],
)
def test_what_no_profile_mends_is_warned_of(output, code):
    contest = contest_for(EXACT, RIVER)
    assert totals(contest, output) == (0, 0)
    assert [warning.code for warning in warnings_on(contest, output)] == [code]


def test_markup_that_the_item_has_is_a_part_of_the_answer():
    contest = contest_for(OVERLAP, {"text": "**Contents**", "answer": "**目录**"})
    assert not warnings_on(contest, "**目录**")
    assert packed(contest, "**目录**") == "**目录**"
    assert packed(contest, "<answer>目录</answer>") == "目录"


def test_a_long_answer_keeps_a_boxed_formula():
    essay = "由 $\\boxed{P=UI}$ 可知，功率随电流增大。"
    contest = contest_for(OVERLAP, {"answer": essay})
    assert totals(contest, packed(contest, f"<think>想</think>{essay}")) == (100, 100)


@pytest.mark.parametrize(("answer", "total"), [("黄河", 100), ("大河", 100), ("长江", 0), ("", 0)])
def test_any_of_several_references_is_right(answer, total):
    contest = contest_for(EXACT, {"answer": ["黄河", " ", "大河", "<think>"]})
    assert contest.tasks["T"].items[0].references == ("黄河", "大河", "<think>")
    assert totals(contest, answer) == (total, total)


def test_a_reference_is_a_text():
    with pytest.raises(ContestError):
        contest_for(EXACT, {"answer": ["黄河", ["大河"]]})


@pytest.mark.parametrize(("typed", "answer"), [("[甲]", "[甲]"), ('["甲", "乙"]', ["甲", "乙"])])
def test_several_references_may_be_typed_as_a_list(typed, answer):
    assert contest_for(EXACT, RIVER).tasks["T"].kind.typed_key("", typed) == {"answer": answer}
