"""What is written in the form that a contest asks for is read back, with nothing to remark."""

import pytest

from evaluators.uploads.writing import upload_example, upload_files
from tests.support.upload_settings import quiz, read, records

NAMES = {"id_field": "meta.qid", "answer_field": "Out.Text"}
FORMS = [
    *({"format": form, "join": join} for form in ("zip", "jsonl", "json", "csv", "text")
      for join in ("id", "text", "line")),
    *({"format": form} | NAMES for form in ("zip", "jsonl", "json", "csv", "text")),
    *({"format": form, "task_field": "Subject"} for form in ("jsonl", "json", "csv", "text")),
    *({"format": form, "layout": layout} | more
      for form, layout in (("zip", "by_id"), ("json", "by_id"), ("json", "by_task"))
      for more in ({}, {"answer_field": "reply"}, {"join": "text"})),
    *({"format": form, "join": join, "columns": columns} for form in ("zip", "csv", "text")
      for join, columns in (("id", ["answer", "id"]), ("text", ["text", "output"]),
                            ("line", ["text", "answer"]), ("line", ["answer"]))),
    {"format": "text", "columns": ["task", "id", "answer"], "task_field": "task"},
]  # fmt: skip
TEXTS = ['"甲", 乙; 丙', "=1+1", "007", "null"]
VALUES = [[[1, "甲"], [2, 'b"']], {"id": 1, "text": ["x"]}, [{"a": None}], {"answer": 1.5}]


def two_tasks(upload, **settings):
    restart = upload["format"] == "zip" or "task_field" in upload or "by_task" in upload.values()
    keys = {"a": records("a", [2, 0, 1]), "b": records("b", [0, 1] if restart else [7, 8])}
    return quiz(upload, keys, **settings)


def check_round_trip(contest, values):
    items = list(contest.items())
    answers = {task: {} for task in contest.tasks}
    for number, (task, item) in enumerate(items):
        answers[task.name][item.id] = values[number % len(values)]
    files = upload_files(contest, answers, "队")
    data = files.popitem()[1] if contest.spec.upload.one_file else files
    assert read(contest, data) == (answers, [])


@pytest.mark.parametrize("upload", FORMS, ids=str)
def test_texts(upload):
    check_round_trip(two_tasks(upload), TEXTS)


@pytest.mark.parametrize("upload", FORMS, ids=str)
def test_json_values(upload):
    task = {"kind": "json", "metrics": ["marks"]}
    check_round_trip(two_tasks(upload, a=task, b=task), VALUES)


@pytest.mark.parametrize("join", ["id", "text", "line"])
@pytest.mark.parametrize("suffix", ["json", "jsonl", "csv", "tsv", "xlsx", "zh"])
def test_a_members_name_says_its_form(suffix, join):
    tasks = {t: {"upload": {"file": f"out/{{team}}_{t}*.{suffix}"}} for t in "ab"}
    check_round_trip(two_tasks({"format": "zip", "join": join}, **tasks), TEXTS)


def test_an_item_with_no_answer_keeps_its_line_and_an_answer_has_only_one():
    contest = quiz({"format": "text", "join": "line"})
    assert upload_files(contest, {"a": {"1": "x\r\ny"}}, "t") == {"t.txt": b"\nx y\n\n"}


def test_items_with_one_text_are_told_apart_by_their_ids():
    key = [record | {"text": "同一句"} for record in records("a")]
    check_round_trip(quiz({"format": "json", "join": "text"}, {"a": key}), TEXTS)


@pytest.mark.parametrize("upload", FORMS, ids=str)
def test_an_example_shows_no_text_and_no_answer(upload):
    contest = two_tasks(upload)
    example = upload_example(contest, contest.tasks["a"])
    assert "…" in example
    assert not any(item.text in example or item.answer in example for _, item in contest.items())
