"""Threads for the calls that read an upload, so that files which pile up leave the rest theirs."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Literal, TypeVar

from leaderboard.jobs.reader import is_quick_to_read

T = TypeVar("T")

Purpose = Literal["check", "submit"]

# Anyone may check a file, so checks get few: a submission waits behind no more than these.
_LINES = {
    (purpose, is_quick): ThreadPoolExecutor(threads, thread_name_prefix=f"jinbang-{purpose}")
    for purpose, threads in (("check", 2), ("submit", 16))
    for is_quick in (False, True)
}


async def in_line(purpose: Purpose, start: bytes, size: int | None, call: Callable[[], T]) -> T:
    """`start` is the file's first two bytes or more. One of unknown size waits with the large."""
    line = _LINES[purpose, size is not None and is_quick_to_read(start, size)]
    return await asyncio.wrap_future(line.submit(call))
