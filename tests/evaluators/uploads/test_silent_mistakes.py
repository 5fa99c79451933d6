"""Files that can be scored, but not as they were meant, must say so."""

import json

import pytest

from evaluators.solving.raw_outputs import read_outputs
from evaluators.uploads.upload import read_upload
from tests.support.uploads import (
    as_array,
    as_csv,
    as_lines,
    as_xlsx,
    as_zip,
    codes,
    framework_rows,
    literature_records,
    plain_rows,
    power_contest,
    power_records,
    refusal,
)


def warnings_on(contest, rows):
    found = codes(read_upload(contest, as_array(rows), "result").findings, "warning")
    return [code for code in found if not code.startswith("missing-")]


@pytest.mark.parametrize(
    ("key", "answer", "expected"),
    [
        ("ACLUE0", 2, ["not-labels"]),
        ("ACLUE0", "答案是ｃ", []),
        ("AuthIDE0", "萧红", ["not-labels"]),
        ("AuthIDE0", "是莫言。", []),
        ("LitNRE0", ["B_人物", "O"], ["not-entities"]),
        ("LitNRE0", "老王:人物", ["not-entities"]),
        ("LitNRE0", "老王， 人物", []),
        ("LitNRE0", "无", []),
        ("ReadCom0", "电压相位".encode().decode("latin-1"), ["garbled-answers"]),
        ("ReadCom0", "电压的相位".encode().decode("gbk", "replace"), ["garbled-answers"]),
        ("ReadCom0", "????", ["garbled-answers"]),
        ("ReadCom0", r"\u7535\u538b", ["garbled-answers"]),
        ("ReadCom0", "café?", []),
    ],
)
def test_an_answer_that_cannot_earn_anything_gets_a_warning(literature, key, answer, expected):
    assert warnings_on(literature, [{"id": key, "answer": answer}]) == expected


@pytest.mark.parametrize("field", ["pred", "model_answer", "Response", "模型答案"])
def test_a_prediction_under_another_name_gets_a_warning(power, field):
    assert warnings_on(power, [{"id": 0, "answer": "A", field: "B"}]) == ["unscored-field"]


def test_pack_passes_on_a_warning_that_its_own_file_would_hide(power, tmp_path):
    (tmp_path / "out.jsonl").write_bytes(as_lines([{"id": 0, "answer": "A", "qwen": "B"}]))
    assert codes(read_outputs(power, tmp_path, tmp_path / "result").findings) == ["unscored-field"]


def test_doc_ids_without_prompts_get_a_warning(literature):
    upload = read_upload(literature, as_array([{"doc_id": 0, "answer": "A"}]), "ACLUE.json")
    assert "unchecked-order" in codes(upload.findings, "warning")


def test_two_ids_must_not_name_two_items(power):
    rows = [{"id": n, "question_id": 2 - n, "answer": "A"} for n in range(3)]
    assert refusal(power, as_lines(rows)).code == "two-ids"
    rows = [{"id": 0, "question_id": 0, "qid": "exam-5", "序号": 1, "answer": "A"}]
    assert read_upload(power, as_lines(rows), "f").answers["single"] == {"0": "A"}


def test_the_questions_number_goes_before_the_rows(power):
    data = as_csv([["编号", "题号", "答案"], [1, 2, "C"]])
    assert read_upload(power, data, "f").answers["single"] == {"2": "C"}


@pytest.mark.parametrize("last", [6, 12])
def test_ids_from_one_that_stop_one_row_into_a_task(last):
    single, multi, free = (power_records()[n] for n in (0, 3, 5))
    kinds = [single] * 6 + [multi] * 6 + [free] * 2
    contest = power_contest([record | {"id": n} for n, record in enumerate(kinds)])
    rows = [{"id": n, "answer": "A"} for n in range(last + 1)]
    assert refusal(contest, as_lines(rows[1:])).code == "shifted-ids"
    assert read_upload(contest, as_lines(rows), "f").answers["single"]["0"] == "A"
    assert "missing-items" in codes(read_upload(contest, as_lines(rows[1:-1]), "f").findings)


