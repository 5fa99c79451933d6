"""A rejection names the cause, the place and the fix."""

import datetime
import gzip

import pytest

from evaluators.uploads.upload import read_upload, read_upload_file
from tests.support.uploads import (
    POWER_ANSWERS,
    as_array,
    as_lines,
    as_xlsx,
    as_zip,
    codes,
    errors_of,
    framework_rows,
    literature_records,
    plain_rows,
    power_contest,
    power_records,
    refusal,
)

ROWS = [{"ID": n, "answer": answer} for n, answer in POWER_ANSWERS.items()]
CLEAN = as_lines(ROWS)
QUESTIONS = [{k: v for k, v in r.items() if k != "answer"} for r in power_records()]
CASES = [
    ("empty-file", b""),
    ("no-answers", b" \n"),
    ("no-answers", b"[]"),
    ("no-answers", b"id,answer\n"),
    ("no-answers", as_lines(row | {"answer": " "} for row in ROWS)),
    ("other-archive", b"Rar!\x1a\x07\x01\x00" + bytes(50)),
    ("other-archive", b"7z\xbc\xaf\x27\x1c" + bytes(50)),
    ("other-archive", gzip.compress(CLEAN)),
    ("other-format", b"%PDF-1.7"),
    ("other-format", as_zip({"word/document.xml": "<w/>"})),
    ("not-text", bytes(range(1, 32)) * 9),
    ("unknown-form", b"A\nB\nC\n"),
    ("not-a-record", b'["A", "B"]'),
    ("uneven-columns", b'{"ID": [0, 1], "answer": ["A"]}'),
    ("question-file", as_array(QUESTIONS)),
    ("question-file", as_array([row | {"answer": ""} for row in QUESTIONS])),
    ("no-id", b'{"answer": "A"}\n{"answer": "B"}'),
    ("no-answer-field", CLEAN.replace(b"answer", b"anwser")),
    ("no-answer-field", as_array([row | {"anwser": "A"} for row in QUESTIONS])),
    ("no-answer-field", as_array([row | {"response": "A"} for row in QUESTIONS])),
    ("not-text", CLEAN[:30] + bytes(4096) + CLEAN[55:]),
    ("unknown-ids", CLEAN + b'{"ID": 1.5, "answer": "A"}'),
    ("bad-ids", CLEAN + b'{"ID": true, "answer": "A"}'),
    ("unknown-ids", CLEAN + b'{"ID": "\\ud800\\u0000\\u001b", "answer": "A"}'),
    ("conflicting-answers", CLEAN + b'{"ID": 0, "answer": "D"}'),
    ("conflicting-answers", CLEAN + b'{"ID": 0, "answer": null}'),
    ("conflicting-answers", b'{"0": "A", "0": "B"}'),
    ("conflicting-answers", b"{0: 'A', 0: 'B'}"),
    ("repeated-field", b'{"ID": 0, "answer": "A", "answer": "B"}'),
    ("repeated-field", b'{"ID": 0, "id": 1, "answer": "A"}'),
    ("repeated-field", b"id,answer,Answer\n0,A,B"),
    ("two-answer-fields", b'{"ID": 0, "output": "So it is A", "prediction": "A"}'),
    ("answer-not-text", b'{"ID": 0, "answer": {"text": "A"}}'),
    ("extra-cells", b"id,answer\n0,A\n5,voltage, current"),
    ("extra-cells", b"id,answer\n0,A,0.93"),
    ("extra-cells", b"id,answer,note\n0,A,\n3,A,C,"),
    ("bad-csv", b'id,answer\n0,A\n5,"open\n6,text'),
    ("date-cell", as_xlsx([["id", "answer"], [5, datetime.date(2027, 1, 2)]])),
    ("other-contest", as_lines(plain_rows(literature_records("ACLUE")))),
    ("framework-rows", as_array(framework_rows(literature_records("ACLUE")))),
    ("several-files", as_zip({"first": CLEAN, "second": CLEAN})),
    ("no-answer-file", as_zip({"ACLUE.json": "[]", "ReadCom.json": "[]"})),
]


@pytest.mark.parametrize(("code", "data"), CASES, ids=[code for code, _ in CASES])
def test_each_cause_has_its_code(power, code, data):
    assert refusal(power, data).code == code


@pytest.mark.parametrize(
    ("row", "column", "cause"),
    [
        ('{"ID": 1 "answer": "B"}', 10, "comma"),
        ('{"ID": 1, "answer": B}', 21, "value"),
        ('{"ID": 1, "answer": "B}', 24, "open-string"),
        ('{"ID": 1, "answer": "B"', 24, "unclosed"),
        ('{"ID": 1，"answer": "B"}', 9, "full-width"),
        (r'{"ID": 1, "answer": "\sqrt{3}"}', 22, "backslash"),
        ("{'ID': 1, 'answer': open('x')}", 21, "value"),
        ("Done!", 1, "value"),
    ],
)
def test_broken_json_has_its_line_and_column(power, row, column, cause):
    error = refusal(
        power, f'{{"ID": 0, "answer": "A"}}\n{row}\n{{"ID": 2, "answer": "C"}}'.encode()
    )
    assert error.line == 2 and f"line 2, column {column}," in error.message
    assert error.text.values["cause"].key == f"syntax.{cause}"


