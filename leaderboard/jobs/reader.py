"""What runs in a process that reads uploads. It imports little, and so starts quickly."""

from evaluators.contest.contest import Contest
from evaluators.reading.upload import Upload, read_upload

_CONTESTS_HELD = 4

_held: dict[int, Contest] = {}


def read_for(number: int, contest: Contest | None, content: bytes, file_name: str) -> Upload | None:
    """None asks for the contest of that number, which is too large to send with every file."""
    if contest:
        _held[number] = contest
        if len(_held) > _CONTESTS_HELD:
            del _held[next(iter(_held))]
    return read_upload(_held[number], content, file_name) if number in _held else None
