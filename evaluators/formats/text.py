"""From bytes to text: UTF-8, UTF-16, UTF-32 or GBK."""

import io
import json
import re
from codecs import getincrementaldecoder
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice

from evaluators.findings import Finding
from evaluators.formats.problems import reject, report

CHUNK = 256 * 1024

# Big5 is named only so that it is not taken for GB18030. Latin-1 takes any bytes, so that
# UnicodeDammit never goes on to ask whichever detector happens to be installed.
_TRIED = ["utf-8", "gbk", "big5", "gb18030", "latin-1"]
# No other byte can be part of a longer character, so a sample may end after any other.
_MAY_BE_INSIDE = bytes(range(0x30, 0x100))
_CONTROL = re.compile("\0(?=\0)|[\x01-\x08\x0e-\x19\x1c-\x1f]")
_LOST_BLOCK = re.compile("\0{256,}")
_UTF16_ROW = re.compile("(?:[ -~]\0){3}")
_UTF8_CHINESE_ROW = re.compile(
    rb"(?m)^[\t -~]*+(?:[\xe3-\xe9\xef][\x80-\xbf]{2}[\t -~]*+){2,}+\r?$"
)
_CHINESE = re.compile("[\u3000-\u303f\u4e00-\u9fff\uff00-\uffef]")
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def decode(data: bytes, name: str) -> str:
    """The file's text, with `\\n` for every line end. Raises Rejected."""
    return "".join(decode_chunks(iter([data]), name, []))


def chunks_of(data: bytes) -> Iterator[bytes]:
    return (data[start : start + CHUNK] for start in range(0, len(data), CHUNK))


def storable(text: str) -> str:
    """NULs and lone surrogates, which no database or UTF-8 file holds, become U+FFFD."""
    return _UNSTORABLE.sub("\ufffd", text)


def utf8_or_gbk(data: bytes) -> str:
    """Valid UTF-8 is UTF-8. So is what is neither, which then fails where it goes wrong."""
    with suppress(UnicodeDecodeError):
        data.decode()
        return "utf-8"
    from bs4 import UnicodeDammit  # It takes 65 ms to import, which most files are spared.

    found = UnicodeDammit(data, user_encodings=_TRIED).original_encoding
    return "gb18030" if found in ("gbk", "gb18030") else "utf-8"


def decode_chunks(
    chunks: Iterator[bytes], name: str, notes: list[Finding], *, translate: bool = True
) -> Iterator[str]:
    """As `decode`, without ever holding the whole file. Only `translate` changes line ends."""
    head = next(chunks, b"")
    encoding: str = json.detect_encoding(head)
    if encoding == "utf-8":
        # It knows UTF-16 without a mark by an ASCII start, which a Chinese heading is not.
        line_end = head.find(b"\n") // 2 * 2
        encoding = json.detect_encoding(head.rstrip(b"\0")[line_end : line_end + 2])
    start = head[:4000].decode(encoding, "replace")[:1000]
    if len(_CONTROL.findall(start)) > len(start) / 10:
        reject("not-text", name)
    decoder, undecided, line = getincrementaldecoder(encoding)(), encoding == "utf-8", 1
    newlines = io.IncrementalNewlineDecoder(None, translate=translate)
    for chunk in chain([head], chunks, [b""]):
        # ASCII reads the same in UTF-8 and GBK, so the choice waits for the first other byte.
        if deciding := undecided and not chunk.isascii():
            # A few GBK characters can be valid UTF-8 too, so then far more is looked at.
            ahead = 1 if len(chunk) - len(chunk.decode("ascii", "ignore")) > 256 else 64
            chunk += (more := b"".join(islice(chunks, ahead)))
            encoding = utf8_or_gbk(chunk.rstrip(_MAY_BE_INSIDE) if more else chunk)
            decoder, undecided = getincrementaldecoder(encoding)(), False
        # A script that appends to a file may write part of it in each, and all may be valid GBK.
        if encoding == "gb18030" and (row := _UTF8_CHINESE_ROW.search(chunk)):
            line += chunk.count(b"\n", 0, row.start())
            reject("bad-encoding", name, line, encoding=_title(encoding))
        try:
            text = newlines.decode(decoder.decode(chunk, final=not chunk), final=not chunk)
        except UnicodeDecodeError as wrong:
            line += wrong.object.count(b"\n", 0, wrong.start)
            if deciding and encoding == "utf-8" and not _is_damaged_utf8(chunk):
                reject("unknown-encoding", name, line)
            reject("bad-encoding", name, line, encoding=_title(encoding))
        yield _without_nuls(text, name, line) if "\0" in text else text
        line += text.count("\n")
    if not encoding.startswith("utf-8"):
        notes.append(report("note", "encoding", name, None, encoding=_title(encoding)))


def _is_damaged_utf8(data: bytes) -> bool:
    text = data[: 2 * CHUNK].decode(errors="replace")
    return len(_CHINESE.findall(text)) > text.count("\ufffd")


def _without_nuls(text: str, name: str, line: int) -> str:
    """A few are padding. A whole block stands for lost data, and must not close up unseen."""
    # PowerShell's `>>` writes UTF-16, whatever the file began with.
    if row := _UTF16_ROW.search(text):
        reject("bad-encoding", name, line + text.count("\n", 0, row.start()), encoding="UTF-8")
    return _LOST_BLOCK.sub("\ufffd", text).replace("\0", "")


def _title(encoding: str) -> str:
    return "GBK/GB18030" if encoding == "gb18030" else "-".join(encoding.upper().split("-")[:2])
