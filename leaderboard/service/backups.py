"""A backup of the whole site, for an organiser who has no terminal on its machine."""

from pathlib import Path

from evaluators.formats.limits import MEGABYTE
from evaluators.messages import say
from leaderboard.service.access import Viewer, require_owner
from leaderboard.service.errors import Conflict
from leaderboard.service.site import Site
from leaderboard.service.views import StoredFile
from leaderboard.store.backups import TooLarge, write_backup
from leaderboard.store.scratch import scratch_folder

# It passes through this process's memory, and the browser's.
MOST_MEGABYTES = 500


def backup_file(site: Site, viewer: Viewer) -> StoredFile:
    """The same zip as `jinbang backup` writes."""
    require_owner(viewer)
    name = f"jinbang-backup-{site.clock():%Y%m%d-%H%M%S}.zip"
    with scratch_folder(site.store.data_dir) as folder:
        out = Path(folder, name)
        try:
            write_backup(site.store.database, site.store.blobs, out, MOST_MEGABYTES * MEGABYTE)
        except TooLarge:
            raise Conflict(say("hosting.backup-too-large", megabytes=MOST_MEGABYTES)) from None
        return StoredFile(name=name, content=out.read_bytes(), media_type="application/zip")
