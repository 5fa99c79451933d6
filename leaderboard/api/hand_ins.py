"""What teams owe the organiser: handing it in, deciding on it and downloading it."""

from typing import Annotated, Any

from fastapi import APIRouter, Body, Query, Request, Response

from evaluators.messages import say
from leaderboard.api import bodies
from leaderboard.api.common import CONTEST, Calling, Exporting, Reason, Sending, TeamName, download
from leaderboard.service.errors import Invalid
from leaderboard.service.hand_ins import deciding, defining, downloads, items, listing, sending
from leaderboard.service.submissions.submitting import entrant_limit
from leaderboard.service.teams.removal import TeamsChanged

router = APIRouter(prefix=CONTEST, tags=["hand-ins"])


@router.get("/hand-ins", response_model=items.HandIns)
def list_hand_ins(call: Calling, contest: str) -> Response:
    """The contest's items. With a team's token, each has that team's state as `own`."""
    return call.reply(items.hand_ins(call.site, call.viewer, contest))


@router.get("/hand-ins.zip", response_class=Response)
def all_handed_files(call: Exporting, contest: str, item: str | None = None) -> Response:
    """Every team's latest file, for one `item` or all, with `index.csv`. Staff only."""
    return download(downloads.all_files(call.site, call.viewer, contest, item, call.language))


@router.post(
    "/hand-ins/{item}",
    response_model=items.HandInItem,
    openapi_extra=bodies.multipart_schema("link", "confirmed", file_required=False),
)
async def hand_in_item(call: Sending, contest: str, item: str, request: Request) -> Response:
    """A `file`, a `link` or `confirmed=true`, as the item takes. 409 once it is accepted.

    A late one is taken, and marked. Sending the same again changes nothing.
    """
    limit = await call.run("lookup", entrant_limit, contest)
    async with bodies.multipart(request, call.caller, limit) as form:
        handed = sending.Handed(
            next(iter(bodies.sent_files(form)), None),
            bodies.text_in(form, "link"),
            (bodies.text_in(form, "confirmed") or "").lower() in ("true", "1", "yes"),
        )
        arrived = bodies.Body.of(request).arrived
        return call.reply(
            await call.run("hand-in", sending.hand_in, contest, item, handed, arrived)
        )


@router.get("/hand-ins/{item}/file", response_class=Response)
def handed_file(
    call: Exporting, contest: str, item: str, team: str | None = None, version: int | None = None
) -> Response:
    """The team's own file, by default the latest. Staff name a `team`."""
    return download(downloads.handed_file(call.site, call.viewer, contest, item, team, version))


@router.get("/hand-ins/{item}/teams", response_model=listing.HandInListing)
def list_handed_in(
    call: Calling, contest: str, item: str, query: Annotated[listing.HandInQuery, Query()]
) -> Response:
    """The teams that owe the item or have handed it in. Staff only."""
    return call.reply(listing.listing(call.site, call.viewer, contest, item, query))


@router.post("/hand-ins/{item}/accept", response_model=TeamsChanged)
def accept_hand_in(
    call: Calling,
    contest: str,
    item: str,
    versions: Annotated[dict[str, int] | None, Body()] = None,
    until: Annotated[str | None, Body()] = None,
    reason: Reason = "",
) -> Response:
    """Either `versions`, by team, or all that wait and had arrived by the time `until`.

    409 if a team has sent another version. Version 0 accepts a missing item. Staff only.
    """
    asking = (call.site, call.viewer, contest, item)
    if until is None:
        return call.reply(deciding.accept(*asking, versions or {}, reason))
    if versions is not None:
        raise Invalid(say("handing.teams-or-time"))
    return call.reply(deciding.accept_waiting(*asking, until, reason))


@router.post("/hand-ins/{item}/return", response_model=TeamsChanged)
def return_hand_in(
    call: Calling,
    contest: str,
    item: str,
    team: TeamName,
    version: Annotated[int, Body()],
    reason: Reason = "",
) -> Response:
    """The team is shown the `reason`. 409 if it has sent another version. Staff only."""
    asking = (call.site, call.viewer, contest, item)
    return call.reply(deciding.give_back(*asking, team, version, reason))


@router.post("/hand-ins/{item}/settings", response_model=items.HandIns)
def define_hand_in(
    call: Calling,
    contest: str,
    item: str,
    changes: Annotated[dict[str, Any], Body()],
    reason: Reason = "",
) -> Response:
    """Add the item, or change these settings of it. Organiser only."""
    return call.reply(defining.define_item(call.site, call.viewer, contest, item, changes, reason))


@router.post("/hand-ins/{item}/remove", response_model=items.HandIns)
def remove_hand_in(call: Calling, contest: str, item: str, reason: Reason = "") -> Response:
    """What was handed in is kept, and shows again if the item is added back. Organiser only."""
    return call.reply(defining.define_item(call.site, call.viewer, contest, item, None, reason))
