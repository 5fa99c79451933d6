"""Registering a team, and what a team may see and change about itself."""

import hashlib
from datetime import datetime

from pydantic import BaseModel
from sqlalchemy import select, update
from sqlalchemy.orm import Session

from evaluators.contest.spec import ContestSpec
from evaluators.messages import Language, say
from leaderboard.rules.names import LONGEST_NAME, name_key, tidy_name
from leaderboard.rules.provinces import province_named
from leaderboard.service import audit
from leaderboard.service.access import (
    ORGANISING,
    Viewer,
    new_token,
    require_organiser,
    require_team,
    role_of,
    save_for,
    token_hash,
)
from leaderboard.service.consequences.watch import require_consent
from leaderboard.service.durability import NotSaved
from leaderboard.service.errors import Conflict, Forbidden, Invalid, NotFound, TooOften
from leaderboard.service.fields import email_address, named_field, reason_given, short_text
from leaderboard.service.mail.confirming import welcome
from leaderboard.service.phases.mirroring import mirror_changes
from leaderboard.service.phases.outline import registration_of, shown_phases
from leaderboard.service.site import Site
from leaderboard.service.teams.addresses import address_hash
from leaderboard.service.teams.entry_rules import require_entry_rules
from leaderboard.service.views import Said, View
from leaderboard.store.contests import LiveContest
from leaderboard.store.tables import ContestRow, SiteValue, TeamKind, TeamRow, TeamStatus, Verdict

_MOST_MEMBERS = 30
_REPLACED = "replaced-token:"


class TeamForm(BaseModel):
    name: str
    captain: str | None = None
    members: list[str] = []
    institution: str | None = None
    province: str | None = None
    email: str | None = None
    phone: str | None = None
    accepts_agreement: bool = False


class Registered(View):
    team: str
    # Shown this once: only its hash is kept.
    token: str
    status: TeamStatus
    # Set where the token works, but is not safe in the site's bucket yet.
    warning: Said | None = None

    def unsaved(self) -> "Registered":
        return self.model_copy(update={"warning": say("storage.token-not-saved")})


class TeamView(View):
    """For the team itself and the organiser."""

    name: str
    kind: TeamKind
    status: TeamStatus
    status_reason: str | None
    verdict: Verdict | None
    registered_at: datetime
    captain: str | None
    members: list[str]
    institution: str | None
    province: str | None
    email: str | None
    phone: str | None
    # False while the contest has an agreement that the team has not accepted.
    agreed: bool


def register(
    site: Site,
    viewer: Viewer,
    contest_id: str,
    form: TeamForm,
    kind: TeamKind = "entrant",
    reason: str = "",
    *,
    token: str | None = None,
    language: Language | None = None,
) -> Registered:
    """The organiser may add a team at any time, and baselines and simulated teams too.

    `language` is the caller's, in which a team that registers itself is mailed.
    """
    if kind != "entrant" or (viewer.consent and (viewer.consent.dry_run or viewer.consent.code)):
        require_organiser(site, viewer, contest_id)
    by_organiser = role_of(site, viewer, contest_id) in ORGANISING
    if not by_organiser and (until := site.registrations.take(viewer.address, site.clock())):
        raise TooOften(say("service.too-many-registrations"), until)
    token = token or new_token()
    with site.write_transaction(site.home_of(contest_id)) as (session, live):
        if not by_organiser:
            _require_registration_open(site, session, live)
        team = TeamRow(contest_id=live.id, created_at=site.clock(), kind=kind)
        team.address_hash = address_hash(live, viewer)
        fill(session, live, team, form, complete=not by_organiser)
        if not by_organiser:
            require_entry_rules(session, live, team)
        waits = live.spec.registration.approval and not by_organiser
        team.token_hash, team.status = token_hash(token), "pending" if waits else "active"
        team.agreement = _agreement_digest(live.spec) if form.accepts_agreement else None
        session.add(team)
        welcome(site, session, live, team, None if by_organiser else language)
        mirror_changes(site, session, live)
        if by_organiser:
            why = reason_given(reason)
            audit.record(site, session, viewer, live.id, "add-team", why, team=team.name, kind=kind)
            require_consent(viewer, "add-team")
    return hand_out(site, viewer, Registered(team=team.name, token=token, status=team.status))


def hand_out(site: Site, viewer: Viewer, registered: Registered) -> Registered:
    """Save a committed token. A failure is only a warning, or its team would be locked out."""
    try:
        save_for(site, viewer)
    except NotSaved:
        return registered.unsaved()
    return registered


