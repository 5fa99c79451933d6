import datetime

import pytest

from evaluators.formats.yaml_file import read_yaml
from tests.support.uploads import errors_of

BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(28))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
def test_encodings(encoding):
    data = "title: 电力：问答\r\ndeadline: 2027-05-20\r\n".encode(encoding)
    assert read_yaml(data, "f") == {"title": "电力：问答", "deadline": datetime.date(2027, 5, 20)}


def test_values_mean_what_they_seem_to():
    data = b"a: 010\nb: 12:30\nc: &c {x: 1, y: 2}\nd: {<<: *c, y: 3}\nno: 1.5\ne: true\nf:"
    expected = {"a": 10, "b": "12:30", "c": {"x": 1, "y": 2}, "d": {"x": 1, "y": 3}}
    assert read_yaml(data, "f") == expected | {"no": 1.5, "e": True, "f": None}
    assert read_yaml(b"# nothing\n", "f") == {}


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("preset：power-qa", 1, "column 7: this is a full-width colon"),
        ("a: 1\ntitle：电力\nb: 2", 2, "full-width colon"),
        ("title：电力\nb: 2", 1, "full-width colon"),
        ("preset:power-qa", 1, "a space must follow"),
        ("limits:\n\tmembers: 3", 2, "column 1: this is a tab"),
        ("limits:\n\u3000\u3000members: 3", 2, "full-width or non-breaking space"),
        ("title: Round 1: power", 1, "quotation marks around"),
        ('weights: "C:\\models\\w.pth"', 1, "backslash"),
        ("a: [1, 2\nb: 3", 2, "line 2, column 2"),
        ("```yaml\na: 1\n```", 1, "Markdown fence"),
        ("- a\n- b", 1, "a name, a colon and a value"),
        ("a: 1\nb: \x07 and some more text", 2, "column 4"),
        ("a: 1\nb: 2\na: 3", 3, "a is set twice"),
        ("a: 1\ndeadline: 2027-02-30", 2, "2027-02-30 is not a date"),
        ("a: !!python/object/apply:os.getcwd []\nb: !!bool x", 2, "tag"),
        ("a: &a [*a]", 1, "nested more than 32"),
        ("a: " + "[" * 5000, 1, "nested more than 32"),
        (BOMB, None, "too large"),
    ],
    ids=lambda value: ascii(value)[:25],
)
def test_mistakes_are_placed_and_explained(text, line, words):
    (error,) = errors_of(read_yaml, text.encode(), "contest.yaml")
    assert (error.file, error.line) == ("contest.yaml", line) and words in error.message
