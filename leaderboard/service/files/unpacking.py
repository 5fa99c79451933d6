"""The start of each file that an archive holds, at a cost that does not grow with the archive."""

import bz2
import gzip
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from tempfile import TemporaryFile
from typing import IO, Any

from evaluators.errors import Rejected
from evaluators.formats.archive import Member, is_workbook
from evaluators.formats.limits import MEGABYTE
from evaluators.formats.signatures import ZIP_STARTS
from evaluators.formats.text import CHUNK

START_BYTES = 2 * MEGABYTE
# It cannot be read in part.
MOST_WORKBOOK_BYTES = 16 * MEGABYTE
MOST_UNPACKED_BYTES = 512 * MEGABYTE
MOST_MEMBERS = 2_000
DEEPEST = 4

_MOST_INDEX_BYTES = 16 * MEGABYTE
_COMPRESSED: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
}
_LIKELY = (".json", ".jsonl", ".csv", ".tsv", ".txt", ".xlsx", ".zip", ".gz")
_DAMAGE = (
    *(Rejected, zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError),
    *(EOFError, OSError, ValueError, NotImplementedError),
)


class Unpacker:
    """What is damaged, encrypted or past the limits is left out."""

    def __init__(self) -> None:
        self._bytes_left, self._members_left = MOST_UNPACKED_BYTES, MOST_MEMBERS

    def starts(self, file: IO[bytes], name: str, depth: int = 0) -> Iterator[tuple[str, bytes]]:
        file.seek(0)
        head = file.read(START_BYTES)
        file.seek(0)
        if not _is_packed(head):
            yield name, head
        elif depth < DEEPEST:
            with suppress(*_DAMAGE):
                for path, chunks in _members(file, name, head):
                    self._members_left -= 1
                    if min(self._members_left, self._bytes_left) < 0:
                        return
                    with suppress(*_DAMAGE):
                        yield from self._inside(chunks, path, depth + 1)

    def _inside(
        self, chunks: Iterator[bytes] | bytes, name: str, depth: int
    ) -> Iterator[tuple[str, bytes]]:
        if isinstance(chunks, bytes):
            yield name, chunks
            return
        head = b"".join(islice(chunks, START_BYTES // CHUNK))
        if not _is_packed(head):
            self._bytes_left -= len(head)
            yield name, head
            return
        with TemporaryFile() as spooled:
            # Half of what is left, so that a tar which is cut short can still be looked into.
            room = self._bytes_left // 2
            for chunk in chain([head], chunks):
                self._bytes_left -= spooled.write(chunk)
                if spooled.tell() > room:
                    break
            yield from self.starts(spooled, name, depth)


def _is_tar(head: bytes) -> bool:
    return head[257:262] == b"ustar"


def _is_packed(head: bytes) -> bool:
    return head.startswith((*ZIP_STARTS, *_COMPRESSED)) or _is_tar(head)


def _members(
    file: IO[bytes], name: str, head: bytes
) -> Iterator[tuple[str, Iterator[bytes] | bytes]]:
    """A workbook is its own only member, and comes whole."""
    if _is_tar(head):
        with tarfile.open(fileobj=file, mode="r:") as tar:
            for entry in islice(tar, 10 * MOST_MEMBERS):
                if entry.isfile() and (inner := tar.extractfile(entry)):
                    yield entry.name, _chunks(inner)
    elif head.startswith(ZIP_STARTS):
        archive = zipfile.ZipFile(_SmallReads(file))
        members = [Member(e.filename, e, archive) for e in archive.infolist() if e.file_size]
        if is_workbook(members):
            file.seek(0)
            yield name, file.read(MOST_WORKBOOK_BYTES)
            return
        members.sort(key=lambda one: (not one.path.lower().endswith(_LIKELY), one.info.file_size))
        yield from ((member.path, member.chunks()) for member in members)
    else:
        opener = next(opener for start, opener in _COMPRESSED.items() if head.startswith(start))
        yield name, _chunks(opener(file))


def _chunks(file: IO[bytes]) -> Iterator[bytes]:
    return iter(partial(file.read, CHUNK), b"")


class _SmallReads:
    """zipfile takes the index in one read, and then builds an object for every entry."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self.seek, self.tell, self.seekable = file.seek, file.tell, file.seekable

    def read(self, size: int = -1, /) -> bytes:
        if size > _MOST_INDEX_BYTES:
            raise zipfile.BadZipFile
        return self._file.read(size)
