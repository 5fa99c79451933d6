"""Gradio's page and scripts: made and compressed once, with a tab to read while they load."""

import gzip
import hashlib
import json
from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cached_property, partial

from cachetools import LRUCache
from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from evaluators.errors import JinbangError
from leaderboard.api.errors import refusal
from leaderboard.api.sharing import collected
from leaderboard.server.allow_list import is_ours, route_of
from leaderboard.server.call_channel import CallChannel
from leaderboard.server.drawings import Payload
from leaderboard.server.gradio_internals import ADDRESS_HEADERS, FILE_PREFIXES
from leaderboard.service.errors import Busy
from leaderboard.service.site import Site
from leaderboard.service.traffic.admission import in_thread
from leaderboard.service.traffic.lines import Caller
from leaderboard.ui.shell.pre_render import HEADER_VIEW, PreRenderedTab, state_of, tab_under
from leaderboard.ui.shell.visit import LISTING

# An asset's name holds a hash of its content.
_FOR_GOOD = "public, max-age=31536000, immutable"
_MOST_BYTES = 64 * 2**20
_BYTES_AN_ENTRY = 2_000


@dataclass(frozen=True)
class _Served:
    status: int
    headers: dict[str, str]
    body: bytes
    gzipped: bytes

    @cached_property
    def tag(self) -> bytes:
        return hashlib.sha256(self.body).digest()

    def response(self, request: Request) -> Response:
        tag, headers = self.headers.get("etag"), self.headers | {"vary": "Accept-Encoding"}
        if tag and tag == request.headers.get("if-none-match"):
            return Response(None, 304, headers)
        if "gzip" not in request.headers.get("accept-encoding", ""):
            return Response(self.body, self.status, headers)
        return Response(self.gzipped, self.status, headers | {"content-encoding": "gzip"})


class PreRender:
    def __init__(self, app: ASGIApp, site: Site, calls: CallChannel, styles: str) -> None:
        self._app, self._site, self._calls = app, site, calls
        self._cover = PreRenderedTab(styles)
        self._kept: LRUCache[Hashable, _Served] = LRUCache(_MOST_BYTES, _size_of)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # With no path at all, it is sent on to "/" with its link's parameters.
        if scope["type"] != "http" or not (path := route_of(scope)) or is_ours(path):
            await self._app(scope, receive, send)
            return
        request = Request(scope)
        try:
            served = await self._served(request, path)
            if path == "/" and served.status == 200:
                served = await self._with_tab(request, served)
            response = served.response(request)
        except Busy as busy:
            response = refusal(request, busy)
        await response(scope, receive, send)

    async def _served(self, request: Request, path: str) -> _Served:
        is_file = path.startswith(FILE_PREFIXES)
        address = [request.headers.get(name) for name in ADDRESS_HEADERS]
        asked = path if is_file else (path, request.scope["scheme"], address)
        key = hashlib.sha256(ascii(asked).encode()).digest()
        if served := self._kept.get(key):
            return served
        async with self._site.admission.turn("page", _caller(request)):
            served = self._kept.get(key) or await self._from_gradio(request.scope, path)
        if served.status == 200:
            self._kept[key] = served
        return served

    async def _from_gradio(self, scope: Scope, path: str) -> _Served:
        """Without the link's parameters, of which Gradio would take `page` for its own."""
        asked = [(n, v) for n, v in scope["headers"] if n.decode("latin-1") in ADDRESS_HEADERS]
        plain = {**scope, "method": "GET", "query_string": b"", "headers": asked, "extensions": {}}
        messages = await collected(self._app, plain)
        start, body = messages[0], b"".join(part.get("body", b"") for part in messages[1:])
        headers = dict(Headers(raw=start["headers"]))
        for name in ("content-length", "accept-ranges"):
            headers.pop(name, None)
        if path.startswith("/assets/") and start["status"] == 200:
            headers["cache-control"] = _FOR_GOOD
        return _Served(start["status"], headers, body, await in_thread(partial(_gzip, body)))

    async def _with_tab(self, request: Request, page: _Served) -> _Served:
        """A server that has no time for the tab sends the page without it."""
        state = state_of(request.query_params)
        if state is None or self._site.admission.would_wait("view"):
            return page
        try:
            header = await self._calls.view(HEADER_VIEW, request, state)
            tab = tab_under(_html_of(header), request.query_params)
            # The same drawing as the page's own call gets.
            params = {name: value for name, value in state.params.items() if name != LISTING}
            state = state.model_copy(update={"params": params})
            view = await self._calls.view(f"{tab}.show", request, state)
            key = (page.tag, header.tag, view.tag)
            if not (whole := self._kept.get(key)):
                add = partial(self._added, page, header, tab, view)
                whole = await self._site.admission.run("view", _caller(request), add)
                self._kept[key] = whole
        except JinbangError:
            return page
        return whole

    def _added(self, page: _Served, header: Payload, tab: str, view: Payload) -> _Served:
        # A browser puts whatever follows `</html>` at the end of the body.
        body = page.body + self._cover.html(_html_of(header), tab, _html_of(view)).encode()
        return replace(page, body=body, gzipped=_gzip(body))


def _html_of(view: Payload) -> str:
    return "".join(json.loads(gzip.decompress(view.gzipped))["drawn"].values())


def _caller(request: Request) -> Caller:
    return Caller(request.client.host if request.client else None)


def _gzip(body: bytes) -> bytes:
    return gzip.compress(body, 5, mtime=0)


def _size_of(served: _Served) -> int:
    return min(len(served.body) + len(served.gzipped) + _BYTES_AN_ENTRY, _MOST_BYTES)
