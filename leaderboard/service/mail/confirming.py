"""Asking a team to confirm its address. Until it has, that is all that it is mailed."""

from typing import Literal

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from evaluators.messages import Language, say
from leaderboard.service.access import Viewer, require_team, save_for
from leaderboard.service.errors import Conflict
from leaderboard.service.mail.mailboxes import (
    is_same_address,
    keep_mailbox,
    mailbox_of,
)
from leaderboard.service.mail.queueing import (
    Letter,
    cancel,
    queue_within_limits,
    require_mail,
    require_room,
)
from leaderboard.service.phases.mirroring import mirror_changes
from leaderboard.service.site import Site
from leaderboard.service.views import View
from leaderboard.store.contests import LiveContest
from leaderboard.store.tables import TeamRow
from leaderboard.store.tables_mail import MailLinkRow, MailRow, MailState

CONFIRMATION = Letter("confirm", "confirm", "mail")


class OwnAddress(View):
    # Off: the site sends no mail. Missing: the team gave no address.
    state: Literal["off", "missing", "unconfirmed", "confirmed"]
    email: str | None = None
    # What became of the latest message that asks to confirm it.
    message: MailState | None = None


def own_address(site: Site, viewer: Viewer, contest_id: str) -> OwnAddress:
    with site.read_transaction(site.home_of(contest_id)) as (session, live):
        mailbox = mailbox_of(session, require_team(session, live, viewer))
        if not (site.mail.settings and mailbox.address):
            return OwnAddress(state="missing" if site.mail.settings else "off")
        if mailbox.is_confirmed:
            return OwnAddress(state="confirmed", email=mailbox.address)
        asked = select(MailRow.state).filter_by(contest_id=live.id, team_id=mailbox.team.id)
        latest = asked.filter_by(kind="confirm").order_by(MailRow.id.desc()).limit(1)
        return OwnAddress(
            state="unconfirmed", email=mailbox.address, message=session.scalar(latest)
        )


def request_confirmation(
    site: Site, viewer: Viewer, contest_id: str, language: Language | None = None
) -> OwnAddress:
    with site.write_transaction(site.home_of(contest_id)) as (session, live):
        mailbox = mailbox_of(session, team := require_team(session, live, viewer))
        require_mail(site)
        if mailbox.is_confirmed or not mailbox.address:
            raise Conflict(say("mailbox.is-confirmed" if mailbox.address else "mailbox.missing"))
        require_room(site, session, live, "confirm", mailbox.address)
        _start_afresh(site, session, live, team, language or mailbox.language)
        live.touch(team)
        mirror_changes(site, session, live)
    site.has_work.set()
    save_for(site, viewer)
    return own_address(site, viewer, contest_id)


def welcome(
    site: Site, session: Session, live: LiveContest, team: TeamRow, language: Language | None
) -> None:
    """For a team that this transaction has added."""
    if site.mail.settings:
        session.flush()
        _start_afresh(site, session, live, team, language)


def follow_address(
    site: Site, session: Session, live: LiveContest, team: TeamRow, before: str | None
) -> None:
    """After an edit. Nothing more reaches the old address, and its links stop working."""
    mailbox = mailbox_of(session, team)
    if (before or mailbox.address) and not is_same_address(before, mailbox.address):
        cancel(session, live, None, [mailbox])
        session.execute(delete(MailLinkRow).filter_by(team_id=team.id))
        _start_afresh(site, session, live, team, mailbox.language)


def _start_afresh(
    site: Site, session: Session, live: LiveContest, team: TeamRow, language: Language | None
) -> None:
    keep_mailbox(session, team, language, None)
    if team.kind == "entrant":
        queue_within_limits(site, session, live, CONFIRMATION, [mailbox_of(session, team)])
