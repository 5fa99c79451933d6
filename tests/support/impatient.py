"""`jinbang` with its waits for a silent process cut from tens of seconds to a few."""

from datetime import timedelta

from benchmarks.live_site import jinbang


def impatient_jinbang(*arguments):
    from leaderboard.jobs import heartbeat

    heartbeat.BEAT_SECONDS, heartbeat.SILENT_FOR = 0.3, timedelta(seconds=2)
    jinbang(*arguments)
