"""`jinbang backup` and `jinbang restore`."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from evaluators.messages import say
from leaderboard.cli.serve import DataDir
from leaderboard.cli.terminal import require_file, show

Archive = Annotated[Path, typer.Argument(metavar="FILE.zip")]


def backup(out: Archive, data_dir: DataDir = None) -> None:
    from leaderboard.server.backing_up import back_up
    from leaderboard.server.runtime import DEFAULT_DATA_DIR

    with _tidy_when_stopped():
        back_up(data_dir or DEFAULT_DATA_DIR, out)
    show(say("storage.backed-up", path=str(out)))


def restore(file: Archive, data_dir: DataDir = None) -> None:
    from leaderboard.server import backing_up
    from leaderboard.server.runtime import DEFAULT_DATA_DIR, setting

    require_file(file)
    with _tidy_when_stopped():
        backing_up.restore(file, data_dir or DEFAULT_DATA_DIR)
    if bucket := setting("JINBANG_BUCKET"):
        show(say("storage.restored-bucket", bucket=bucket))
    else:
        show(say("storage.restored", folder=str(data_dir or DEFAULT_DATA_DIR)))


@contextmanager
def _tidy_when_stopped() -> Iterator[None]:
    """SIGTERM unwinds as Ctrl-C does, so that no half-made copy of the keys stays behind."""
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)
