"""The call channel, on which the pages call their handlers: `POST /pages/tab.function`.

The body is a `ClientState`, or a form with that as its field `place` beside the files. The reply
is a `PageReply`; a download's bytes; 204 for a view that is as the page has it; 409 for "send the
files after all"; or 429 or 503 for "ask again". static/calls.js is the other end.

For a streamed file the reply is a ticket. `GET /pages/download/TICKET` makes the same call again
as the same viewer, and sends the file.
"""

import gzip
from collections.abc import AsyncIterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from urllib.parse import quote, unquote

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from evaluators.errors import JinbangError
from evaluators.formats.limits import Limits
from evaluators.messages import say
from leaderboard.api.bodies import (
    MOST_FILES,
    SMALL_BODY,
    Body,
    BodyLimit,
    multipart,
    sent_files,
    slowest,
    too_large,
)
from leaderboard.api.common import PRIVATE, download
from leaderboard.api.errors import refusal
from leaderboard.api.streamed import note_caller
from leaderboard.server.downloads import file_of, redeemed, with_ticket
from leaderboard.server.drawings import Drawings, Payload
from leaderboard.server.incoming import Incoming
from leaderboard.server.outcomes import Outcomes
from leaderboard.server.streaming import streamed
from leaderboard.service.access import Viewer, known_viewer
from leaderboard.service.errors import Invalid, NotFound
from leaderboard.service.site import Site
from leaderboard.service.streams import StreamedFile
from leaderboard.service.submissions.checking import upload_limit
from leaderboard.service.submissions.submitting import entrant_limit
from leaderboard.service.teams.identity import team_number
from leaderboard.service.traffic.callers import caller_of, check_in_turn, in_turn, upload_in_turn
from leaderboard.service.traffic.lines import Caller
from leaderboard.service.traffic.sent_file import SentFile
from leaderboard.service.views import StoredFile
from leaderboard.ui.shell.handlers import Handler
from leaderboard.ui.shell.visit import ClientState, Visit

PREFIX = "/pages/"
# Not a handler: it takes in a team's large file ahead of Check and Submit.
HOLD = "hold"
DOWNLOAD = f"{PREFIX}download/"

_SENDER = "x-jinbang-sender"
# A view has no form but the playground's.
_LONGEST_VIEW = 2**18


class _FilesNeeded(Exception):
    pass


