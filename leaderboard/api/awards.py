"""Reproduction, awards and the final results."""

from typing import Annotated, Literal

from fastapi import APIRouter, Body, Request, Response
from starlette.concurrency import run_in_threadpool

from leaderboard.api.bodies import (
    multipart,
    multipart_schema,
    organisers_form,
    sent_files,
    sent_in,
    text_in,
)
from leaderboard.api.common import CONTEST, Calling, Exporting, Reason, Sending, TeamName, download
from leaderboard.service.awards import awards, handover, results, reviews
from leaderboard.service.submissions import submitting
from leaderboard.service.traffic.callers import in_turn
from leaderboard.service.views import StoredFile

router = APIRouter(prefix=CONTEST, tags=["awards"])


@router.get("/awards", response_model=awards.AwardsView)
def list_awards(call: Calling, contest: str) -> Response:
    """Every ranked team, with its pool and award. 403 until the final board is published."""
    return call.reply(awards.awards(call.site, call.viewer, contest))


@router.get("/results.{form}", response_class=Response)
def export_results(call: Exporting, contest: str, form: str) -> Response:
    """Every track's awards and boards as `xlsx`, or as a static `html` page.

    The organiser's `xlsx` names each team's members too.
    """
    return download(results.export_results(call.site, call.viewer, contest, form, call.language))


@router.get("/handover", response_model=handover.Handover)
def own_handover(call: Calling, contest: str) -> Response:
    return call.reply(handover.own_handover(call.site, call.viewer, contest))


@router.post(
    "/handover",
    response_model=handover.Handover,
    openapi_extra=multipart_schema("code_url", "model_url", file_required=False),
)
async def hand_in(call: Sending, contest: str, request: Request) -> Response:
    """A shortlisted team's report, as `file`, and its links."""
    limit = await call.run("lookup", submitting.entrant_limit, contest)
    async with multipart(request, call.caller, limit) as form:
        links = text_in(form, "code_url"), text_in(form, "model_url")

        def hand_over() -> handover.Handover:
            files = (StoredFile(name=file.name, content=file.read()) for file in sent_files(form))
            return handover.hand_in(call.site, call.viewer, contest, next(files, None), *links)

        handed = await in_turn(call.site, call.viewer, "hand-in", hand_over)
    return call.reply(handed)


@router.get("/handover/report", response_class=Response)
def report_file(call: Exporting, contest: str, team: str | None = None) -> Response:
    """The team's own report; an organiser or a reviewer names a `team`."""
    return download(handover.report_file(call.site, call.viewer, contest, team))


@router.get("/reviews", response_model=reviews.Shortlist)
def shortlist(call: Calling, contest: str) -> Response:
    """For the organiser, and for a reviewer once uploads have closed."""
    return call.reply(reviews.shortlist(call.site, call.viewer, contest))


@router.post("/reviews", response_model=reviews.Shortlist)
def record_verdict(
    call: Calling,
    contest: str,
    team: TeamName,
    verdict: Annotated[Literal["passed", "failed", "open"], Body()],
    reason: Reason = "",
) -> Response:
    """For every track. A failure promotes the next team; `open` takes a verdict back.

    For the organiser, and for a reviewer once uploads have closed.
    """
    given = None if verdict == "open" else verdict
    return call.reply(reviews.record_verdict(call.site, call.viewer, contest, team, given, reason))


@router.get("/reproductions", response_model=reviews.ReviewDetail)
def review_detail(call: Calling, contest: str, team: str) -> Response:
    """The score difference and the agreement, on the items covered. As for `reviews`."""
    return call.reply(reviews.review_detail(call.site, call.viewer, contest, team))


@router.post(
    "/reproductions",
    status_code=202,
    response_model=reviews.ReviewDetail,
    openapi_extra=multipart_schema("team", "reason", "track", other_file="record"),
)
async def upload_reproduction(call: Sending, contest: str, request: Request) -> Response:
    """The answers that the team's model gave the organiser, to all items or some.

    The rerun's `record` says exactly which items it was asked. Organiser only.
    """
    async with organisers_form(call, request) as form:
        sent = await run_in_threadpool(sent_in, form)
        team, reason = text_in(form, "team") or "", text_in(form, "reason") or ""
    detail = await call.run("organiser", reviews.upload_reproduction, contest, team, sent, reason)
    return call.reply(detail, 202)


@router.post("/defence", response_model=awards.AwardsView)
def mark_defence(
    call: Calling,
    contest: str,
    team: TeamName,
    mark: Annotated[float | None, Body()] = None,
    reason: Reason = "",
) -> Response:
    """A finalist's defence mark, out of 100. As for `reviews`."""
    return call.reply(awards.mark_defence(call.site, call.viewer, contest, team, mark, reason))
