"""The contest's own page, with its dates and its tracks."""

from evaluators.messages import say
from leaderboard.service.pages.reading import ContestPage, contest_page, has_about
from leaderboard.service.pages.timeline import Event
from leaderboard.ui import controls
from leaderboard.ui.formats import utc_offset, when
from leaderboard.ui.markdown import markdown, tab_link
from leaderboard.ui.markup import Content, Element, h
from leaderboard.ui.shell.tab import Tab
from leaderboard.ui.shell.visit import Visit
from leaderboard.ui.widgets import badge, card, empty


def build(tab: Tab) -> None:
    @tab.shows(tab.transient(tab.panel()), every=60, version=Visit.revision_and_minute, shared=True)
    def show(visit: Visit) -> Content:
        page = contest_page(visit.site, visit.viewer, visit.contest.address)
        text = page.markdown and card(None, markdown(visit.text(page.markdown), page.images))
        dates, tracks = _dates(page), _tracks(visit, page)
        if not (text or dates or tracks):
            board = controls.link(say("contest-page.see-board"), "boards", "jb-button")
            return [description(visit, "about"), empty(say("contest-page.no-page"), board)]
        story = (text or tracks) and h("div", text, tracks)
        return [description(visit, "about"), h("div.jb-about", dates and h("aside", dates), story)]


def is_offered(visit: Visit) -> bool:
    return has_about(*visit.asking)


def description(visit: Visit, place: str) -> Content:
    words = visit.contest.description
    return words and h("div.jb-lead", markdown(visit.text(words), place=place))


def _dates(page: ContestPage) -> Element | None:
    if not page.timeline:
        return None
    offsets = dict.fromkeys(utc_offset(event.at, page.timezone) for event in page.timeline)
    zone = say("contest-page.zone", zone=f"{page.timezone} ({', '.join(offsets)})")
    events = h("ol.jb-timeline", [_event(event, page.timezone) for event in page.timeline])
    return card(say("contest-page.dates"), events, hint=zone)


def _event(event: Event, zone: str) -> Element:
    moment = f"{event.at:%Y-%m-%d}" if event.all_day else when(event.at, zone)
    mark = event.state != "future" and badge(
        say(f"contest-page.state-{event.state}"), "bad" if event.state == "next" else "plain"
    )
    dated = h("div", h("time", moment, datetime=event.at.isoformat(timespec="seconds")), mark)
    return h("li", dated, h("p", event.title), data_when=event.state)


def _tracks(visit: Visit, page: ContestPage) -> Element | None:
    tracks = [
        h(
            "section.jb-about-track",
            h("h3", track.title),
            track.description and markdown(visit.text(track.description), place=track.address),
            tab_link(
                "a.jb-link",
                say("contest-page.see-board"),
                {"contest": track.address, "tab": "boards"},
            ),
        )
        for track in page.tracks
    ]
    return card(say("contest-page.tracks"), h("div.jb-halves", tracks)) if tracks else None
