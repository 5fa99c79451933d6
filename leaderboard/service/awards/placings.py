"""The award rules, applied to a contest's final board. For the service alone."""

from dataclasses import dataclass

from sqlalchemy.orm import Session

from evaluators.contest.spec import ContestSpec
from leaderboard.rules.awards import Contender, Placing, placings, with_defence
from leaderboard.service.site import Site
from leaderboard.store.contests import LiveContest
from leaderboard.store.standings import Standing, Standings, TeamRecord

# The pool of every team whose province does not stand alone, and of all where there are no pools.
MERGED, EVERYONE = "merged", "all"


@dataclass(frozen=True)
class Placed:
    placing: Placing
    standing: Standing
    # The final board's total, and that with any defence mark weighed in.
    board_score: float
    score: float


def placed_teams(site: Site, session: Session, live: LiveContest) -> list[Placed]:
    return placed_in(live, site.standings.current(session, live))


def placed_in(live: LiveContest, standings: Standings) -> list[Placed]:
    field = {contender.id: contender for contender in contenders_in(live, standings)}
    return [
        Placed(placing, standing, standing.scores[live.spec.profile].total, sign * score)
        for placing in placings(list(field.values()), live.spec.awards)
        for standing in [standings.teams[placing.id].standings[live.final_board]]
        for sign, score in [(standing.entry.direction, field[placing.id].score)]
    ]


def contenders_in(live: LiveContest, standings: Standings) -> list[Contender]:
    """The teams that make up the pools."""
    weight, records = defence_weight(live.spec), standings.teams.values()
    return [_contender(live, r, weight) for r in records if _was_in_at_the_close(live, r)]


def pool_name(spec: ContestSpec, pool: str | None) -> str:
    return pool or (MERGED if spec.awards.by_province else EVERYONE)


def defence_weight(spec: ContestSpec) -> float:
    """0 outside a final."""
    return spec.awards.defence_weight if spec.follows else 0


def _contender(live: LiveContest, record: TeamRecord, weight: float) -> Contender:
    team, standing = record.team, record.standings.get(live.final_board)
    if standing is None:
        return Contender(team.id, team.province, 0, (live.row.created_at, 0), removed=True)
    score = with_defence(standing.merit(live.spec.profile), team.defence, weight)
    return Contender(team.id, team.province, score, standing.entry.arrival, not team.listed)


def _was_in_at_the_close(live: LiveContest, record: TeamRecord) -> bool:
    team, in_time = record.team, live.schedule.in_time
    if team.kind == "baseline" or not team.is_real or (team.left_at and in_time(team.left_at)):
        return False
    is_voided_since = record.voided_at is not None and not in_time(record.voided_at)
    return live.final_board in record.standings or is_voided_since
