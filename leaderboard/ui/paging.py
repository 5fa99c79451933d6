"""Listings that the service gives a page at a time."""

from collections.abc import Callable
from typing import Protocol, TypeVar

from pydantic import BaseModel

from leaderboard.ui import controls
from leaderboard.ui.markup import Element
from leaderboard.ui.shell.visit import Visit


class Paged(Protocol):
    @property
    def total(self) -> int: ...


Listed = TypeVar("Listed", bound=Paged)


def paged(
    visit: Visit, size: int, query: BaseModel, fetch: Callable[..., Listed], *before_query: str
) -> tuple[Listed, Element | None]:
    """The page that the link names, and its pager. A page past the end gives the last."""

    def numbered(page: int) -> Listed:
        window = {"offset": (page - 1) * size, "limit": size}
        return fetch(*visit.asking, *before_query, query.model_copy(update=window))

    listing = numbered(visit.page)
    page = min(visit.page, max(1, -(-listing.total // size)))
    listing = listing if page == visit.page else numbered(page)
    return listing, controls.pager(page, listing.total, size)
