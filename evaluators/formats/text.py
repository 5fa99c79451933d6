"""From bytes to text, whatever encoding the file was saved in."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import AnyStr

from evaluators.findings import Finding
from evaluators.formats.problems import note, reject

CHUNK = 256 * 1024
_FEW_LINES = 16

_MARKS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_LOST_BLOCK = re.compile("\0{256,}")
_PLAIN = re.compile("[!-~]")
_PLAIN_JSON_START = re.compile(rb"""[\[\s]*\{\s*["']\w+["']""")
_UTF16_ROW = re.compile(rb"\n(?:\xff\xfe)?(?:[ -~]\0){3}")
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_HAN = re.compile("[\u3000-\u303f\u4e00-\u9fff\uff00-\uffef]")
_UTF8_HAN_PAIR = re.compile(rb"[\xe4-\xe9][\x80-\xbf]{2}[\xe3-\xe9\xef][\x80-\xbf]{2}")
# What GBK looks like when it happens to be valid UTF-8: rare letters, or scripts run together.
_ACCIDENTAL = re.compile(
    "[\u0180-\u01cc\u01dd-\u0217\u021c-\u024f\u0370-\u0385\u03d7-\u03ff\u0460-\u048f\u0492-\u052f"
    "\u0700-\u07ff]|[\u00a1-\u00aa\u00ac-\u00ba\u00bc-\u03ff][\u0400-\u07ff]"
    "|[\u0400-\u04ff][\u00c0-\u02ff\u0370-\u03ff\u0500-\u07ff]"
)
# What Big5 and Japanese encodings look like when read as GB18030.
_MISREAD = re.compile("[\ue000-\uf8ff\u3040-\u30ff]")


def decode(data: bytes, name: str, notes: list[Finding] | None = None) -> str:
    """The file's text, with `\\n` for every line end. Raises Rejected."""
    return "".join(decode_chunks(chunks_of(data), name, notes))


def chunks_of(data: bytes) -> Iterator[bytes]:
    return (data[start : start + CHUNK] for start in range(0, len(data), CHUNK))


def storable(text: str) -> str:
    """NULs and lone surrogates, which no database or UTF-8 file holds, become U+FFFD."""
    return _UNSTORABLE.sub("\ufffd", text)


def decode_chunks(chunks: Iterable[bytes], name: str, notes: list[Finding] | None) -> Iterator[str]:
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    for number, text in enumerate(_decoded(iter(chunks), name, notes)):
        if number == 0 and len(_CONTROL.findall(text[:1000])) > len(text[:1000]) / 10:
            reject("not-text", name)
        yield newlines.decode(_without_nuls(text) if "\0" in text else text)
    yield newlines.decode("", final=True)


def _line_ends(chunk: AnyStr, end: AnyStr) -> int:
    """`find` is ten times as fast as `count`, which pays where lines are very long."""
    start = 0
    for found in range(_FEW_LINES):
        if not (start := chunk.find(end, start) + 1):
            return found
    return _FEW_LINES + chunk.count(end, start)


def _without_nuls(text: str) -> str:
    """A few are padding. A whole block stands for lost data, and must not close up unseen."""
    return _LOST_BLOCK.sub("\ufffd", text).replace("\0", "")


def _decoded(chunks: Iterator[bytes], name: str, notes: list[Finding] | None) -> Iterator[str]:
    head, line = next(chunks, b""), 1
    encoding = _marked_encoding(head)
    if encoding in (None, "utf-8-sig"):
        chunks = _without_appended_utf16(chain([head], chunks), name)
        head = next(chunks)
    # ASCII reads the same in UTF-8 and GBK, so the choice waits for the first other byte.
    while encoding is None and head.isascii():
        if not head:
            return
        yield head.decode("ascii")
        line += _line_ends(head, b"\n")
        head = next(chunks, b"")
    if encoding is None:
        head += next(chunks, b"")
        encoding = _utf8_or_gbk(head, name, line)
    if not encoding.startswith("utf-8"):
        note(notes, "encoding", name, encoding=_title(encoding))
    yield from _decoded_as(encoding, chain([head], chunks, [b""]), name, line)


def _without_appended_utf16(chunks: Iterable[bytes], name: str) -> Iterator[bytes]:
    """PowerShell's `>>` writes UTF-16, whatever the file began with."""
    line = 1
    for chunk in chunks:
        if b"\0" in chunk and (found := _UTF16_ROW.search(chunk)):
            reject(
                "bad-encoding", name, line + chunk.count(b"\n", 0, found.end()), encoding="UTF-8"
            )
        line += _line_ends(chunk, b"\n")
        yield chunk


def _decoded_as(encoding: str, chunks: Iterable[bytes], name: str, line: int) -> Iterator[str]:
    decoder = codecs.getincrementaldecoder(encoding)()
    for chunk in chunks:
        if encoding == "gb18030":
            _refuse_utf8_lines(chunk, name, line)
        try:
            text = decoder.decode(chunk, final=not chunk)
        except UnicodeDecodeError as wrong:
            line += wrong.object.count(b"\n", 0, wrong.start)
            reject("bad-encoding", name, line, encoding=_title(encoding))
        yield text
        line += _line_ends(text, "\n")


def _title(encoding: str) -> str:
    return "GBK/GB18030" if encoding == "gb18030" else "-".join(encoding.upper().split("-")[:2])


def _marked_encoding(head: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    start = head[:2000]
    if 0 not in start or _PLAIN_JSON_START.match(start):
        return None
    # Without a mark, UTF-16 shows in the ASCII that every record has.
    plain = {e: len(_PLAIN.findall(start.decode(e, "replace"))) for e in ("utf-16-le", "utf-16-be")}
    likeliest = max(plain, key=plain.__getitem__)
    return likeliest if plain[likeliest] > len(start) / 40 else None


def _utf8_or_gbk(sample: bytes, name: str, line: int) -> str:
    try:
        text = codecs.getincrementaldecoder("utf-8")().decode(sample)
    except UnicodeDecodeError as wrong:
        line += sample.count(b"\n", 0, wrong.start)
    else:
        # 鲁迅 in GBK is also valid UTF-8, for "³Ѹ".
        by_accident = not _HAN.search(text) and _ACCIDENTAL.search(text) and _is_gb2312(sample)
        return "gb18030" if by_accident else "utf-8"
    if sample.count(0, 0, 1000) > 1:
        reject("not-text", name)
    damaged = sample.decode("utf-8", "replace")
    if len(_HAN.findall(damaged)) > damaged.count("\ufffd"):
        reject("bad-encoding", name, line, encoding="UTF-8")
    if not _reads_as_chinese(sample.decode("gb18030", "replace")):
        reject("unknown-encoding", name, line)
    return "gb18030"


def _is_gb2312(sample: bytes) -> bool:
    return "\ufffd" not in sample.decode("gb2312", "replace")[:-1]


def _reads_as_chinese(text: str) -> bool:
    """Nearly any bytes are valid GB18030, so the text itself must be believable."""
    wide = re.sub("[\x00-\x7f]+", "", text)
    common = len(wide.encode("gb2312", "ignore")) // 2
    beyond_gbk = len(wide) - len(wide.encode("gbk", "ignore")) // 2
    misread = len(_MISREAD.findall(wide)) + wide.count("\ufffd")
    return misread <= len(wide) / 5 and common + beyond_gbk >= len(wide) / 10


def _refuse_utf8_lines(chunk: bytes, name: str, line: int) -> None:
    """A script that appends to a file may have written part of it in each encoding."""
    if not _UTF8_HAN_PAIR.search(chunk):
        return
    for number, written in enumerate(chunk.split(b"\n"), line):
        if _UTF8_HAN_PAIR.search(written) and "\ufffd" not in written.decode("utf-8", "replace"):
            reject("bad-encoding", name, number, encoding=_title("gb18030"))
