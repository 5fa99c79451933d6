"""The record of the run that made an upload."""

from leaderboard.service.site import Site
from leaderboard.store.contests import LiveContest
from leaderboard.store.tables import SubmissionRow


def keep_record(site: Site, live: LiveContest, submission: SubmissionRow, record: bytes) -> None:
    submission.record_digest = site.store.blobs.put(record)
