"""Keeping a site in a bucket, for a machine whose disk is wiped whenever it restarts."""

import logging
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import func, select

from leaderboard.service.replaying import replay
from leaderboard.service.site import Site
from leaderboard.store.blobs import FolderBlobs
from leaderboard.store.bucket import Bucket
from leaderboard.store.mirrored_blobs import MirroredBlobs
from leaderboard.store.receipts import read_receipt, write_receipt
from leaderboard.store.snapshots import Snapshots
from leaderboard.store.store import BLOBS_FOLDER, DATABASE_FILE
from leaderboard.store.tables import ContestRow, SiteValue, SubmissionRow, TeamRow

SITE_FILES = "site"
SNAPSHOT_EVERY_SECONDS = 10.0

_RECEIPTS = "receipts"
# A Space goes on serving from its old container until the new one is up, and a little longer.
_LOOK_AGAIN_AFTER_SECONDS = (20, 60, 180, 600)

log = logging.getLogger(__name__)


class Keeper:
    """Each upload and its receipt reach the bucket before the reply; all else, in snapshots."""

    def __init__(self, bucket: Bucket, data_dir: Path) -> None:
        """Restores the database, unless this disk still has one."""
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._bucket = bucket
        self.snapshots = Snapshots(bucket, data_dir / DATABASE_FILE)
        self.snapshots.restore()
        self.blobs = MirroredBlobs(FolderBlobs(data_dir / BLOBS_FOLDER), bucket)
        self._saving = threading.Lock()
        self._saved: dict[str, int] | None = None
        # Submissions whose receipts are not to be replayed: being accepted now, or refused.
        self._spoken_for: set[str] = set()
        self._to_delete: set[str] = set()

    @contextmanager
    def keeping(self, site: Site) -> Iterator[None]:
        self._site, site.vouch = site, self._vouched
        self.replay_receipts(self._site)
        stop = threading.Event()
        chores = (self._keep_saving, self._look_again, self._warm_up)
        threads = [threading.Thread(target=chore, args=(stop,), daemon=True) for chore in chores]
        for thread in threads:
            thread.start()
        try:
            yield
        finally:
            stop.set()
            with _logging_failure("The last snapshot was not saved; uploads are safe"):
                self.save()
            for thread in threads:
                thread.join()

    def save(self) -> None:
        """Take a snapshot, if anything has changed since the last."""
        store = self._site.store
        self._delete_refused()
        with self._saving:
            with store.reading() as session:
                state = dict(session.execute(select(ContestRow.id, ContestRow.revision)).all())
                state[""] = session.scalar(select(func.count()).select_from(SiteValue)) or 0
            if state != self._saved:
                self.snapshots.take(store.database, self.blobs)
                self._saved = state

    def replay_receipts(self, site: Site) -> None:
        """Enter the uploads that were accepted after the snapshot."""
        names, spoken_for = self._bucket.names(_RECEIPTS), set(self._spoken_for)
        with site.store.reading() as session:
            known = spoken_for.union(session.scalars(select(SubmissionRow.id)))
        later = [name for name in names if Path(name).stem not in known]
        if not later:
            return
        self.blobs.notice_others()
        stored = set(self.blobs.digests())
        for submission, team in sorted(self._receipts(later), key=lambda r: r[0].received_at):
            # Without its files it was never acknowledged, as the call that stored them failed.
            if {submission.file_digest, submission.answers_digest} <= stored:
                replay(site, submission, team)

    def catch_up(self) -> None:
        """Take over from a process that went on serving while this one started."""
        self.replay_receipts(self._site)
        with self._saving:
            if self.snapshots.are_overtaken():
                self.snapshots.take(self._site.store.database, self.blobs)

    @contextmanager
    def _vouched(self, submission: SubmissionRow, team: TeamRow) -> Iterator[None]:
        if submission.contest_id not in (self._saved or {}):
            self.save()
        name = f"{_RECEIPTS}/{submission.id}.json"
        self._spoken_for.add(submission.id)
        try:
            digests = (submission.file_digest, submission.answers_digest)
            self.blobs.send(digests, {name: write_receipt(submission, team)})
            yield
        except Exception:
            # Refused after all, as when it lost a race for the day's last try.
            self._forget(name)
            raise
        if submission.number is None:
            # A repeat of a request that was accepted meanwhile, under another id.
            self._forget(name)
        else:
            self._spoken_for.discard(submission.id)

    def _forget(self, receipt: str) -> None:
        self._to_delete.add(receipt)
        self._delete_refused()

    def _delete_refused(self) -> None:
        if receipts := set(self._to_delete):
            try:
                self._bucket.delete(receipts)
                self._to_delete -= receipts
            except OSError as failure:
                log.error("Receipts of refused uploads will be deleted later: %s", failure)

    def _receipts(self, names: list[str]) -> Iterator[tuple[SubmissionRow, TeamRow]]:
        with tempfile.TemporaryDirectory() as folder:
            paths = {name: Path(folder, str(number)) for number, name in enumerate(names)}
            self._bucket.fetch(paths)
            for name, path in paths.items():
                try:
                    yield read_receipt(path.read_bytes())
                except ValueError as wrong:
                    log.error("%s cannot be read and stays in the bucket: %s", name, wrong)

    def _keep_saving(self, stop: threading.Event) -> None:
        while not stop.wait(SNAPSHOT_EVERY_SECONDS):
            with _logging_failure("The snapshot was not saved, and will be tried again"):
                self.save()

    def _look_again(self, stop: threading.Event) -> None:
        started = time.monotonic()
        for seconds in _LOOK_AGAIN_AFTER_SECONDS:
            if stop.wait(started + seconds - time.monotonic()):
                return
            with _logging_failure("The bucket's receipts could not be read"):
                self.catch_up()

    def _warm_up(self, stop: threading.Event) -> None:
        with _logging_failure("Stored files will be fetched one by one"):
            self.blobs.fetch_all(stop)


def fetch_site_files(bucket: Bucket, data_dir: Path) -> list[Path]:
    """Copy the organiser's private files into the data folder, and return its contest folders."""
    data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    files = {
        name: data_dir / name.removeprefix(f"{SITE_FILES}/") for name in bucket.names(SITE_FILES)
    }
    files = {
        n: path for n, path in files.items() if path.resolve().is_relative_to(data_dir.resolve())
    }
    for path in files.values():
        path.parent.mkdir(parents=True, exist_ok=True)
    bucket.fetch(files)
    settings = (
        p for p in files.values() if p.relative_to(data_dir).match("contests/*/contest.yaml")
    )
    return [path.parent for path in settings]


@contextmanager
def _logging_failure(consequence: str) -> Iterator[None]:
    try:
        yield
    except Exception:
        log.exception(consequence)
