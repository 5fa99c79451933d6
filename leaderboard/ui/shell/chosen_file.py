"""The file that a `gr.File` holds. It stays on disk while it waits to be read."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from evaluators.messages import say
from leaderboard.service.errors import Invalid

# An open file takes up the disk even when it has been deleted.
_MOST_BYTES_KEPT = 2**31

_kept: dict[BinaryIO, int] = {}


class ChosenFile:
    def __init__(self, path: str | None) -> None:
        if not path:
            raise Invalid(say("ui.choose-file"))
        self._path = Path(path)
        self._file: BinaryIO | None = None
        self.name = self._path.name
        with self._opened() as file:
            self.start, self.size = file.read(2), os.fstat(file.fileno()).st_size

    @contextmanager
    def kept(self) -> Iterator[None]:
        """Held open, it outlasts a sweep of its folder."""
        if sum(_kept.values()) + self.size > _MOST_BYTES_KEPT:
            yield
            return
        with self._opened() as self._file:
            _kept[self._file] = self.size
            try:
                yield
            finally:
                del _kept[self._file]

    def read(self) -> bytes:
        with self._file or self._opened() as file:
            return file.read()

    def _opened(self) -> BinaryIO:
        try:
            return self._path.open("rb")
        except OSError:
            raise Invalid(say("ui.file-gone")) from None
