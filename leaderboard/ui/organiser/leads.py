"""Teams that may be made up, what they decide, and removing them.

Parameters: page; lead or among lists teams, with q and province.
"""

import hashlib
from collections.abc import Sequence
from typing import get_args

from evaluators.messages import Message, say
from leaderboard.service.awards.results import pool_title
from leaderboard.service.fields import LONGEST_PARAGRAPH, field_name
from leaderboard.service.teams import leads, removal
from leaderboard.service.teams.leads import Among, LeadTeam, LeadView, TeamQuery
from leaderboard.service.teams.provinces import PROVINCE_NAMES, province_in_message
from leaderboard.service.teams.stakes import Stakes
from leaderboard.service.views import Paging
from leaderboard.ui import controls
from leaderboard.ui.consequences import award_changes
from leaderboard.ui.formats import when
from leaderboard.ui.markup import Content, Element, Words, h
from leaderboard.ui.organiser import steps, team_file
from leaderboard.ui.paging import paged
from leaderboard.ui.shell.tab import Tab
from leaderboard.ui.shell.visit import Visit
from leaderboard.ui.terms import affiliation
from leaderboard.ui.widgets import badge, card, fold, muted, notice, numeric, stats, table

_LEADS_A_PAGE, _TEAMS_A_PAGE = 20, 50
_NAMES_SHOWN = 5
_PICK = "pick-"


def build(tab: Tab) -> None:
    @steps.step(tab)
    def remove_teams(visit: Visit, reason: str) -> None:
        removal.remove_teams(*visit.asking, _picked(visit), reason)
        # The lead that is shown may be gone with its teams.
        visit.go(lead=None)

    @steps.step(tab)
    def restore_teams(visit: Visit, reason: str) -> None:
        removal.restore_teams(*visit.asking, _picked(visit), reason)


def draw(visit: Visit) -> Content:
    among = visit.choice("among", get_args(Among), "")
    return _teams(visit, among) if among or visit.params.get("lead") else _leads(visit)


def _leads(visit: Visit) -> Content:
    found, pager = paged(visit, _LEADS_A_PAGE, Paging(), leads.leads)
    counts = stats(
        (say("leads.checked"), f"{found.teams:,}"),
        (say("leads.view-likely"), f"{found.likely:,}"),
        (say("leads.view-removed"), f"{found.removed:,}"),
    )
    notes = [notice(note, tone="warn") for note in found.notes]
    likely = leads.lead_teams(*visit.asking, TeamQuery(limit=1)) if found.likely else None
    rows = [_lead(lead) for lead in found.rows]
    return [
        _views("", found.waiting),
        card(say("desk.section-leads"), counts, notes, hint=say("leads.hint")),
        likely and _stakes(say("leads.stakes-likely"), likely.stakes),
        _form(rows, pager) if rows else muted(say("leads.none")),
    ]


def _teams(visit: Visit, among: str) -> Content:
    sought, province = visit.params.get("q", ""), visit.params.get("province", "")
    asked = {"lead": visit.params.get("lead"), "among": among or None}
    query = TeamQuery.model_validate(asked | {"search": sought, "province": province})
    found, pager = paged(visit, _TEAMS_A_PAGE, query, leads.lead_teams)
    provinces: list[tuple[str, Words]] = [("", say("leads.any-province")), *PROVINCE_NAMES.items()]
    is_removed = among == "removed" and not found.lead
    every, field = say("leads.every", count=found.total), _field(found.names, "every")
    rows = [_row(field, found.names, every, h("label", h("b", every), for_=field))]
    rows += [_team(team, visit.contest.timezone) for team in found.rows]
    # All teams together decide everything.
    has_stakes = not is_removed and (found.lead or among == "likely" or sought or province)
    return [
        _views("" if found.lead else among, found.waiting),
        bool(found.waiting) and notice(say("leads.note-waiting", count=found.waiting), tone="warn"),
        found.lead and card(_title(found.lead), _signs(found.lead), hint=say("leads.hint")),
        controls.toolbar(
            controls.search("q", sought, say("leads.search")),
            controls.select("province", provinces, province, field_name("province")),
        ),
        bool(has_stakes and found.total) and _stakes(say("leads.stakes"), found.stakes),
        _form(rows, pager, restores=is_removed) if found.total else muted(say("leads.no-teams")),
    ]


def _views(shown: str, waiting: int) -> Element:
    views = [
        controls.toggle(
            "button",
            say(f"leads.view-{name or 'leads'}"),
            name == shown,
            among=name,
            **dict.fromkeys(("lead", "q", "province")),
        )
        for name in ("", *get_args(Among))
    ]
    switch = h("div.jb-switch", views, role="group", aria_label=say("leads.view"))
    # Each drawing reads more of the uploads.
    return h("div", switch, data_every=1 if waiting else None)


