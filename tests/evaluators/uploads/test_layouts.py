"""Which field, member or object holds what, and whom a refusal blames."""

import pandas as pd
import pytest

from evaluators.uploads.upload import read_upload
from tests.support.upload_settings import quiz, read, records
from tests.support.uploads import as_array, as_lines, as_zip, codes, errors_of, refusal

KEY = records("a")
XYZ = {"0": "x", "1": "y", "2": "z"}
ROWS = [{"id": n, "answer": answer} for n, answer in enumerate("xyz")]
TWO = {"nature": KEY, "culture": records("b")}
JSONL = {"format": "jsonl"}
BY_TASK = {"format": "json", "layout": "by_task"}


@pytest.mark.parametrize("upload", [{}, BY_TASK, JSONL | {"task_field": "subject"}])
@pytest.mark.parametrize(
    "layout",
    [
        {"nature": XYZ, "Culture": XYZ, "team": "甲"},
        {"nature": ROWS, "culture": {key: {"prediction": a} for key, a in XYZ.items()}},
        {"results": {"nature": XYZ, "culture": XYZ}},
    ],
)
def test_answers_under_the_names_of_their_tasks(upload, layout):
    assert read(quiz(upload, TWO), as_array(layout), "nature.json")[0] == dict.fromkeys(TWO, XYZ)


def test_an_object_too_long_to_be_a_row_is_read_by_task():
    key = records("a", range(90))
    answers = {"a": {str(n): "x" * 50_000 for n in range(90)}}
    assert read(quiz(BY_TASK, {"a": key}), as_array(answers)) == (answers, [])


def test_a_row_must_name_a_task_that_has_its_id():
    assert refusal(quiz(BY_TASK, TWO), as_array({"natrue": XYZ})).code == "unknown-tasks"
    assert refusal(quiz(BY_TASK, TWO), as_array(XYZ)).code == "not-by-task"
    assert "nature/7" in refusal(quiz(BY_TASK, TWO), as_array({"nature": {"7": "x"}})).message
    assert refusal(quiz(JSONL | {"task_field": "subject"}, TWO), as_lines(ROWS)).code == "no-task"


def test_other_tasks_may_be_ignored():
    contest = quiz(BY_TASK | {"unknown_ids": "ignore"}, TWO)
    upload = read_upload(contest, as_array({"nature": XYZ, "law": XYZ}), "f")
    assert codes(upload.findings) == ["missing-items", "ignored-tasks"]
    assert "culture/0" in upload.findings[0].message


@pytest.mark.parametrize("orient", ["columns", "index", "split", "table"])
@pytest.mark.parametrize("columns", [["answer"], ["text", "answer"], "answer"])
def test_a_pandas_table_with_the_id_as_its_index(orient, columns):
    table = pd.DataFrame(KEY[::-1]).assign(answer=list("zyx")).set_index("id")[columns]
    assert read(quiz(JSONL), table.to_json(orient=orient).encode())[0] == {"a": XYZ}


def test_pairs_and_a_wrapped_object():
    for data in (as_array([[0, "x"], [1, "y"], [2, "z"]]), as_array({"team": "t", "answers": XYZ})):
        assert read(quiz(JSONL), data) == ({"a": XYZ}, ["other-form"])


def test_an_index_that_may_only_count_the_rows():
    assert "index-for-ids" in read(quiz(JSONL, {"a": KEY[::-1]}), as_array({"answer": XYZ}))[1]


@pytest.mark.parametrize("field", ["origin_prompt", "prompt", "messages"])
@pytest.mark.parametrize("turns", [False, True])
@pytest.mark.parametrize("texts", [[record["text"] for record in KEY], ["1+1", "2+3", "5+8"]])
def test_positions_are_not_taken_for_ids(field, turns, texts):
    key = [record | {"text": text} for record, text in zip(KEY, texts, strict=True)]
    prompts = [[{"role": "user", "content": f"问：{t}"}] if turns else f"问：{t}" for t in texts]
    data = as_array({n: {field: p, "prediction": "xyz"[n]} for n, p in enumerate(prompts)})
    assert read(quiz(JSONL, {"a": key}), data)[0] == {"a": XYZ}
    moved = [record | {"id": (record["id"] + 1) % 3} for record in key]
    found = codes(errors_of(read_upload, quiz(JSONL, {"a": moved}), data, "f"))
    assert {"other-version", "positions-for-ids", "tool-output"} & {*found}


