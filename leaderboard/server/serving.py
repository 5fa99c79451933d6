"""`jinbang serve` and `jinbang worker`, from start to stop."""

import gc
import logging
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, nullcontext, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from evaluators.errors import JinbangError
from evaluators.messages import say
from leaderboard.jobs.reader import new_reader
from leaderboard.jobs.runner import LANES
from leaderboard.logs import set_up_logs, take_over_logger
from leaderboard.server.bucket_sync import fetch_site_files
from leaderboard.server.folders import FolderWatch, ServedFolder, Tell, import_whole, load_folders
from leaderboard.server.incoming import Incoming
from leaderboard.server.playground_setup import open_playground
from leaderboard.server.readers import Readers
from leaderboard.server.runtime import (
    DEFAULT_DATA_DIR,
    configured_bucket,
    open_site,
    setting,
    storage_errors,
    working,
)
from leaderboard.server.web import listening, require_free_port, root_path_in
from leaderboard.server.workbooks import Workbooks
from leaderboard.server.worker_process import WorkerProcess
from leaderboard.service.access import first_organiser_token
from leaderboard.service.awards.advancing import RoundWatch
from leaderboard.service.contests.importing import holds_only_real_contests, propose_scorer_upgrades
from leaderboard.service.durability import Durability
from leaderboard.service.health import site_warning
from leaderboard.service.mail.status import start_report
from leaderboard.service.playground.drafts import notes_warning
from leaderboard.service.site import FileWork, Samples, Site
from leaderboard.store.database import DatabaseFailed
from leaderboard.store.store import DATABASE_FILE
from leaderboard.store.tables import Lane

_LOOK_EVERY_SECONDS = 2
_LINGER_SECONDS = 3

log = logging.getLogger(__name__)


def serve(
    folders: Sequence[Path],
    data_dir: Path | None,
    host: str,
    port: int,
    lanes: Sequence[Lane],
    tell: Tell,
    root_path: str = "",
    demo: bool = True,
    allow_scorers: bool = False,
) -> None:
    """Runs until it is interrupted. With no contest, here or in a bucket, it serves the demo."""
    root_path, bucket = root_path_in(root_path), configured_bucket()
    # Apart, so that trying the demo leaves nothing in a real contest's data.
    is_real = folders or bucket or not demo
    data_dir = data_dir or (DEFAULT_DATA_DIR if is_real else DEFAULT_DATA_DIR / "demo")
    with storage_errors(data_dir):
        folders = [*folders, *(fetch_site_files(bucket, data_dir) if bucket else ())]
    watch, contests = FolderWatch(folders), load_folders(folders)
    require_free_port(host, port)
    hides_demo = bool(contests) or not demo
    with (
        _until_stopped(),
        _collecting_later() as started,
        open_playground(data_dir) as playground,
        open_site(data_dir, bucket, playground=playground, hides_demo=hides_demo) as loading,
        closing(Workbooks()) as workbooks,
        closing(Readers()) as readers,
        closing(Readers(partial(new_reader, low_priority=True), at_once=1)) as checkers,
        _scoring(loading, lanes, in_process=bucket is not None) as wait_for_worker,
    ):
        readers.start()
        with loading.store.database.starting():
            samples = _load(loading, contests, tell)
        # Only now, since the demo's uploads are read sooner than a process would start.
        files = FileWork(readers.read, checkers.read, workbooks.write)
        site = replace(loading, files=files, samples=samples, allows_scorers=allow_scorers)
        with (
            site.intervals.in_child(),
            site.analyses.in_child(),
            listening(site, host, port, root_path) as address,
        ):
            take_over_logger("uvicorn")
            started()
            wait_for_worker()
            tell(say("serve.ready", address=address, folder=str(site.store.data_dir)))
            _report_on_mail(site, tell, has_worker=bool(lanes))
            _keep_watch(site, watch, tell)


