"""Upload settings that cannot work are refused, and those with no effect get a warning."""

import pytest

from evaluators.errors import ContestError
from tests.support.upload_settings import quiz, records
from tests.support.uploads import codes

KEYS = {"a": records("a"), "b": records("b", [7, 8])}


def own(**upload):
    return {"upload": upload}


@pytest.mark.parametrize(
    ("upload", "tasks", "says"),
    [
        ({"layout": "by_task"}, {}, "format: json"),
        ({"format": "csv", "layout": "by_id"}, {}, "format: json"),
        ({"layout": "by_id", "join": "line"}, {}, "layout: rows"),
        ({"layout": "by_id"}, {"a": own(file="a.csv")}, "ends in .json"),
        ({"task_field": "task"}, {}, "a file's name"),
        ({"format": "json", "layout": "by_id", "task_field": "task"}, {}, "layout: rows"),
        ({"format": "json", "join": "line", "task_field": "task"}, {}, "a row's place"),
        ({"format": "json"}, {"a": own(file="a.json")}, "format: zip"),
        ({"format": "json"}, {"b": own(join="text")}, "tasks.b.upload.join"),
        ({}, {"a": own(file="x.json"), "b": own(file="X.json")}, "has this file too"),
        ({"format": "jsonl", "columns": ["id", "answer"]}, {}, "JSON has no columns"),
        ({"format": "text", "columns": ["id", "guess"]}, {}, "answer_field"),
        ({"format": "text", "columns": ["key", "answer"]}, {}, "id_field"),
        ({"format": "text", "columns": ["id", "answer"], "join": "text"}, {}, "text_field"),
        ({"id_field": "n", "answer_field": "N"}, {}, "not all different"),
        ({"spreadsheets": True, "join": "line"}, {}, "framework"),
        (
            {"join": "text", "text_field": "x"},
            {"a": {"key": {"inputs": ["text", "ask"]}}},
            "none of the inputs",
        ),
    ],
)
def test_refused(upload, tasks, says):
    with pytest.raises(ContestError) as caught:
        quiz(upload, KEYS, **tasks)
    assert codes(caught.value.findings) and says in caught.value.findings[0].message


@pytest.mark.parametrize(
    ("upload", "tasks", "setting"),
    [
        ({"text_field": "text"}, {}, "upload.text_field"),
        ({"format": "jsonl", "spreadsheets": True}, {}, "upload.spreadsheets"),
        ({"layout": "by_id", "id_field": "qid"}, {}, "upload.id_field"),
        ({"join": "line"}, {"a": own(repeats="last")}, "tasks.a.upload.repeats"),
        ({"format": "text", "join": "line", "answer_field": "mt"}, {}, "upload.answer_field"),
        ({"repeats": "last"}, dict.fromkeys("ab", own(repeats="first")), "upload.repeats"),
        ({"repeats": "last"}, {"a": own(join="line")}, None),
    ],
)
def test_with_no_effect(upload, tasks, setting):
    warnings = quiz(upload, KEYS, **tasks).warnings
    assert codes(warnings) == (["idle-upload-setting"] if setting else [])
    assert all(warning.message.startswith(setting) for warning in warnings)
