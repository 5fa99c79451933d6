"""Contests, their announcements and questions, and the organiser's steps that end one."""

from typing import Annotated

from fastapi import APIRouter, Body, Response

from evaluators.fields import Text
from leaderboard.api.common import CONTEST, Calling, Exporting, Reason, download
from leaderboard.service.contests import announcements, closing, contests, questions

router = APIRouter(tags=["contests"])


@router.get("/contests", response_model=contests.ContestList)
def list_contests(call: Calling) -> Response:
    return call.reply(contests.list_contests(call.site, call.viewer))


@router.get(CONTEST, response_model=contests.ContestView)
def describe_contest(call: Calling, contest: str) -> Response:
    return call.reply(contests.describe_contest(call.site, call.viewer, contest))


@router.get(f"{CONTEST}/questions", response_class=Response)
def question_archive(call: Exporting, contest: str) -> Response:
    """A zip of the contest's folder, without hidden answers or the split. For admitted teams."""
    return download(questions.question_archive(call.site, call.viewer, contest))


@router.get(f"{CONTEST}/announcements", response_model=announcements.Announcements)
def list_announcements(call: Calling, contest: str) -> Response:
    return call.reply(announcements.announcements(call.site, call.viewer, contest))


@router.post(f"{CONTEST}/announcements", status_code=201, response_model=announcements.Announcement)
def announce(
    call: Calling, contest: str, text: Annotated[Text, Body(embed=True)], reason: Reason = ""
) -> Response:
    """`text` is a string, or `{"en", "zh"}`. Organiser only."""
    return call.reply(announcements.announce(call.site, call.viewer, contest, text, reason), 201)


@router.post(
    f"{CONTEST}/announcements/{{announcement}}/retract", response_model=announcements.Announcements
)
def retract(call: Calling, contest: str, announcement: int, reason: Reason = "") -> Response:
    """Organiser only."""
    return call.reply(announcements.retract(call.site, call.viewer, contest, announcement, reason))


@router.post(f"{CONTEST}/close", response_model=contests.ContestView)
def close(call: Calling, contest: str, reason: Reason = "") -> Response:
    """Take no more uploads. Organiser only."""
    return call.reply(closing.close(call.site, call.viewer, contest, reason))


@router.post(f"{CONTEST}/reopen", response_model=contests.ContestView)
def reopen(call: Calling, contest: str, reason: Reason = "") -> Response:
    """Undo a close, before publishing. Organiser only."""
    return call.reply(closing.reopen(call.site, call.viewer, contest, reason))


@router.post(f"{CONTEST}/publish", response_model=contests.ContestView)
def publish(call: Calling, contest: str, reason: Reason = "") -> Response:
    """Close the contest and open its final board. Organiser only; 409 while scoring goes on."""
    return call.reply(closing.publish(call.site, call.viewer, contest, reason))


@router.post(f"{CONTEST}/release", response_model=contests.ContestView)
def release(call: Calling, contest: str, reason: Reason = "") -> Response:
    """Open every item, reference and raw output. Organiser only; after publishing."""
    return call.reply(closing.release(call.site, call.viewer, contest, reason))
