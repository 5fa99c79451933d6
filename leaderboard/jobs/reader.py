"""A process that reads uploads. It imports little, and so starts quickly."""

from evaluators.contest.contest import Contest
from evaluators.uploads.upload import Upload, read_upload
from leaderboard.jobs.contest_process import ContestProcess, Report

# The largest upload that the limits allow takes seconds.
_SILENCE_SECONDS = 120
_SMALL_BYTES = 512 * 1024

# An upload's bytes and its name.
File = tuple[bytes, str]
Reader = ContestProcess[File, Upload]


def new_reader(*, low_priority: bool = False) -> Reader:
    return ContestProcess("reader", _read, _SILENCE_SECONDS, niceness=3 if low_priority else 0)


def is_quick_to_read(start: bytes, size: int) -> bool:
    """A large or compressed upload can take seconds and hundreds of megabytes."""
    return size < _SMALL_BYTES and not start.startswith(b"PK")


def _read(contest: Contest, file: File, report: Report) -> Upload:
    return read_upload(contest, *file)
