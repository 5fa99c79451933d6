"""A team hands an item in, or replaces it. What comes late is taken too, and marked."""

from dataclasses import dataclass
from datetime import datetime
from itertools import takewhile

from sqlalchemy.orm import Session

from evaluators.contest.season_spec import HandInForm
from evaluators.messages import say
from leaderboard.service.access import Viewer, require_team, save_for
from leaderboard.service.awards.handover import require_within_limit
from leaderboard.service.errors import Conflict, Forbidden, Invalid
from leaderboard.service.fields import web_address
from leaderboard.service.hand_ins.items import HandInItem, hand_ins, item_named, versions_of
from leaderboard.service.hand_ins.owing import TAKING_PART
from leaderboard.service.hand_ins.requirements import named_item
from leaderboard.service.phases.mirroring import home_team, mirror_changes
from leaderboard.service.site import Site
from leaderboard.service.streams import sha256_of, store_stream
from leaderboard.service.submissions.checking import plain_file_name
from leaderboard.service.traffic.sent_file import SentFile
from leaderboard.store.contests import LiveContest
from leaderboard.store.tables import TeamRow
from leaderboard.store.tables_hand_ins import HandInRow

# Every version is kept, so a team that nobody has looked at cannot go on filling the disk.
MOST_VERSIONS_UNSEEN = 10

_TAKEN: dict[HandInForm, set[str]] = {
    "file": {"file"},
    "link": {"link"},
    "file_or_link": {"file", "link"},
    "confirmation": {"confirmed"},
}


@dataclass(frozen=True)
class Handed:
    file: SentFile | None = None
    link: str | None = None
    confirmed: bool = False


def hand_in(
    site: Site,
    viewer: Viewer,
    contest_id: str,
    name: str,
    handed: Handed,
    arrived: datetime | None = None,
) -> HandInItem:
    """Sending the same again changes nothing, so a client that heard no reply may repeat it."""
    row = HandInRow(item=name, received_at=arrived or site.clock())
    with site.read_transaction(contest_id) as (session, live):
        team = home_team(session, live, _sender(session, live, viewer))
        row.link = _checked_link(live, name, handed)
        if file := handed.file:
            row.file_name, row.file_size = plain_file_name(file.name), file.size
            row.sha256 = sha256_of(file)
        is_new = _place(session, live, team, row)
    if is_new:
        row.parts = store_stream(site, file.rewound()).parts if file else None
        with site.write_transaction(live.home_id) as (session, home):
            team = _sender(session, home, viewer)
            if _place(session, home, team, row):
                for earlier in versions_of(session, team, name):
                    earlier.replaced = True
                session.add(row)
                home.touch(team)
                mirror_changes(site, session, home)
    # After a repeat too, since the first try may have failed here.
    save_for(site, viewer)
    return next(item for item in hand_ins(site, viewer, contest_id).items if item.name == name)


def _sender(session: Session, live: LiveContest, viewer: Viewer) -> TeamRow:
    team = require_team(session, live, viewer)
    if team.status not in TAKING_PART:
        raise Forbidden(say(f"service.team-{team.status}"))
    return team


def _checked_link(live: LiveContest, name: str, handed: Handed) -> str | None:
    """Refuses what the item does not take."""
    takes, link = item_named(live, name).takes, web_address("link", handed.link)
    parts = {"file": handed.file, "link": link, "confirmed": handed.confirmed}
    given = {part for part, value in parts.items() if value}
    if not (given and given <= _TAKEN[takes]):
        wanted = say(f"handing.wants-{takes.replace('_', '-')}")
        raise Invalid(say("handing.wrong-form", item=named_item(live.spec, name), wanted=wanted))
    if handed.file:
        require_within_limit(live, handed.file.size)
        if not handed.file.size:
            raise Invalid(say("handing.empty-file"))
    return link


def _place(session: Session, live: LiveContest, team: TeamRow, row: HandInRow) -> bool:
    """Number the row as the team's next version. False if it only repeats the latest."""
    item_named(live, row.item)
    versions, item = versions_of(session, team, row.item), named_item(live.spec, row.item)
    if versions and versions[0].state != "returned":
        if versions[0].received_at and _content(versions[0]) == _content(row):
            return False
        if versions[0].state == "accepted":
            raise Conflict(say("handing.already-accepted", item=item))
    if len(list(takewhile(lambda one: one.state == "waiting", versions))) >= MOST_VERSIONS_UNSEEN:
        raise Conflict(say("handing.too-many-versions", item=item, most=MOST_VERSIONS_UNSEEN))
    row.contest_id, row.team_id, row.version = team.contest_id, team.id, len(versions) + 1
    return True


def _content(row: HandInRow) -> tuple[str | None, ...]:
    return row.file_name, row.sha256, row.link
