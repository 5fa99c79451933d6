"""The page of a listing that the link names, with its pager.

A page past the end, as from an old link, gives the last.
"""

from collections.abc import Callable, Sequence
from typing import Protocol, TypeVar

from pydantic import BaseModel

from leaderboard.ui.controls import last_page, pager
from leaderboard.ui.markup import Element
from leaderboard.ui.shell.visit import Visit


class Paged(Protocol):
    @property
    def total(self) -> int: ...


Row = TypeVar("Row")
Listed = TypeVar("Listed", bound=Paged)


def page_of(rows: Sequence[Row], page: int, size: int) -> tuple[Sequence[Row], Element | None]:
    page = min(page, last_page(len(rows), size))
    return rows[(page - 1) * size : page * size], pager(page, len(rows), size)


def paged(
    visit: Visit, size: int, query: BaseModel, fetch: Callable[..., Listed], *before_query: str
) -> tuple[Listed, Element | None]:
    """For a listing that the service gives a page at a time."""

    def numbered(page: int) -> Listed:
        window = {"offset": (page - 1) * size, "limit": size}
        return fetch(*visit.asking, *before_query, query.model_copy(update=window))

    listing = numbered(visit.page)
    page = min(visit.page, last_page(listing.total, size))
    listing = listing if page == visit.page else numbered(page)
    return listing, pager(page, listing.total, size)
