"""Who a call is from, found on the event loop, and the line that it waits in."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import TypeVar

from sqlalchemy import select

from leaderboard.jobs.reader import is_quick_to_read
from leaderboard.service.access import Viewer, known_viewer, viewer_of
from leaderboard.service.site import Site
from leaderboard.service.traffic.admission import Work
from leaderboard.service.traffic.lines import Caller
from leaderboard.service.traffic.sent_file import SentFile
from leaderboard.store.tables import TeamRow

T = TypeVar("T")


def learn_teams(site: Site) -> None:
    """So that after a start no team waits among strangers to have its token looked up."""
    with site.store.read_transaction() as session:
        site.team_tokens.update(session.scalars(select(TeamRow.token_hash)))


async def identify(
    site: Site, token: str | None, address: str | None, name: str | None = None
) -> Viewer:
    if viewer := known_viewer(site, token, address):
        return viewer
    look_up = partial(viewer_of, site, token, address, name)
    return await site.admission.run("lookup", Caller(address), look_up)


def caller_of(site: Site, viewer: Viewer) -> Caller:
    if viewer.is_staff or viewer.token_hash in site.team_tokens:
        return Caller(viewer.token_hash, is_known=True)
    return Caller(viewer.address)


def work_for(viewer: Viewer, work: Work) -> Work:
    """The organiser never waits behind the public."""
    return "organiser" if viewer.is_staff else work


async def in_turn(
    site: Site, viewer: Viewer, work: Work, call: Callable[[], T], delay: float = 0
) -> T:
    return await site.admission.run(work_for(viewer, work), caller_of(site, viewer), call, delay)


async def check_in_turn(
    site: Site, viewer: Viewer, file: SentFile | None, call: Callable[[], T]
) -> T:
    return await in_turn(site, viewer, "large-check" if _is_large(file) else "check", call)


async def upload_in_turn(
    site: Site,
    viewer: Viewer,
    contest_id: str,
    arrived: datetime,
    file: SentFile | None,
    call: Callable[[], T],
) -> T:
    """A stranger has no place among the uploads, whatever the call goes on to make of it."""
    caller = caller_of(site, viewer)
    if not caller.is_known:
        return await in_turn(site, viewer, "write", call)
    with site.admission.holding_upload(contest_id, arrived):
        return await site.admission.upload(caller, _is_large(file), call)


def _is_large(file: SentFile | None) -> bool:
    return file is not None and not is_quick_to_read(file.start, file.size)
