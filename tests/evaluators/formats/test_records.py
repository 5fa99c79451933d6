import pytest

from evaluators.formats.cell_lists import listed
from evaluators.formats.limits import Limits
from evaluators.formats.records import read_records


@pytest.mark.parametrize(
    "cell", ['["a", "b"]', "['a', 'b']", "[a, b]", "a、b", "a | b", "a b", "a\nb"]
)
def test_lists_in_cells(cell):
    assert listed(cell) == ["a", "b"]


@pytest.mark.parametrize(
    ("data", "fields", "line"),
    [
        (b',Question,A,Answer\n0,"x,\ny",1,A\n', {"question": "x,\ny", "a": "1", "answer": "A"}, 2),
        (b"My pairs\n\nSrc;Tgt\na, b;c\n", {"src": "a, b", "tgt": "c"}, 4),
        (b"text\nhello\n", {"text": "hello"}, 2),
        (b'\n{"Author": "a", "text": "b"}', {"author": "a", "text": "b"}, 2),
        (b'{"src": "a", "tgt": "b"}\n{"src": "c", "tgt": "d"}', {"src": "a", "tgt": "b"}, 1),
    ],
)
def test_records_without_ids(data, fields, line):
    first = read_records(data, "f", Limits())[0]
    assert (first.fields, first.line) == (fields, line)
