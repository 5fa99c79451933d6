"""Checking, submitting and following an upload."""

from functools import partial

from fastapi import APIRouter, Request, Response

from evaluators.solving.record_reading import MOST_RECORD_BYTES
from leaderboard.api.bodies import (
    SMALL_BODY,
    Body,
    file_in,
    multipart,
    multipart_schema,
    sent_files,
    sent_in,
    slowest,
)
from leaderboard.api.common import CONTEST, Calling, Exploring, Exporting, Reason, Sending, download
from leaderboard.service.submissions import checking, claims, history, record_files, submitting
from leaderboard.service.traffic.callers import check_in_turn, in_turn, upload_in_turn

router = APIRouter(prefix=CONTEST, tags=["submissions"])


@router.post("/check", response_model=checking.Checked, openapi_extra=multipart_schema())
async def check(call: Sending, contest: str, request: Request) -> Response:
    """Read a file without submitting it. Free, and needs no token."""
    if Body.of(request).declared > SMALL_BODY:
        await call.site.admission.require_room("large-check", call.caller)
    limit = await in_turn(
        call.site, call.viewer, "lookup", partial(checking.upload_limit, call.site, contest)
    )
    async with multipart(request, call.caller, limit) as form:
        file = file_in(form)

        def read() -> checking.Checked:
            return checking.check(call.site, call.viewer, contest, file.name, file.read())

        return call.reply(await check_in_turn(call.site, call.viewer, file, read))


@router.post(
    "/submissions",
    status_code=202,
    response_model=submitting.Receipt,
    openapi_extra=multipart_schema("model", "note", "track", other_file="record"),
)
async def submit(call: Sending, contest: str, request: Request) -> Response:
    """403 when closed or out of tries, 413 too large, 422 with findings, 429 over the day's quota.

    None of those uses a try.
    A request repeated with the same `Idempotency-Key` header gets the first receipt again.
    A contest with tracks needs `track`, unless its address names one, as in `dialects@open`.
    `record` is what `jinbang run` wrote beside the file. The findings say whether it was kept.
    """
    site, viewer = call.site, call.viewer
    # A team's small file is here already, and its reader holds it to the contest's limit.
    is_here = call.caller.is_known and 0 < Body.of(request).declared <= SMALL_BODY
    limit = 0 if is_here else await call.run("lookup", submitting.entrant_limit, contest)
    async with multipart(request, call.caller, limit, record=True) as form:
        file = slowest(file_in(form), sent_files(form, "record"))
        arrived = Body.of(request).arrived

        def accept() -> submitting.Receipt:
            return submitting.submit(site, viewer, contest, sent_in(form, request), arrived)

        return call.reply(await upload_in_turn(site, viewer, contest, arrived, file, accept), 202)


@router.get("/submissions", response_model=history.History)
def own_history(call: Calling, contest: str) -> Response:
    """The team's submissions, its tries left and when they reset."""
    return call.reply(history.own_history(call.site, call.viewer, contest))


@router.get("/submissions/{submission}", response_model=history.SubmissionView)
def describe_submission(call: Calling, contest: str, submission: str) -> Response:
    return call.reply(history.describe_submission(call.site, call.viewer, contest, submission))


@router.get("/submissions/{submission}/file", response_class=Response)
def uploaded_file(call: Exporting, contest: str, submission: str) -> Response:
    """The upload, byte for byte."""
    return download(history.uploaded_file(call.site, call.viewer, contest, submission))


@router.get("/submissions/{submission}/record", response_class=Response)
def record_file(call: Exporting, contest: str, submission: str) -> Response:
    """The record of the run that made the upload. 404 if none is kept."""
    return download(record_files.record_file(call.site, call.viewer, contest, submission))


@router.post(
    "/submissions/{submission}/record",
    response_model=history.SubmissionView,
    openapi_extra=multipart_schema(),
)
async def add_record(call: Sending, contest: str, submission: str, request: Request) -> Response:
    """For a team's own upload that has none yet. It uses no try, and works after the close."""
    await call.run("lookup", submitting.entrant_limit, contest)
    async with multipart(request, call.caller, MOST_RECORD_BYTES) as form:
        asking, file = (call.site, call.viewer, contest, submission), file_in(form)

        def add() -> history.SubmissionView:
            findings = record_files.add_record(*asking, file.read())
            return history.describe_submission(*asking).model_copy(update={"findings": findings})

        return call.reply(await in_turn(call.site, call.viewer, "hand-in", add))


@router.get("/submissions/{submission}/claims", response_model=claims.ClaimsView)
def claimed_and_computed(call: Exploring, contest: str, submission: str) -> Response:
    """The spreadsheets' figures beside ours. With hidden answers, organiser only."""
    return call.reply(claims.claimed_and_computed(call.site, call.viewer, contest, submission))


@router.post("/submissions/{submission}/retry", response_model=history.SubmissionView)
def retry(call: Calling, contest: str, submission: str, reason: Reason = "") -> Response:
    return call.reply(history.retry(call.site, call.viewer, contest, submission, reason))
