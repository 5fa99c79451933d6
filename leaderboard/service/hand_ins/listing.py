"""Every team's state with an item, for the contest's organisers and reviewers."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from evaluators.contest.season_spec import HandIn
from evaluators.messages import Message, say
from leaderboard.rules.names import name_key
from leaderboard.service.access import Viewer, require_reviewer
from leaderboard.service.hand_ins.items import (
    HandInItem,
    State,
    TeamHandIn,
    is_late,
    item_named,
    item_view,
    team_hand_in,
)
from leaderboard.service.hand_ins.owing import Owing
from leaderboard.service.phases.outline import shown_phases
from leaderboard.service.site import Site
from leaderboard.service.teams.teams import team_named
from leaderboard.service.views import Paging, Said, View
from leaderboard.store.contests import LiveContest
from leaderboard.store.tables import TeamRow
from leaderboard.store.tables_hand_ins import HandInRow

Filter = Literal["missing", "waiting", "accepted", "returned", "late"]


class HandInQuery(Paging):
    search: str = ""
    state: Filter | None = None


class HandInCounts(View):
    missing: int = 0
    waiting: int = 0
    accepted: int = 0
    returned: int = 0
    # Of those above, in any state.
    late: int = 0


class HandInListing(View):
    item: HandInItem
    # Whatever the query.
    counts: HandInCounts
    # Set where a setting of the item can have no effect.
    warning: Said | None
    total: int
    # In the order of registration.
    rows: list[TeamHandIn]


class Entry(NamedTuple):
    """As little as tells thousands of teams apart."""

    team_id: int
    team: str
    name_key: str
    owed: bool
    state: State
    late: bool


def listing(
    site: Site, viewer: Viewer, contest_id: str, name: str, query: HandInQuery
) -> HandInListing:
    require_reviewer(site, viewer, contest_id)
    with site.read_transaction(site.home_of(contest_id)) as (session, live):
        item, owing = item_named(live, name), Owing(site, session, live)
        every, sought = list(entries(site, session, live, owing, name)), name_key(query.search)
        found = [
            entry.team_id
            for entry in every
            if sought in entry.name_key
            if query.state in (None, entry.state) or (query.state == "late" and entry.late)
        ]
        page = TeamRow.id.in_(found[query.offset : query.offset + query.limit])
        teams = session.scalars(select(TeamRow).where(page).order_by(TeamRow.id)).all()
        states = Counter[str](entry.state for entry in every)
        return HandInListing(
            item=item_view(name, item),
            counts=HandInCounts(**states, late=sum(entry.late for entry in every)),
            warning=_why_idle(site, session, live, item),
            total=len(found),
            rows=[team_hand_in(site, session, owing, team, name, item) for team in teams],
        )


def one_team(site: Site, viewer: Viewer, contest_id: str, name: str, team: str) -> HandInItem:
    """The item as that team sees it."""
    require_reviewer(site, viewer, contest_id)
    with site.read_transaction(site.home_of(contest_id)) as (session, live):
        item, row = item_named(live, name), team_named(session, live, team)
        own = team_hand_in(site, session, Owing(site, session, live), row, name, item)
        return item_view(name, item, own)


def local_now(site: Site, viewer: Viewer, contest_id: str) -> tuple[str, str]:
    """As `accept_waiting` reads a time, and the zone that it is in."""
    with site.read_transaction(contest_id) as (_, live):
        spec = live.home.spec
    return f"{site.clock().astimezone(spec.zone):%Y-%m-%dT%H:%M:%S}", spec.timezone


def entries(
    site: Site, session: Session, home: LiveContest, owing: Owing, name: str
) -> Iterator[Entry]:
    """The teams that owe the item or have handed it in, but for those removed as unreal."""
    item, now = item_named(home, name), site.clock()
    latest = (HandInRow.team_id == TeamRow.id) & (HandInRow.item == name) & ~HandInRow.replaced
    query = (
        select(TeamRow.id, TeamRow.name, TeamRow.name_key, TeamRow.kind, TeamRow.status)
        .add_columns(HandInRow.state, HandInRow.received_at)
        .outerjoin(HandInRow, latest)
        .where(TeamRow.contest_id == home.id, TeamRow.status != "removed")
        .order_by(TeamRow.id)
    )
    for key, team, folded, kind, status, state, received_at in session.execute(query).all():
        if (owed := owing.owes(item, key, kind, status)) or state:
            late = is_late(item, received_at if state else now)
            yield Entry(key, team, folded, owed, state or "missing", late)


def _why_idle(site: Site, session: Session, home: LiveContest, item: HandIn) -> Message | None:
    """Not an error, since the phase that gives the awards may be added later."""
    if item.owed_by != "awarded" and item.required_for != "award":
        return None
    specs = (phase.spec for phase in shown_phases(site, session, home.row))
    prizes = (spec.on_track(track).awards for spec in specs for track in spec.tracks or [None])
    return None if any(any(p.shares + p.counts) for p in prizes) else say("handing.no-awards")
