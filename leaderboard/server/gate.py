"""What stands between the network and Gradio: only the requests that the pages make get by."""

import json
import re
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from evaluators.errors import JinbangError
from evaluators.messages import Message as Words
from evaluators.messages import say
from evaluators.reading.limits import MEGABYTE
from leaderboard.api.app import PREFIX
from leaderboard.api.common import language_asked
from leaderboard.server import allowances
from leaderboard.server.incoming import Incoming
from leaderboard.service.site import Site

# Listed, so that a route which a later Gradio adds stays closed too.
_OURS = re.compile(rf"/healthz|{PREFIX}(/.*)?", re.DOTALL)
_READS = re.compile(
    r"/?|/(config|theme\.css|favicon\.ico|robots\.txt|manifest\.json)|/(assets|static|svelte)/.+"
    r"|/gradio_api/(app_id|startup-events|queue/data|upload_progress|heartbeat/[\w-]+)"
)
_CALLS = re.compile(r"/gradio_api/(run/\w+|queue/join|cancel|reset)/?")
_UPLOAD = "/gradio_api/upload"
# For a call without files, and for what surrounds a file.
_SMALL_BODY = MEGABYTE


class _Refused(JinbangError):
    def __init__(self, status: int, words: Words) -> None:
        super().__init__(words)
        self.status = status


class Gate:
    def __init__(self, app: ASGIApp, site: Site, incoming: Incoming) -> None:
        self._app = app
        self._site = site
        self._incoming = incoming

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        request = Request(scope, receive)
        try:
            await self._app(scope, await self._admitted(request), send)
        except _Refused as refused:
            # Gradio's script shows `error`.
            reply = dict.fromkeys(("detail", "error"), refused.render(language_asked(request)))
            await JSONResponse(reply, refused.status)(scope, receive, send)
        except ClientDisconnect:
            return

    async def _admitted(self, request: Request) -> Receive:
        """Returns what to read the body from."""
        path = _route_of(request.scope)
        if _OURS.fullmatch(path) or (request.method in ("GET", "HEAD") and _READS.fullmatch(path)):
            return request.receive
        if request.method == "POST" and path == _UPLOAD:
            return await self._limited(request)
        if request.method == "POST" and _CALLS.fullmatch(path):
            body = await self._call_in(request)
            if len(body) > _SMALL_BODY:
                await run_in_threadpool(self._check_files, body)
            else:
                self._check_files(body)
            return _again(body, request.receive)
        raise _Refused(404, say("gate.no-such-address"))

    async def _limited(self, request: Request) -> Receive:
        await run_in_threadpool(self._incoming.sweep)
        most, received = await run_in_threadpool(allowances.for_a_chosen_file, self._site), 0

        async def counting() -> Message:
            nonlocal received
            message = await request.receive()
            received += len(message.get("body", b""))
            if received > most + _SMALL_BODY:
                raise _too_large(most)
            return message

        return counting

    async def _call_in(self, request: Request) -> bytes:
        body, most = bytearray(), None
        async for chunk in request.stream():
            body += chunk
            if len(body) <= _SMALL_BODY:
                continue
            if most is None:
                address = request.client.host if request.client else None
                asking = (self._site, bytes(body), address)
                most = await run_in_threadpool(allowances.for_a_call, *asking)
            # Files travel in base64.
            if len(body) > most * 4 // 3 + _SMALL_BODY:
                raise _too_large(most or _SMALL_BODY)
        return bytes(body)

    def _check_files(self, body: bytes) -> None:
        """Gradio fetches whatever has a `path`, for an input of any kind, be it a URL."""

        def check(found: dict[str, Any]) -> None:
            if "path" in found and not self._incoming.holds(found["path"]):
                raise _Refused(400, say("ui.file-gone"))

        try:
            json.loads(body, object_hook=check)
        except (ValueError, RecursionError):
            raise _Refused(400, say("api.bad-request", problems="JSON")) from None


def _route_of(scope: Scope) -> str:
    """A proxy may or may not strip the site's path. Mounted routes need it to be there."""
    root: str = scope.get("root_path", "")
    if root and not f"{scope['path']}/".startswith(f"{root}/"):
        scope["path"] = root + scope["path"]
    return str(scope["path"]).removeprefix(root)


def _again(body: bytes, receive: Receive) -> Receive:
    unread = [{"type": "http.request", "body": body}]

    async def replaying() -> Message:
        return unread.pop() if unread else await receive()

    return replaying


def _too_large(most_bytes: int) -> _Refused:
    return _Refused(413, say("api.too-large", megabytes=f"{most_bytes / MEGABYTE:.3g}"))
