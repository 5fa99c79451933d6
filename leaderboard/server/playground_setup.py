"""The playground that a site's organiser has set up."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from threading import Event

from evaluators.errors import JinbangError
from evaluators.models.zero_gpu import on_zero_gpu, report_start_at_launch
from leaderboard.server.runtime import setting, storage_errors
from leaderboard.service.playground.availability import first_available
from leaderboard.service.playground.hosted import HostedModel
from leaderboard.service.playground.notes import Notes
from leaderboard.service.playground.settings import SETTINGS_FILE, read_settings
from leaderboard.service.playground.state import Playground


def configured_playground(data_dir: Path) -> Playground:
    named = setting("JINBANG_PLAYGROUND")
    path = Path(named) if named else data_dir / SETTINGS_FILE
    if not named and not path.exists():
        return Playground()
    settings = read_settings(path)
    folders = settings.notes if settings.enabled else {}
    read = {folder: Notes.read(Path(folder)) for folder in dict.fromkeys(folders.values())}
    return Playground(settings, {key: read[folder] for key, folder in folders.items()})


@contextmanager
def open_playground(data_dir: Path) -> Iterator[Playground]:
    """Enter it on the main thread, before the pages launch."""
    with storage_errors(data_dir):
        playground = configured_playground(data_dir)
    with closing(playground):
        if on_zero_gpu():
            report_start_at_launch()
            if playground.settings.enabled:
                _load_for_zero_gpu(playground)
        yield playground


def _load_for_zero_gpu(playground: Playground) -> None:
    """ZeroGPU serves only the functions and weights that exist at launch."""
    for listed in playground.listed:
        listed.backend()
    spares, playground.spares = playground.spares, []
    if not spares or _has_loaded(playground.listed[0]):
        return
    while spare := first_available(spares, Event()):
        spares.remove(spare)
        if _has_loaded(spare):
            playground.spares = [spare]
            playground.put_on_offer(spare)
            return


def _has_loaded(model: HostedModel) -> bool:
    try:
        model.measure("")
    except JinbangError:
        return False
    return True
