"""A zip, read in memory and within the limits. Nothing in it is ever written to disk."""

import bz2
import copy
import io
import lzma
import struct
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import IO

from evaluators.formats.limits import Limits
from evaluators.formats.problems import reject
from evaluators.formats.text import CHUNK, utf8_or_gbk

_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_INDEX_BYTES_A_MEMBER = 1024
_LZMA_MEMORY = 128 * 1024 * 1024
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA)
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    struct.error,
    EOFError,
    NotImplementedError,
    OSError,
    OverflowError,
    ValueError,
)


class Budget:
    """The unpacked bytes that an upload may still use, shared with the spreadsheets inside it."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self._left = limits.unpacked_bytes

    def spend(self, size: int, name: str) -> None:
        self._left -= size
        if self._left < 0:
            reject("unpacks-too-large", name, most=f"{self.limits.unpacked_mb:g}")


@dataclass(frozen=True, eq=False)
class Member:
    path: str
    info: zipfile.ZipInfo
    archive: zipfile.ZipFile

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    def chunks(self) -> Iterator[bytes]:
        """Never more than the size that the index states, which has been paid for."""
        method = self.info.compress_type
        if self.info.flag_bits & _ENCRYPTED:
            reject("encrypted-zip", self.path)
        if method not in _METHODS:
            reject("zip-method", self.path, method=method)
        try:
            if method in (zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA):
                yield from self._chunks_by_hand()
            else:
                with self.archive.open(self.info) as stream:
                    yield from iter(lambda: stream.read(CHUNK), b"")
        except _DAMAGE:
            reject("damaged-zip", self.path)

    def _chunks_by_hand(self) -> Iterator[bytes]:
        """zipfile unpacks these two methods without a bound, whatever size is asked for."""
        stored = copy.copy(self.info)
        stored.compress_type, stored.file_size = zipfile.ZIP_STORED, stored.compress_size
        del stored.CRC
        left, checksum = self.info.file_size, 0
        with self.archive.open(stored) as stream:
            unpacker = _unpacker(self.info.compress_type, stream)
            while left:
                packed = stream.read(CHUNK) if unpacker.needs_input else b""
                if unpacker.needs_input and not packed:
                    raise EOFError
                if chunk := unpacker.decompress(packed, min(left, CHUNK)):
                    left, checksum = left - len(chunk), zlib.crc32(chunk, checksum)
                    yield chunk
        if checksum != self.info.CRC:
            raise zipfile.BadZipFile


def open_zip(data: bytes, name: str, budget: Budget) -> list[Member]:
    """The files in a zip. Their stated sizes are taken from the budget."""
    limits = budget.limits
    source = _SmallReads(data)
    source.most = limits.members * _INDEX_BYTES_A_MEMBER + 2 * CHUNK
    try:
        archive = zipfile.ZipFile(source)
    except _IndexTooLarge:
        reject("too-many-members", name, most=limits.members)
    except _DAMAGE:
        reject("damaged-zip", name)
    entries = archive.infolist()
    if len(entries) > limits.members:
        reject("too-many-members", name, most=limits.members)
    if any(entry.flag_bits & _ENCRYPTED for entry in entries):
        reject("encrypted-zip", name)
    budget.spend(sum(entry.file_size for entry in entries), name)
    members = [Member(_path(entry), entry, archive) for entry in entries]
    if any(member.path.count("/") > limits.nesting for member in members):
        reject("too-deep", name, most=limits.nesting)
    return [member for member in members if member.name]


def is_workbook(members: list[Member]) -> bool:
    paths = {member.path for member in members}
    return "[Content_Types].xml" in paths and any(path.startswith("xl/") for path in paths)


class _IndexTooLarge(Exception):
    pass


class _SmallReads(io.BytesIO):
    """zipfile takes the index in one read, and then builds an object for every entry."""

    most: int

    def read(self, size: int | None = -1, /) -> bytes:
        if size is not None and size > self.most:
            raise _IndexTooLarge
        return super().read(size)


def _unpacker(method: int, stream: IO[bytes]) -> bz2.BZ2Decompressor | lzma.LZMADecompressor:
    if method == zipfile.ZIP_BZIP2:
        return bz2.BZ2Decompressor()
    unpacker = lzma.LZMADecompressor(lzma.FORMAT_ALONE, _LZMA_MEMORY)
    properties, unknown_size = stream.read(9)[4:], b"\xff" * 8
    unpacker.decompress(properties + unknown_size)
    return unpacker


def _path(entry: zipfile.ZipInfo) -> str:
    """Without the UTF-8 flag, a Mac still writes UTF-8, and Chinese Windows writes GBK."""
    path = entry.filename
    if not entry.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):
            written = entry.orig_filename.encode("cp437")
            path = written.decode(utf8_or_gbk(written))
    return path.replace("\\", "/").removeprefix("./")
