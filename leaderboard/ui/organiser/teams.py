"""The teams, with their contact details.

Parameters: q, status, page; team opens one team's file.
"""

from evaluators.messages import Message, say
from leaderboard.service.access import require_organiser
from leaderboard.service.teams import roster, teams
from leaderboard.service.teams.teams import Registered, TeamView
from leaderboard.ui import controls, forms
from leaderboard.ui.formats import when
from leaderboard.ui.markup import Content, Element, h
from leaderboard.ui.organiser import steps, team_file
from leaderboard.ui.paging import paged
from leaderboard.ui.shell.tab import Tab
from leaderboard.ui.shell.visit import Visit
from leaderboard.ui.team_form import team_fields, team_sent
from leaderboard.ui.terms import affiliation, kind_badge
from leaderboard.ui.widgets import empty, heading, notice, table

_PAGE_SIZE = 50
_STATUSES = ("", "pending", "active", "disqualified", "removed")


def build(tab: Tab) -> None:
    @steps.step(tab)
    def approve(visit: Visit, reason: str) -> None:
        roster.set_status(*visit.asking, visit.args.get("team", ""), "active", reason)

    @steps.step(tab)
    def approve_all(visit: Visit, reason: str) -> None:
        """Those that were shown, and none that has registered or been turned down since."""
        shown = set(visit.args.get("teams", "").split("\n"))
        roster.approve_waiting(*visit.asking, shown, reason)

    @steps.step(tab)
    def disqualify(visit: Visit, reason: str) -> None:
        roster.set_status(*visit.asking, visit.args.get("team", ""), "disqualified", reason)

    @steps.step(tab)
    def replace_token(visit: Visit, reason: str) -> Content:
        renewed = roster.replace_token(*visit.asking, visit.args.get("team", ""), reason)
        return _token(renewed, say("membership.new-token", team=renewed.team))

    @tab.action("view")
    def ask_team(visit: Visit) -> None:
        require_organiser(*visit.asking)
        baseline = forms.tick("baseline", say("desk.as-baseline"))
        visit.dialog(steps.question("add-team", team_fields(folded=True), baseline))

    @steps.step(tab)
    def add_team(visit: Visit, reason: str) -> Content:
        form, is_baseline = team_sent(visit.args), visit.args.get("baseline")
        added = teams.register(
            *visit.asking, form, "baseline" if is_baseline else "entrant", reason
        )
        return _token(added, say("desk.added", team=added.team))

    @tab.action("export")
    def download_teams(visit: Visit) -> None:
        visit.download(roster.export_roster(*visit.asking, visit.language))


def draw(visit: Visit) -> Content:
    if name := visit.params.get("team"):
        return team_file.draw(visit, name)
    sought, status = visit.params.get("q", ""), visit.choice("status", _STATUSES, "")
    query = roster.RosterQuery.model_validate({"search": sought, "status": status or None})
    found, pager = paged(visit, _PAGE_SIZE, query, roster.roster)
    columns = [say("export.team"), say("desk.contact"), say("desk.registered-at")]
    rows = [_row(team, visit.contest.timezone) for team in found.rows]
    nobody = say("desk.no-match" if sought or status else "desk.no-teams")
    waiting = [team.name for team in found.rows if team.status == "pending"]
    return [
        _toolbar(sought, status, waiting),
        table([*columns, say("export.status"), ""], rows) if rows else empty(nobody, mark="队"),
        pager,
    ]


def _toolbar(sought: str, status: str, waiting: list[str]) -> Element:
    statuses = [(name, say(f"desk.status-{name or 'any'}")) for name in _STATUSES]
    return controls.toolbar(
        controls.search("q", sought, say("desk.search-teams")),
        controls.select("status", statuses, status, say("export.status")),
        len(waiting) > 1
        and steps.button("approve-all", count=len(waiting), teams="\n".join(waiting)),
        h(
            "div.jb-end",
            controls.button(say("prizes.download-xlsx"), "organiser.download_teams"),
            controls.button(say("steps.add-team"), "organiser.ask_team"),
        ),
    )


def _row(team: TeamView, timezone: str) -> list[Content]:
    person = " · ".join(filter(None, (team.captain, team.phone)))
    return [
        [
            h("div.jb-name", team_file.link(team.name), " ", kind_badge(team.kind)),
            h("small", affiliation(team.institution, province=team.province)),
        ],
        [h("div.jb-person", person or (not team.email and "–")), h("small", team.email)],
        h("span.jb-nowrap.jb-muted", when(team.registered_at, timezone)),
        team_file.status_badge(team),
        steps.actions(team.status == "pending" and team_file.status_buttons(team)),
    ]


def _token(registered: Registered, title: Message) -> Content:
    return [
        heading(title),
        controls.copyable(registered.token),
        notice(say("desk.pass-token-on"), tone="warn"),
        registered.warning and notice(registered.warning, tone="bad"),
        h("div", h("button.jb-button.jb-primary", say("entry.token-saved"), data_close=True)),
    ]
