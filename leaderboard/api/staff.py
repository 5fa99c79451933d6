"""A contest's own organisers and reviewers. A name travels in the body, as a team's does."""

from typing import Annotated

from fastapi import APIRouter, Body, Response

from leaderboard.api.common import CONTEST, Calling, Reason
from leaderboard.service import staff

router = APIRouter(prefix=f"{CONTEST}/staff", tags=["organiser"])

HolderName = Annotated[str, Body(embed=True, description="The name that signs the audit log")]


@router.get("", response_model=staff.Staff)
def list_staff(call: Calling, contest: str) -> Response:
    """Who has or had a token for the contest. For the site's owner."""
    return call.reply(staff.list_staff(call.site, call.viewer, contest))


@router.post("", status_code=201, response_model=staff.GivenToken)
def give_token(
    call: Calling,
    contest: str,
    name: HolderName,
    role: Annotated[str, Body(json_schema_extra={"enum": list(staff.ROLES)})],
    reason: Reason = "",
    key: Annotated[str | None, Body(description="A random secret, 32 characters or more")] = None,
) -> Response:
    """The token is shown this once, and again to a repeat with the same `key`. For the owner."""
    given = staff.give_token(call.site, call.viewer, contest, name, role, reason, key=key)
    return call.reply(given, 201)


@router.post("/revoke", response_model=staff.Staff)
def revoke_token(call: Calling, contest: str, name: HolderName, reason: Reason = "") -> Response:
    """The token stops working at once. For the site's owner."""
    return call.reply(staff.revoke_token(call.site, call.viewer, contest, name, reason))