@pytest.mark.parametrize("cut", [1, 2, 12, 40])
def test_an_array_that_is_cut_off_is_never_scored(power, cut):
    assert refusal(power, as_array(ROWS, indent=1, ensure_ascii=True)[:-cut]).code == "bad-json"


@pytest.mark.parametrize("end", [r"\u", r"\u4e", r"\u4e0d"])
def test_a_file_that_ends_inside_an_escape_is_called_cut_off(power, end):
    error = refusal(power, ('{"ID": 0, "answer": "A"}\n{"ID": 1, "answer": "' + end).encode())
    assert error.text.values["cause"].key == "syntax.cut-off"


def test_a_place_far_into_the_file_is_exact(power):
    error = refusal(power, b"\n" * 600_000 + b" " * 600_000 + b'{"ID": 0, "answer": A}')
    assert "line 600001, column 600021," in error.message


def test_a_csv_line_counts_empty_rows_and_line_breaks_in_cells(power):
    assert refusal(power, b'id,answer\n,\n\n5,"a\n,\n\nb"\n,,\n99,A').line == 9


def test_all_problems_are_reported_at_once_and_grouped(power):
    unknown = as_lines({"ID": n, "answer": "A"} for n in range(100, 600))
    data = CLEAN + b'{"ID": 0, "answer": "D"}\n' + unknown + b"{oops}\n" * 50
    errors = errors_of(read_upload, power, data, "f")
    assert codes(errors) == ["bad-json"] * 5 + [
        "more-bad-json",
        "unknown-ids",
        "conflicting-answers",
    ]
    assert "(500): 100, 101, 102." in errors[-2].message
    assert [(error.file, error.line) for error in errors[-2:]] == [("f", 9), ("f", 8)]


def test_a_misspelt_field_gets_a_suggestion(power):
    assert "Did you mean answer?" in refusal(power, CLEAN.replace(b"answer", b"anwser")).message


@pytest.mark.parametrize(("rows", "code"), [(7, "unknown-ids"), (6, "shifted-ids")])
def test_ids_that_start_at_one(power, rows, code):
    error = refusal(power, as_lines(row | {"ID": row["ID"] + 1} for row in ROWS[:rows]))
    assert error.code == code and "ids start at 1, but they should start at 0" in error.message
    assert "从 1 开始" in error.text.render("zh")


def test_a_missing_first_item_is_only_a_warning(power):
    (warning,) = read_upload(power, as_lines(ROWS[1:]), "f").findings
    assert warning.code == "missing-items" and "if yours start at 1" in warning.message


def test_one_id_too_many_is_not_called_a_shift(power):
    assert "start at" not in refusal(power, CLEAN + b'{"ID": 7, "answer": "A"}').message


def test_prose_for_a_choice_question_is_kept_with_a_warning(power):
    upload = read_upload(power, CLEAN.replace(b'"B"', '"答案是B"'.encode()), "f")
    assert upload.answers["single"]["1"] == "答案是B"
    assert codes(upload.findings, "warning") == ["not-letters"]


def test_beside_a_prediction_the_answer_field_is_never_scored(power):
    rows = [record | {"prediction": None if record["id"] else "D"} for record in power_records()]
    assert read_upload(power, as_array(rows), "f").answers["single"] == {"0": "D", "1": "", "2": ""}
    del rows[1]["prediction"]
    assert refusal(power, as_array(rows)).code == "unpredicted-copies"


def test_practice_and_withdrawn_items_may_be_answered_or_not():
    records = power_records()
    records[0]["split"], records[1]["withdrawn"] = "practice", True
    contest = power_contest(records)
    for rows in (ROWS, ROWS[2:]):
        assert read_upload(contest, as_lines(rows), "f").findings == []
    assert refusal(contest, as_lines(ROWS[:2])).code == "no-answers"


def test_findings_depend_neither_on_the_answers_nor_on_the_split():
    def findings(contest, data):
        try:
            return read_upload(contest, data, "f").findings
        except Exception as rejected:
            return rejected.findings

    keys = [
        [r | {"split": "AB"[r["id"] % 2]} for r in power_records()],
        [r | {"split": "BA"[r["id"] % 2], "answer": "D"} for r in power_records()],
        QUESTIONS,
    ]
    accepted = [as_lines(ROWS[::2]), CLEAN.replace(b'"B"', b'"maybe"'), as_array(power_records())]
    contests = [power_contest(key) for key in keys]
    for data in accepted + [data for _, data in CASES]:
        first, *others = (findings(contest, data) for contest in contests)
        assert others == [first, first]


def test_paths_that_are_not_files(power, tmp_path):
    assert codes(errors_of(read_upload_file, power, tmp_path)) == ["is-folder"]
    assert codes(errors_of(read_upload_file, power, tmp_path / "absent")) == ["no-such-file"]