@pytest.mark.parametrize("field", ["generated_text", "completion", "qwen", "模型生成"])
@pytest.mark.parametrize("copied", [("id", "answer"), ("id", "text", "answer")])
def test_an_answer_that_may_be_copied_beside_an_unknown_field(field, copied):
    rows = [{name: r[name] for name in copied} | {field: "x"} for r in KEY]
    (warning,) = read_upload(quiz(JSONL), as_lines(rows), "f").findings
    assert (warning.code, warning.level) == ("unscored-field", "warning")
    assert field in warning.message


def test_fields_that_are_the_keys_or_about_the_answer_get_no_warning():
    contest = quiz(JSONL, {"a": [record | {"habitat": "动物"} for record in KEY]})
    more = {"habitat": "动物", "answer_confidence": "high", "model": "qwen", "备注": "无"}
    assert read(contest, as_lines(record | more for record in KEY))[1] == []


def test_the_contests_own_names_go_first_and_the_usual_ones_are_still_read():
    contest = quiz({"format": "csv", "id_field": "doc_id", "answer_field": "Pred"})
    rows = [{"doc_id": n, "id": 2 - n, "pred": a, "answer": "?"} for n, a in enumerate("xyz")]
    assert read(contest, as_lines(rows)) == ({"a": XYZ}, ["other-form"])
    assert read(contest, as_lines(ROWS))[0] == {"a": XYZ}
    assert read(contest, b"DOC_ID,guess\n0,x\n1,y\n2,z") == ({"a": XYZ}, ["answer-field"])
    assert "Pred" in refusal(contest, as_lines(KEY)).message


def test_a_null_inside_an_object_is_an_empty_answer():
    rows = [{"id": 0, "out": {"text": "x"}}, {"id": 1, "out": {"text": None}}]
    answers, _ = read(quiz(JSONL | {"answer_field": "out.text"}), as_lines(rows))
    assert answers == {"a": {"0": "x", "1": ""}}


MEMBERS = {task: {"upload": {"file": f"{{team}}_task{n}.json"}} for n, task in enumerate(TWO, 1)}


def test_members_are_found_by_their_patterns():
    contest, data = quiz({}, TWO, **MEMBERS), as_array(ROWS)
    files = {"甲_task1.json": data, "culture_TASK2.JSON": data, "nature_prompt.docx": "PK"}
    assert read(contest, files) == (dict.fromkeys(TWO, XYZ), ["ignored-files"])
    assert read(contest, data, "x_task2.json")[0] == {"culture": XYZ}
    assert read(contest, {"x_task2.jsonl": data})[1] == ["missing-tasks", "other-names"]
    assert refusal(contest, as_zip(files | {"b_task1.json": data})).code == "two-files"
    error = refusal(contest, as_zip({"x_task1.json": data, "x_task3.json": data}))
    assert error.code == "misnamed-file" and "_task2.json" in error.message


TOOLS = {
    "lm-eval": [{"doc_id": 0, "doc": KEY[0], "resps": [["x"]], "filtered_resps": ["x"]}],
    "LLaMA-Factory": [{"prompt": "问", "predict": "x", "label": "y"}] * 3,
    "batch": [{"id": "batch_req_1", "custom_id": "0", "response": {"body": {}}}],
    "OpenCompass": [{"7": {"origin_prompt": "问", "prediction": "x"}}],
}


@pytest.mark.parametrize("tool", TOOLS)
@pytest.mark.parametrize("upload", [{}, JSONL, {"format": "text", "join": "line"}])
@pytest.mark.parametrize("zipped", [False, True])
def test_a_tools_output_is_sent_to_pack(tool, upload, zipped):
    data = as_lines(TOOLS[tool])
    error = refusal(quiz(upload), as_zip({"samples.jsonl": data}) if zipped else data)
    assert error.code == "tool-output" and tool in error.message and "jinbang pack" in error.message


@pytest.mark.parametrize(
    ("rows", "code", "says"),
    [
        ([{"doc_id": 0, "answer": "x"}], "no-id", "doc_id"),
        (ROWS, "unknown-ids", "positions"),
        ([{"id": f"n{n}", "answer": "x"} for n in (5, 6, 7)], "unknown-ids", "write q5, not n5"),
        ([{"accuracy": 0.5, "loss": 1}], "unknown-ids", "layout"),
    ],
)
@pytest.mark.parametrize("upload", [{}, JSONL])
def test_another_contest_is_not_blamed_for_another_cause(upload, rows, code, says):
    error = refusal(quiz(upload, {"a": records("a", ["q5", "q6", "q7"])}), as_lines(rows))
    assert error.code == code and says in error.message
    assert "another contest" not in error.message and "ZhengMing" not in error.message
