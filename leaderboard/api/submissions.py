"""Checking, submitting and following an upload."""

from functools import partial

from fastapi import APIRouter, Request, Response
from starlette.concurrency import run_in_threadpool

from leaderboard.api.bodies import multipart, multipart_schema, sent_in
from leaderboard.api.common import CONTEST, Calling, Reason, download
from leaderboard.service import checking, claims, history, submitting
from leaderboard.service.intake import in_line

router = APIRouter(prefix=CONTEST, tags=["submissions"])


@router.post("/check", response_model=checking.Checked, openapi_extra=multipart_schema())
async def check(call: Calling, contest: str, request: Request) -> Response:
    """Read a file without submitting it. Free, and needs no token."""
    limit = await run_in_threadpool(checking.upload_limit, call.site, contest)
    async with multipart(request, limit) as form:
        sent = await sent_in(form)
    read = partial(checking.check, call.site, call.viewer, contest, sent.file_name, sent.content)
    return call.reply(await in_line("check", sent.content, len(sent.content), read))


@router.post(
    "/submissions",
    status_code=202,
    response_model=submitting.Receipt,
    openapi_extra=multipart_schema("model", "note"),
)
async def submit(call: Calling, contest: str, request: Request) -> Response:
    """403 when closed, 413 too large, 422 with findings, 429 over quota; none uses a try.

    A request repeated with the same `Idempotency-Key` header gets the first receipt again.
    """
    limit = await run_in_threadpool(submitting.entrant_limit, call.site, call.viewer, contest)
    async with multipart(request, limit) as form:
        sent = await sent_in(form, request)
    accept = partial(submitting.submit, call.site, call.viewer, contest, sent, call.site.clock())
    return call.reply(await in_line("submit", sent.content, len(sent.content), accept), 202)


@router.get("/submissions", response_model=history.History)
def own_history(call: Calling, contest: str) -> Response:
    """The team's submissions, its tries left and when they reset."""
    return call.reply(history.own_history(call.site, call.viewer, contest))


@router.get("/submissions/{submission}", response_model=history.SubmissionView)
def describe_submission(call: Calling, contest: str, submission: str) -> Response:
    return call.reply(history.describe_submission(call.site, call.viewer, contest, submission))


@router.get("/submissions/{submission}/file", response_class=Response)
def uploaded_file(call: Calling, contest: str, submission: str) -> Response:
    """The upload, byte for byte."""
    return download(history.uploaded_file(call.site, call.viewer, contest, submission))


@router.get("/submissions/{submission}/claims", response_model=claims.ClaimsView)
def claimed_and_computed(call: Calling, contest: str, submission: str) -> Response:
    """The spreadsheets' figures beside ours. With hidden answers, organiser only."""
    return call.reply(claims.claimed_and_computed(call.site, call.viewer, contest, submission))


@router.post("/submissions/{submission}/retry", response_model=history.SubmissionView)
def retry(call: Calling, contest: str, submission: str, reason: Reason = "") -> Response:
    return call.reply(history.retry(call.site, call.viewer, contest, submission, reason))
