"""`jinbang` with its waits for a silent process cut from tens of seconds to a few."""

from datetime import timedelta

from benchmarks.live_site import jinbang


def impatient_jinbang(*arguments):
    from leaderboard.jobs import heartbeat, worker
    from leaderboard.server import worker_process

    heartbeat.BEAT_SECONDS, heartbeat.SILENT_FOR = 0.3, timedelta(seconds=2)
    worker.MODEL_SLICE_SECONDS = 0.3
    worker_process.ANSWER_WITHIN_SECONDS = 3
    jinbang(*arguments)