def own_team(site: Site, viewer: Viewer, contest_id: str) -> TeamView:
    with site.read_transaction(contest_id) as (session, live):
        return team_view(live, require_team(session, live, viewer))


def accept_agreement(site: Site, viewer: Viewer, contest_id: str) -> TeamView:
    with site.write_transaction(site.home_of(contest_id)) as (session, live):
        team = require_team(session, live, viewer)
        team.agreement = _agreement_digest(live.spec)
        live.touch(team)
        mirror_changes(site, session, live)
        return team_view(live, team)


def renew_own_token(
    site: Site, viewer: Viewer, contest_id: str, *, token: str | None = None
) -> Registered:
    """For a token that others may have seen. The organiser or a mailed link replaces a lost one."""
    with site.write_transaction(site.home_of(contest_id)) as (session, live):
        renewed = renew_token(session, require_team(session, live, viewer), token)
    site.team_tokens.discard(viewer.token_hash or "")
    return hand_out(site, viewer, renewed)


def renew_token(
    session: Session, team: TeamRow, token: str | None = None, *, every_round: bool = True
) -> Registered:
    """In every round that the old token opened, or else in this contest's phases alone."""
    token = token or new_token()
    session.merge(SiteValue(name=_REPLACED + team.token_hash, value=""))
    holders = update(TeamRow).where(TeamRow.token_hash == team.token_hash)
    if not every_round:
        phases = select(ContestRow.id).filter_by(phase_of=team.contest_id)
        holders = holders.where((TeamRow.id == team.id) | TeamRow.contest_id.in_(phases))
    session.execute(holders.values(token_hash=token_hash(token)))
    return Registered(team=team.name, token=token, status=team.status)


def was_replaced(session: Session, hashed: str) -> bool:
    """An upload that was on its way meanwhile has the old token in its receipt."""
    return session.get(SiteValue, _REPLACED + hashed) is not None


def fill(
    session: Session, live: LiveContest, team: TeamRow, form: TeamForm, *, complete: bool
) -> None:
    """`complete` demands every field that the contest requires."""
    name = short_text("name", form.name, LONGEST_NAME)
    if not name or not name_key(name):
        raise Invalid(say("service.no-name"))
    if find_team(session, live, name) not in (None, team):
        raise Conflict(say("service.name-taken", name=name))
    if len(form.members) > _MOST_MEMBERS:
        raise Invalid(say("service.too-many-members", most=_MOST_MEMBERS))
    province = short_text("province", form.province)
    team.name, team.name_key = name, name_key(name)
    team.institution = short_text("institution", form.institution)
    team.province = province and province_named(province)
    team.contact = {
        "captain": short_text("captain", form.captain),
        "members": [member for m in form.members if (member := short_text("members", m))],
        "email": email_address(form.email),
        "phone": short_text("phone", form.phone),
    }
    given = team.contact | {"institution": team.institution, "province": team.province}
    if complete and (lacking := [f for f in live.spec.registration.required if not given[f]]):
        raise Invalid(say("service.fields-required", fields=[named_field(f) for f in lacking]))
    live.touch(team)


def team_view(live: LiveContest, team: TeamRow) -> TeamView:
    agreed = has_agreed(live.spec, team)
    return TeamView.of(team, registered_at=team.created_at, agreed=agreed, **team.contact)


def has_agreed(spec: ContestSpec, team: TeamRow) -> bool:
    """To the terms as they stand now."""
    return _agreement_digest(spec) in (None, team.agreement)


def find_team(session: Session, live: LiveContest, name: str) -> TeamRow | None:
    named = (TeamRow.contest_id == live.id) & (TeamRow.name_key == name_key(name))
    return session.scalar(select(TeamRow).where(named))


def team_named(session: Session, live: LiveContest, name: str) -> TeamRow:
    team = find_team(session, live, name)
    if team is None:
        raise NotFound(say("service.no-team", name=tidy_name(name)[:LONGEST_NAME]))
    return team


def _require_registration_open(site: Site, session: Session, live: LiveContest) -> None:
    now = site.clock()
    match registration_of(shown_phases(site, session, live.row), now):
        case "upcoming":
            opens = live.local_time(live.spec.registration.opens or now)
            raise Forbidden(say("service.registration-not-open", opens=opens))
        case "closed":
            raise Forbidden(say("service.registration-closed"))
        case "by-advancement":
            raise Forbidden(say("service.by-advancement", earlier=live.spec.follows))


def _agreement_digest(spec: ContestSpec) -> str | None:
    terms = spec.registration.agreement
    return hashlib.sha256(terms.model_dump_json().encode()).hexdigest() if terms else None