def _stakes(title: Message, stakes: Stakes) -> Element:
    without = say("leads.without")
    figures = numeric(say("leads.pool-teams"), without, say("leads.pool-prizes"), without)
    rows = [
        (pool_title(p.pool), p.teams, p.teams_without or "–", p.prizes, p.prizes_without or "–")
        for p in stakes.pools
    ]
    changes = say("leads.awards-change", count=len(stakes.awards))
    body = [
        bool(stakes.provinces) and notice(_makes(stakes.provinces), tone="bad"),
        h("div.jb-capped.jb-stakes", table([say("awards.pool"), *figures], rows)),
        h("p", say("leads.prizes-added", count=stakes.prizes_added)),
        fold(changes, award_changes(stakes.awards), key="awards")
        if stakes.awards
        else muted(changes),
    ]
    return card(
        title, body if rows else muted(say("leads.no-stakes")), hint=say("leads.stakes-hint")
    )


def _makes(provinces: Sequence[str]) -> Message:
    return say("leads.makes", provinces=[province_in_message(one) for one in provinces])


def _title(lead: LeadView) -> Content:
    verdict = badge(say("leads.view-likely"), "bad") if lead.likely else badge(say("leads.weak"))
    return [h("b", say("leads.teams", count=len(lead.teams))), " ", verdict]


def _signs(lead: LeadView) -> Element:
    return h("ul.jb-signs", [h("li", sign.text) for sign in lead.signs])


def _lead(lead: LeadView) -> Element:
    shown, more = lead.teams[:_NAMES_SHOWN], len(lead.teams) - _NAMES_SHOWN
    names = (
        say("leads.and-more", names=shown, count=more)
        if more > 0
        else say("common.verbatim", text=shown)
    )
    about = [
        h("label", _title(lead), for_=_field(lead.teams, lead.id)),
        _signs(lead),
        bool(lead.provinces) and h("p.jb-decides", _makes(lead.provinces)),
        h("small", names),
    ]
    look = controls.link(say("leads.look"), "organiser", section="leads", lead=lead.id)
    label = say("leads.teams", count=len(lead.teams))
    return _row(_field(lead.teams, lead.id), lead.teams, label, about, look)


def _team(team: LeadTeam, timezone: str) -> Element:
    status = team.status != "active" and badge(say(f"desk.status-{team.status}"), "warn")
    likely = team.likely and badge(say("leads.view-likely"), "bad")
    about = [
        h("div.jb-name", team_file.link(team.name), " ", likely, " ", status),
        h("small", affiliation(team.institution, province=team.province)),
        h("small", " · ".join(filter(None, (team.captain, team.email, team.phone)))),
    ]
    counts = {"thin": team.thin, "constant": team.constant, "probes": team.probes}
    marks = [badge(say(f"leads.{name}", count=n), "warn") for name, n in counts.items() if n]
    traces = [
        h("div.jb-marks", say("leads.uploads", count=team.uploads), marks),
        h("small", when(team.registered_at, timezone, seconds=True)),
        h("small", h("code", " ".join(team.addresses[:_NAMES_SHOWN]))),
    ]
    return _row(_field([team.name]), [team.name], team.name, about, traces)


def _field(names: Sequence[str], place: str = "") -> str:
    """Named after its teams, so that a tick lapses if a redraw gives it others."""
    return _PICK + hashlib.sha256("\n".join([place, *names]).encode()).hexdigest()[:16]


def _row(field: str, names: Sequence[str], label: Words, *parts: Content) -> Element:
    """One field holds all its teams, since a call carries only so many."""
    box = h(
        "input", type="checkbox", id=field, name=field, value="\n".join(names), aria_label=label
    )
    return h("li", h("label.jb-tick", box), [h("div", part) for part in parts], data_key=field)


def _picked(visit: Visit) -> set[str]:
    ticked = (names for field, names in visit.args.items() if field.startswith(_PICK))
    return {name for names in ticked for name in names.split("\n")}


def _form(rows: Content, pager: Content, *, restores: bool = False) -> Element:
    step = "restore" if restores else "remove"
    label = say("desk.reason-for-log" if restores else "leads.remove-reason")
    limits = {"required": not restores, "maxlength": LONGEST_PARAGRAPH}
    why = h("input.jb-input", name="reason", placeholder=label, aria_label=label, **limits)
    send = h("button.jb-button.jb-primary", say(f"leads.{step}"), type="submit")
    body = [h("ul.jb-picks", rows), pager, h("div.jb-save-bar", why, send)]
    return h("form.jb-form.jb-long-form", body, **controls.sending(f"organiser.{step}_teams"))
