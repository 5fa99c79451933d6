"""The tab's frame: its menu, and the section that the link names.

Parameters: section, and each section's own.
"""

from collections.abc import Callable

from evaluators.messages import say
from leaderboard.service.errors import NotFound
from leaderboard.service.marks.marks import takes_marks
from leaderboard.ui import controls
from leaderboard.ui.markup import Content, Element, h
from leaderboard.ui.organiser import (
    about,
    announcements,
    audit,
    files,
    hand_ins,
    hosting,
    key,
    leads,
    mail,
    marks,
    new_contest,
    overview,
    phases,
    proposal,
    queue,
    reproduction,
    settings,
    staff,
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
    "phases": phases.draw,
    "about": about.draw,
    "files": files.draw,
    "teams": teams.draw,
    "hand-ins": hand_ins.draw,
    "leads": leads.draw,
    "announcements": announcements.draw,
    "mail": mail.draw,
    "key": key.draw,
    "marks": marks.draw,
    "queue": queue.draw,
    "reproduction": reproduction.draw,
    "audit": audit.draw,
    "staff": staff.draw,
    "site": hosting.draw,
    "new": new_contest.draw,
}
_FOR_THE_OWNER = ("staff", "site", "new")


def build(tab: Tab) -> None:
    @tab.shows(tab.panel(), every=10)
    def show(visit: Visit) -> Content:
        if not visit.role:
            sign_in = controls.button(say("ui.sign-in"), "shell.ask_token", primary=True)
            why = "people.token-revoked" if visit.viewer.is_revoked else "service.organiser-only"
            return empty(say(why), sign_in, mark="印")
        offered = _offered(visit)
        section = visit.choice("section", offered, offered[0])
        # Keyed, so that nothing typed for one contest or team is left in another's form.
        place = f"{visit.contest_id}/{section}/{visit.params.get('team', '')}"
        body = h("div.jb-section", _section(visit, section), data_key=place, data_retain=True)
        return h("div.jb-desk", _menu(visit, offered, section), body)

    for module in (steps, overview, new_contest, settings, teams, team_file, announcements):
        module.build(tab)
    for module in (key, marks, proposal, queue, reproduction, leads, hosting):
        module.build(tab)
    for module in (phases, about, files, hand_ins, mail, staff):
        module.build(tab)


def _offered(visit: Visit) -> list[str]:
    if visit.role == "reviewer":
        # The first is shown by default, and results only once uploads have closed.
        is_running = visit.contest.phase in ("upcoming", "open")
        return ["hand-ins", "reproduction"] if is_running else ["reproduction", "hand-ins"]
    try:
        has_marks = takes_marks(*visit.asking)
    except NotFound:
        if visit.role != "owner":
            raise
        return ["site", "new"] if visit.contest_id else ["new", "site"]
    offered = [name for name in SECTIONS if name != "marks" or has_marks]
    return [name for name in offered if visit.role == "owner" or name not in _FOR_THE_OWNER]


def _section(visit: Visit, name: str) -> Content:
    """A link to what is gone, such as a team under its old name, leaves the menu in place."""
    try:
        return SECTIONS[name](visit)
    except NotFound as gone:
        back = controls.link(say(f"desk.section-{name}"), "organiser", "jb-button", section=name)
        return empty(gone.text, "team" in visit.params and say("desk.maybe-renamed"), back)


def _menu(visit: Visit, offered: list[str], shown: str) -> Element:
    links = [
        controls.link(
            [say(f"desk.section-{name}"), name == "settings" and settings.unsaved_badge(visit)],
            "organiser",
            style="jb-current" if name == shown else "",
            section=name,
        )
        for name in offered
    ]
    signature = h("div.jb-signature", h("small", say("desk.signing-as")), _signature(visit))
    style = visit.role != "owner" and "jb-of-one-contest"
    return h("aside", h("nav", links, aria_label=say("ui.organiser")), signature, class_=style)


def _signature(visit: Visit) -> Element:
    """Only the owner chooses it. All others sign with their token's name."""
    if visit.role != "owner":
        return h("bdi", visit.viewer.name)
    signed = visit.viewer.name if visit.state.actor else say("desk.unsigned")
    return controls.button(signed, "organiser.ask_name")
