"""A running site, with or without a worker of its own."""

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy.exc import ArgumentError, DBAPIError

from evaluators.errors import JinbangError
from evaluators.messages import say
from leaderboard.jobs.mail.settings import mail_setup
from leaderboard.rules.rate import RateLimit
from leaderboard.server.bucket_sync import BucketSync
from leaderboard.service.durability import Durability, NotSaved
from leaderboard.service.site import Site
from leaderboard.service.traffic.admission import Admission
from leaderboard.store.backups import refuse_half_restored
from leaderboard.store.bucket import Bucket, open_bucket
from leaderboard.store.hub_client import limit_transfers
from leaderboard.store.scratch import clear_scratch
from leaderboard.store.store import Store
from leaderboard.store.tables import Lane

DEFAULT_DATA_DIR = Path("jinbang-data")
_LIMIT_VARIABLES = {
    "registrations": "JINBANG_REGISTRATIONS_PER_MINUTE",
    "wrong_tokens": "JINBANG_WRONG_TOKENS_PER_MINUTE",
}


def setting(variable: str) -> str | None:
    return os.environ.get(variable, "").strip() or None


def configured_bucket(*, serving: bool = True) -> Bucket | None:
    """A server gives up on a transfer sooner than a command, which may be on a slow line."""
    place = setting("JINBANG_BUCKET")
    if place and setting("JINBANG_DATABASE_URL"):
        raise JinbangError(say("storage.bucket-and-database"))
    if place and serving:
        limit_transfers()
    try:
        return open_bucket(place, setting("JINBANG_BUCKET_TOKEN")) if place else None
    except OSError as failure:
        raise JinbangError(say("storage.no-bucket", bucket=place, reason=str(failure))) from None


@contextmanager
def storage_errors(data_dir: Path) -> Iterator[None]:
    try:
        yield
    except OSError as failure:
        reason = f"{failure.filename}: {failure.strerror}" if failure.filename else str(failure)
        raise JinbangError(say("storage.unusable", folder=str(data_dir), reason=reason)) from None
    except NotSaved as failure:
        problem = say("storage.unusable", folder=str(data_dir), reason=failure.reason)
        raise JinbangError(problem) from None
    except DBAPIError as failure:
        raise JinbangError(say("storage.no-database", reason=str(failure.orig).strip())) from None


def open_store(data_dir: Path, sync: BucketSync | None = None, *, migrating: bool = True) -> Store:
    with storage_errors(data_dir):
        try:
            if sync:
                # Its disk would not keep a backup, and its files are in the bucket already.
                back_up = sync.snapshots.set_aside
                return Store.open(data_dir, None, sync.blobs, migrating=migrating, back_up=back_up)
            return Store.open(data_dir, setting("JINBANG_DATABASE_URL"), migrating=migrating)
        except ArgumentError:
            raise JinbangError(say("storage.bad-url")) from None


@contextmanager
def open_site(data_dir: Path, bucket: Bucket | None = None, **parts: Any) -> Iterator[Site]:
    """`parts` are the fields of `Site` that neither the storage nor the environment decides."""
    parts = _from_environment() | parts
    with ExitStack() as stack:
        with storage_errors(data_dir):
            sync = BucketSync(bucket, data_dir) if bucket else None
            store = stack.enter_context(closing(open_store(data_dir, sync)))
            for folder in (data_dir, data_dir / "backups"):
                clear_scratch(folder)
            refuse_half_restored(store.database)
            site = Site(
                store,
                durability=sync or Durability(),
                admission=Admission(waits_for_bucket=sync is not None),
                # A Space's disk is wiped whenever it restarts.
                forgets=bool(setting("SPACE_ID")) and not sync and store.database.is_sqlite,
                **parts,
            )
            if sync:
                stack.enter_context(sync.running(site))
        yield site


@contextmanager
def working(site: Site, lanes: Sequence[Lane]) -> Iterator[None]:
    """Score the site's uploads and send its mail in this process."""
    from leaderboard.jobs.worker import Worker

    worker = Worker(site.store, site.clock, lanes, site.has_work, site.mail.settings)
    worker.start()
    try:
        yield
    finally:
        worker.stop()


def _from_environment() -> dict[str, Any]:
    parts: dict[str, Any] = {"organiser_token": setting("JINBANG_ADMIN_TOKEN")}
    parts["mail"] = mail_setup(os.environ)
    for field, variable in _LIMIT_VARIABLES.items():
        if written := setting(variable):
            if not written.isdecimal() or int(written) < 1:
                raise JinbangError(say("serve.bad-limit", variable=variable, value=written))
            parts[field] = RateLimit(int(written))
    return parts
