"""The playground that a site's organiser has set up."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from evaluators.models.zero_gpu import on_zero_gpu
from evaluators.solving.passages import read_passages
from leaderboard.server.runtime import setting, storage_errors
from leaderboard.service.playground.settings import SETTINGS_FILE, read_settings
from leaderboard.service.playground.state import Playground


def configured_playground(data_dir: Path) -> Playground:
    named = setting("JINBANG_PLAYGROUND")
    path = Path(named) if named else data_dir / SETTINGS_FILE
    if not named and not path.exists():
        return Playground()
    settings = read_settings(path)
    notes = read_passages(Path(settings.notes)) if settings.notes and settings.enabled else ()
    return Playground(settings, notes)


@contextmanager
def open_playground(data_dir: Path) -> Iterator[Playground]:
    """Enter it on the main thread, before the pages launch."""
    with storage_errors(data_dir):
        playground = configured_playground(data_dir)
    with closing(playground):
        if on_zero_gpu() and playground.settings.enabled:
            # ZeroGPU serves only the functions and weights that exist at launch.
            for model in playground.models.values():
                model.backend()
        yield playground
