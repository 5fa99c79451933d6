"""`doc_id` is a position, so only the prompts can show that it means another item."""

import random

import pytest

from evaluators.uploads.upload import read_upload
from tests.support.uploads import (
    as_array,
    codes,
    framework_rows,
    han,
    literature_contest,
    literature_records,
    refusal,
)

RECORDS = literature_records("ReadCom")
EXPECTED = {record["id"]: record["answer"] for record in RECORDS}


def shots(record):
    others = [other for other in RECORDS if other is not record]
    return "".join(r["query"] for r in random.Random(record["id"]).sample(others, 2))


REWORDINGS = {
    "chat": lambda r: f"Human: \n{r['query']}\n\nAssistant: \n",
    "own words": lambda r: f"你是专家。{r['text']}请作答",
    "spaces": lambda r: " ".join(r["text"]),
    "shortened": lambda r: r["query"][:45],
    "examples": lambda r: shots(r) + r["query"],
    "examples, shortened": lambda r: shots(r) + r["query"][:45],
    "fixed example, translated": lambda r: RECORDS[0]["text"] + f"Question {r['id']}",
    "no text": lambda r: "请阅读并完成ReadCom。\nText:\nAnswer:",
    "left out": lambda r: "",
}
WITHOUT_THE_TEXT = ("fixed example, translated", "no text", "left out")


@pytest.mark.parametrize("rewording", REWORDINGS)
def test_reworded_prompts_pass(literature, rewording):
    rows = framework_rows(RECORDS, REWORDINGS[rewording])[::-1]
    upload = read_upload(literature, as_array(rows), "ReadCom.json")
    assert upload.answers == {"ReadCom": EXPECTED}
    unchecked = ["unmatched-prompts"] if rewording in WITHOUT_THE_TEXT else []
    assert codes(upload.findings, "warning") == [*unchecked, "missing-tasks"]


@pytest.mark.parametrize("rewording", ["chat", "own words", "spaces"])
@pytest.mark.parametrize(
    "records",
    [
        RECORDS[::-1],
        RECORDS[1:],
        [RECORDS[1], RECORDS[0], *RECORDS[2:]],
        literature_records("ACLUE"),
    ],
    ids=["reversed", "one fewer", "two swapped", "another task"],
)
def test_another_order_is_rejected(literature, records, rewording):
    data = as_array(framework_rows(records, REWORDINGS[rewording]))
    assert refusal(literature, data, "ReadCom.json").code == "other-version"


def test_texts_that_differ_in_one_character_are_told_apart():
    texts = [f"第{n}题：下面这段话里缺少的词语是什么？" * 3 for n in range(12)]
    records = [r | {"text": text, "query": text} for r, text in zip(RECORDS, texts, strict=True)]
    data = as_array(framework_rows(records[::-1]))
    contest = literature_contest({"ReadCom": records})
    assert refusal(contest, data, "ReadCom.json").code == "other-version"


def test_another_order_shows_in_the_openings_of_long_texts():
    texts = [han(n, 500) for n in range(12)]
    records = [r | {"text": text, "query": text} for r, text in zip(RECORDS, texts, strict=True)]
    data = as_array(framework_rows(records[::-1], lambda record: record["text"][:100]))
    contest = literature_contest({"ReadCom": records})
    assert refusal(contest, data, "ReadCom.json").code == "other-version"


def test_wholly_other_questions_are_rejected_and_one_gets_a_warning(literature):
    others = literature_records("ReadCom", version="2")
    data = as_array(framework_rows(others))
    assert refusal(literature, data, "ReadCom.json").code == "other-questions"
    data = as_array(framework_rows([others[0], *RECORDS[1:]]))
    assert "changed-questions" in codes(read_upload(literature, data, "ReadCom.json").findings)


def test_doc_ids_that_start_at_one(literature):
    rows = [{"doc_id": n + 1, "logit_0": "x"} for n in range(12)]
    error = refusal(literature, as_array(rows), "ReadCom.json")
    assert error.code == "unknown-doc-ids" and "start at 1" in error.message


def test_practice_and_withdrawn_records_keep_their_place():
    records = [RECORDS[0] | {"withdrawn": True}, RECORDS[1] | {"split": "practice"}, *RECORDS[2:]]
    contest = literature_contest({"ReadCom": records})
    upload = read_upload(contest, as_array(framework_rows(RECORDS)), "ReadCom.json")
    assert upload.answers == {"ReadCom": EXPECTED}
