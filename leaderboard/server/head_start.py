"""Gradio's scripts take seconds to load: the board comes with the page, and they come only once."""

import gradio as gr
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from leaderboard.ui.shell.first_sight import FirstSight

# An asset's name holds a hash of its content.
_FOR_GOOD = "public, max-age=31536000, immutable"


class HeadStart:
    def __init__(self, app: ASGIApp, pages: gr.Blocks) -> None:
        self._app = app
        self._first_sight = FirstSight(pages)
        self._page = GZipMiddleware(self._page_with_board, compresslevel=4)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_read = scope.get("method") == "GET"
        path = scope["path"].removeprefix(scope.get("root_path", "")) if is_read else ""
        if path == "/":
            await self._page(scope, receive, send)
        else:
            await self._app(scope, receive, _kept(send) if path.startswith("/assets/") else send)

    async def _page_with_board(self, scope: Scope, receive: Receive, send: Send) -> None:
        board = await run_in_threadpool(self._first_sight.html, Request(scope))
        await self._app(scope, receive, _adding(board.encode(), send))


def _adding(html: bytes, send: Send) -> Send:
    """A browser puts whatever follows `</html>` at the end of the body."""

    async def sending(message: Message) -> None:
        if message["type"] == "http.response.start":
            del MutableHeaders(scope=message)["content-length"]
        elif not message.get("more_body"):
            message["body"] = message.get("body", b"") + html
        await send(message)

    return sending


def _kept(send: Send) -> Send:
    async def sending(message: Message) -> None:
        if message.get("status") == 200:
            MutableHeaders(scope=message)["cache-control"] = _FOR_GOOD
        await send(message)

    return sending
