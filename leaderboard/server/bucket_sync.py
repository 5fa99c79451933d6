"""Syncing a site to a bucket, for a machine whose disk is wiped whenever it restarts."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import func, select

from leaderboard.server.save_queue import Pace, SaveQueue
from leaderboard.service.durability import BucketStatus, Durability, NotSaved
from leaderboard.service.site import Site
from leaderboard.service.submissions.replaying import replay
from leaderboard.store.blobs import FolderBlobs
from leaderboard.store.bucket import Bucket
from leaderboard.store.mirrored_blobs import MirroredBlobs
from leaderboard.store.receipts import read_receipt, write_receipt
from leaderboard.store.refusals import Refusals
from leaderboard.store.scratch import scratch_folder
from leaderboard.store.snapshots import Snapshots
from leaderboard.store.store import BLOBS_FOLDER, DATABASE_FILE
from leaderboard.store.tables import ContestRow, SiteValue, SubmissionRow, TeamRow

SITE_FILES = "site"
SNAPSHOT_EVERY_SECONDS = 10.0
# How long a caller waits for a snapshot: as a rule, while the bucket is failing, and at a stop.
WAIT_SECONDS = 20.0
WAIT_WHILE_FAILING_SECONDS = 5.0
WAIT_AT_STOP_SECONDS = 10.0
# The Hub allows a free account 1,000 calls in five minutes. A snapshot takes up to five, and a
# batch of uploads two. With the queues' bursts, that makes at most 600 and 340.
SNAPSHOT_SPACING_SECONDS = 3.0
UPLOAD_SPACING_SECONDS = 2.0
# Larger files may take minutes to send, and so have batches of their own.
LARGE_UPLOAD_BYTES = 5_000_000

_RECEIPTS = "receipts"
# A Space goes on serving from its old container until the new one is up, and a little longer.
_LOOK_AGAIN_AFTER_SECONDS = (20, 60, 180, 600)

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Upload:
    receipt_name: str
    receipt: bytes
    digests: set[str]


class BucketSync(Durability):
    """Each upload and its receipt reach the bucket before the reply; all else, in snapshots."""

    def __init__(self, bucket: Bucket, data_dir: Path) -> None:
        """Restores the database, unless this disk still has one."""
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._bucket = bucket
        self.snapshots = Snapshots(bucket, data_dir / DATABASE_FILE)
        self.snapshots.restore()
        self.blobs = MirroredBlobs(FolderBlobs(data_dir / BLOBS_FOLDER), bucket)
        self._refusals = Refusals(bucket)
        self._saved: dict[str, int] | None = None
        self._saved_at: float | None = None
        self._seconds_to_save = 0.0
        self._has_failed = False
        self._times_overtaken = 0
        # Submissions whose receipts are not to be replayed: being accepted now, or refused.
        self._spoken_for: set[str] = set()

    @contextmanager
    def running(self, site: Site) -> Iterator[None]:
        self._site = site
        self.replay_receipts(site)
        self._saves = SaveQueue[None](
            "snapshot", lambda _: self._save_now(), Pace(SNAPSHOT_SPACING_SECONDS)
        )
        pace = Pace(UPLOAD_SPACING_SECONDS if self._bucket.is_rate_limited else 0)
        self._uploads = SaveQueue("batch of uploads", self._send_uploads, pace)
        self._large_uploads = SaveQueue("batch of large uploads", self._send_uploads, pace)
        stop = threading.Event()
        # They are not waited for at the end, as any of them may be waiting for the bucket.
        for chore in (self._keep_saving, self._look_again, self._warm_up):
            threading.Thread(target=chore, args=(stop,), daemon=True).start()
        try:
            yield
        finally:
            stop.set()
            self._uploads.ask(last=True)
            self._large_uploads.ask(last=True)
            try:
                self._wait_for_save(WAIT_AT_STOP_SECONDS, last=True)
            except NotSaved as failure:
                log.error("The last snapshot was not saved; uploads are safe: %s", failure.reason)

    def save(self) -> None:
        if self._saved is None:
            # The site is starting: nobody is kept waiting, and there may be whole keys to send.
            self._wait_for_save(None)
        elif self._state() != self._saved or self._refusals.unsent:
            is_failing = self.status().is_failing
            self._wait_for_save(WAIT_WHILE_FAILING_SECONDS if is_failing else WAIT_SECONDS)

    def status(self) -> BucketStatus:
        now, busy_since = time.monotonic(), self._saves.busy_since
        # A large snapshot is allowed minutes, which is too long to say that all is well.
        usual = WAIT_SECONDS + 2 * self._seconds_to_save
        return BucketStatus(
            is_failing=self._has_failed or (busy_since is not None and now - busy_since > usual),
            snapshot_age_seconds=None if self._saved_at is None else now - self._saved_at,
        )

    def replay_receipts(self, site: Site) -> None:
        """Enter the uploads that were accepted after the snapshot."""
        names, spoken_for = self._bucket.names(_RECEIPTS), set(self._spoken_for)
        with site.store.read_transaction() as session:
            known = spoken_for.union(session.scalars(select(SubmissionRow.id)))
        if any(Path(name).stem not in known for name in names):
            known |= self._refusals.stored()
        later = [name for name in names if Path(name).stem not in known]
        if not later:
            return
        self.blobs.notice_others()
        stored = set(self.blobs.digests())
        for submission, team in sorted(self._receipts(later), key=lambda r: r[0].received_at):
            # Without its files it was never acknowledged, as the call that stored them failed.
            if _files_of(submission) <= stored:
                replay(site, submission, team)

    def catch_up(self) -> None:
        """Take over from a process that went on serving while this one started."""
        self.replay_receipts(self._site)
        if self.snapshots.are_overtaken():
            self._times_overtaken += 1
            with suppress(NotSaved):
                self.save()

    def _wait_for_save(self, seconds: float | None, *, last: bool = False) -> None:
        try:
            self._saves.ask(last=last).result(seconds)
        except Exception as failure:
            raise NotSaved(str(failure) or "the bucket did not answer in time") from failure

    def _save_now(self) -> None:
        """Only in the queue's thread, so snapshots are counted in the order of their data."""
        try:
            self._refusals.send()
            began, state = time.monotonic(), self._state()
            if state != self._saved:
                self.snapshots.take(self._site.store.database, self.blobs)
                self._saved, self._saved_at = state, began
                self._seconds_to_save = time.monotonic() - began
        except Exception:
            self._has_failed = True
            raise
        self._has_failed = False

    def _state(self) -> dict[str, int]:
        """Counts that change whenever a snapshot is needed: each contest's, and two others."""
        with self._site.store.read_transaction() as session:
            state = dict(session.execute(select(ContestRow.id, ContestRow.revision)).all())
            state["/values"] = session.scalar(select(func.count()).select_from(SiteValue)) or 0
        return state | {"/overtaken": self._times_overtaken}

    @contextmanager
    def write_ahead(self, submission: SubmissionRow, team: TeamRow) -> Iterator[None]:
        if submission.contest_id not in (self._saved or {}):
            try:
                self.save()
            except NotSaved as failure:
                raise OSError(failure.reason) from failure
        self._spoken_for.add(submission.id)
        self._send_receipt(submission, team)
        try:
            yield
        except Exception:
            # Refused after all, as when it lost a race for the day's last try.
            self._refuse(submission)
            raise
        if submission.number is None:
            # A repeat of a request that was accepted meanwhile, under another id.
            self._refuse(submission)
        else:
            self._spoken_for.discard(submission.id)

    def _send_receipt(self, submission: SubmissionRow, team: TeamRow) -> None:
        name, receipt = f"{_RECEIPTS}/{submission.id}.json", write_receipt(submission, team)
        queue = self._large_uploads if submission.file_size > LARGE_UPLOAD_BYTES else self._uploads
        try:
            # The wait is bounded, since every call to the bucket is.
            queue.ask(_Upload(name, receipt, _files_of(submission))).result()
        except OSError:
            self._refusals.unsent.add(submission.id)
            self._has_failed = True
            raise

    def _send_uploads(self, uploads: list[_Upload]) -> None:
        receipts = {upload.receipt_name: upload.receipt for upload in uploads}
        digests = {digest for upload in uploads for digest in upload.digests}
        # Together, so that a second try is never entered beside a first that was refused.
        with self._refusals.sending() as refused:
            if refused or receipts:
                self.blobs.send(digests, refused | receipts)

    def _refuse(self, submission: SubmissionRow) -> None:
        self._refusals.unsent.add(submission.id)
        try:
            self._uploads.ask().result()
        except OSError as failure:
            log.error("The bucket will be told later of a refused upload: %s", failure)

    def _receipts(self, names: list[str]) -> Iterator[tuple[SubmissionRow, TeamRow]]:
        with scratch_folder() as folder:
            paths = {name: folder / str(number) for number, name in enumerate(names)}
            self._bucket.fetch(paths)
            for name, path in paths.items():
                try:
                    yield read_receipt(path.read_bytes())
                except ValueError as wrong:
                    log.error("%s cannot be read and stays in the bucket: %s", name, wrong)

    def _keep_saving(self, stop: threading.Event) -> None:
        while not stop.wait(SNAPSHOT_EVERY_SECONDS):
            # The queue logs a failure, and the next round tries again.
            with suppress(NotSaved):
                self._wait_for_save(None)
                self.snapshots.prune()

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


def _files_of(submission: SubmissionRow) -> set[str]:
    digests = (submission.file_digest, submission.answers_digest, submission.record_digest)
    return set(filter(None, digests))


@contextmanager
def _logging_failure(consequence: str) -> Iterator[None]:
    try:
        yield
    except Exception:
        log.exception(consequence)
