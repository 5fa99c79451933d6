"""The log of what organisers did, in words.

Parameter: page.
"""

import json
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from evaluators.messages import say, topic_texts
from leaderboard.service.audit import BUILT_IN_ACTORS, AuditEntry, audit_log
from leaderboard.service.consequences.views import AwardChange
from leaderboard.service.contests.contests import ContestView, describe_contest
from leaderboard.service.contests.proposals import ItemChange
from leaderboard.service.fields import field_name
from leaderboard.service.views import Paging
from leaderboard.ui.consequences import award_changes
from leaderboard.ui.formats import score, when
from leaderboard.ui.markup import Content, Element, Words, h
from leaderboard.ui.organiser.changes import change_line, item_changes, setting_changes, shortened
from leaderboard.ui.organiser.staff import role_title
from leaderboard.ui.paging import paged
from leaderboard.ui.shell.visit import Visit
from leaderboard.ui.widgets import badge, card, fold

_PAGE_SIZE = 50
_MOST_NAMES = 10


def draw(visit: Visit) -> Content:
    log, pager = paged(visit, _PAGE_SIZE, Paging(), audit_log)
    zone = visit.contest.timezone
    phases = {key: _phase(visit, key) for key in {entry.contest for entry in log.rows}}
    entries = h("ol.jb-log", [_entry(visit, e, phases[e.contest], zone) for e in log.rows])
    shared: Content = bool(visit.contest.phases) and [" ", say("people.shared-in-first")]
    hint = [say("desk.audit-hint", zone=zone), shared]
    return card(say("desk.section-audit"), entries, pager, hint=hint)


def _phase(visit: Visit, phase_id: str) -> ContestView:
    """Whose tasks and tracks an entry names. For a hidden phase, the one that is shown."""
    is_shown = any(phase.id == phase_id for phase in visit.contest.phases)
    return describe_contest(visit.site, visit.viewer, phase_id) if is_shown else visit.contest


def _entry(visit: Visit, entry: AuditEntry, phase: ContestView, zone: str) -> Element:
    details = entry.details
    who = say(f"deeds.actor-{entry.actor}") if entry.actor in BUILT_IN_ACTORS else entry.actor
    items = [ItemChange(**change) for change in details.get("items", [])]
    awards = [AwardChange(**change) for change in details.get("awards", [])]
    teams = details.get("teams", [])
    what = h(
        "div",
        h(
            "p",
            _deed(visit, entry, zone),
            details.get("in_force") is False and [" ", badge(say("deeds.proposed"), "warn")],
            [[" ", badge(part)] for part in _parts(entry, phase)],
        ),
        setting_changes(details["settings"], details["before"], phase)
        if "settings" in details
        else (lines := _old_values(entry)) and h("ul.jb-changes", lines),
        awards and fold(say("consequences.awards", count=len(awards)), award_changes(awards)),
        "files" in details and h("small", say("deeds.files", files=details["files"])),
        items and fold(say("deeds.items", count=len(items)), item_changes(items, phase)),
        len(teams) > _MOST_NAMES
        and fold(say("leads.teams", count=len(teams)), h("p", say("common.verbatim", text=teams))),
        entry.reason and h("blockquote", entry.reason),
    )
    role: Content = entry.role and [" · ", role_title(entry.role)]
    time = h("time", when(entry.at, zone, seconds=True))
    signed = h("div", time, h("span", h("bdi", who), role))
    return h("li", signed, what, data_key=f"{entry.at.isoformat()} {entry.action}")


def _parts(entry: AuditEntry, phase: ContestView) -> Iterator[Words]:
    """The phase that it was done in, where there are several, and the track."""
    if phase.phases or phase.id != entry.contest:
        yield next((one.title for one in phase.phases if one.id == entry.contest), entry.contest)
    if entry.action == "move-awards" and (name := entry.details.get("track")):
        yield next((track.title for track in phase.tracks if track.name == name), name)


def _old_values(entry: AuditEntry) -> list[Element]:
    details = entry.details
    before: Any = details.get("before")
    match entry.action:
        case "edit-team":
            # Entries of the first release have no `after`.
            after = details.get("after", dict.fromkeys(before, "…"))
            return [change_line(field_name(f), before[f] or "–", after[f] or "–") for f in before]
        case "mark-defence" if before is not None:
            return [change_line(say("awards.defence"), score(before), score(details["mark"]))]
        case "review" if before:
            was, to = (say(f"desk.verdict-{v or 'open'}") for v in (before, details["verdict"]))
            return [change_line(say("desk.verdict"), was, to)]
    return []


def _deed(visit: Visit, entry: AuditEntry, zone: str) -> Content:
    details, name = entry.details, entry.action
    match name:
        case "review":
            name += f"-{details['verdict'] or 'open'}"
        case "approve" if details["before"] in ("disqualified", "removed"):
            name = "reinstate"
        case "add-team" if details["kind"] == "baseline":
            name = "add-baseline"
        case "mark-defence" if details["mark"] is None:
            name = "unmark-defence"
    if f"did-{name}" not in topic_texts("deeds"):
        return h("code", name, " ", json.dumps(details, ensure_ascii=False))
    return say(f"deeds.did-{name}", **details | _readable(visit, details, zone))


def _readable(visit: Visit, details: dict[str, Any], zone: str) -> dict[str, Any]:
    readable: dict[str, Any] = {}
    if "text" in details:
        readable["text"] = shortened(details["text"][visit.language])
    if "received_at" in details:
        readable["received_at"] = when(datetime.fromisoformat(details["received_at"]), zone, True)
    if len(details.get("teams", ())) > _MOST_NAMES:
        readable["teams"] = [*details["teams"][:_MOST_NAMES], "…"]
    if "role" in details:
        readable["role"] = role_title(details["role"])
    if "changed" in details:
        readable["changed"] = [field_name(field) for field in details["changed"]] or "–"
    return readable
