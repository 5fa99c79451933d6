"""What a team goes without until an item is accepted: the data, or a confirmed award."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Literal

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import Session

from evaluators.contest.spec import ContestSpec
from evaluators.messages import Named, say
from leaderboard.service.errors import Forbidden
from leaderboard.store.contests import LiveContest
from leaderboard.store.tables import TeamRow
from leaderboard.store.tables_hand_ins import HandInRow, HandInState

Purpose = Literal["data", "award"]


def required_for(spec: ContestSpec, purpose: Purpose) -> list[str]:
    return [name for name, item in spec.hand_ins.items() if item.required_for == purpose]


def named_item(spec: ContestSpec, name: str) -> Named:
    return spec.title_of_hand_in(name).named(name)


def require_data_items(session: Session, live: LiveContest, team: TeamRow) -> None:
    """A baseline is the organiser's own, and owes nothing."""
    if team.kind == "baseline" or not (required := required_for(live.spec, "data")):
        return
    states = _states(session, live, required, TeamRow.id == team.id)[team.id]
    lacking = [
        say(f"handing.lacks-{states.get(name, 'missing')}", item=named_item(live.spec, name))
        for name in required
        if states.get(name) != "accepted"
    ]
    if lacking:
        raise Forbidden(say("handing.data-first", items=lacking))


def lacking_for_awards(session: Session, live: LiveContest) -> Callable[[int], list[str]]:
    """Gives the items that are not accepted yet, for the id of a team in this phase."""
    required = required_for(live.spec, "award")
    states = _states(session, live, required) if required else {}
    return lambda team: [n for n in required if states.get(team, {}).get(n) != "accepted"]


def _states(
    session: Session, live: LiveContest, items: Iterable[str], *which: ColumnElement[bool]
) -> defaultdict[int, dict[str, HandInState]]:
    at_home = TeamRow.advanced_from if live.first else TeamRow.id
    query = (
        select(TeamRow.id, HandInRow.item, HandInRow.state)
        .join(HandInRow, HandInRow.team_id == at_home)
        .where(TeamRow.contest_id == live.id, HandInRow.item.in_(items), ~HandInRow.replaced)
    )
    states: defaultdict[int, dict[str, HandInState]] = defaultdict(dict)
    for team, item, state in session.execute(query.where(*which)):
        states[team][item] = state
    return states
