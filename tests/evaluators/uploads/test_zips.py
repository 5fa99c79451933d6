import zipfile

import pytest

from evaluators.uploads.upload import read_upload
from tests.support.uploads import (
    as_array,
    as_csv,
    as_lines,
    as_table,
    as_xlsx,
    as_zip,
    codes,
    errors_of,
    framework_rows,
    literature_records,
    plain_rows,
    refusal,
)

RECORDS = {task: literature_records(task) for task in ("ACLUE", "ReadCom", "LitNRE", "AuthIDE")}
EXPECTED = {task: {r["id"]: r["answer"] for r in records} for task, records in RECORDS.items()}
FILES = {f"{task}.json": as_array(framework_rows(records)) for task, records in RECORDS.items()}
SHEETS = {"metrics.xlsx": as_xlsx([[1]]), "metrics_Avg.xlsx": as_xlsx([[2]])}
ACLUE, PLAIN = FILES["ACLUE.json"], plain_rows(RECORDS["ACLUE"])


def renamed(name, content=ACLUE):
    return as_zip({k: v for k, v in FILES.items() if k != "ACLUE.json"} | {name: content} | SHEETS)


@pytest.mark.parametrize(
    "method", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA]
)
def test_a_clean_zip(literature, method):
    upload = read_upload(literature, as_zip(SHEETS | dict(reversed(FILES.items())), method), "r")
    assert (upload.answers, upload.findings, upload.sheets) == (EXPECTED, [], SHEETS)
    assert list(upload.answers) == list(literature.tasks)


@pytest.mark.parametrize(
    "name",
    [
        "aclue.JSON",
        "ACLUE",
        "ACLUE.json.txt",
        "ACLUE (1).json",
        "team_aclue_pred.jsonl",
        "ZM_aclue_write_out_info.json",
        "古代文学知识理解.json",
        "result\\ACLUE.json",
        "../../ACLUE.json",
        "/tmp/ACLUE.json",
    ],
)
def test_other_names_for_a_task(literature, name):
    upload = read_upload(literature, renamed(name), "r.zip")
    assert upload.answers == EXPECTED
    assert codes(upload.findings) in (["other-names"], ["in-folder"])


@pytest.mark.parametrize("encoding", ["gbk", "utf-8"])
def test_names_without_the_utf8_flag(literature, encoding):
    name = "结果/古代文学知识理解.json".encode(encoding)
    data = renamed("x" * len(name)).replace(b"x" * len(name), name)
    upload = read_upload(literature, data, "r.zip")
    assert upload.answers == EXPECTED and "结果" in upload.findings[0].message


@pytest.mark.parametrize("save", [as_csv, as_xlsx])
def test_tables_in_a_zip(literature, save):
    assert (
        read_upload(literature, renamed("ACLUE.x", save(as_table(PLAIN))), "r").answers == EXPECTED
    )


def test_leftovers_are_ignored(literature):
    stale = as_array([row | {"answer": "D"} for row in PLAIN])
    names = ["__MACOSX/r/._ACLUE.json", "r/._ACLUE.json", "r/.DS_Store", "r/ACLUE.json~"]
    names += ["r/.ipynb_checkpoints/ACLUE-checkpoint.json", "r/ACLUE.json.bak", "r/~$metrics.xlsx"]
    names += ["r/.ACLUE.json.swp", "r/Thumbs.db", "r/ACLUE.log"]
    files = {f"r/{name}": content for name, content in (FILES | SHEETS).items()}
    others = {"r/": "", "r/ACLUE_results.json": '{"acc": 0.5}', "r/README.txt": "Our run"}
    upload = read_upload(literature, as_zip(files | dict.fromkeys(names, stale) | others), "r.zip")
    assert (upload.answers, upload.sheets) == (EXPECTED, SHEETS)
    assert codes(upload.findings) == ["in-folder", "ignored-files"]


@pytest.mark.parametrize("name", ["ACLUE.json", "upload"])
@pytest.mark.parametrize("content", [ACLUE, as_lines(PLAIN)], ids=["framework", "plain"])
@pytest.mark.parametrize("zipped", [False, True])
def test_one_tasks_file_is_known_by_its_name_or_its_rows(literature, name, content, zipped):
    upload = read_upload(literature, as_zip({name: content}) if zipped else content, name)
    assert upload.answers == {"ACLUE": EXPECTED["ACLUE"]}
    assert codes(upload.findings, "warning") == ["missing-tasks"]


def test_notes_with_names_like_a_tasks_are_not_taken_for_it(literature):
    files = {"ACLUE.json": ACLUE, "README": "Our run", "AuthIDE_notes.txt": "Skipped"}
    assert list(read_upload(literature, as_zip(files), "r.zip").answers) == ["ACLUE"]


