"""A key's plain lines, and its tables with no header."""

import pytest

from evaluators.formats.limits import Limits
from evaluators.formats.lines import read_columns, read_lines
from evaluators.formats.text import CHUNK
from tests.support.uploads import as_xlsx, codes, errors_of


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
def test_lines_end_only_at_a_line_feed(encoding):
    data = "第一行\r\n\n第二\r行\x0c\n".encode(encoding)
    assert read_lines(data, "f", Limits()) == ["第一行", "", "第二\r行\x0c"]


def test_a_line_end_across_two_chunks():
    long = "x" * (CHUNK - 3)
    assert read_lines(f"a\n{long}\r\nb".encode(), "f", Limits()) == ["a", long, "b"]


@pytest.mark.parametrize(
    "data",
    [
        b'"a, b\tc\n\nd\n',
        b'Source,Target\n"""a, b",c\nd,\n',
        as_xlsx([['"a, b', "c"], [], ["d"]]),
    ],
    ids=["tabs", "csv", "xlsx"],
)
def test_columns(data):
    rows = [record.fields for record in read_columns(data, "f", Limits(), ["Source", "target"])]
    assert rows == [{"source": '"a, b', "target": "c"}, {"source": "d", "target": ""}]


def test_what_is_refused():
    assert codes(errors_of(read_lines, as_xlsx([["a"]]), "f", Limits())) == ["not-plain-text"]
    assert codes(errors_of(read_columns, b"a\tb\n", "f", Limits(), ["x"])) == ["extra-columns"]
    assert codes(errors_of(read_columns, b'a,"b\n', "f", Limits(), ["x", "y"])) == ["bad-csv"]
