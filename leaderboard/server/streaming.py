"""A handler's replies as server-sent events, for as long as its reader stays."""

import asyncio
from functools import partial

from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send

from leaderboard.api.common import PRIVATE
from leaderboard.server.gradio_internals import lend_request
from leaderboard.service.access import Viewer
from leaderboard.service.traffic.admission import in_thread
from leaderboard.service.traffic.callers import in_turn
from leaderboard.ui.shell.handlers import Handler
from leaderboard.ui.shell.visit import Visit

# The page takes a stream that lacks it for a broken one.
END = b"data: end\n\n"

_HEADERS = {
    **PRIVATE,
    "Content-Type": "text/event-stream; charset=utf-8",
    "X-Accel-Buffering": "no",
}


async def streamed(request: Request, handler: Handler, visit: Visit, viewer: Viewer) -> ASGIApp:
    """Only the first reply waits in line: by then the function has been admitted or refused."""
    lend_request(request)
    replies = handler.replies(visit)
    following = partial(next, replies, None)
    first = await in_turn(visit.site, viewer, handler.work, following)

    async def stream(scope: Scope, receive: Receive, send: Send) -> None:
        headers = [(name.lower().encode(), value.encode()) for name, value in _HEADERS.items()]
        reply, left = first, asyncio.ensure_future(receive())
        try:
            await send({"type": "http.response.start", "status": 200, "headers": headers})
            while reply and not left.done():
                event = b"data: " + reply.as_json() + b"\n\n"
                await send({"type": "http.response.body", "body": event, "more_body": True})
                reply = await in_thread(following)
            await send({"type": "http.response.body", "body": END})
        finally:
            left.cancel()
            await in_thread(replies.close)

    return stream