def test_one_file_may_answer_every_task(literature):
    data = as_array({task: plain_rows(records) for task, records in RECORDS.items()})
    assert read_upload(literature, data, "all.json").answers == EXPECTED


def test_a_task_file_with_no_rows_is_left_out(literature):
    upload = read_upload(literature, renamed("ACLUE.json", b"[]"), "r.zip")
    assert "ACLUE" not in upload.answers and codes(upload.findings) == ["missing-tasks"]


def test_a_broken_spreadsheet_costs_only_a_warning(literature):
    upload = read_upload(literature, as_zip(FILES | SHEETS | {"metrics.xlsx": b"oops"}), "r.zip")
    assert codes(upload.findings) == ["unreadable-sheet"]
    assert (upload.answers, list(upload.sheets)) == (EXPECTED, ["metrics_Avg.xlsx"])


def patched(data, offset, value):
    """Change a field of the first entry in the zip's index."""
    at = data.index(b"PK\x01\x02") + offset
    return data[:at] + value + data[at + len(value) :]


WHOLE = as_zip(FILES)
CASES = [
    ("damaged-zip", WHOLE[:-30]),
    ("damaged-zip", WHOLE[:200] + bytes(20) + WHOLE[220:]),
    ("damaged-zip", patched(WHOLE, 24, b"\x09\0\0\0")),
    ("damaged-zip", patched(as_zip(FILES, zipfile.ZIP_BZIP2), 24, b"\x09\0\0\0")),
    ("encrypted-zip", patched(WHOLE, 8, b"\x01")),
    ("zip-method", patched(WHOLE, 10, b"\x09")),
    ("two-files", as_zip(FILES | {"old/ACLUE.json": ACLUE})),
    ("two-files", as_zip(FILES | {"ZM_aclue_write_out_info.json": ACLUE})),
    ("two-files", as_zip(FILES | {"ACLUE - 副本.json": ACLUE})),
    ("misnamed-file", renamed("ACLEU.json")),
    ("misnamed-file", renamed("task3.json")),
    ("nested-archive", as_zip({"result.zip": WHOLE})),
    ("no-task-files", as_zip({"report.pdf": "%PDF-"})),
    ("other-contest", b'{"ID": 0, "answer": "A"}'),
    ("other-contest", as_zip({"team_result": '{"ID": 0, "answer": "A"}'})),
    ("which-task", b'[{"doc_id": 0, "logit_0": "A"}]'),
    ("test-file", renamed("ACLUE.json", as_array(RECORDS["ACLUE"]))),
]


@pytest.mark.parametrize(("code", "data"), CASES, ids=[code for code, _ in CASES])
def test_rejections(literature, code, data):
    assert refusal(literature, data).code == code


def test_suggestions_name_the_task(literature):
    assert "Did you mean ACLUE.json?" in refusal(literature, renamed("ACLEU.json")).message
    assert (
        "name the file ACLUE.json" in refusal(literature, as_lines(PLAIN), "ReadCom.json").message
    )


def test_problems_in_several_files_come_together(literature):
    data = as_zip(FILES | {"ACLUE.json": ACLUE[:-1], "ReadCom.json": "oops"})
    errors = errors_of(read_upload, literature, data, "r.zip")
    assert [error.file for error in errors] == ["ACLUE.json", "ReadCom.json"]


def test_entities_may_be_a_list(literature):
    answers = [["我,人物", "清明,时间"], [["我", "人物"], ["清明", "时间"]]]
    rows = [{"id": f"LitNRE{n}", "answer": answer} for n, answer in enumerate(answers)]
    read = read_upload(literature, as_lines(rows), "f").answers["LitNRE"]
    assert set(read.values()) == {"我,人物 清明,时间"}


def test_a_file_of_blank_answers_is_a_warning_beside_a_file_with_answers(literature):
    questions = [{"id": record["id"], "text": record["text"]} for record in RECORDS["ACLUE"]]
    blank = [row | {"answer": ""} for row in questions]
    upload = read_upload(literature, renamed("ACLUE.json", as_array(blank)), "r.zip")
    assert codes(upload.findings) == ["blank-file"]
    assert upload.answers == EXPECTED | {"ACLUE": dict.fromkeys(EXPECTED["ACLUE"], "")}
    for data in (
        as_zip({"ACLUE.json": as_array(blank)}),
        renamed("ACLUE.json", as_array(questions)),
        renamed("ACLUE.json", as_array([row | {"response": "A"} for row in blank])),
    ):
        assert refusal(literature, data).code == "question-file"
