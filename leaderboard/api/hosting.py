"""The site as a whole: its backup, and the contests that are hidden."""

from fastapi import APIRouter, Response

from leaderboard.api.common import CONTEST, Calling, Reason, download
from leaderboard.service import backups
from leaderboard.service.contests import hiding

router = APIRouter(tags=["organiser"])


@router.get("/backup", response_class=Response)
def backup_file(call: Calling) -> Response:
    """A zip for `jinbang restore`, with every key and upload. 409 for a site that is too large."""
    return download(backups.backup_file(call.site, call.viewer))


@router.get("/hidden-contests", response_model=hiding.HiddenContests)
def hidden_contests(call: Calling) -> Response:
    return call.reply(hiding.hidden_contests(call.site, call.viewer))


@router.post(f"{CONTEST}/hide", response_model=hiding.HiddenContests)
def hide(call: Calling, contest: str, reason: Reason = "") -> Response:
    """Every route of the contest then gives 404, but for `unhide`. Nothing is deleted."""
    return call.reply(hiding.hide(call.site, call.viewer, contest, reason))


@router.post(f"{CONTEST}/unhide", response_model=hiding.HiddenContests)
def unhide(call: Calling, contest: str, reason: Reason = "") -> Response:
    return call.reply(hiding.unhide(call.site, call.viewer, contest, reason))
