"""The file that a `gr.File` holds."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from evaluators.messages import say
from leaderboard.service.errors import Invalid


@dataclass(frozen=True)
class ChosenFile:
    """Held open, so that it outlasts a sweep of its folder and takes no memory while it waits."""

    name: str
    start: bytes
    size: int
    _file: BinaryIO

    def read(self) -> bytes:
        self._file.seek(0)
        return self._file.read()


@contextmanager
def chosen_file(path: str | None) -> Iterator[ChosenFile]:
    if not path:
        raise Invalid(say("ui.choose-file"))
    try:
        file = Path(path).open("rb")  # noqa: SIM115
    except OSError:
        raise Invalid(say("ui.file-gone")) from None
    with file:
        yield ChosenFile(Path(path).name, file.read(2), os.fstat(file.fileno()).st_size, file)
