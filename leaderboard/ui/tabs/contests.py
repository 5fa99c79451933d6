"""The list of contests, which a site that has several opens on."""

from collections.abc import Hashable

from evaluators.messages import say
from leaderboard.service.contests.contests import ContestView, list_contests
from leaderboard.service.pages.reading import contests_with_pages, list_revision
from leaderboard.service.phases.outline import current_phase
from leaderboard.ui import controls
from leaderboard.ui.markdown import markdown, tab_link
from leaderboard.ui.markup import Content, Element, h
from leaderboard.ui.shell.header import distinct_titles, state_badge
from leaderboard.ui.shell.tab import Tab
from leaderboard.ui.shell.visit import Visit
from leaderboard.ui.tabs.part_rules import window
from leaderboard.ui.widgets import badge, empty, facts


def build(tab: Tab) -> None:
    @tab.shows(tab.panel(), every=60, version=_version, shared=True)
    def show(visit: Visit) -> Content:
        contests = list_contests(visit.site, visit.viewer).contests
        with_pages = contests_with_pages(visit.site)
        titles = distinct_titles({one.id: visit.text(one.title) for one in contests})
        cards = [_card(visit, one, titles[one.id], one.id in with_pages) for one in contests]
        new = visit.viewer.is_owner and controls.toolbar(
            controls.link(say("desk.section-new"), "organiser", "jb-button", section="new")
        )
        return [h("div.jb-contests", cards) if cards else empty(say("ui.no-contests")), new]


def _version(visit: Visit) -> Hashable:
    return list_revision(visit.site), visit.minute


def _card(visit: Visit, contest: ContestView, title: str, has_page: bool) -> Element:
    phases, zone = contest.phases, contest.timezone
    address, state = _where_it_stands(contest)
    link = tab_link("a", title, {"contest": address, "tab": "about" if has_page else "boards"})
    rows: list[tuple[Content, Content]] = [(one.title, window(one, zone)) for one in phases]
    if not phases and (contest.opens or contest.deadline):
        rows.append((say("contest-page.dates"), window(contest, zone)))
    if contest.tracks:
        names = [visit.text(track.title) for track in contest.tracks]
        rows.append((say("contest-page.tracks"), say("common.verbatim", text=names)))
    words = contest.description
    return h(
        "section.jb-card",
        h("h2", link),
        controls.toolbar(
            state,
            contest.registration.state == "open" and badge(say("contest-page.registration-open")),
            contest.demo and badge(say("ui.demo"), title=say("ui.demo-hint")),
        ),
        words and markdown(visit.text(words), place=contest.id, contest=address),
        facts(*rows) if rows else None,
        data_key=contest.id,
    )


def _where_it_stands(contest: ContestView) -> tuple[str, Content]:
    """The phase to open, and the contest's state in words."""
    if not contest.phases:
        return contest.id, state_badge(contest.phase)
    shown = current_phase(contest.phases)
    coming = (one for one in contest.phases if one.state == "upcoming" and shown.state != "open")
    told = next(coming, shown)
    return shown.id, state_badge(told.state, told.title, " · ")
