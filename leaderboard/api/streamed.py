"""The reply that sends a `StreamedFile`, whole or from where an earlier download broke off."""

import re
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from functools import partial

from starlette.datastructures import Headers
from starlette.responses import Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from leaderboard.service.streams import StreamedFile
from leaderboard.service.traffic.admission import Admission
from leaderboard.service.traffic.lines import Caller

_SENDER = "jinbang.downloader"
_RANGE = re.compile(r"bytes=([0-9]{0,18})-([0-9]{0,18})")
# So that little of it waits in a slow connection's buffer.
_SLICE_BYTES = 2**17


def note_caller(scope: Scope, admission: Admission, caller: Caller) -> None:
    """Whose room a download in reply to this request takes."""
    scope[_SENDER] = admission, caller


class StreamedReply(Response):
    """It holds a place in a line only while it reads a part, and that line is its own."""

    def __init__(self, file: StreamedFile, headers: Mapping[str, str]) -> None:
        super().__init__()
        self._file, self._about = file, dict(headers)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        admission, caller = scope[_SENDER]
        file, headers, status = self._file, self._about, 200
        span = None if file.size is None else range(file.size)
        if file.sha256 and file.size is not None:
            headers |= {"Accept-Ranges": "bytes", "ETag": f'"{file.sha256}"'}
            if (
                asked := _range_asked(Headers(scope=scope), file.size, headers["ETag"])
            ) is not None:
                if not asked:
                    headers["Content-Range"] = f"bytes */{file.size}"
                    await Response(None, 416, headers)(scope, receive, send)
                    return
                span, status = asked, 206
                headers["Content-Range"] = f"bytes {span.start}-{span.stop - 1}/{file.size}"
        if span is not None:
            headers["Content-Length"] = str(len(span))
        # Any other type would be compressed on its way, and then no range would fit.
        kind = "application/zip" if file.media_type.endswith("/zip") else "application/octet-stream"
        with admission.downloads.room(caller):
            run = partial(admission.run, "download", caller)
            parts = await run(partial(file.read, span.start if span else 0))
            read = partial(run, partial(next, parts, None))
            # Before the headers, so that a file which cannot be read is still a proper error.
            slices = _slices(await read(), read, None if span is None else len(span))
            await StreamingResponse(slices, status, headers, kind)(scope, receive, send)


def _range_asked(headers: Headers, size: int, tag: str) -> range | None:
    """None for the whole file, as when it has been replaced since. Empty if it is past the end."""
    found = _RANGE.fullmatch(headers.get("range", ""))
    if not found or not any(found.groups()) or headers.get("if-range", tag) != tag:
        return None
    first, last = found.groups()
    if not first:
        return range(max(0, size - int(last)), size)
    return range(int(first), min(int(last) + 1, size) if last else size)


async def _slices(
    part: bytes | None, read: Callable[[], Awaitable[bytes | None]], left: int | None
) -> AsyncIterator[bytes]:
    while part is not None:
        part = part[:left]
        for start in range(0, len(part), _SLICE_BYTES):
            yield part[start : start + _SLICE_BYTES]
        left = None if left is None else left - len(part)
        part = None if left == 0 else await read()
