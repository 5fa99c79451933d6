import pytest

from evaluators.formats.text import CHUNK, decode
from tests.support.uploads import errors_of, han

PROSE = "变压器的额定电压与额定电流"


@pytest.mark.parametrize(
    "text", ["鲁迅", "鲁迅\n鲁迅", "一", "莫言", PROSE, "體會與經驗是一種學問", "𠮷"]
)
def test_short_gbk_even_where_it_is_also_valid_utf8(text):
    assert decode(f"1,{text}\n".encode("gb18030"), "f") == f"1,{text}\n"


@pytest.mark.parametrize(
    "text", ["é", "5Ω ±2° μF ×10²", "Привет", "«Привет»", "Lǔ Xùn", "😀", PROSE]
)
def test_short_utf8_even_where_it_is_also_valid_gbk(text):
    assert decode(text.encode(), "f") == text


def test_gbk_after_a_long_run_of_ascii():
    text = "a\n" * CHUNK + "x" + han(0, CHUNK)
    assert decode(text.encode("gbk"), "f") == text


@pytest.mark.parametrize(
    ("data", "code", "line"),
    [
        (f"{PROSE}\n{PROSE}".encode()[:-1], "bad-encoding", 2),
        (f"{PROSE}\n".encode() + "电压".encode("gbk"), "bad-encoding", 2),
        (f"{PROSE}\n".encode("gbk") * 9 + "电压".encode(), "bad-encoding", 10),
        (f"a\n{PROSE}".encode("utf-16")[:-1], "bad-encoding", 2),
        ("這是一個中文的句子，不可以用大五碼。".encode("big5"), "unknown-encoding", 1),
        ("a\ncafé crème, 20°".encode("cp1252"), "unknown-encoding", 2),
    ],
    ids=["cut", "gbk in utf-8", "utf-8 in gbk", "cut utf-16", "big5", "western"],
)
def test_text_that_would_be_misread_is_rejected(data, code, line):
    assert [(error.code, error.line) for error in errors_of(decode, data, "f")] == [(code, line)]


@pytest.mark.parametrize("lines_a_chunk", [1, 15, 16, 17, 500])
@pytest.mark.parametrize(
    "ending", [b"\xff", "\nabc".encode("utf-16-le")[2:]], ids=["stray", "utf-16"]
)
def test_the_line_of_a_bad_byte_is_counted_across_chunks(lines_a_chunk, ending):
    lines = ("x" * (CHUNK // lines_a_chunk - 1) + "\n") * (2 * lines_a_chunk + 1)
    before = f"{lines}{PROSE}\n{lines}{lines}"
    (error,) = errors_of(decode, before.encode() + ending, "f")
    assert (error.code, error.line) == ("bad-encoding", before.count("\n") + 1)