class CallChannel:
    def __init__(self, site: Site, handlers: dict[str, Handler], incoming: Incoming) -> None:
        self._site, self._handlers, self._incoming = site, handlers, incoming
        self._drawings, self._outcomes = Drawings(site), Outcomes()
        self._app = BodyLimit(self._answer, site, partial(_token_in, site))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._app(scope, receive, send)

    async def view(self, name: str, request: Request, state: ClientState) -> Payload:
        visit = self._visit(request, state)
        return await self._drawings.of(self._handlers[name], visit, await self._viewer(visit))

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, name = Request(scope, receive), scope["path"].rpartition("/")[2]
        response: ASGIApp
        try:
            if request.method == "GET":
                # It may yet be refused, for want of room.
                await (await self._download(request, name))(scope, receive, send)
                return
            if name == HOLD:
                response = await self._hold(request)
            elif handler := self._handlers.get(name):
                response = await self._call(request, handler)
            else:
                raise NotFound(say("connection.outdated"))
        except _FilesNeeded:
            response = Response(status_code=409)
        except HTTPException as wrong:
            response = refusal(request, Invalid(say("api.bad-request", problems=wrong.detail)))
        except JinbangError as error:
            response = refusal(request, error, self._site.clock())
        await response(scope, receive, send)

    async def _call(self, request: Request, handler: Handler) -> ASGIApp:
        async with self._arrival(request, handler) as (visit, viewer):
            if handler.is_view:
                payload = await self._drawings.of(handler, visit, viewer)
                about = {
                    "X-Jinbang-Load": self._drawings.load(handler.work),
                    "X-Jinbang-Time": f"{self._site.clock().timestamp():.2f}",
                }
                if payload.tag == visit.state.seen:
                    return Response(status_code=204, headers=about)
                return _response(request, payload, about)
            if handler.streams:
                return await streamed(request, handler, visit, viewer)
            act = partial(self._act, handler, visit, viewer)
            if not handler.writes:
                return _response(request, await act())

            async def write() -> Payload:
                payload = await act()
                assert isinstance(payload, Payload), "an action that writes gives no download"
                return payload

            key = visit.state.request_key
            return _response(request, await self._outcomes.once(handler.name, key, write))

    async def _act(self, handler: Handler, visit: Visit, viewer: Viewer) -> Payload | StoredFile:
        def act() -> Payload | StoredFile:
            reply = handler.reply(visit)
            if isinstance(reply.download, StreamedFile):
                return Payload.of(with_ticket(handler, visit, reply))
            return reply.download or Payload.of(reply)

        async with AsyncExitStack() as opened:
            if visit.state.withheld:
                visit.files = {**visit.files, **self._held(visit.state, viewer, opened)}
            file, site = next(iter(visit.files.get("file", ())), None), self._site
            file = slowest(file, visit.files.get("record", ()))
            if handler.line == "upload":
                arrived = visit.arrived or site.clock()
                return await upload_in_turn(site, viewer, visit.state.contest, arrived, file, act)
            if handler.line == "check":
                return await check_in_turn(site, viewer, file, act)
            return await in_turn(site, viewer, handler.work, act)

    async def _download(self, request: Request, ticket: str) -> Response:
        site, address = self._site, request.client.host if request.client else None
        redeem = partial(redeemed, site, self._handlers, ticket, address)
        handler, visit = await site.admission.run("lookup", Caller(address), redeem)
        file = await in_turn(site, visit.viewer, handler.work, partial(file_of, handler, visit))
        note_caller(request.scope, site.admission, caller_of(site, visit.viewer))
        return download(file)

    def _held(
        self, state: ClientState, viewer: Viewer, opened: AsyncExitStack
    ) -> dict[str, list[SentFile]]:
        held, owner = state.held, viewer.token_hash
        if not (held and owner and (file := self._incoming.open(owner, held.id))):
            raise _FilesNeeded
        return {held.field: [SentFile(held.name, opened.enter_context(file))]}

    async def _hold(self, request: Request) -> Response:
        async with self._arrival(request, None) as (visit, viewer):
            file, held = next(iter(visit.files.get("file", ())), None), None
            if file and viewer.token_hash and caller_of(self._site, viewer).is_known:
                token = viewer.token_hash

                def hold() -> str | None:
                    team = team_number(*visit.asking)
                    return None if team is None else self._incoming.hold(team, token, file)

                held = await in_turn(self._site, viewer, "hold", hold)
            return JSONResponse({"id": held}, headers=PRIVATE)

    @asynccontextmanager
    async def _arrival(
        self, request: Request, handler: Handler | None
    ) -> AsyncIterator[tuple[Visit, Viewer]]:
        """A call with files says in a header whose it is, which decides how much it may send."""
        body = Body.of(request)
        if (sender := request.headers.get(_SENDER)) is None:
            written = await request.body()
            if handler and handler.is_view and len(written) > _LONGEST_VIEW:
                raise too_large(_LONGEST_VIEW)
            visit = self._visit(request, ClientState.read(written))
            visit.arrived = body.arrived
            yield visit, await self._viewer(visit)
            return
        named = ClientState.read(unquote(sender))
        viewer = await self._viewer(visit := self._visit(request, named))
        caller, is_check = caller_of(self._site, viewer), bool(handler and handler.line == "check")
        if is_check and body.declared > SMALL_BODY and not viewer.is_staff:
            await self._site.admission.require_room("large-check", caller)
        limit = partial(_most_bytes, visit, handler)
        is_small = 0 < body.declared <= SMALL_BODY
        most = 0 if is_small else await in_turn(self._site, viewer, "lookup", limit)
        files = MOST_FILES if viewer.is_staff else 1
        takes_record = bool(handler and handler.line in ("check", "upload"))
        async with multipart(request, caller, most, files, record=takes_record) as form:
            if "place" not in form:
                raise Invalid(say("api.bad-request", problems="place"))
            whose = {"contest": named.contest, "tokens": named.tokens, "actor": named.actor}
            state = ClientState.read(form.get("place")).model_copy(update=whose)
            visit = self._visit(request, state)
            visit.files = {field: sent_files(form, field) for field in form}
            visit.arrived = body.arrived
            yield visit, viewer

    def _visit(self, request: Request, state: ClientState) -> Visit:
        address = request.client.host if request.client else None
        return Visit(self._site, state, request.headers.get("accept-language"), address)

    async def _viewer(self, visit: Visit) -> Viewer:
        """For choosing a line and a drawing. What the caller may do is for the service to say."""
        needs_no_lookup = visit.state.contest or not visit.state.tokens
        if needs_no_lookup and (known := known_viewer(self._site, visit.token, visit.address)):
            return known
        caller = Caller(visit.address)
        return await self._site.admission.run("lookup", caller, lambda: visit.viewer)


def _token_in(site: Site, headers: Headers) -> str | None:
    """So that a team's file is not taken for a stranger's while it arrives."""
    named = ClientState.read(unquote(headers.get(_SENDER, "{}")))
    return Visit(site, named).token if named.contest else None


def _most_bytes(visit: Visit, handler: Handler | None) -> int:
    if handler and handler.most_bytes:
        return handler.most_bytes(visit)
    if handler and handler.line == "check":
        return upload_limit(visit.site, visit.contest_id)
    return Limits().unpacked_bytes if visit.organises else entrant_limit(*visit.asking)


def _response(
    request: Request, reply: Payload | StoredFile, more: Mapping[str, str] | None = None
) -> Response:
    headers = {**PRIVATE, **(more or {})}
    if isinstance(reply, StoredFile):
        headers["X-Jinbang-File"] = quote(reply.name, safe="", errors="replace")
        return Response(reply.content, 200, headers, "application/octet-stream")
    headers["X-Jinbang-Tag"] = reply.tag
    if "gzip" not in request.headers.get("accept-encoding", ""):
        return Response(gzip.decompress(reply.gzipped), 200, headers, "application/json")
    return Response(reply.gzipped, 200, headers | {"Content-Encoding": "gzip"}, "application/json")
