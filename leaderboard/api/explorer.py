"""Comparisons, items, and the organiser's insights."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from leaderboard.api.common import CONTEST, Calling, Exploring
from leaderboard.service.explorer import comparing, insights, items, visibility
from leaderboard.service.explorer.item_filters import ItemQuery

router = APIRouter(prefix=CONTEST, tags=["explorer"])

Beside = Annotated[
    list[str] | None,
    Query(max_length=10, description="For the organiser: also these submissions' teams' others"),
]


@router.get("/compare/candidates", response_model=visibility.Candidates)
def candidates(
    call: Exploring,
    contest: str,
    board: str = "A",
    profile: str | None = None,
    beside: Beside = None,
) -> Response:
    """What can be compared: the board's rows, its baselines and the caller's own submissions."""
    site, viewer = call.site, call.viewer
    return call.reply(visibility.candidates(site, viewer, contest, board, profile, beside or ()))


@router.get("/compare", response_model=comparing.Compared)
def compare(
    call: Exploring, contest: str, pairing: Annotated[comparing.Pairing, Query()]
) -> Response:
    """A paired bootstrap of `a` against `b`. `/items` with `versus` lists the items behind it."""
    return call.reply(comparing.compare_submissions(call.site, call.viewer, contest, pairing))


@router.get("/items/open", response_model=items.OpenItems)
def open_items(call: Exploring, contest: str, beside: Beside = None) -> Response:
    """How many items are open to the caller, and whose outputs."""
    return call.reply(items.open_items(call.site, call.viewer, contest, beside or ()))


@router.get("/items", response_model=items.ItemPage)
def item_page(call: Exploring, contest: str, query: Annotated[ItemQuery, Query()]) -> Response:
    """Open items, each with what a submission answered and why it earned its score."""
    return call.reply(items.item_page(call.site, call.viewer, contest, query))


@router.get("/insights", response_model=insights.Insights)
def organisers_insights(
    call: Calling, contest: str, query: Annotated[insights.InsightQuery, Query()]
) -> Response:
    """Copies, rings, doubtful keys and difficulty. Organiser only; ask again while `working`."""
    return call.reply(insights.insights(call.site, call.viewer, contest, query))
