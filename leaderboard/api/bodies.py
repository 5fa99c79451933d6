"""Request bodies, which are refused as soon as they pass their limit."""

from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import Any

from fastapi import Request
from starlette.datastructures import FormData, UploadFile
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from evaluators.messages import say
from evaluators.reading.limits import MEGABYTE, Limits
from leaderboard.api.common import Call
from leaderboard.api.errors import BodyTooLarge
from leaderboard.service.access import require_organiser
from leaderboard.service.errors import Invalid, StorageFailed
from leaderboard.service.submitting import Sent

# For JSON bodies, and for the boundaries and fields around a file.
_SMALL_BODY = MEGABYTE
_LIMIT = "jinbang.body_limit"


class BodyLimit:
    """Every body is small, unless its route asks for more through `multipart`."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        received = 0
        limit = scope[_LIMIT] = [0]

        async def counting() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > limit[0] + _SMALL_BODY:
                raise _too_large(limit[0] or _SMALL_BODY)
            return message

        await self._app(scope, counting, send)


@asynccontextmanager
async def multipart(request: Request, most_bytes: int, files: int = 1) -> AsyncIterator[FormData]:
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and int(declared) > most_bytes + _SMALL_BODY:
        raise _too_large(most_bytes)
    request.scope[_LIMIT][0] = most_bytes
    try:
        form = await request.form(max_files=files, max_fields=20)
    except OSError:
        raise StorageFailed(say("service.not-stored")) from None
    try:
        yield form
    finally:
        await form.close()


def organisers_form(call: Call, request: Request) -> AbstractAsyncContextManager[FormData]:
    """Anyone else is turned away before the body is taken in."""
    require_organiser(call.viewer)
    return multipart(request, Limits().unpacked_bytes, files=100)


async def files_in(form: FormData) -> dict[str, bytes]:
    files = [file for file in form.getlist("file") if isinstance(file, UploadFile)]
    by_name = {file.filename or "": await file.read() for file in files}
    if len(by_name) < len(files):
        raise Invalid(say("api.same-file-name"))
    return by_name


async def sent_in(form: FormData, request: Request | None = None) -> Sent:
    """With the request, its Idempotency-Key too."""
    file = form.get("file")
    if not isinstance(file, UploadFile):
        raise Invalid(say("api.no-file"))
    key = request.headers.get("idempotency-key") if request else None
    model, note = text_in(form, "model"), text_in(form, "note")
    return Sent(file.filename or "", await file.read(), model, note, key)


def text_in(form: FormData, field: str) -> str | None:
    value = form.get(field)
    return value if isinstance(value, str) else None


def multipart_schema(*text_fields: str, file_required: bool = True) -> dict[str, Any]:
    """For `openapi_extra`: routes parse the body themselves, once they know the caller."""
    properties = {"file": {"type": "string", "format": "binary"}}
    properties |= {field: {"type": "string"} for field in text_fields}
    schema = {
        "type": "object",
        "required": ["file"] if file_required else [],
        "properties": properties,
    }
    return {
        "requestBody": {"required": True, "content": {"multipart/form-data": {"schema": schema}}}
    }


def _too_large(most_bytes: int) -> BodyTooLarge:
    return BodyTooLarge(say("api.too-large", megabytes=f"{most_bytes / MEGABYTE:.3g}"))
