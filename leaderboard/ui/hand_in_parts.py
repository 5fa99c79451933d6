"""A hand-in as both its team and the organiser see it."""

from evaluators.messages import say
from leaderboard.service.hand_ins.items import HandInItem, HandInVersion, TeamHandIn
from leaderboard.ui import controls
from leaderboard.ui.formats import file_size, when, when_and_where
from leaderboard.ui.markup import Content, Element, h
from leaderboard.ui.widgets import Tone, badge, fold, notice

_TONES: dict[str, Tone] = {
    "missing": "warn",
    "waiting": "plain",
    "accepted": "good",
    "returned": "bad",
}


def outside_link(address: str | None) -> Content:
    """The service keeps only http and https addresses."""
    if not address:
        return "–"
    return h("a.jb-link", address, href=address, target="_blank", rel="noopener noreferrer")


def item_terms(item: HandInItem, timezone: str) -> Content:
    """Who owes it, by when, and what for."""
    return [
        say(f"handing.owed-by-{item.owed_by}"),
        item.due is not None
        and [" · ", say("handing.due", time=when_and_where(item.due, timezone))],
        item.required_for and [" · ", say(f"handing.required-for-{item.required_for}")],
    ]


def state_badges(own: TeamHandIn) -> Content:
    if own.state == "missing" and not own.owed:
        return badge(say("handing.not-owed"))
    late = say("handing.state-overdue" if own.state == "missing" else "handing.state-late")
    return [state_badge(own.state), own.late and [" ", badge(late, "bad")]]


def handed_in(item: str, own: TeamHandIn, timezone: str, download: str) -> Content:
    """The latest version, and the earlier ones in a fold. `download` fetches a file."""
    if not own.versions:
        return None

    def entry(version: HandInVersion, *more: Content) -> Element:
        asked = {"item": item, "team": own.team, "version": version.version}
        name = version.file_name
        file = name and controls.button(h("bdi", name), download, False, None, **asked)
        link = version.link and outside_link(version.link)
        return h(
            "div.jb-handed",
            h("div", [file, link] if file or link else _without_content(version)),
            h("small", version_facts(version, timezone), *more),
        )

    latest, *earlier = own.versions
    history = [
        entry(
            old,
            old.late and [" ", badge(say("handing.state-late"), "bad")],
            old.reason and [" · ", say("handing.returned-because", reason=old.reason)],
        )
        for old in earlier
    ]
    return [
        latest.reason and notice(say("handing.returned-because", reason=latest.reason), tone="bad"),
        entry(latest),
        earlier and fold(say("handing.earlier", count=len(earlier)), history, key=f"old-{item}"),
    ]


def version_facts(version: HandInVersion, timezone: str) -> Content:
    moment, size = version.received_at or version.decided_at, version.file_size
    return [
        say("handing.version", version=version.version),
        moment is not None and [" · ", when(moment, timezone, seconds=True)],
        size and [" · ", file_size(size)],
    ]


def _without_content(version: HandInVersion) -> Content:
    return say("handing.confirmed" if version.received_at else "handing.received-elsewhere")


def state_badge(state: str) -> Element:
    return badge(say(f"handing.state-{state}"), _TONES[state])
