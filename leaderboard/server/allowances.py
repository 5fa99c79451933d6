"""How much the pages may send in one request. Asked each time, as contests come and change."""

from pydantic_core import from_json

from evaluators.errors import JinbangError
from evaluators.reading.limits import Limits
from leaderboard.service.access import VISITOR
from leaderboard.service.checking import upload_limit
from leaderboard.service.contests import list_contests
from leaderboard.service.site import Site
from leaderboard.ui.shell.visit import Place, Visit

# A call's contest and tokens stand before its files.
_OPENING_BYTES = 2**16


def for_a_chosen_file(site: Site) -> int:
    """Gradio takes it in before it is known whose it is, or for which contest."""
    contests = list_contests(site, VISITOR).contests
    return max((contest.limits.upload_bytes for contest in contests), default=0)


def for_a_call(site: Site, body: bytes, address: str | None) -> int:
    """The bytes of files that may travel inside a call, judged from the part that has arrived."""
    try:
        visit = Visit(site, _place_in(body[:_OPENING_BYTES]), address=address)
        if visit.viewer.is_organiser:
            return Limits().unpacked_bytes
        return upload_limit(site, visit.contest_id) if visit.team else 0
    except (JinbangError, LookupError, TypeError, ValueError):
        return 0


def _place_in(opening: bytes) -> Place:
    place = from_json(opening, allow_partial="trailing-strings")["data"][0]
    fields = from_json(place, allow_partial=True)
    return Place(contest=fields["contest"], tokens=fields["tokens"])
