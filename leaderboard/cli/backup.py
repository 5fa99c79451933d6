"""`jinbang backup` and `jinbang restore`."""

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

    back_up(data_dir or DEFAULT_DATA_DIR, out)
    show(say("storage.backed-up", path=str(out)))


def restore(file: Archive, data_dir: DataDir = None) -> None:
    from leaderboard.server import backing_up
    from leaderboard.server.runtime import DEFAULT_DATA_DIR, setting

    require_file(file)
    backing_up.restore(file, data_dir or DEFAULT_DATA_DIR)
    if bucket := setting("JINBANG_BUCKET"):
        show(say("storage.restored-bucket", bucket=bucket))
    else:
        show(say("storage.restored", folder=str(data_dir or DEFAULT_DATA_DIR)))
