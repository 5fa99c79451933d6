"""The award rules, applied to a contest's final board. For the service alone."""

from dataclasses import dataclass

from sqlalchemy.orm import Session

from leaderboard.rules.awards import Contender, Placing, placings, with_defence
from leaderboard.service.site import Site
from leaderboard.store.contests import LiveContest
from leaderboard.store.standings import Standing, TeamFacts


@dataclass(frozen=True)
class Placed:
    placing: Placing
    standing: Standing
    # The final board's total, and that with any defence mark weighed in.
    board_score: float
    score: float


def placed_teams(site: Site, session: Session, live: LiveContest) -> list[Placed]:
    records = site.standings.current(session, live).teams.values()
    standings = {
        record.team.id: record.standings[live.final_board]
        for record in records
        if live.final_board in record.standings and _was_in_at_the_close(live, record.team)
    }
    totals = {key: standing.merit(live.spec.profile) for key, standing in standings.items()}
    weight = live.spec.awards.defence_weight if live.spec.follows else 0
    contenders = {
        key: Contender(
            id=key,
            province=standing.team.province,
            score=with_defence(totals[key], standing.team.defence, weight),
            arrival=standing.entry.arrival,
            removed=not standing.team.listed,
        )
        for key, standing in standings.items()
    }
    sign = live.spec.direction
    return [
        Placed(p, standings[p.id], sign * totals[p.id], sign * contenders[p.id].score)
        for p in placings(list(contenders.values()), live.spec.awards)
    ]


def _was_in_at_the_close(live: LiveContest, team: TeamFacts) -> bool:
    if team.kind == "baseline":
        return False
    return team.left_at is None or not live.schedule.in_time(team.left_at)
