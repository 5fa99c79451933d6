"""Request bodies: stamped at their last byte, and refused as soon as they pass a limit."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from datetime import datetime, timedelta
from typing import Any

from fastapi import Request
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData, Headers, UploadFile
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from evaluators.errors import JinbangError
from evaluators.formats.limits import MEGABYTE, Limits
from evaluators.messages import say
from evaluators.solving.record_reading import MOST_RECORD_BYTES
from leaderboard.api.common import ApiCall, refuse_consent_in
from leaderboard.api.errors import BodyTooLarge
from leaderboard.api.throttle import Throttle
from leaderboard.api.transfers import Transfer, Transfers
from leaderboard.service.access import known_viewer, require_organiser, require_owner, require_staff
from leaderboard.service.errors import Busy, Invalid, StorageFailed
from leaderboard.service.site import Site
from leaderboard.service.submissions.records import record_among
from leaderboard.service.submissions.submitting import Sent
from leaderboard.service.traffic.callers import caller_of
from leaderboard.service.traffic.lines import Caller
from leaderboard.service.traffic.sent_file import SentFile

# For JSON bodies, and for the boundaries and fields around a file.
SMALL_BODY = MEGABYTE
MOST_FILES = 100
# In a request's state, by the monotonic clock, where the server knows it.
LAST_BYTE_AT = "jinbang.last_byte_at"

_BODY = "jinbang.body"
# A small body may be JSON, which costs far more to parse than a file does to pass on.
_TINY_BODY, _PARSING_WEIGHT = 2**16, 8
# The process has one memory and one disk, however many sites it serves.
_transfers = Transfers()
# Taking bytes in costs the event loop, on which every upload depends.
_strangers = Throttle(25 * MEGABYTE)


class Body:
    """One request's body, on its way in."""

    def __init__(self, site: Site, scope: Scope, receive: Receive, token: str | None) -> None:
        headers, client = Headers(scope=scope), scope.get("client")
        address = client[0] if client else None
        viewer, declared = known_viewer(site, token, address), headers.get("content-length", "")
        self.caller = caller_of(site, viewer) if viewer else Caller(address)
        self.declared = int(declared) if declared.isdecimal() else 0
        # Beyond a small body.
        self.allowed = 0
        # Beyond that, for a run's record.
        self.spare = 0
        self._site, self._receive, self._state = site, receive, scope.get("state", {})
        self._transfer = Transfer(self.caller, self._drop)
        self._size, self._pause = 0, 0.0
        self._arrived: datetime | None = None
        self._unread: deque[Message] = deque()
        self._refusal: JinbangError | None = None
        self._waiting: asyncio.Timeout | None = None

    @classmethod
    def of(cls, request: Request) -> "Body":
        body: Body = request.scope[_BODY]
        return body

    @property
    def arrived(self) -> datetime:
        """When the last byte came, for a body that has been read."""
        assert self._arrived
        return self._arrived

    @property
    def is_abandoned(self) -> bool:
        return any(message["type"] == "http.disconnect" for message in self._unread)

    async def read_ahead(self) -> None:
        """A small body is taken in before anything is looked up, so nothing delays its stamp."""
        has_more = self.declared <= SMALL_BODY
        while has_more and self._size <= SMALL_BODY and (message := await self._next()):
            self._unread.append(message)
            has_more = message.get("more_body", False)
        if self._size > _TINY_BODY and not self.caller.is_known:
            await asyncio.sleep(_strangers.pause_after(_PARSING_WEIGHT * self._size))

    async def receive(self) -> Message:
        message = self._unread.popleft() if self._unread else await self._next()
        if self._size > self.allowed + self.spare + SMALL_BODY:
            raise too_large(self.allowed or SMALL_BODY)
        if self._refusal:
            raise self._refusal
        assert message
        return message

    def end(self) -> None:
        _transfers.end(self._transfer)

    async def _next(self) -> Message | None:
        """None once it has been dropped."""
        if self._refusal:
            return None
        try:
            async with asyncio.timeout(None) as self._waiting:
                if self._pause:
                    await asyncio.sleep(self._pause)
                message = await self._receive()
        except TimeoutError:
            return None
        finally:
            self._waiting = None
        if message["type"] == "http.request":
            self._size += (size := len(message.get("body", b"")))
            if self._size > SMALL_BODY and not self.caller.is_known:
                self._pause = _strangers.pause_after(size)
            if not message.get("more_body"):
                self._arrived, self._transfer.drop = self._stamp(), None
            _transfers.grow(self._transfer, self._size, self.caller)
        return message

    def _stamp(self) -> datetime:
        now = time.monotonic()
        return self._site.clock() - timedelta(seconds=now - self._state.get(LAST_BYTE_AT, now))

    def _drop(self) -> None:
        self._refusal = Busy(say("admission.no-room"))
        self._unread.clear()
        if self._waiting:
            self._waiting.reschedule(0)


