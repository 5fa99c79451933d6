"""For the organiser: the teams that may be made up, and what they decide."""

import math
from collections.abc import Iterator
from datetime import datetime
from itertools import count
from typing import Literal

from pydantic import Field

from evaluators.messages import Message, Named, say
from leaderboard.rules.leads import Lead, Sign, SignKind
from leaderboard.rules.names import name_key
from leaderboard.rules.probes import FEWEST_ANSWERS_OF_A_RUN
from leaderboard.rules.provinces import province_named
from leaderboard.service.access import Viewer, require_organiser
from leaderboard.service.errors import Invalid, NotFound
from leaderboard.service.site import Site
from leaderboard.service.teams.evidence import UPLOADS_A_TEAM, Evidence, evidence
from leaderboard.service.teams.provinces import province_in_message
from leaderboard.service.teams.stakes import Provinces, Stakes, stakes_of
from leaderboard.service.views import Paging, Said, View
from leaderboard.store.contests import LiveContest
from leaderboard.store.tables import TeamStatus
from leaderboard.store.traces import TracedTeam

# All: every team that is not removed.
Among = Literal["likely", "all", "removed"]


class SignView(View):
    kind: SignKind
    # How many of the lead's teams show it.
    teams: int
    text: Said


class LeadView(View):
    id: str
    # Otherwise it has an ordinary explanation, such as a campus.
    likely: bool
    signs: list[SignView]
    teams: list[str]
    # Those that stand alone only through its teams.
    provinces: list[str]


class Leads(View):
    # The uploads that are still to be read. Each call reads more, so ask again until it is 0.
    waiting: int
    # What the checks could not tell.
    notes: list[Said]
    # How many teams are checked, look made up, and are removed.
    teams: int
    likely: int
    removed: int
    total: int
    # The likely first, then those that decide a pool, then the largest.
    rows: list[LeadView]


class TeamQuery(Paging):
    lead: str | None = Field(default=None, description="A lead's id, in place of `among`")
    among: Among | None = Field(
        default=None, description="By default `likely`, or with a search or a province `all`"
    )
    search: str = Field(default="", description="Part of a team's name or institution")
    province: str = ""


class LeadTeam(View):
    name: str
    status: TeamStatus
    likely: bool
    registered_at: datetime
    institution: str | None
    province: str | None
    captain: str | None
    email: str | None
    phone: str | None
    # The start of each address's hash.
    addresses: list[str]
    uploads: int
    # Of its latest uploads, those that are nearly empty, constant, or probes of a run.
    thin: int
    constant: int
    probes: int


class LeadTeams(View):
    waiting: int
    lead: LeadView | None
    total: int
    rows: list[LeadTeam]
    # Of all the teams that are found, and not of this page's alone.
    names: list[str]
    stakes: Stakes


def leads(site: Site, viewer: Viewer, contest_id: str, paging: Paging) -> Leads:
    require_organiser(site, viewer, contest_id)
    with site.read_transaction(contest_id) as (session, live):
        found = evidence(site.store, session, live)
        provinces = Provinces(live, site.standings.current(session, live))

    named = _by_id(found)

    def weight(key: str) -> tuple[bool, bool, int]:
        lead = named[key]
        return not lead.likely, not provinces.made_by(lead.teams), -len(lead.teams)

    shown = sorted(named, key=weight)[paging.offset :][: paging.limit]
    removed = sum(team.status == "removed" for team in found.teams.values())
    return Leads(
        waiting=found.waiting,
        notes=list(_notes(live, found)),
        teams=len(found.teams) - removed,
        likely=len(_likely(found)),
        removed=removed,
        total=len(found.leads),
        rows=[_lead(found, provinces, key, named[key]) for key in shown],
    )


