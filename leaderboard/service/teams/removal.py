"""Removing teams that were never real, which takes them out of the pools, and undoing that."""

import json
from collections.abc import Collection, Sequence
from datetime import datetime

from sqlalchemy import select
from sqlalchemy.orm import Session

from evaluators.messages import say
from leaderboard.rules.names import LONGEST_NAME, name_key, tidy_name
from leaderboard.service.access import Viewer
from leaderboard.service.errors import Invalid, NotFound
from leaderboard.service.organising import Action, organising, require_reason
from leaderboard.service.site import Site
from leaderboard.service.views import View
from leaderboard.store.tables import SiteValue, TeamRow

MOST_TEAMS = 10_000

# With a team's id, it names the status that the team had before its removal.
_BEFORE = "before-removal:"
_MOST_QUOTED = 10


class TeamsChanged(View):
    teams: list[str]
    # Those that were removed already, or that were not removed and so could not be restored.
    unchanged: list[str]


def remove_teams(
    site: Site, viewer: Viewer, contest_id: str, names: Collection[str], reason: str
) -> TeamsChanged:
    """Nothing of them is deleted. Each is shown the reason."""
    require_reason(site, viewer, contest_id, reason)
    with organising(site, viewer, contest_id, "remove-teams", reason, whole=True) as action:
        named = _named(action, names)
        teams = [team for team in named if team.status != "removed"]
        if teams:
            first = quoted([team.name for team in teams])
            action.warnings.append(say("consequences.removes", count=len(teams), teams=first))
        for team in teams:
            since = team.status_changed_at and team.status_changed_at.isoformat()
            before = json.dumps([team.status, team.status_reason, since])
            action.session.add(SiteValue(name=f"{_BEFORE}{team.id}", value=before))
            team.status, team.status_reason = "removed", action.reason
            team.status_changed_at = site.clock()
        return _logged(action, named, teams)


def restore_teams(
    site: Site, viewer: Viewer, contest_id: str, names: Collection[str], reason: str = ""
) -> TeamsChanged:
    """Each is as it was: one that was disqualified, or awaited approval, is so again."""
    with organising(site, viewer, contest_id, "restore-teams", reason, whole=True) as action:
        named = _named(action, names)
        teams = [team for team in named if team.status == "removed"]
        undo_removal(action.session, teams)
        return _logged(action, named, teams)


def undo_removal(session: Session, teams: Collection[TeamRow]) -> None:
    """The time matters too: a team that left before the close counts towards no pool."""
    by_name = {f"{_BEFORE}{team.id}": team for team in teams}
    for kept in session.scalars(select(SiteValue).where(SiteValue.name.in_(by_name))).all():
        team = by_name[kept.name]
        team.status, team.status_reason, since = json.loads(kept.value)
        team.status_changed_at = since and datetime.fromisoformat(since)
        session.delete(kept)


def quoted(names: Sequence[str]) -> list[str]:
    """The first few, for a message."""
    return [*names[:_MOST_QUOTED], *["…"] * (len(names) > _MOST_QUOTED)]


def _named(action: Action, names: Collection[str]) -> list[TeamRow]:
    """All of them, or a refusal."""
    if not 0 < len(names) <= MOST_TEAMS:
        raise Invalid(say("leads.how-many", most=MOST_TEAMS))
    wanted = {name_key(name): name for name in names}
    ours = (TeamRow.contest_id == action.live.id, TeamRow.name_key.in_(wanted))
    teams = list(action.session.scalars(select(TeamRow).where(*ours).order_by(TeamRow.id)))
    if unknown := sorted(wanted.keys() - {team.name_key for team in teams}):
        first = [tidy_name(wanted[key])[:LONGEST_NAME] for key in unknown[:_MOST_QUOTED]]
        raise NotFound(say("leads.unknown-teams", count=len(unknown), names=first))
    return teams


def _logged(action: Action, named: list[TeamRow], changed: list[TeamRow]) -> TeamsChanged:
    for team in changed:
        action.live.touch(team)
    names, done = [team.name for team in changed], set(changed)
    action.happened, action.details = bool(names), {"teams": names}
    return TeamsChanged(teams=names, unchanged=[team.name for team in named if team not in done])
