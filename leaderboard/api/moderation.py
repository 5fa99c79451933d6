"""The organiser's dealings with submissions, and the record of them."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from starlette.concurrency import run_in_threadpool

from leaderboard.api.bodies import multipart_schema, organisers_form, sent_in, text_in
from leaderboard.api.common import CONTEST, Calling, Reason, Sending
from leaderboard.service import audit
from leaderboard.service.submissions import moderating, queue
from leaderboard.service.submissions.history import SubmissionView
from leaderboard.service.submissions.submitting import Receipt
from leaderboard.service.views import Paging

router = APIRouter(prefix=CONTEST, tags=["organiser"])


@router.post("/submissions/{submission}/refund", response_model=SubmissionView)
def refund(call: Calling, contest: str, submission: str, reason: Reason = "") -> Response:
    return call.reply(moderating.refund(call.site, call.viewer, contest, submission, reason))


@router.post("/submissions/{submission}/void", response_model=SubmissionView)
def void(call: Calling, contest: str, submission: str, reason: Reason = "") -> Response:
    """Needs a reason, which the team sees."""
    voided = moderating.set_voided(call.site, call.viewer, contest, submission, True, reason)
    return call.reply(voided)


@router.post("/submissions/{submission}/unvoid", response_model=SubmissionView)
def unvoid(call: Calling, contest: str, submission: str, reason: Reason = "") -> Response:
    restored = moderating.set_voided(call.site, call.viewer, contest, submission, False, reason)
    return call.reply(restored)


@router.post(
    "/teams/submissions",
    status_code=202,
    response_model=Receipt,
    openapi_extra=multipart_schema(
        "team", "arrived", "model", "note", "track", "reason", other_file="record"
    ),
)
async def enter_upload(call: Sending, contest: str, request: Request) -> Response:
    """An upload that came another way, such as by e-mail, with its real time of arrival."""
    async with organisers_form(call, request) as form:
        sent = await run_in_threadpool(sent_in, form, request)
        team, arrived, reason = (text_in(form, f) or "" for f in ("team", "arrived", "reason"))
    receipt = await call.run(
        "organiser", moderating.enter_upload, contest, team, sent, arrived, reason
    )
    return call.reply(receipt, 202)


@router.get("/queue", response_model=queue.Queue)
def scoring_queue(call: Calling, contest: str, paging: Annotated[Paging, Query()]) -> Response:
    return call.reply(queue.scoring_queue(call.site, call.viewer, contest, paging))


@router.get("/audit", response_model=audit.AuditLog)
def audit_log(call: Calling, contest: str, paging: Annotated[Paging, Query()]) -> Response:
    """Sign your actions with the header `X-Jinbang-Actor`, percent-encoded."""
    return call.reply(audit.audit_log(call.site, call.viewer, contest, paging))
