"""Whether uploads are being scored."""

from typing import Literal

from evaluators.messages import Message, say
from leaderboard.jobs.heartbeat import living_workers
from leaderboard.jobs.turns import LANES
from leaderboard.service.errors import DatabaseFailed
from leaderboard.service.site import Site
from leaderboard.service.views import View


class Health(View):
    # Degraded: some kind of job has no worker. Uploads are still accepted, and wait.
    # Down: the database does not answer.
    status: Literal["ok", "degraded", "down"]
    # How many living workers take each kind of job.
    workers: dict[str, int]
    # False on a Space that has no bucket.
    keeps_data: bool


def health(site: Site) -> Health:
    try:
        living = living_workers(site.store)
    except DatabaseFailed:
        return Health(status="down", workers={}, keeps_data=not site.forgets)
    workers: dict[str, int] = {lane: sum(lane in w.lanes for w in living) for lane in LANES}
    status: Literal["ok", "degraded"] = "ok" if all(workers.values()) else "degraded"
    return Health(status=status, workers=workers, keeps_data=not site.forgets)


def site_warning(site: Site) -> Message | None:
    """What every visitor should be told."""
    return say("storage.keeps-nothing") if site.forgets else None