def bearer_token(headers: Headers) -> str:
    return headers.get("authorization", "").partition(" ")[2]


class BodyLimit:
    """Every body is small, unless its route asks for more through `multipart`."""

    def __init__(
        self, app: ASGIApp, site: Site, token_in: Callable[[Headers], str | None] = bearer_token
    ) -> None:
        self._app = app
        self._site = site
        self._token_in = token_in

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") in (None, "GET", "HEAD"):
            await self._app(scope, receive, send)
            return
        token = self._token_in(Headers(scope=scope))
        body = scope[_BODY] = Body(self._site, scope, receive, token)
        try:
            await body.read_ahead()
            if not body.is_abandoned:
                await self._app(scope, body.receive, send)
        finally:
            body.end()


@asynccontextmanager
async def multipart(
    request: Request, caller: Caller, most_bytes: int, files: int = 1, *, record: bool = False
) -> AsyncIterator[FormData]:
    """With `record`, a run's record may come too, and takes none of the files' room."""
    body = Body.of(request)
    # A body that hides its length is cut off as early as can be.
    has_room = record and most_bytes and caller.is_known and body.declared
    body.spare = MOST_RECORD_BYTES if has_room else 0
    if body.declared > most_bytes + body.spare + SMALL_BODY:
        raise too_large(most_bytes or SMALL_BODY)
    body.allowed, body.caller = most_bytes, caller
    try:
        form = await request.form(max_files=files + record, max_fields=20)
    except OSError:
        raise StorageFailed(say("service.not-stored")) from None
    try:
        refuse_consent_in(form)
        others = [file for field in form if field != "record" for file in sent_files(form, field)]
        if len(others) > files:
            raise Invalid(say("records.too-many-files", most=files))
        if sum(file.size for file in others) > most_bytes + SMALL_BODY:
            raise too_large(most_bytes or SMALL_BODY)
        yield form
    finally:
        await form.close()


@asynccontextmanager
async def organisers_form(
    call: ApiCall, request: Request, most_bytes: int | None = None
) -> AsyncIterator[FormData]:
    """Anyone else is turned away before the body is taken in."""
    require_staff(call.viewer)
    if contest := request.path_params.get("contest"):
        await call.run("lookup", require_organiser, contest)
    else:
        require_owner(call.viewer)
    most = most_bytes or Limits().unpacked_bytes
    async with multipart(request, call.caller, most, MOST_FILES) as form:
        yield form


def sent_files(form: FormData, field: str = "file") -> list[SentFile]:
    files = [file for file in form.getlist(field) if isinstance(file, UploadFile)]
    return [SentFile(file.filename or "", file.file) for file in files]


def file_in(form: FormData) -> SentFile:
    for file in sent_files(form):
        return file
    raise Invalid(say("api.no-file"))


async def files_in(form: FormData, field: str = "file") -> dict[str, bytes]:
    files = sent_files(form, field)
    by_name = {file.name: await run_in_threadpool(file.read) for file in files}
    if len(by_name) < len(files):
        raise Invalid(say("api.same-file-name"))
    return by_name


def sent_in(form: FormData, request: Request | None = None) -> Sent:
    """With the request, its Idempotency-Key too. It reads the whole file, so call it in turn."""
    file, key = file_in(form), request.headers.get("idempotency-key") if request else None
    model, note, pasted = (text_in(form, field) for field in ("model", "note", "record"))
    record = pasted.encode(errors="replace") if pasted else record_among(sent_files(form, "record"))
    return Sent(
        file.name, file.read(), model, note, key, record=record, track=text_in(form, "track")
    )


def slowest(file: SentFile | None, records: Sequence[SentFile]) -> SentFile | None:
    """The one that decides in which line a call waits."""
    return next((record for record in records if record.size > SMALL_BODY), file)


def text_in(form: FormData, field: str) -> str | None:
    value = form.get(field)
    return value if isinstance(value, str) else None


def multipart_schema(
    *text_fields: str, file_required: bool = True, other_file: str | None = None
) -> dict[str, Any]:
    """For `openapi_extra`: routes parse the body themselves, once they know the caller."""
    files = filter(None, ("file", other_file))
    properties = {field: {"type": "string", "format": "binary"} for field in files}
    properties |= {field: {"type": "string"} for field in text_fields}
    schema = {
        "type": "object",
        "required": ["file"] if file_required else [],
        "properties": properties,
    }
    return {
        "requestBody": {"required": True, "content": {"multipart/form-data": {"schema": schema}}}
    }


def too_large(most_bytes: int) -> BodyTooLarge:
    return BodyTooLarge(say("api.too-large", megabytes=f"{most_bytes / MEGABYTE:.4g}"))
