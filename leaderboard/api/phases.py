"""Adding a phase. A phase's id then stands in any route where a contest's does."""

from fastapi import APIRouter, Request, Response

from leaderboard.api.bodies import organisers_form, text_in
from leaderboard.api.common import CONTEST, Sending
from leaderboard.api.editing import DRAFT, draft_in
from leaderboard.service.contests.setting_up import Created
from leaderboard.service.phases import adding

router = APIRouter(prefix=CONTEST, tags=["organiser"])


@router.post("/phases", status_code=201, response_model=Created, openapi_extra=DRAFT)
async def add_phase(call: Sending, contest: str, request: Request) -> Response:
    """As `POST /contests`. `id` is the phase's name, and `settings` needs only what differs."""
    async with organisers_form(call, request) as form:
        draft, reason = await draft_in(form), text_in(form, "reason") or ""
    return call.reply(await call.run("organiser", adding.add_phase, contest, draft, reason), 201)
