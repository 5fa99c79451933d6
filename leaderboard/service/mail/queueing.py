"""Putting messages in the outbox, in the transaction of whatever they tell of."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import ColumnElement, insert, select, update
from sqlalchemy.orm import Session

from evaluators.messages import say
from leaderboard.jobs.mail.settings import envelope_address
from leaderboard.rules.contacts import email_key
from leaderboard.service.errors import Conflict, TooOften
from leaderboard.service.mail.mailboxes import Mailbox
from leaderboard.service.phases.outline import phase_title
from leaderboard.service.site import Site
from leaderboard.store.contests import LiveContest
from leaderboard.store.tables_mail import MailRow

# A message that has not gone by then is old news.
GIVE_UP_AFTER = timedelta(days=3)

# Of one kind to one mailbox, from the whole site, where a stranger can cause it.
_LIMITS = {timedelta(hours=1): 5, timedelta(days=1): 10}


@dataclass(frozen=True)
class Letter:
    """What its recipients share. Its texts are in letters.yaml, under `kind`."""

    kind: str
    topic: str
    # Where its link leads.
    tab: str = "submit"
    details: dict[str, Any] = field(default_factory=dict)
    announcement_id: int | None = None
    # It tells of one phase, and not of the whole contest.
    of_phase: bool = False


def require_mail(site: Site) -> None:
    if not site.mail.settings:
        raise Conflict(say("mailbox.off"))


def queue(
    site: Site, session: Session, live: LiveContest, letter: Letter, mailboxes: Sequence[Mailbox]
) -> None:
    """It takes the place of what those teams have not yet been sent on its topic."""
    if letter.announcement_id is None:
        cancel(session, live, letter.topic, mailboxes)
    if not (site.mail.settings and mailboxes):
        return
    shared = _shared(site, live, letter)
    shared["priority"] = int(len(mailboxes) > 1)
    rows = [
        shared
        | _addressed(one.address or "")
        | {"team_id": one.team.id, "language": one.language}
        | {"details": shared["details"] | {"team": one.team.name}}
        for one in mailboxes
    ]
    session.execute(insert(MailRow).execution_options(render_nulls=True), rows)


def queue_test(site: Site, session: Session, live: LiveContest, address: str) -> None:
    shared = _shared(site, live, Letter("test", "test", "boards"))
    session.add(MailRow(priority=0, **shared, **_addressed(address)))


def cancel(
    session: Session,
    live: LiveContest,
    topic: str | None,
    mailboxes: Sequence[Mailbox] | None = None,
) -> None:
    """None stands for every topic, or every team. One that is being sent is not tried again."""
    which: list[ColumnElement[bool]] = [MailRow.state.in_(("waiting", "sending", "failed"))]
    if topic is not None:
        which.append(MailRow.topic == topic)
    if mailboxes is not None:
        which.append(MailRow.team_id.in_([one.team.id for one in mailboxes]))
    unsent = update(MailRow).where(MailRow.contest_id == live.home_id, *which)
    session.execute(unsent.values(state="cancelled").execution_options(synchronize_session=False))


def queue_within_limits(
    site: Site, session: Session, live: LiveContest, letter: Letter, mailboxes: Sequence[Mailbox]
) -> int:
    """How many were queued. A mailbox that has reached its limit is left out."""
    now, keyed = site.clock(), [(_key(one.address), one) for one in mailboxes if one.address]
    recent, allowed = _recent(session, now, letter.kind, {key for key, _ in keyed}), []
    for key, one in keyed:
        if not _full_until(now, recent[key]):
            recent[key].append(now)
            allowed.append(one)
    queue(site, session, live, letter, allowed)
    return len(allowed)


def require_room(site: Site, session: Session, live: LiveContest, kind: str, address: str) -> None:
    """For a caller who may be told that the mailbox has reached its limit."""
    now, key = site.clock(), _key(address)
    if until := _full_until(now, _recent(session, now, kind, [key])[key]):
        raise TooOften(say("mailbox.too-many", time=live.local_time(until)), until)


def _recent(
    session: Session, now: datetime, kind: str, keys: Collection[str]
) -> defaultdict[str, list[datetime]]:
    """When each mailbox was given such a message, oldest first."""
    given = select(MailRow.mailbox, MailRow.created_at).order_by(MailRow.created_at)
    lately = MailRow.mailbox.in_(keys), MailRow.created_at > now - max(_LIMITS)
    times = defaultdict(list)
    for key, at in session.execute(given.where(MailRow.kind == kind, *lately)):
        times[key].append(at)
    return times


def _full_until(now: datetime, times: Sequence[datetime]) -> datetime | None:
    ends = [times[-most] + span for span, most in _LIMITS.items() if len(times) >= most]
    return max((end for end in ends if end > now), default=None)


def _key(address: str) -> str:
    return email_key(envelope_address(address) or address) or address


def _addressed(address: str) -> dict[str, Any]:
    return {"address": address, "mailbox": _key(address)}


def _shared(site: Site, live: LiveContest, letter: Letter) -> dict[str, Any]:
    now, contest = site.clock(), say("common.verbatim", text=live.title.named(""))
    if letter.of_phase and live.row.phase_of:
        phase = phase_title(live.phase).named("")
        contest = say("letters.in-phase", contest=live.title.named(""), phase=phase)
    return {
        "contest_id": live.home_id,
        "created_at": now,
        "not_before": now,
        "expires_at": now + GIVE_UP_AFTER,
        "kind": letter.kind,
        "topic": letter.topic,
        "details": say("", contest=contest, **letter.details).dump()["values"],
        "link": {"contest": live.id if letter.of_phase else live.home_id, "tab": letter.tab},
        "announcement_id": letter.announcement_id,
    }
