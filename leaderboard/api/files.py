"""The files that a contest offers."""

from typing import Annotated

from fastapi import APIRouter, Body, Request, Response
from pydantic import TypeAdapter, ValidationError
from starlette.datastructures import FormData

from evaluators.fields import Text
from evaluators.messages import say
from leaderboard.api.bodies import file_in, multipart_schema, organisers_form, sent_files, text_in
from leaderboard.api.common import CONTEST, Calling, Reason, Sending, download
from leaderboard.rules.offered_files import MOST_BYTES
from leaderboard.service.errors import Invalid
from leaderboard.service.files import listing, offering
from leaderboard.service.traffic.sent_file import SentFile

router = APIRouter(prefix=f"{CONTEST}/files", tags=["files"])

_TERMS = ("public", "phase", "description", "description_zh")
_FLAG = TypeAdapter(bool)


@router.get("", response_model=listing.OfferedFiles)
def offered_files(call: Calling, contest: str) -> Response:
    """Of all the contest's phases. Only the organiser gets those that are sealed."""
    return call.reply(listing.offered_files(call.site, call.viewer, contest))


@router.get("/{file}", response_class=Response)
def offered_file(call: Calling, contest: str, file: int) -> Response:
    """It takes `Range`, and `If-Range` with the `ETag`, which is the SHA-256 in quotes."""
    return download(listing.offered_file(call.site, call.viewer, contest, file))


@router.post(
    "",
    status_code=201,
    response_model=listing.OfferedFile,
    openapi_extra=multipart_schema(*_TERMS, "reason"),
)
async def add_file(call: Sending, contest: str, request: Request) -> Response:
    """Organiser only. 409 for a file that gives away hidden answers, unless it is confirmed."""
    async with organisers_form(call, request, MOST_BYTES) as form:
        file, reason = _only_file(form, *_TERMS), text_in(form, "reason") or ""
        try:
            public = _FLAG.validate_python(text_in(form, "public") or False)
        except ValidationError:
            raise Invalid(say("api.bad-request", problems=["public"])) from None
        en, zh = text_in(form, "description"), text_in(form, "description_zh")
        terms = offering.Terms(public, text_in(form, "phase"), Text(en=en or "", zh=zh or ""))
        added = await call.run("organiser", offering.add_file, contest, file, terms, reason)
    return call.reply(added, 201)


@router.post(
    "/{file}/replace", response_model=listing.OfferedFile, openapi_extra=multipart_schema("reason")
)
async def replace_file(call: Sending, contest: str, file: int, request: Request) -> Response:
    """Organiser only. It keeps its id, its description and who gets it."""
    async with organisers_form(call, request, MOST_BYTES) as form:
        sent, reason = _only_file(form), text_in(form, "reason") or ""
        replaced = await call.run("organiser", offering.replace_file, contest, file, sent, reason)
    return call.reply(replaced)


@router.post("/{file}/edit", response_model=listing.OfferedFile)
def edit_file(
    call: Calling,
    contest: str,
    file: int,
    public: Annotated[bool | None, Body()] = None,
    phase: Annotated[str | None, Body(description="Empty for the whole contest")] = None,
    description: Annotated[Text | None, Body()] = None,
    reason: Reason = "",
) -> Response:
    """Organiser only. What is left out stays as it is."""
    terms = offering.Terms(public, phase, description)
    return call.reply(offering.edit_file(call.site, call.viewer, contest, file, terms, reason))


@router.post("/{file}/remove", response_model=listing.OfferedFiles)
def remove_file(call: Calling, contest: str, file: int, reason: Reason = "") -> Response:
    """Organiser only."""
    return call.reply(offering.remove_file(call.site, call.viewer, contest, file, reason))


def _only_file(form: FormData, *fields: str) -> SentFile:
    """A mistyped `phase`, were it ignored, would leave the file unsealed."""
    if unknown := [name[:40] for name in form if name not in (*fields, "file", "reason")]:
        raise Invalid(say("api.bad-request", problems=unknown))
    if len(sent_files(form)) > 1:
        raise Invalid(say("offers.one-at-a-time"))
    return file_in(form)
