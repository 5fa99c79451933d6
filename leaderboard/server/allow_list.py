"""The route allow-list before Gradio: only the requests that the pages make get by."""

import re

from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Receive, Scope, Send

from evaluators.messages import say
from leaderboard.api.app import PREFIX as API
from leaderboard.api.errors import refusal
from leaderboard.server.call_channel import DOWNLOAD
from leaderboard.server.call_channel import PREFIX as PAGES
from leaderboard.server.gradio_internals import FILE_PREFIXES, PAGE_ROUTES, START_ROUTE
from leaderboard.service.errors import NotFound

# Listed, so that a route which a later Gradio adds stays closed too.
_OURS = re.compile(rf"/healthz|{API}(/.*)?", re.DOTALL)
_READS = ("", "/", START_ROUTE, *PAGE_ROUTES)
_FILES = re.compile(f"({'|'.join(FILE_PREFIXES)}).+")


class RouteAllowList:
    def __init__(self, app: ASGIApp, calls: ASGIApp) -> None:
        self._app = app
        self._calls = calls

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await self._destination(scope)(scope, receive, send)
        except ClientDisconnect:
            return

    def _destination(self, scope: Scope) -> ASGIApp:
        if scope["type"] != "http":
            return self._app
        method, path = scope["method"], route_of(scope)
        if path.startswith(PAGES) and method == ("GET" if path.startswith(DOWNLOAD) else "POST"):
            return self._calls
        is_read = path in _READS or _FILES.fullmatch(path)
        if is_ours(path) or (method in ("GET", "HEAD") and is_read):
            return self._app
        return refusal(Request(scope), NotFound(say("gate.no-such-address")))


def is_ours(path: str) -> bool:
    return bool(_OURS.fullmatch(path))


def route_of(scope: Scope) -> str:
    """A proxy may or may not strip the site's path. Mounted routes need it to be there."""
    root: str = scope.get("root_path", "")
    if root and not f"{scope['path']}/".startswith(f"{root}/"):
        scope["path"] = root + scope["path"]
    return str(scope["path"]).removeprefix(root)
