"""Boards, their downloads and the data behind their charts."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from leaderboard.api.common import CONTEST, Calling, Exploring, Exporting, download
from leaderboard.service.boards import boards, charts, exports

router = APIRouter(prefix=CONTEST, tags=["boards"])


@router.get("/boards/{board}", response_model=boards.BoardPage)
def board_page(
    call: Calling, contest: str, board: str, query: Annotated[boards.BoardQuery, Query()]
) -> Response:
    """Board A or B, up to 1,000 rows at a time. B is 403 until it is published."""
    return call.reply(boards.board_page(call.site, call.viewer, contest, board, query))


@router.get("/boards/{board}/export.{form}", response_class=Response)
def export_board(
    call: Exporting,
    contest: str,
    board: str,
    form: str,
    wanted: Annotated[boards.BoardFilter, Query()],
) -> Response:
    """The whole board as `csv` or `xlsx`."""
    site, viewer = call.site, call.viewer
    return download(exports.export_board(site, viewer, contest, board, form, call.language, wanted))


@router.get("/timeline", response_model=charts.Timeline)
def timeline(
    call: Exploring, contest: str, team: Annotated[list[str] | None, Query(max_length=20)] = None
) -> Response:
    """The best score on A over time, overall and for each `team`."""
    return call.reply(charts.timeline(call.site, call.viewer, contest, team or ()))


@router.get("/moves", response_model=charts.Moves)
def rank_moves(call: Exploring, contest: str, profile: str | None = None) -> Response:
    """Each team's rank on A and on B. 403 until B is published."""
    return call.reply(charts.rank_moves(call.site, call.viewer, contest, profile))
