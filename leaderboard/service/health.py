"""Whether uploads are being scored, and whether the site is being saved."""

from typing import Literal

from evaluators.messages import Message, say
from leaderboard.jobs.heartbeat import living_workers
from leaderboard.jobs.runner import LANES
from leaderboard.service.errors import DatabaseFailed
from leaderboard.service.site import Site
from leaderboard.service.views import View


class Health(View):
    # Degraded: some kind of job has no worker. Uploads are still accepted, and wait.
    # Or the bucket is failing, and uploads may be refused.
    # Down: the database does not answer.
    status: Literal["ok", "degraded", "down"]
    # How many living workers take each kind of job.
    workers: dict[str, int]
    # False on a Space that has no bucket, and while the bucket is failing.
    keeps_data: bool
    # Both are None on a site that has no bucket. An idle site takes no snapshots, so only
    # `bucket` says whether something is wrong.
    bucket: Literal["ok", "failing"] | None
    snapshot_age_seconds: int | None

    @property
    def lacks_workers(self) -> bool:
        return not (self.workers and all(self.workers.values()))


def health(site: Site) -> Health:
    bucket, workers = site.durability.status(), _workers(site)
    is_failing = bucket is not None and bucket.is_failing
    age = bucket.snapshot_age_seconds if bucket else None
    is_well = all(workers.values()) and not is_failing
    return Health(
        status="down" if not workers else "ok" if is_well else "degraded",
        workers=workers,
        keeps_data=not (site.forgets or is_failing),
        bucket=None if bucket is None else "failing" if is_failing else "ok",
        snapshot_age_seconds=None if age is None else int(age),
    )


def site_warning(site: Site) -> Message | None:
    """What every visitor should be told."""
    return say("storage.keeps-nothing") if site.forgets else None


def _workers(site: Site) -> dict[str, int]:
    """Empty if the database does not answer."""
    try:
        living = living_workers(site.store)
    except DatabaseFailed:
        return {}
    return {lane: sum(lane in w.lanes for w in living) for lane in LANES}
