"""A submission's answers as they were read, in an archive from which one task can be taken."""

import io
import json
import shutil
import tempfile
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from typing import IO

from evaluators.items import Answer, as_text

_ANSWERS, _SHEETS = "answers/", "sheets/"
# A task's answers are JSON objects of about this size, one a line, so that reading the longest
# that the limits allow takes little more memory than the answers themselves.
_CHARACTERS_A_LINE = 1_000_000
_BYTES_HELD = 16 * 2**20
# The database may be on the same disk.
_BYTES_LEFT_FREE = 2**30


def pack_answers(answers: Mapping[str, Mapping[str, Answer]], sheets: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for task, by_id in answers.items():
            _add(archive, _ANSWERS + task, _lines(by_id))
        for name, content in sheets.items():
            _add(archive, _SHEETS + name, [content])
    return buffer.getvalue()


def _add(archive: zipfile.ZipFile, name: str, parts: Iterable[bytes]) -> None:
    # A member opened by name has a fixed date, which gives equal answers equal bytes.
    with archive.open(name, "w") as member:
        member.writelines(parts)


def _lines(by_id: Mapping[str, Answer]) -> Iterator[bytes]:
    lines: list[dict[str, Answer]] = [{}]
    characters = 0
    for key, answer in by_id.items():
        if characters > _CHARACTERS_A_LINE:
            lines.append({})
            characters = 0
        lines[-1][key] = answer
        characters += len(as_text(answer))
    return (_encoded(line) + b"\n" for line in lines)


def _encoded(value: Answer) -> bytes:
    return json.dumps(value, ensure_ascii=False).encode()


def _has_room_for(size: int) -> bool:
    return shutil.disk_usage(tempfile.gettempdir()).free > size + _BYTES_LEFT_FREE


class _OnDisk(Mapping[str, Answer]):
    def __init__(self, file: IO[bytes], answers: Iterable[tuple[str, Answer]]) -> None:
        self._file = file
        self._places = {key: (file.tell(), file.write(_encoded(one))) for key, one in answers}
        file.flush()

    def __getitem__(self, key: str) -> Answer:
        start, size = self._places[key]
        self._file.seek(start)
        return json.loads(self._file.read(size))

    def __iter__(self) -> Iterator[str]:
        return iter(self._places)

    def __len__(self) -> int:
        return len(self._places)


class StoredAnswers:
    def __init__(self, packed: bytes) -> None:
        self._archive = zipfile.ZipFile(io.BytesIO(packed))

    @property
    def tasks(self) -> list[str]:
        return self._names_under(_ANSWERS)

    def of(self, task: str) -> dict[str, Answer]:
        """By item id; empty for a task that the upload left out."""
        return dict(self._each(task)) if task in self.tasks else {}

    @contextmanager
    def in_little_memory(self, task: str) -> Iterator[Mapping[str, Answer]]:
        """As `of`, but very long answers wait in a temporary file if the disk has room."""
        on_disk = None
        with ExitStack() as kept:
            with suppress(OSError), ExitStack() as opened:
                if (size := self._size(task)) > _BYTES_HELD and _has_room_for(size):
                    file = opened.enter_context(tempfile.TemporaryFile())
                    on_disk = _OnDisk(file, self._each(task))
                    kept.push(opened.pop_all())
            yield on_disk or self.of(task)

    def sheets(self) -> dict[str, bytes]:
        return {name: self._archive.read(_SHEETS + name) for name in self._names_under(_SHEETS)}

    def _size(self, task: str) -> int:
        return self._archive.getinfo(_ANSWERS + task).file_size if task in self.tasks else 0

    def _each(self, task: str) -> Iterator[tuple[str, Answer]]:
        with io.BufferedReader(self._archive.open(_ANSWERS + task), 2**16) as member:  # type: ignore[type-var]
            for line in member:
                yield from json.loads(line).items()

    def _names_under(self, folder: str) -> list[str]:
        names = self._archive.namelist()
        return [name.removeprefix(folder) for name in names if name.startswith(folder)]
