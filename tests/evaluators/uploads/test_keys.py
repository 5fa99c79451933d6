"""A key, or an importer's input, in any form that an upload may have."""

import datetime

import pytest

from evaluators.contest.folder import contest_from, key_files, load_contest
from evaluators.errors import ContestError
from tests.support.uploads import (
    as_array,
    as_csv,
    as_lines,
    as_table,
    as_xlsx,
    literature_records,
    literature_spec,
    power_records,
)

FORMS = {
    ".jsonl": as_lines,
    ".JSON": lambda records: as_array(records, indent=2).decode().encode("utf-16"),
    ".txt": lambda records: "\n".join(map(str, records)).encode(),
    ".csv": lambda records: as_csv(as_table(records)).decode().replace("\n", "\r\n").encode("gbk"),
    ".xlsx": lambda records: as_xlsx([["题库"], *as_table(records)]),
}


def power_folder(folder, files):
    (folder / "data").mkdir()
    (folder / "contest.yaml").write_bytes(b"preset: power-qa")
    for name, content in files.items():
        (folder / "data" / name).write_bytes(content)
    return folder


@pytest.mark.parametrize("suffix", FORMS)
def test_a_key_in_any_form(suffix, literature, power, tmp_path):
    spec = literature_spec()
    files = {task + suffix: FORMS[suffix](literature_records(task)) for task in spec.tasks}
    assert key_files(contest_from("zm", spec, files)) == key_files(literature)
    folder = power_folder(tmp_path, {f"questions{suffix}": FORMS[suffix](power_records())})
    assert key_files(load_contest(folder)) == key_files(power)


def test_chinese_headings_and_task_titles(power, tmp_path):
    _, *rows = as_table([r | {"type": r["type"] + "题"} for r in power_records()])
    data = as_csv([["题号", "题目", "题型", "答案", *"ABCD"], *rows])
    contest = load_contest(power_folder(tmp_path, {"questions.csv": data}))
    assert [(i.id, i.question(), i.answer) for _, i in contest.items()] == [
        (i.id, i.question(), i.answer) for _, i in power.items()
    ]


def test_two_candidates_for_one_key(tmp_path):
    with pytest.raises(ContestError, match=r"questions\.csv, questions\.xlsx"):
        load_contest(power_folder(tmp_path, {"questions.csv": b"", "questions.xlsx": b""}))


def test_an_option_that_became_a_date_is_refused(tmp_path):
    records = power_records()
    records[1]["B"] = datetime.date(2027, 1, 2)
    with pytest.raises(ContestError, match=r"questions\.xlsx:3: .* into a date"):
        load_contest(power_folder(tmp_path, {"questions.xlsx": as_xlsx(as_table(records))}))
