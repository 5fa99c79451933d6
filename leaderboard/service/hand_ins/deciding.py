"""Accepting and returning what teams have handed in. A decision names the version that was seen."""

from collections.abc import Mapping, Sequence
from datetime import datetime, time

from sqlalchemy import select

from evaluators.contest.dates import moment
from evaluators.messages import say
from leaderboard.rules.names import LONGEST_NAME, name_key, tidy_name
from leaderboard.service.access import Viewer
from leaderboard.service.errors import Conflict, Invalid, NotFound
from leaderboard.service.hand_ins.items import item_named
from leaderboard.service.hand_ins.requirements import named_item
from leaderboard.service.organising import Action, organising
from leaderboard.service.site import Site
from leaderboard.service.teams.removal import MOST_TEAMS, TeamsChanged, quoted
from leaderboard.store.tables import TeamRow
from leaderboard.store.tables_hand_ins import HandInRow, HandInState

# A team, and its latest version if it has one.
_Latest = tuple[TeamRow, HandInRow | None]


def accept(
    site: Site,
    viewer: Viewer,
    contest_id: str,
    name: str,
    versions: Mapping[str, int],
    reason: str = "",
) -> TeamsChanged:
    """`versions` is by team. 0 accepts an item that is missing, as when it came on paper."""
    with organising(
        site, viewer, contest_id, "accept-hand-in", reason, whole=True, reviewers_too=True
    ) as action:
        return _accepted(site, action, name, _as_seen(action, name, versions))


def accept_waiting(
    site: Site, viewer: Viewer, contest_id: str, name: str, until: str, reason: str = ""
) -> TeamsChanged:
    """All that wait and had arrived by `until`, a time as contest.yaml would give it."""
    with organising(
        site, viewer, contest_id, "accept-hand-in", reason, whole=True, reviewers_too=True
    ) as action:
        item_named(action.live, name)
        waiting = (
            select(TeamRow, HandInRow)
            .join(HandInRow, HandInRow.team_id == TeamRow.id)
            .where(TeamRow.contest_id == action.live.id, TeamRow.status != "removed")
            .where(HandInRow.item == name, HandInRow.state == "waiting", ~HandInRow.replaced)
            .where(HandInRow.received_at <= _time(action, until))
            .order_by(TeamRow.id)
        )
        found: list[_Latest] = [(team, row) for team, row in action.session.execute(waiting)]
        if not found:
            raise Conflict(say("handing.none-waiting"))
        teams = quoted([team.name for team, _ in found])
        action.warnings.append(say("handing.accepts-many", count=len(found), teams=teams))
        return _accepted(site, action, name, found)


def give_back(
    site: Site, viewer: Viewer, contest_id: str, name: str, team: str, version: int, reason: str
) -> TeamsChanged:
    """The team is shown the reason, and may hand in again. It also takes an acceptance back."""
    with organising(
        site, viewer, contest_id, "return-hand-in", reason, whole=True, reviewers_too=True
    ) as action:
        ((owner, row),) = _as_seen(action, name, {team: version})
        if not action.reason:
            raise Invalid(say("organising.reason-required"))
        if row is None:
            raise Conflict(say("handing.nothing-to-return", team=owner.name))
        if (row.state, row.reason) == ("returned", action.reason):
            action.happened = False
            return TeamsChanged(teams=[], unchanged=[owner.name])
        if row.state == "accepted" and (purpose := item_named(action.live, name).required_for):
            item = named_item(action.live.spec, name)
            action.warnings.append(say(f"handing.loses-{purpose}", team=owner.name, item=item))
        _decide(site, action, owner, row, "returned")
        action.details = {"team": owner.name, "item": name, "version": row.version}
        return TeamsChanged(teams=[owner.name], unchanged=[])


def _accepted(site: Site, action: Action, name: str, found: Sequence[_Latest]) -> TeamsChanged:
    versions = {}
    for team, row in found:
        if row is None:
            row = HandInRow(contest_id=team.contest_id, team_id=team.id, item=name, version=1)
            action.session.add(row)
        if row.state != "accepted":
            _decide(site, action, team, row, "accepted")
            versions[team.name] = row.version
    action.happened = bool(versions)
    action.details = {"teams": list(versions), "item": name, "versions": list(versions.values())}
    unchanged = [team.name for team, _ in found if team.name not in versions]
    return TeamsChanged(teams=list(versions), unchanged=unchanged)


def _decide(site: Site, action: Action, team: TeamRow, row: HandInRow, state: HandInState) -> None:
    row.state, row.decided_at = state, site.clock()
    row.reason = action.reason if state == "returned" else None
    action.live.touch(team)


def _as_seen(action: Action, name: str, versions: Mapping[str, int]) -> list[_Latest]:
    """All of them, or a refusal."""
    item_named(action.live, name)
    if not 0 < len(versions) <= MOST_TEAMS:
        raise Invalid(say("leads.how-many", most=MOST_TEAMS))
    seen = {name_key(team): version for team, version in versions.items()}
    latest = (HandInRow.team_id == TeamRow.id) & (HandInRow.item == name) & ~HandInRow.replaced
    named = (
        select(TeamRow, HandInRow)
        .outerjoin(HandInRow, latest)
        .where(TeamRow.contest_id == action.live.id, TeamRow.name_key.in_(seen))
        .order_by(TeamRow.id)
    )
    found: list[_Latest] = [(team, row) for team, row in action.session.execute(named)]
    known = {team.name_key for team, _ in found}
    if unknown := [tidy_name(t)[:LONGEST_NAME] for t in versions if name_key(t) not in known]:
        raise NotFound(say("leads.unknown-teams", count=len(unknown), names=quoted(unknown)))
    if others := [t.name for t, row in found if seen[t.name_key] != (row.version if row else 0)]:
        raise Conflict(say("handing.another-version", teams=quoted(others)))
    return found


def _time(action: Action, written: str) -> datetime:
    """To the end of its second, since pages and sheets show no less."""
    try:
        return moment(written, action.live.spec.zone, time.max).replace(microsecond=999_999)
    except ValueError:
        raise Invalid(say("settings.date", value=written[:80])) from None
