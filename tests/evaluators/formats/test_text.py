import bs4.dammit
import pytest
from hypothesis import given
from hypothesis import strategies as st

from evaluators.formats.text import CHUNK, chunks_of, decode, decode_chunks
from tests.support.uploads import errors_of, han

PROSE = "变压器的额定电压与额定电流"


def streamed(data, name="f"):
    return "".join(decode_chunks(chunks_of(data), name, []))


@pytest.mark.parametrize("text", ["莫言", "鲁迅\n莫言", PROSE, "體會與經驗是一種學問", "𠮷"])
def test_short_gbk(text):
    assert decode(f"1,{text}\n".encode("gb18030"), "f") == f"1,{text}\n"


@pytest.mark.parametrize("text", ["ϵ0", "³Ѹ", "é", "5Ω ±2° μF ×10²", "«Привет»", "Lǔ Xùn", PROSE])
def test_short_utf8_even_where_it_is_also_valid_gbk(text):
    assert decode(text.encode(), "f") == text


@given(st.text(st.characters(min_codepoint=32, codec="utf-8", exclude_characters="\ufeff")))
def test_valid_utf8_is_utf8(text):
    assert decode(text.encode(), "f") == text


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("heading", ["id,answer", "编号,答案"])
def test_utf16_without_a_mark(encoding, heading):
    assert decode(f"{heading}\r\n1,{PROSE}".encode(encoding), "f") == f"{heading}\n1,{PROSE}"


@pytest.mark.parametrize("line", [PROSE + "\n", PROSE + ".\n"])
def test_padding_is_not_taken_for_utf16(line):
    assert decode(line.encode() + bytes(2), "f") == line


@pytest.mark.parametrize("encoding", ["utf-8", "gbk"])
@pytest.mark.parametrize("shift", range(3))
def test_a_long_file_after_a_long_run_of_ascii(encoding, shift):
    text = "a\n" * CHUNK + "x" * shift + (han(0, 1000) + "\n") * 600
    assert streamed(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("data", "code", "line"),
    [
        (f"a\n{PROSE}\n{PROSE}".encode()[:-1], "bad-encoding", 3),
        (f"{PROSE}\n".encode() + "电压".encode("gbk"), "bad-encoding", 2),
        (f"{PROSE}\n".encode("gbk") * 9 + "电压".encode(), "bad-encoding", 10),
        (f"a\n{PROSE}".encode("utf-16")[:-1], "bad-encoding", 2),
        ("這是一個中文的句子，不可以用大五碼。".encode("big5"), "unknown-encoding", 1),
        ("a\ncafé crème, 20°".encode("cp1252"), "unknown-encoding", 2),
    ],
    ids=["cut", "gbk in utf-8", "utf-8 in gbk", "cut utf-16", "big5", "western"],
)
def test_other_bytes_are_rejected_without_asking_a_detector(data, code, line, monkeypatch):
    monkeypatch.setattr(bs4.dammit, "_chardet_dammit", lambda _: pytest.fail("it was asked"))
    (error,) = errors_of(decode, data, "f")
    assert (error.code, error.line) == (code, line)


@pytest.mark.parametrize("lines_a_chunk", [1, 15, 16, 17, 500])
@pytest.mark.parametrize(
    "ending", [b"\xff", "\nabc".encode("utf-16-le")[2:]], ids=["stray", "utf-16"]
)
def test_the_line_of_a_bad_byte_is_counted_across_chunks(lines_a_chunk, ending):
    lines = ("x" * (CHUNK // lines_a_chunk - 1) + "\n") * (2 * lines_a_chunk + 1)
    before = f"{lines}{PROSE}\n{lines}{lines}"
    (error,) = errors_of(streamed, before.encode() + ending, "f")
    assert (error.code, error.line) == ("bad-encoding", before.count("\n") + 1)


def test_a_long_gbk_file_whose_first_character_is_also_utf8():
    text = "一\n" + "A\n" * 600_000 + "孔子说\n"
    assert "".join(decode_chunks(chunks_of(text.encode("gbk")), "f", [])) == text
