import tracemalloc

import pytest

from evaluators.formats.limits import MEGABYTE
from evaluators.uploads.upload import read_upload, read_upload_file
from tests.support.uploads import (
    as_array,
    as_lines,
    as_xlsx,
    as_zip,
    codes,
    errors_of,
    literature_contest,
    power_contest,
    refusal,
    with_part,
)

ROW = b'{"ID": 0, "answer": "A"}\n'
SHEET = "xl/worksheets/sheet1.xml"
BOOK = as_xlsx([["a", None, 1.5], [], [2]])


def test_upload_size(tmp_path):
    contest = power_contest(limits={"upload_mb": 0.01})
    most = contest.spec.limits.upload_bytes
    assert read_upload(contest, ROW.ljust(most), "f").answers["single"] == {"0": "A"}
    assert refusal(contest, ROW.ljust(most + 1)).code == "too-large"
    (tmp_path / "f").write_bytes(ROW.ljust(most + 1))
    assert codes(errors_of(read_upload_file, contest, tmp_path / "f")) == ["too-large"]


def test_unpacked_size_includes_the_spreadsheets_inside():
    contest = literature_contest(limits={"unpacked_mb": 1})
    answers = as_lines([{"id": "ACLUE0", "answer": "A"}]).ljust(MEGABYTE * 6 // 10)
    sheet = with_part(BOOK, SHEET, lambda xml: xml.ljust(MEGABYTE * 6 // 10))
    assert read_upload(contest, as_zip({"ACLUE.json": answers}), "f").answers
    for other in ({"notes.txt": answers}, {"metrics.xlsx": sheet}):
        assert refusal(contest, as_zip({"ACLUE.json": answers} | other)).code == "unpacks-too-large"


@pytest.mark.parametrize("others", [3, 12_000])
def test_members(others):
    contest = power_contest(limits={"members": 3})
    assert read_upload(contest, as_zip({"f": ROW, "a.py": "", "b.py": ""}), "f").answers
    data = as_zip({"f": ROW} | {f"{n}.py": "" for n in range(others)})
    assert refusal(contest, data).code == "too-many-members"


@pytest.mark.parametrize("quote", ['"', "'"])
def test_nesting(power, quote):
    def nested(levels):
        inner = "[" * (levels - 1) + "]" * (levels - 1)
        return f'{{"ID": 0, "answer": "A", "x": {inner}}}'.replace('"', quote).encode()

    assert read_upload(power, nested(32), "f").answers["single"] == {"0": "A"}
    assert {refusal(power, nested(levels)).code for levels in (33, 100_000)} == {"too-deep"}


def test_brackets_in_an_answer_are_not_nesting(power):
    assert read_upload(power, as_array({"ID": 5, "answer": "[{" * 99}), "f").answers["free"]


@pytest.mark.parametrize("form", ['{{"ID": 5, "answer": "{}"}}', 'id,answer\n5,"{}"'])
def test_answer_length(power, form):
    assert read_upload(power, form.format("电" * 100_000).encode(), "f").answers["free"]
    for length in (100_001, 200_000):
        assert refusal(power, form.format("电" * length).encode()).code == "answer-too-long"


@pytest.mark.parametrize("start", [b'{"ID": 5, "answer": "', b"id,answer\n5,", b"{'ID': 5, 'a': '"])
def test_a_huge_row_is_refused_without_being_held(power, start):
    data = start + b"x" * 40 * MEGABYTE
    tracemalloc.start()
    try:
        assert refusal(power, data).code == "row-too-long"
        assert tracemalloc.get_traced_memory()[1] < 25 * MEGABYTE
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("row", [ROW, b"{}", b"[]", b"0,A\n"])
def test_endless_tiny_rows(power, row):
    assert refusal(power, row * 100_000).code == "too-many-rows"
