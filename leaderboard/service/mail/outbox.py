"""The organiser's view of a contest's mail, and what the organiser can do about it."""

from datetime import datetime
from typing import get_args

from sqlalchemy import func, select, update

from evaluators.messages import say
from leaderboard.jobs.mail.letters import subject_of
from leaderboard.jobs.mail.settings import envelope_address
from leaderboard.service.access import Viewer, require_organiser
from leaderboard.service.errors import Conflict, Invalid
from leaderboard.service.fields import email_address
from leaderboard.service.mail.confirming import CONFIRMATION
from leaderboard.service.mail.mailboxes import taking_part
from leaderboard.service.mail.queueing import (
    GIVE_UP_AFTER,
    queue_test,
    queue_within_limits,
    require_room,
)
from leaderboard.service.mail.status import MailStatus, mail_status, sends_mail, space_note
from leaderboard.service.organising import organising
from leaderboard.service.site import Site
from leaderboard.service.views import Paging, Said, View
from leaderboard.store.tables_mail import MailRow, MailState

STATES: tuple[MailState, ...] = get_args(MailState)

_LARGEST_ID = 2**31 - 1


class OutboxQuery(Paging):
    state: MailState | None = None


class Mail(View):
    id: int
    created_at: datetime
    # As it was named then. None for a test message.
    team: str | None
    email: str
    subject: Said
    state: MailState
    attempts: int
    next_try_at: datetime | None
    sent_at: datetime | None
    problem: Said | None
    # For the owner alone.
    server_words: str | None


class Outbox(View):
    status: MailStatus
    # Of the contest's messages, whatever the query.
    counts: dict[MailState, int]
    total: int
    # Newest first.
    rows: list[Mail]


class Readers(View):
    """The teams that take part or wait to. Only the confirmed ones are mailed."""

    confirmed: int
    unconfirmed: list[str]
    without_address: list[str]


class Queued(View):
    count: int


def outbox(site: Site, viewer: Viewer, contest_id: str, query: OutboxQuery) -> Outbox:
    require_organiser(site, viewer, contest_id)
    with site.read_transaction(contest_id) as (session, live):
        ours = MailRow.contest_id == live.home_id
        by_state = select(MailRow.state, func.count()).where(ours).group_by(MailRow.state)
        counts = dict.fromkeys(STATES, 0) | dict(session.execute(by_state).all())
        which = [ours, MailRow.state == query.state] if query.state else [ours]
        page = select(MailRow).where(*which).order_by(MailRow.id.desc())
        rows = session.scalars(page.offset(query.offset).limit(query.limit))
        return Outbox(
            rows=[_view(row, viewer) for row in rows],
            status=mail_status(site, session, viewer),
            counts=counts,
            total=counts[query.state] if query.state else sum(counts.values()),
        )


def readers(site: Site, viewer: Viewer, contest_id: str) -> Readers:
    require_organiser(site, viewer, contest_id)
    with site.read_transaction(contest_id) as (session, live):
        mailboxes = taking_part(session, live.home_id)
    return Readers(
        confirmed=sum(one.is_confirmed for one in mailboxes),
        unconfirmed=[one.team.name for one in mailboxes if one.address and not one.is_confirmed],
        without_address=[one.team.name for one in mailboxes if not one.address],
    )


def retry_mail(
    site: Site, viewer: Viewer, contest_id: str, number: int | None, reason: str = ""
) -> Queued:
    """One message that waits or has failed, or with None all of them."""
    with organising(site, viewer, contest_id, "retry-mail", reason, whole=True) as action:
        _require_on(site)
        unsent = update(MailRow).filter_by(contest_id=action.live.id)
        unsent = unsent.where(MailRow.state.in_(("waiting", "failed")))
        if number is not None:
            unsent = unsent.filter_by(id=number if 0 < number <= _LARGEST_ID else 0)
        now = site.clock()
        again = unsent.values(state="waiting", not_before=now, expires_at=now + GIVE_UP_AFTER)
        if not (count := len(action.session.scalars(again.returning(MailRow.id)).all())):
            raise Conflict(say("outbox.nothing-to-retry"))
        action.details = {"count": count}
    return Queued(count=count)


def send_test(site: Site, viewer: Viewer, contest_id: str, email: str, reason: str = "") -> Queued:
    with organising(site, viewer, contest_id, "test-mail", reason, whole=True) as action:
        _require_on(site)
        if not (address := email_address(email)):
            raise Invalid(say("mailbox.no-address"))
        if not envelope_address(address):
            raise Invalid(say("service.bad-email", value=address))
        require_room(site, action.session, action.live, "test", address)
        queue_test(site, action.session, action.live, address)
    return Queued(count=1)


def remind_unconfirmed(site: Site, viewer: Viewer, contest_id: str, reason: str = "") -> Queued:
    """Also for teams that registered before the site had mail."""
    with organising(site, viewer, contest_id, "ask-to-confirm", reason, whole=True) as action:
        _require_on(site)
        owing = [one for one in taking_part(action.session, action.live.id) if not one.is_confirmed]
        if not (
            count := queue_within_limits(site, action.session, action.live, CONFIRMATION, owing)
        ):
            raise Conflict(say("outbox.nobody-to-ask"))
        action.details = {"count": count}
    return Queued(count=count)


def _require_on(site: Site) -> None:
    """A team would be sent to the organiser, who needs to hear why instead."""
    if not sends_mail(site):
        why = space_note() if site.mail.on_space else say("outbox.how")
        raise Conflict(say("outbox.is-off", why=why))


def _view(row: MailRow, viewer: Viewer) -> Mail:
    return Mail.of(
        row,
        team=row.details.get("team"),
        email=row.address,
        subject=subject_of(row),
        next_try_at=row.not_before if row.state == "waiting" else None,
        problem=say(f"outbox.problem-{row.problem}") if row.problem else None,
        server_words=row.server_words if viewer.is_owner else None,
    )