def lead_teams(site: Site, viewer: Viewer, contest_id: str, query: TeamQuery) -> LeadTeams:
    """The teams of a lead or of a search, and what would change without them."""
    require_organiser(site, viewer, contest_id)
    if query.lead and query.among:
        raise Invalid(say("leads.lead-or-among"))
    with site.read_transaction(contest_id) as (session, live):
        found = evidence(site.store, session, live)
        standings = site.standings.current(session, live)
    likely, lead = _likely(found), None
    if query.lead:
        if (one := _by_id(found).get(query.lead)) is None:
            raise NotFound(say("leads.no-lead"))
        among, lead = one.teams, _lead(found, Provinces(live, standings), query.lead, one)
    elif query.among == "likely" or not (query.among or query.search or query.province):
        among = likely
    else:
        removed = frozenset(key for key, team in found.teams.items() if team.status == "removed")
        among = removed if query.among == "removed" else frozenset(found.teams) - removed
    sought, province = name_key(query.search), province_named(query.province)
    chosen = sorted(key for key in among if _matches(found.teams[key], sought, province))
    return LeadTeams(
        waiting=found.waiting,
        lead=lead,
        total=len(chosen),
        rows=[_team(found, key, key in likely) for key in chosen[query.offset :][: query.limit]],
        names=[found.teams[key].name for key in chosen],
        stakes=stakes_of(live, standings, set(chosen)),
    )


def _likely(found: Evidence) -> frozenset[int]:
    return frozenset(team for lead in found.leads if lead.likely for team in lead.teams)


def _matches(team: TracedTeam, sought: str, province: str) -> bool:
    if province and team.trace.province != province:
        return False
    names = (team.name, team.trace.institution or "")
    return not sought or any(sought in name_key(name) for name in names)


def _notes(live: LiveContest, found: Evidence) -> Iterator[Message]:
    real = [team for team in found.teams.values() if team.status != "removed"]
    if found.waiting:
        yield say("leads.note-waiting", count=found.waiting)
    if behind := sum(not found.gateways.isdisjoint(team.trace.addresses) for team in real):
        yield say("leads.note-gateway", count=behind, addresses=len(found.gateways))
    if unknown := sum(not team.trace.addresses for team in real):
        yield say("leads.note-no-address", count=unknown)
    traces = (team.trace for team in real)
    if silent := sum(not (t.email or t.phone or t.captain or t.members) for t in traces):
        yield say("leads.note-no-contact", count=silent)
    if earlier := sum(len(team.uploads[UPLOADS_A_TEAM:]) for team in real):
        yield say("leads.note-earlier", count=earlier, latest=UPLOADS_A_TEAM)
    if found.too_long:
        yield say("leads.note-too-long", count=found.too_long)
    if sum(len(task.asked) for task in live.contest.tasks.values()) < FEWEST_ANSWERS_OF_A_RUN:
        yield say("leads.note-few-items", fewest=FEWEST_ANSWERS_OF_A_RUN)


def _by_id(found: Evidence) -> dict[str, Lead]:
    """An id lasts while its lead gains teams."""
    named: dict[str, Lead] = {}
    for lead in found.leads:
        key = f"{min(lead.teams)}-{'likely' if lead.likely else lead.signs[0].kind}"
        named[next(k for n in count(1) if (k := f"{key}-{n}") not in named)] = lead
    return named


def _lead(found: Evidence, provinces: Provinces, key: str, lead: Lead) -> LeadView:
    return LeadView(
        id=key,
        likely=lead.likely,
        signs=[_sign(found, sign) for sign in lead.signs],
        teams=[found.teams[team].name for team in sorted(lead.teams)],
        provinces=provinces.made_by(lead.teams),
    )


def _sign(found: Evidence, sign: Sign) -> SignView:
    value: str | int | Named = sign.value
    if sign.kind == "province":
        value = province_in_message(sign.value)
    elif sign.kind in ("burst", "rush"):
        moments = [found.teams[key].created_at for key in sign.teams]
        value = max(1, math.ceil((max(moments) - min(moments)).total_seconds() / 60))
    text = say(f"leads.sign-{sign.kind}", count=len(sign.teams), value=value)
    return SignView(kind=sign.kind, teams=len(sign.teams), text=text)


def _team(found: Evidence, key: int, likely: bool) -> LeadTeam:
    team, shapes = found.teams[key], found.shapes.get(key, ())
    return LeadTeam.of(
        team.trace,
        name=team.name,
        status=team.status,
        likely=likely,
        registered_at=team.created_at,
        addresses=sorted(address[:6] for address in team.trace.addresses),
        uploads=len(team.uploads),
        thin=shapes.count("thin"),
        constant=shapes.count("constant"),
        probes=found.probes.get(key, 0),
    )
