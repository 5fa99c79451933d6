"""Quotation marks in a tab-separated table with a header."""

import csv
import io

import pytest

from evaluators.formats.limits import Limits
from evaluators.formats.records import read_records
from evaluators.uploads.writing import upload_files
from tests.support.upload_settings import quiz, read
from tests.support.uploads import codes, errors_of


def texts_and_lines(text):
    return [(r.fields["text"], r.line) for r in read_records(text.encode(), "f", Limits())]


@pytest.mark.parametrize("row", ["{0}\t{1}", "{0}\t{1}\t1", "{1}\t{0}"])
@pytest.mark.parametrize(
    "texts",
    [
        ['"Fine work', "slow", 'a treat"', "long"],
        ['"Whole"', '"Stop," she said.', 'a "b" c'],
        ["first", '"never closed'],
        ['"never closed', *["plain " * 200] * 2_000],
        [*["plain " * 200] * 300, '"late', 'pair"'],
    ],
    ids=["pair", "inside", "last", "far", "late"],
)
def test_quotation_marks_that_no_writer_put_there_are_text(row, texts):
    lines = [row.format("id", "text"), *(row.format(*pair) for pair in enumerate(texts))]
    assert texts_and_lines("\n".join(lines)) == [(text, n) for n, text in enumerate(texts, 2)]


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL, csv.QUOTE_NONNUMERIC])
@pytest.mark.parametrize("more", [[], ["label"]])
@pytest.mark.parametrize("text", ["a\n\nb", '"a" b', "a\tb", "steps\n1.\ta\n2.\tb", "a\n\tb"])
def test_what_a_csv_writer_quoted_is_read_back(quoting, more, text):
    file, rows = io.StringIO(), [["id", "text", *more], [1, text, *more], [2, "z", *more]]
    csv.writer(file, delimiter="\t", quoting=quoting).writerows(rows)
    assert texts_and_lines(file.getvalue()) == [(text, 2), ("z", 3 + text.count("\n"))]


def test_excel_quotes_a_cell_for_its_comma():
    assert texts_and_lines('id\ttext\n1\t"A,C"\n') == [("A,C", 2)]


def test_a_quoted_file_that_is_cut_off_is_refused():
    data = b'id\ttext\n1\t"a\nb"\n2\t"c\nd'
    assert codes(errors_of(read_records, data, "f", Limits())) == ["bad-csv"]


def test_a_packed_answer_that_looks_like_rows_stays_one_answer():
    contest, answers = quiz({"format": "text"}), {"a": {"0": "x\n1\ty", "1": '"y', "2": "z"}}
    (data,) = upload_files(contest, answers, "team").values()
    assert read(contest, data)[0] == answers