def work(data_dir: Path | None, lanes: Sequence[Lane], tell: Tell) -> None:
    data_dir = data_dir or DEFAULT_DATA_DIR
    if setting("JINBANG_BUCKET"):
        raise JinbangError(say("serve.worker-and-bucket"))
    if not setting("JINBANG_DATABASE_URL") and not (data_dir / DATABASE_FILE).exists():
        raise JinbangError(say("serve.worker-alone"))
    if not lanes:
        raise JinbangError(say("serve.bad-lanes", lanes="none", allowed=LANES))
    with _until_stopped(), open_site(data_dir) as site, working(site, lanes):
        tell(say("serve.worker-ready", lanes=lanes))
        _report_on_mail(site, tell, has_worker=True)
        while True:
            time.sleep(_LOOK_EVERY_SECONDS)


def lanes_in(written: str) -> list[Lane]:
    names = {name.strip() for name in written.split(",")}
    if names != {"none"} and not names <= set(LANES):
        raise JinbangError(say("serve.bad-lanes", lanes=written, allowed=LANES))
    return [lane for lane in LANES if lane in names]


@contextmanager
def _until_stopped() -> Iterator[None]:
    set_up_logs()
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, signal.default_int_handler)
    try:
        yield
    except KeyboardInterrupt:
        # All is saved by now, but Python would wait for a thread that waits for a lost database.
        last_resort = threading.Timer(_LINGER_SECONDS, os._exit, [0])
        last_resort.daemon = True
        last_resort.start()


@contextmanager
def _scoring(
    site: Site, lanes: Sequence[Lane], *, in_process: bool
) -> Iterator[Callable[[], None]]:
    """With a bucket, one process must know of every file that is yet to be sent there."""
    if lanes and not in_process:
        with closing(WorkerProcess(site, lanes)) as worker:
            yield worker.wait_until_working
    else:
        with working(site, lanes) if lanes else nullcontext():
            yield lambda: None


def _report_on_mail(site: Site, tell: Tell, *, has_worker: bool) -> None:
    """Aside, since a server that does not answer must not hold up the start."""

    def report() -> None:
        if said := start_report(site, has_worker=has_worker):
            tell(said)

    threading.Thread(target=attempt, args=("Trying the SMTP server", report), daemon=True).start()


def _keep_watch(site: Site, folders: FolderWatch, tell: Tell) -> None:
    chores: dict[str, Callable[[], None]] = {
        "Looking at the contests' folders": partial(folders.import_changes, site, tell),
        "Admitting teams to the next round": partial(RoundWatch().admit_advanced, site),
        "Removing old chosen files": Incoming(site.store.data_dir).sweep,
    }
    while True:
        time.sleep(_LOOK_EVERY_SECONDS)
        for name, chore in chores.items():
            attempt(name, chore)


def attempt(name: str, chore: Callable[[], None]) -> None:
    """Nothing that a chore raises may end the server, not even a failure to log it."""
    try:
        chore()
    except Exception as failure:
        with suppress(Exception):
            is_passing = isinstance(failure, OSError | DatabaseFailed)
            log.warning(
                "%s failed, and will be tried again: %s", name, failure, exc_info=not is_passing
            )


@contextmanager
def _collecting_later() -> Iterator[Callable[[], None]]:
    """Starting makes little garbage, and many objects for each collection to look through."""
    gc.disable()
    try:
        yield _keep_pauses_short
    finally:
        gc.enable()


def _keep_pauses_short() -> None:
    # Each full collection would otherwise walk everything that Gradio has imported.
    gc.freeze()
    gc.enable()
    # After every query, a request waits this long for a thread that is computing.
    sys.setswitchinterval(0.002)


def _load(site: Site, contests: Sequence[ServedFolder], tell: Tell) -> Samples:
    samples: Samples = {}
    for contest in contests:
        import_whole(site, contest, tell)
    if not site.hides_demo and not holds_only_real_contests(site):
        from examples.demo import demo_samples, start_demo

        # Its uploads go in the snapshot below, since one by one they would wait for a bucket.
        start_demo(replace(site, durability=Durability()))
        samples = demo_samples()
    for name in propose_scorer_upgrades(site):
        tell(say("serve.scorer-changed", contest=name))
    if token := first_organiser_token(site):
        tell(say("serve.organiser-token", token=token))
    for warning in filter(None, (site_warning(site), notes_warning(site))):
        tell(warning)
    with storage_errors(site.store.data_dir):
        site.durability.save()
    return samples
