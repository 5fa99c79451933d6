"""The organiser's dealings with teams."""

from collections.abc import Collection
from typing import Literal

from sqlalchemy import func, select

from evaluators.messages import Language, say
from leaderboard.rules.names import name_key
from leaderboard.rules.provinces import provinces_found
from leaderboard.service.access import Viewer, require_organiser
from leaderboard.service.durability import NotSaved
from leaderboard.service.errors import Conflict
from leaderboard.service.mail.confirming import follow_address
from leaderboard.service.organising import organising, require_reason
from leaderboard.service.site import Site
from leaderboard.service.spreadsheets import XLSX_TYPE, Cell, as_xlsx
from leaderboard.service.submissions.history import History, history_of
from leaderboard.service.teams.provinces import province_cell
from leaderboard.service.teams.removal import undo_removal
from leaderboard.service.teams.teams import (
    Registered,
    TeamForm,
    TeamView,
    fill,
    renew_token,
    team_named,
    team_view,
)
from leaderboard.service.views import Paging, StoredFile, View
from leaderboard.store.tables import TeamRow, TeamStatus


class RosterQuery(Paging):
    search: str = ""
    status: TeamStatus | None = None


class TeamChanges(TeamForm):
    name: str = ""


class Roster(View):
    total: int
    # How many teams await approval, whatever the query.
    pending: int
    rows: list[TeamView]


class TeamFile(View):
    team: TeamView
    history: History


def roster(site: Site, viewer: Viewer, contest_id: str, query: RosterQuery) -> Roster:
    require_organiser(site, viewer, contest_id)
    with site.read_transaction(contest_id) as (session, live):
        ours = TeamRow.contest_id == live.id
        provinces = session.scalars(select(TeamRow.province).where(ours).distinct())
        by_name = TeamRow.name_key.contains(name_key(query.search), autoescape=True)
        which = [ours, by_name | TeamRow.province.in_(provinces_found(query.search, provinces))]
        if query.status:
            which.append(TeamRow.status == query.status)
        page = select(TeamRow).where(*which).order_by(TeamRow.id)
        teams = session.scalars(page.offset(query.offset).limit(query.limit))
        pending = select(func.count()).where(ours, TeamRow.status == "pending")
        return Roster(
            rows=[team_view(live, team) for team in teams],
            total=session.scalar(select(func.count()).where(*which)) or 0,
            pending=session.scalar(pending) or 0,
        )


def export_roster(site: Site, viewer: Viewer, contest_id: str, language: Language) -> StoredFile:
    require_organiser(site, viewer, contest_id)
    with site.read_transaction(contest_id) as (session, live):
        teams = select(TeamRow).where(TeamRow.contest_id == live.id).order_by(TeamRow.id)
        views = [team_view(live, team) for team in session.scalars(teams)]
    headings = [say("export.team"), say("export.status"), say("export.institution")]
    headings += [say("export.province"), say("export.captain"), say("export.members")]
    headings += [say("export.email"), say("export.phone")]
    table: list[list[Cell]] = [[heading.render(language) for heading in headings]]
    for t in views:
        people: list[Cell] = [t.captain, "; ".join(t.members), t.email, t.phone]
        status = say(f"desk.status-{t.status}").render(language)
        table.append([t.name, status, t.institution, province_cell(t.province, language), *people])
    content = as_xlsx({"teams": table})
    return StoredFile(name=f"{live.id}-teams.xlsx", content=content, media_type=XLSX_TYPE)


def team_file(site: Site, viewer: Viewer, contest_id: str, name: str) -> TeamFile:
    require_organiser(site, viewer, contest_id)
    with site.read_transaction(contest_id) as (session, live):
        team = team_named(session, live, name)
        history = history_of(site, session, live, viewer, team)
        return TeamFile(team=team_view(live, team), history=history)


def edit_team(
    site: Site, viewer: Viewer, contest_id: str, name: str, form: TeamForm, reason: str = ""
) -> TeamView:
    """Fields that the form was not given stay as they are."""
    with organising(site, viewer, contest_id, "edit-team", reason, whole=True) as action:
        team = team_named(action.session, action.live, name)
        before = team_view(action.live, team)
        whole = TeamForm.model_validate(dict(before) | form.model_dump(exclude_unset=True))
        fill(action.session, action.live, team, whole, complete=False)
        follow_address(site, action.session, action.live, team, before.email)
        after = team_view(action.live, team)
        changed = [field for field, value in after if value != getattr(before, field)]
        # The log can never be erased, so it holds no contact details.
        was = before.model_dump(include={"name", "institution", "province"} & set(changed))
        action.details = {"team": before.name, "changed": changed, "before": was}
        action.details["after"] = after.model_dump(include=set(was))
    return after


def set_status(
    site: Site,
    viewer: Viewer,
    contest_id: str,
    name: str,
    status: Literal["active", "disqualified"],
    reason: str = "",
) -> TeamView:
    """Approve or reinstate a team, or turn it down or disqualify it."""
    if status == "disqualified":
        require_reason(site, viewer, contest_id, reason)
    step = "approve" if status == "active" else "disqualify"
    with organising(site, viewer, contest_id, step, reason, whole=True) as action:
        team = team_named(action.session, action.live, name)
        action.details = {"team": team.name, "before": team.status}
        undo_removal(action.session, [team])
        if team.status == "unqualified":
            raise Conflict(say("organising.did-not-advance", team=team.name))
        if team.status != status:
            team.status, team.status_changed_at = status, site.clock()
        team.status_reason = action.reason if status == "disqualified" else None
        action.live.touch(team)
    return team_view(action.live, team)


def approve_waiting(
    site: Site, viewer: Viewer, contest_id: str, names: Collection[str], reason: str = ""
) -> None:
    """Those of the named teams that still await approval."""
    with organising(site, viewer, contest_id, "approve-all", reason, whole=True) as action:
        waiting = (TeamRow.contest_id == action.live.id) & (TeamRow.status == "pending")
        teams = [
            t for t in action.session.scalars(select(TeamRow).where(waiting)) if t.name in names
        ]
        for team in teams:
            team.status, team.status_changed_at = "active", site.clock()
            action.live.touch(team)
        action.happened, action.details = bool(teams), {"teams": [team.name for team in teams]}


def replace_token(
    site: Site, viewer: Viewer, contest_id: str, name: str, reason: str = ""
) -> Registered:
    """The old token stops working at once."""
    try:
        with organising(site, viewer, contest_id, "replace-token", reason, whole=True) as action:
            team = team_named(action.session, action.live, name)
            # Whoever is shown the token could use it in another organiser's round.
            renewed = renew_token(action.session, team, every_round=viewer.is_owner)
            action.details = {"team": renewed.team}
    except NotSaved:
        return renewed.unsaved()
    return renewed
