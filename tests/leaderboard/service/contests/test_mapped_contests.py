"""A key with its own field names, on a site."""

import pytest

from evaluators import ContestError
from evaluators.contest.fixing import Fix
from leaderboard.service.access import ORGANISER
from leaderboard.service.contests import editing
from leaderboard.service.errors import Invalid
from tests.support.tiny_contests import as_json, contest_of, one_task

TEXT = {"kind": "text", "metrics": ["em"]}
KEY = {"files": ["a.json", "b.json"], "id": "qid", "inputs": ["ask"], "answer": "gold"}


def records(*numbers, gold="对"):
    return [{"qid": n, "ask": f"第{n}题", "hint": "提示", "gold": gold} for n in numbers]


def pets(gold="对"):
    files = {"a.json": records(1, gold=gold), "b.json": records(2, gold=gold)}
    return contest_of({"tasks": {"T": TEXT | {"key": KEY}}}, files)


def items(stage):
    with stage.site.read_transaction("tiny") as (_, live):
        return live.contest.tasks["T"].items


def change_key(stage, **key):
    editing.change_settings(stage.site, ORGANISER, "tiny", {"tasks": {"T": {"key": key}}})


def test_the_fields_can_be_changed_on_the_site_but_not_the_files(stage):
    stage.open(pets())
    change_key(stage, inputs=["ask", "hint"])
    assert items(stage)[0].inputs == {"ask": "第1题", "hint": "提示"}
    with pytest.raises(Invalid, match="how the files of T are read"):
        change_key(stage, files=["a.json"])


def test_a_withheld_field_of_a_plain_key_can_be_given_out_later(stage):
    stage.open(one_task(TEXT, [{"context": "院里有三只猫。", "answer": "三"}]))
    change_key(stage, inputs=["context", "text"])
    assert (items(stage)[0].answer, list(items(stage)[0].inputs)) == ("三", ["context", "text"])


def test_replacing_a_key_takes_all_of_its_published_files(stage):
    stage.open(pets())
    files = {"a.json": as_json(records(1, gold="错"))}
    with pytest.raises(ContestError, match=r"data/b\.json: This file is missing"):
        editing.replace_key_files(stage.site, ORGANISER, "tiny", files)
    with pytest.raises(Invalid, match="not a file that"):
        editing.replace_key_files(stage.site, ORGANISER, "tiny", {"train.json": b"[]"})
    editing.replace_key_files(
        stage.site, ORGANISER, "tiny", files | {"b.json": as_json(records(3))}
    )
    assert [(item.id, item.answer) for item in items(stage)] == [("1", "错"), ("3", "对")]


def test_a_changed_folder_keeps_the_edits_made_on_the_site(stage):
    stage.open(pets())
    change_key(stage, inputs=["ask", "hint"])
    editing.fix_items(stage.site, ORGANISER, "tiny", [Fix(id=1, answer="改")])
    stage.open(pets(gold="新"))
    assert [(item.answer, len(item.inputs)) for item in items(stage)] == [("改", 2), ("新", 2)]
