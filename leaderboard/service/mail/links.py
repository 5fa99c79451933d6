"""The links in mail, which confirm an address or replace a lost token. Opening one does nothing."""

from datetime import timedelta

from sqlalchemy import func, select, update
from sqlalchemy.orm import Session

from evaluators.messages import say
from leaderboard.jobs.mail.sender import LINK_LIFE
from leaderboard.service.access import Viewer, save_for, token_hash
from leaderboard.service.consequences.watch import require_consent
from leaderboard.service.errors import Conflict, Invalid, NotFound, TooOften
from leaderboard.service.fields import email_address
from leaderboard.service.mail.mailboxes import (
    is_same_address,
    keep_mailbox,
    mailbox_of,
    mailboxes_of,
)
from leaderboard.service.mail.queueing import Letter, cancel, queue_within_limits, require_mail
from leaderboard.service.phases.mirroring import mirror_changes
from leaderboard.service.site import Site
from leaderboard.service.teams.teams import Registered, hand_out, renew_token
from leaderboard.service.teams.token_requests import derived_token, require_long_key
from leaderboard.service.views import Said, View
from leaderboard.store.contests import LiveContest
from leaderboard.store.outbox import code_hash
from leaderboard.store.tables import StaffRow, TeamRow
from leaderboard.store.tables_mail import MailLinkRow, Purpose

_RECOVERY = Letter("recover", "recover", "mail")


class Link(View):
    purpose: Purpose
    team: str
    email: str
    used: bool


class RecoveryAsked(View):
    detail: Said


def describe_link(site: Site, viewer: Viewer, contest_id: str, code: str) -> Link:
    with site.read_transaction(site.home_of(contest_id)) as (session, live):
        return _view(*_found(site, session, live, code))


def confirm_address(site: Site, viewer: Viewer, contest_id: str, code: str) -> Link:
    """A repeat changes nothing."""
    with site.write_transaction(site.home_of(contest_id)) as (session, live):
        link, team = _found(site, session, live, code, "confirm")
        mailbox = mailbox_of(session, team)
        keep_mailbox(session, team, mailbox.language, link.address)
        cancel(session, live, "confirm", [mailbox])
        _use_up(site, session, link)
        live.touch(team)
        mirror_changes(site, session, live)
        require_consent(viewer, "confirm-address")
    save_for(site, viewer)
    return _view(link, team)


def request_recovery(site: Site, viewer: Viewer, contest_id: str, email: str) -> RecoveryAsked:
    """The reply is the same for every address, and so is the commit that it waits for.

    It waits for no snapshot, whose time or failure would tell that there was something to save.
    """
    home_id = site.home_of(contest_id)
    require_mail(site)
    if not (address := email_address(email)):
        raise Invalid(say("mailbox.no-address"))
    if until := site.recoveries.take(viewer.address, site.clock()):
        raise TooOften(say("mailbox.too-many-recoveries"), until)
    its = func.lower(TeamRow.contact["email"].as_string()) == func.lower(address)
    with site.write_transaction(home_id) as (session, live):
        teams = session.scalars(select(TeamRow).where(TeamRow.contest_id == live.id, its))
        confirmed = [one for one in mailboxes_of(session, teams) if one.is_confirmed]
        queue_within_limits(site, session, live, _RECOVERY, confirmed)
        require_consent(viewer, "request-recovery")
    site.has_work.set()
    minutes = LINK_LIFE["recover"] // timedelta(minutes=1)
    return RecoveryAsked(detail=say("mailbox.recovery-asked", minutes=minutes))


def recover_token(
    site: Site, viewer: Viewer, contest_id: str, code: str, key: str | None = None
) -> Registered:
    """A repeat with the same `key`, a random secret, gets the same token and changes nothing."""
    if key is not None:
        require_long_key(key)
    token = derived_token(key or "", "recover", code_hash(code))
    with site.write_transaction(site.home_of(contest_id)) as (session, live):
        link, team = _found(site, session, live, code, "recover")
        old = team.token_hash
        if link.used_at is None:
            renewed = renew_token(session, team, token, every_round=_is_owners(session, team))
            cancel(session, live, "recover", [mailbox_of(session, team)])
            _use_up(site, session, link)
        elif token and token_hash(token) == old:
            renewed = Registered(team=team.name, token=token, status=team.status)
        else:
            raise Conflict(say("mailbox.link-used"))
        require_consent(viewer, "recover-token")
    site.team_tokens.discard(old)
    return hand_out(site, viewer, renewed)


def _is_owners(session: Session, team: TeamRow) -> bool:
    """Whether neither its round nor an earlier one with that token has had its own organiser.

    One can edit the address, which later rounds copy, and must gain no other round by it.
    """
    rounds = select(TeamRow.contest_id).where(
        TeamRow.token_hash == team.token_hash, TeamRow.id <= team.id
    )
    named = select(StaffRow.id).where(StaffRow.contest_id.in_(rounds), StaffRow.role == "organiser")
    return session.scalar(named.limit(1)) is None


def _found(
    site: Site, session: Session, live: LiveContest, code: str, purpose: Purpose | None = None
) -> tuple[MailLinkRow, TeamRow]:
    link = session.get(MailLinkRow, code_hash(code))
    team = session.get_one(TeamRow, link.team_id) if link else None
    if not (link and team and team.contest_id == live.id):
        raise NotFound(say("mailbox.no-link"))
    mailbox = mailbox_of(session, team)
    is_trusted = link.purpose == "confirm" or mailbox.is_confirmed
    if not (is_trusted and is_same_address(link.address, mailbox.address)):
        raise NotFound(say("mailbox.no-link"))
    if purpose not in (None, link.purpose):
        raise Invalid(say(f"mailbox.link-is-to-{link.purpose}"))
    if link.used_at is None and link.expires_at <= site.clock():
        raise Conflict(say("mailbox.link-expired"))
    return link, team


def _use_up(site: Site, session: Session, link: MailLinkRow) -> None:
    """With the team's other links for the same purpose."""
    alike = update(MailLinkRow).filter_by(team_id=link.team_id, purpose=link.purpose, used_at=None)
    session.execute(alike.values(used_at=site.clock()))


def _view(link: MailLinkRow, team: TeamRow) -> Link:
    return Link(purpose=link.purpose, team=team.name, email=link.address, used=bool(link.used_at))
