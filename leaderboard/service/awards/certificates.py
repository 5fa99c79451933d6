"""Certificates: one for each confirmed award, worked out anew from the results whenever asked."""

import datetime
from collections.abc import Iterator
from typing import Literal
from urllib.parse import urlencode, urlsplit

from sqlalchemy import select

from evaluators.messages import say
from leaderboard.rules.contacts import people
from leaderboard.rules.names import name_key
from leaderboard.service.access import VISITOR, Viewer, require_organiser, require_team
from leaderboard.service.awards.awards import AwardRow, awards
from leaderboard.service.awards.certificate_codes import Code
from leaderboard.service.errors import Forbidden, Invalid, NotFound
from leaderboard.service.phases.outline import phase_title, shown_phases
from leaderboard.service.site import Site
from leaderboard.service.teams.teams import team_named
from leaderboard.service.views import View, Worded
from leaderboard.store.contests import LiveContest, StoredPhase, read_contest
from leaderboard.store.tables import TeamRow

_LONGEST_ADDRESS = 200


class Occasion(View):
    # The phase and the track, as they stand wherever a contest's id may.
    address: str
    contest: Worded
    # None where the contest has only one, or no tracks.
    phase: Worded | None
    track: Worded | None
    demo: bool


class Certificate(View):
    code: str
    occasion: Occasion
    team: str
    award: int
    # A province, `merged` or `all`.
    pool: str
    institution: str | None
    # The captain first.
    members: list[str]
    # Of the results' publication, in the contest's zone.
    date: datetime.date


class LinkedCertificate(Certificate):
    # Anyone can verify the certificate there.
    link: str


class Certificates(View):
    rows: list[LinkedCertificate]


class Verification(View):
    # Changed: the team has a confirmed award, but the award or a name is not the certificate's.
    # Provisional: its award is so again. Withdrawn: it has none.
    status: Literal["valid", "changed", "provisional", "withdrawn"]
    occasion: Occasion
    # Only while it is valid, so that an old link tells nobody of new members.
    certificate: Certificate | None
    # What the public list of awards says of the team now. None once withdrawn.
    team: str | None
    award: int | None
    pool: str | None


def certificates(
    site: Site, viewer: Viewer, contest_id: str, site_url: str, team: str | None = None
) -> Certificates:
    """Of every phase and track: a team's own, or for the organiser all, or the named team's.

    The links begin with the site's public address, or where the host gave none, with `site_url`.
    """
    if viewer.is_staff:
        require_organiser(site, viewer, contest_id)
    with site.read_transaction(contest_id) as (session, live):
        if viewer.is_staff:
            only = team_named(session, live, team).name if team else None
        else:
            only = require_team(session, live, viewer).name
            if team and name_key(team) != name_key(only):
                raise Forbidden(say("certificates.own-only"))
        phases = shown_phases(site, session, live.row)
    front = f"{site.mail.public_url or _checked(site_url)}/"
    rows = [
        LinkedCertificate.of(one, link=f"{front}?{_query(phase.row.id, one.code)}")
        for phase in phases
        if phase.row.published_at and phase.spec.gives_awards
        for one in _of_phase(site, phase.row.id, only)
    ]
    return Certificates(rows=rows)


def own_code(site: Site, viewer: Viewer, contest_id: str) -> str | None:
    """The number of the team's certificate in this phase and on this track."""
    with site.read_transaction(contest_id) as (session, live):
        team = require_team(session, live, viewer)
    row = _award_of(site, live, team)
    return str(_code(live, team, row)) if row and not row.provisional else None


def verify(site: Site, written: str) -> Verification:
    """For anyone who has the number."""
    code = Code.read(written)
    with site.store.read_transaction() as session:
        team = session.get(TeamRow, code.team_id) if code else None
        phase = read_contest(site.store, session, team.contest_id) if team else None
        live = code.issued_on(phase) if code and phase and not phase.is_hidden else None
        if not (code and team and live):
            raise NotFound(say("certificates.unknown"))
        occasion = _occasion(live, shown_phases(site, session, live.row))
    if (row := _award_of(site, live, team)) is None:
        nothing = dict.fromkeys(("certificate", "team", "award", "pool"))
        return Verification.of(None, status="withdrawn", occasion=occasion, **nothing)
    if row.provisional:
        return Verification.of(row, status="provisional", occasion=occasion, certificate=None)
    if _code(live, team, row).digest != code.digest:
        return Verification.of(row, status="changed", occasion=occasion, certificate=None)
    now = _certificate(live, occasion, team, row)
    return Verification.of(row, status="valid", occasion=occasion, certificate=now)


def members_of(team: TeamRow) -> list[str]:
    """A captain who is also listed as a member stands once, and a filler such as 无 not at all."""
    captain, members = team.contact.get("captain"), list(team.contact.get("members") or ())
    keys = [name_key(name) for name in members]
    if captain and name_key(captain) in keys:
        del members[keys.index(name_key(captain))]
    return [name for name in (captain, *members) if name and people([name])]


def _award_of(site: Site, live: LiveContest, team: TeamRow) -> AwardRow | None:
    placed = awards(site, VISITOR, live.address).rows if live.row.published_at else []
    return next((row for row in placed if row.team == team.name and row.award), None)


def _of_phase(site: Site, phase_id: str, only: str | None) -> Iterator[Certificate]:
    with site.read_transaction(phase_id) as (session, live):
        wanted = select(TeamRow).filter_by(contest_id=live.id)
        found = session.scalars(wanted.filter_by(name_key=name_key(only)) if only else wanted)
        teams, phases = {team.name: team for team in found}, shown_phases(site, session, live.row)
    for one in live.each_track():
        occasion = _occasion(one, phases)
        for row in awards(site, VISITOR, one.address).rows:
            if row.award and not row.provisional and row.team in teams:
                yield _certificate(one, occasion, teams[row.team], row)


def _occasion(live: LiveContest, phases: list[StoredPhase]) -> Occasion:
    return Occasion(
        address=live.address,
        contest=live.title,
        phase=phase_title(live.phase) if len(phases) > 1 else None,
        track=live.spec.title_of_track(live.track) if live.track else None,
        demo=live.row.demo,
    )


def _certificate(
    live: LiveContest, occasion: Occasion, team: TeamRow, row: AwardRow
) -> Certificate:
    assert live.row.published_at
    return Certificate.of(
        row,
        code=str(_code(live, team, row)),
        occasion=occasion,
        institution=team.institution,
        members=members_of(team),
        date=live.row.published_at.astimezone(live.spec.zone).date(),
    )


def _code(live: LiveContest, team: TeamRow, row: AwardRow) -> Code:
    """Without titles, so that mending a word of the contest's voids no certificate."""
    statement = [row.award, row.pool, team.name, team.institution, members_of(team)]
    return Code.issue(live, team.id, statement)


def _query(phase_id: str, code: str) -> str:
    return urlencode({"contest": phase_id, "tab": "certificate", "code": code})


def _checked(site_url: str) -> str:
    try:
        parts = urlsplit(site_url)
        is_web = parts.scheme in ("http", "https") and bool(parts.hostname)
    except ValueError:
        is_web = False
    is_plain = site_url.isprintable() and set(site_url).isdisjoint("?# \\")
    if not (is_web and is_plain and "@" not in parts.netloc and len(site_url) <= _LONGEST_ADDRESS):
        raise Invalid(say("certificates.bad-site", longest=_LONGEST_ADDRESS))
    return site_url.rstrip("/")
