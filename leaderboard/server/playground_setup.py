"""Giving a site the playground that its organiser has set up."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from evaluators.models.zero_gpu import on_zero_gpu
from evaluators.solving.passages import read_passages
from leaderboard.server.runtime import setting
from leaderboard.service.playground.settings import SETTINGS_FILE, read_settings
from leaderboard.service.playground.state import Playground
from leaderboard.service.site import Site


def configured_playground(data_dir: Path) -> Playground:
    named = setting("JINBANG_PLAYGROUND")
    path = Path(named) if named else data_dir / SETTINGS_FILE
    if not named and not path.exists():
        return Playground()
    settings = read_settings(path)
    notes = read_passages(Path(settings.notes)) if settings.notes and settings.enabled else ()
    return Playground(settings, notes)


@contextmanager
def open_playground(site: Site) -> Iterator[None]:
    """Enter it on the main thread, before the pages launch."""
    with closing(configured_playground(site.store.data_dir)) as site.playground:
        if on_zero_gpu() and site.playground.settings.enabled:
            # ZeroGPU serves only the functions and weights that exist at launch.
            for model in site.playground.models.values():
                model.backend()
        yield
