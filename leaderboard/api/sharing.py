"""One reply for a crowd that asks the same thing at the same time."""

import asyncio
import math
import re
import time
from collections.abc import Callable, Coroutine, Hashable
from dataclasses import dataclass, field
from typing import Any

from cachetools import FIFOCache, TTLCache
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from evaluators.errors import JinbangError
from leaderboard.api.bodies import bearer_token
from leaderboard.service.site import Site
from leaderboard.service.traffic.callers import identify

CROWD = 10
_CROWD_WITHIN_SECONDS = 1.0
SHARED_SECONDS = 0.25
# A reply that is still under way; past this it may be stuck, or older than a change.
AWAITED_SECONDS = 1.0
_BOARD_PAGE = re.compile(r"/contests/[^/]+/boards/[AB]$")

Cached = list[Message]


class SharedBoards:
    """It stands before the routes, since reaching one costs more than sending a shared reply."""

    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app = app
        self._site = site
        self._reads = SharedReads()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not (question := await self._question(scope)):
            # An upload changes no board until it is scored.
            is_upload = scope.get("path", "").endswith("/submissions")
            changes = scope.get("method") != "GET" and not is_upload
            await self._app(scope, receive, self._forgetting(send) if changes else send)
            return
        reply = await self._reads.read(question, scope.get("client"), lambda: self._reply(scope))
        for message in reply:
            # Middleware further out may change what it is handed.
            await send({**message, "headers": list(message.get("headers", ()))})

    def _forgetting(self, send: Send) -> Send:
        """Whoever has made a change finds it on the board, crowd or no crowd."""

        async def sending(message: Message) -> None:
            self._reads.forget()
            await send(message)

        return sending

    async def _question(self, scope: Scope) -> Hashable | None:
        """A team reads a board as any visitor does. The organiser's requests are never shared."""
        if scope.get("method") != "GET" or not _BOARD_PAGE.search(scope["path"]):
            return None
        headers, client = Headers(scope=scope), scope.get("client")
        try:
            viewer = await identify(self._site, bearer_token(headers), client and client[0])
        except JinbangError:
            # The route gives the refusal.
            return None
        form = (headers.get("accept-language"), headers.get("accept-encoding"))
        page = (scope["path"], scope["query_string"], *form)
        return None if viewer.is_staff else page

    async def _reply(self, scope: Scope) -> Cached:
        """Asked without the token, so that it can hold nothing of the asker's own."""
        headers = [pair for pair in scope["headers"] if pair[0] != b"authorization"]
        return await collected(self._app, {**scope, "headers": headers})


async def collected(app: ASGIApp, scope: Scope) -> Cached:
    """What `app` sends for a GET."""
    reply: Cached = []

    async def nothing() -> Message:
        # A file's response listens for a disconnection until it has been sent.
        return await asyncio.Future()

    async def keep(message: Message) -> None:
        reply.append(message)

    await app(scope, nothing, keep)
    return reply


@dataclass
class _Question:
    # The last few connections that asked, and when.
    askers: FIFOCache[Hashable, float] = field(default_factory=lambda: FIFOCache(CROWD))
    cached: asyncio.Task[Cached] | None = None
    began: float = 0.0


class SharedReads:
    """Without a crowd, each caller gets a reply of its own, which shows all that it has done."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._questions = TTLCache[Hashable, _Question](math.inf, _CROWD_WITHIN_SECONDS, clock)

    async def read(
        self, question: Hashable, asker: Hashable, answer: Callable[[], Coroutine[Any, Any, Cached]]
    ) -> Cached:
        now = self._clock()
        key = (asyncio.get_running_loop(), question)
        asked = self._questions[key] = self._questions.get(key) or _Question()
        asked.askers[asker] = now
        cached, askers = asked.cached, asked.askers
        crowded = len(askers) == CROWD and now - min(askers.values()) < _CROWD_WITHIN_SECONDS
        good_for = SHARED_SECONDS if cached and cached.done() else AWAITED_SECONDS
        if not (crowded and cached and now - asked.began < good_for):
            cached = asyncio.create_task(answer())
            asked.cached, asked.began = cached, now
        # A caller that hangs up must not cancel it for the others.
        return await asyncio.shield(cached)

    def forget(self) -> None:
        for asked in list(self._questions.values()):
            asked.cached = None
