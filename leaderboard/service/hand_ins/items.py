"""A contest's items, and where a team stands with each."""

from collections.abc import Hashable, Sequence
from datetime import datetime
from typing import Literal

from sqlalchemy import select
from sqlalchemy.orm import Session

from evaluators.contest.season_spec import HandIn, HandInForm
from evaluators.fields import Text
from evaluators.messages import say
from leaderboard.service.access import Viewer, team_of
from leaderboard.service.errors import NotFound
from leaderboard.service.hand_ins.owing import TAKING_PART, Owing
from leaderboard.service.hand_ins.requirements import Purpose
from leaderboard.service.phases.mirroring import home_team
from leaderboard.service.phases.outline import shown_phases
from leaderboard.service.site import Site
from leaderboard.service.views import View, Worded
from leaderboard.store.contests import LiveContest
from leaderboard.store.tables import TeamRow, TeamStatus
from leaderboard.store.tables_hand_ins import HandInRow, HandInState

State = Literal["missing"] | HandInState


class HandInVersion(View):
    version: int
    # None where the organiser accepted the item without the team's sending it.
    received_at: datetime | None
    late: bool
    file_name: str | None
    file_size: int | None
    sha256: str | None
    link: str | None
    state: HandInState
    decided_at: datetime | None
    # Why it was returned.
    reason: str | None


class TeamHandIn(View):
    """One team's item, for that team and the contest's staff."""

    team: str
    status: TeamStatus
    # A team may hand in before it owes the item.
    owed: bool
    state: State
    # The latest version came after the due time, or none has come by then.
    late: bool
    # The latest, or 0.
    version: int
    # Newest first.
    versions: list[HandInVersion]

    @property
    def is_open(self) -> bool:
        return self.state != "accepted" and self.status in TAKING_PART


class HandInItem(View):
    name: str
    title: Worded
    description: Worded | None
    takes: HandInForm
    owed_by: Literal["all", "ranked", "awarded"]
    due: datetime | None
    required_for: Purpose | None
    # For a team that is signed in.
    own: TeamHandIn | None


class HandIns(View):
    items: list[HandInItem]


def has_hand_ins(site: Site, viewer: Viewer, contest_id: str) -> bool:
    with site.read_transaction(contest_id) as (_, live):
        return bool(live.spec.hand_ins)


def hand_ins(
    site: Site, viewer: Viewer, contest_id: str, purpose: Purpose | None = None
) -> HandIns:
    """All of them, or those required for the purpose."""
    with site.read_transaction(contest_id) as (session, live):
        team, owing = team_of(session, live, viewer), Owing(site, session, live)
        team = team and home_team(session, live, team)
        views = []
        for name, item in live.spec.hand_ins.items():
            if purpose in (None, item.required_for):
                own = team_hand_in(site, session, owing, team, name, item) if team else None
                views.append(item_view(name, item, own))
        return HandIns(items=views)


def lacking(site: Site, viewer: Viewer, contest_id: str, purpose: Purpose) -> list[HandInItem]:
    """The required items that the team owes, and that are not accepted yet."""
    items = hand_ins(site, viewer, contest_id, purpose).items
    return [item for item in items if item.own and item.own.owed and item.own.state != "accepted"]


def hand_ins_revision(site: Site, viewer: Viewer, contest_id: str) -> Hashable:
    """As those in contests/revisions.py. A write to any phase may change who owes what."""
    with site.read_transaction(contest_id) as (session, live):
        written = tuple(phase.row.revision for phase in shown_phases(site, session, live.row))
        overdue = tuple(is_late(item, site.clock()) for item in live.spec.hand_ins.values())
        return live.address, written, overdue, live.schedule.phase(site.clock())


def item_named(live: LiveContest, name: str) -> HandIn:
    if item := live.spec.hand_ins.get(name):
        return item
    if not live.spec.hand_ins:
        raise NotFound(say("handing.no-items"))
    raise NotFound(say("handing.no-item", item=name[:80], allowed=list(live.spec.hand_ins)))


def item_view(name: str, item: HandIn, own: TeamHandIn | None = None) -> HandInItem:
    return HandInItem.of(item, name=name, title=item.title or Text(en=name, zh=name), own=own)


def is_late(item: HandIn, moment: datetime | None) -> bool:
    """By the due time as it stands now, so that moving it takes the marks off."""
    return bool(item.due and moment and moment > item.due)


def versions_of(session: Session, team: TeamRow, name: str) -> Sequence[HandInRow]:
    """Newest first, of a team as it is in the first phase."""
    own = select(HandInRow).filter_by(team_id=team.id, item=name)
    return session.scalars(own.order_by(HandInRow.version.desc())).all()


def team_hand_in(
    site: Site, session: Session, owing: Owing, team: TeamRow, name: str, item: HandIn
) -> TeamHandIn:
    owed = owing.owes(item, team.id, team.kind, team.status)
    rows = versions_of(session, team, name)
    versions = [HandInVersion.of(row, late=is_late(item, row.received_at)) for row in rows]
    return TeamHandIn(
        team=team.name,
        status=team.status,
        owed=owed,
        state=versions[0].state if versions else "missing",
        late=versions[0].late if versions else owed and is_late(item, site.clock()),
        version=versions[0].version if versions else 0,
        versions=versions,
    )