def test_options_that_spill_into_a_column_that_other_rows_leave_out(power):
    assert refusal(power, b"id,answer,note\n3,A,C\n0,A\n").code == "spilled-options"
    table = [["id", "answer", "note"], [3, "A", "C"], [0, "A", None]]
    for data in (as_csv(table), as_xlsx(table)):
        assert read_upload(power, data, "f").answers["multi"] == {"3": "A"}


@pytest.mark.parametrize("save", [as_csv, as_xlsx])
def test_a_list_saved_in_a_cell_is_a_list(literature, save):
    lists = [["甲,人物", "乙,地点"], [("甲", "人物")], []]
    table = [["id", "answer"], *([f"LitNRE{n}", str(cell)] for n, cell in enumerate(lists))]
    answers = read_upload(literature, save(table), "LitNRE").answers["LitNRE"]
    assert list(answers.values()) == ["甲,人物 乙,地点", "甲,人物", ""]


def test_another_order_shows_when_every_text_is_altered(literature):
    def altered(record):
        return "".join("某" if n % 15 == 7 else c for n, c in enumerate(record["text"]))

    records = literature_records("ReadCom")
    same, other = (as_array(framework_rows(r, altered)) for r in (records, records[::-1]))
    assert len(read_upload(literature, same, "ReadCom.json").answers["ReadCom"]) == len(records)
    assert refusal(literature, other, "ReadCom.json").code == "other-version"


@pytest.mark.parametrize("text", ["3,A,C\n4,B,D\n", "3\tA,C\n4\tB,D\n"])
def test_a_table_with_no_header_may_begin_with_several_options(power, text):
    assert read_upload(power, text.encode(), "f").answers["multi"] == {"3": "A,C", "4": "B,D"}


def test_a_tasks_only_file_is_read_whatever_its_extension(literature):
    aclue, authide = (as_lines(plain_rows(literature_records(t))) for t in ("ACLUE", "AuthIDE"))
    files = {"ACLUE.log": aclue, "AuthIDE.json": authide, "AuthIDE.log": authide, "ReadCom.py": "1"}
    assert list(read_upload(literature, as_zip(files), "f").answers) == ["ACLUE", "AuthIDE"]


@pytest.mark.parametrize(
    "text",
    [
        "ＩＤ,Ａｎｓｗｅｒ\n0,A\n1,B\n",
        '\ufeff"ID","answer"\n"0","A"\n\ufeff"ID","answer"\n"1","B"\n',
        "| id | answer |\n| --- | :---: |\n| 0 | A |\n| 1 | B |\n",
        '{"columns": ["id", "answer"], "index": [0, 1], "data": [[0, "A"], [1, "B"]]}',
    ],
    ids=["full width", "appended", "markdown", "pandas split"],
)
def test_rarer_forms_are_not_refused(power, text):
    answers = read_upload(power, text.encode(), "f").answers["single"]
    assert {key: answer.strip() for key, answer in answers.items()} == {"0": "A", "1": "B"}


@pytest.mark.parametrize("before", [1, 200])
def test_utf16_appended_to_utf8_is_refused_at_its_line(power, before):
    appended = as_lines([{"id": 3, "answer": "A、C"}]).decode().encode("utf-16-le")
    error = refusal(power, as_lines([{"id": 0, "answer": "A"}] * before) + appended)
    assert (error.code, error.line) == ("bad-encoding", before + 1)


def test_a_row_encoded_twice_is_explained_as_json(power):
    assert refusal(power, as_lines([json.dumps({"id": 0, "answer": "A"})])).code == "not-a-record"


def test_a_conflict_shows_where_the_answers_differ(power):
    rows = [{"id": 5, "answer": "电" * 50 + end} for end in "压流"]
    assert "电压” ≠ “…电电电电电流”" in refusal(power, as_lines(rows)).message
