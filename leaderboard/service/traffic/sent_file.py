"""A file that has arrived. A large one stays on disk while it waits to be read."""

import os
from typing import IO


class SentFile:
    def __init__(self, name: str, file: IO[bytes]) -> None:
        self.name, self._file = name, file
        self.size = file.seek(0, os.SEEK_END)
        self.start = self.rewound().read(2)

    def read(self) -> bytes:
        return self.rewound().read()

    def rewound(self) -> IO[bytes]:
        self._file.seek(0)
        return self._file
