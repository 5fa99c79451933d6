"""`jinbang backup` and `jinbang restore`, for the site that the environment names."""

import threading
from contextlib import closing
from functools import partial
from pathlib import Path

from evaluators.errors import JinbangError
from evaluators.messages import say
from leaderboard.server.bucket_sync import BucketSync
from leaderboard.server.runtime import configured_bucket, open_store, setting, storage_errors
from leaderboard.service.site import Site
from leaderboard.store.backups import refuse_half_restored, restore_backup, write_backup
from leaderboard.store.blobs import FolderBlobs
from leaderboard.store.bucket import Bucket
from leaderboard.store.migrate import migrate
from leaderboard.store.revisions import refuse_newer, revision_of
from leaderboard.store.scratch import scratch_folder
from leaderboard.store.store import BLOBS_FOLDER, DATABASE_FILE, Store


def back_up(data_dir: Path, out: Path) -> None:
    """It changes nothing, so it neither migrates nor writes to a bucket."""
    if out.exists():
        raise JinbangError(say("admin.exists", path=str(out)))
    if bucket := configured_bucket(serving=False):
        _back_up_bucket(bucket, out)
        return
    if not setting("JINBANG_DATABASE_URL") and not (data_dir / DATABASE_FILE).is_file():
        raise JinbangError(say("storage.no-site", folder=str(data_dir)))
    with closing(open_store(data_dir, migrating=False)) as store:
        _write(store, out)


def restore(backup: Path, data_dir: Path) -> None:
    if bucket := configured_bucket(serving=False):
        _restore_bucket(backup, bucket)
        return
    with closing(open_store(data_dir, migrating=False)) as store, storage_errors(data_dir):
        restore_backup(backup, store.database, store.blobs, store.data_dir)
        FolderBlobs(store.data_dir / BLOBS_FOLDER).clear_partial()


def _restore_bucket(backup: Path, bucket: Bucket) -> None:
    with scratch_folder() as folder, storage_errors(folder):
        sync = BucketSync(bucket, folder)
        with closing(open_store(folder, sync, migrating=False)) as store:
            save = partial(sync.snapshots.take, store.database, sync.blobs)
            restore_backup(backup, store.database, store.blobs, store.data_dir, save)


def _back_up_bucket(bucket: Bucket, out: Path) -> None:
    with scratch_folder() as folder, storage_errors(folder):
        sync = BucketSync(bucket, folder)
        if not (folder / DATABASE_FILE).exists():
            raise JinbangError(say("storage.no-site", folder=setting("JINBANG_BUCKET")))
        with closing(open_store(folder, sync, migrating=False)) as store:
            # Of the copy here alone, for the receipts to be entered in.
            migrate(store.database)
            sync.replay_receipts(Site(store))
            sync.blobs.fetch_all(threading.Event())
            _write(store, out)


def _write(store: Store, out: Path) -> None:
    with storage_errors(out.parent):
        with store.database.engine.connect() as connection:
            if revision_of(connection) is None:
                raise JinbangError(say("storage.no-site", folder=str(store.data_dir)))
            refuse_newer(connection)
        refuse_half_restored(store.database)
        write_backup(store.database, store.blobs, out)
