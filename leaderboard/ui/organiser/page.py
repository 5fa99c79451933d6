"""The tab's frame: its menu, and the section that the link names.

Parameters: section, and each section's own.
"""

from collections.abc import Callable

from evaluators.messages import say
from leaderboard.service.marks.marks import takes_marks
from leaderboard.ui import controls
from leaderboard.ui.markup import Content, Element, h
from leaderboard.ui.organiser import (
    announcements,
    audit,
    key,
    marks,
    new_contest,
    overview,
    proposal,
    queue,
    reproduction,
    settings,
    steps,
    team_file,
    teams,
)
from leaderboard.ui.shell.tab import Tab
from leaderboard.ui.shell.visit import Visit
from leaderboard.ui.widgets import empty

SECTIONS: dict[str, Callable[[Visit], Content]] = {
    "overview": overview.draw,
    "settings": settings.draw,
    "teams": teams.draw,
    "announcements": announcements.draw,
    "key": key.draw,
    "marks": marks.draw,
    "queue": queue.draw,
    "reproduction": reproduction.draw,
    "audit": audit.draw,
    "new": new_contest.draw,
}


def build(tab: Tab) -> None:
    @tab.shows(tab.panel(), every=10)
    def show(visit: Visit) -> Content:
        if not visit.viewer.is_organiser:
            sign_in = controls.button(say("ui.sign-in"), "shell.ask_token", primary=True)
            return empty(say("service.organiser-only"), sign_in, mark="印")
        offered = _offered(visit)
        section = visit.choice("section", offered, offered[0])
        # Keyed, so that nothing typed for one contest or team is left in another's form.
        place = f"{visit.contest_id}/{section}/{visit.params.get('team', '')}"
        body = h("div.jb-section", SECTIONS[section](visit), data_key=place)
        return h("div.jb-desk", _menu(visit, offered, section), body)

    for module in (steps, overview, new_contest, settings, teams, team_file, announcements):
        module.build(tab)
    for module in (key, marks, proposal, queue, reproduction):
        module.build(tab)


def _offered(visit: Visit) -> list[str]:
    if not visit.contest_id:
        return ["new"]
    return [name for name in SECTIONS if name != "marks" or takes_marks(*visit.asking)]


def _menu(visit: Visit, offered: list[str], shown: str) -> Element:
    links = [
        controls.link(
            say(f"desk.section-{name}"),
            "organiser",
            style="jb-current" if name == shown else "",
            section=name,
        )
        for name in offered
    ]
    signed = visit.viewer.name if visit.state.actor else say("desk.unsigned")
    signature = h(
        "div.jb-signature",
        h("small", say("desk.signing-as")),
        controls.button(signed, "organiser.ask_name"),
    )
    return h("aside", h("nav", links, aria_label=say("ui.organiser")), signature)
