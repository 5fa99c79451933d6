"""What a set of teams decides: the pools and the awards, with them and without."""

from collections import Counter
from collections.abc import Collection, Iterable

from evaluators.contest.spec import ContestSpec
from leaderboard.rules.awards import Contender, Placing, places, placings, pools
from leaderboard.service.awards.placings import contenders_in, pool_name
from leaderboard.service.consequences.views import AwardChange, Prize
from leaderboard.service.views import View
from leaderboard.store.contests import LiveContest
from leaderboard.store.standings import Standings


class PoolStake(View):
    # A province, `merged` or `all`.
    pool: str
    # 0 where there is no such pool.
    teams: int
    teams_without: int
    prizes: int
    prizes_without: int


class Stakes(View):
    # Only the pools whose size they change.
    pools: list[PoolStake]
    # The provinces that stand alone only through them.
    provinces: list[str]
    # How many more prizes there are with them.
    prizes_added: int
    # Of the other teams: `before` is with them, and `after` without.
    awards: list[AwardChange]


def stakes_of(live: LiveContest, standings: Standings, teams: Collection[int]) -> Stakes:
    """As the final board stands now."""
    spec, field = live.spec, contenders_in(live, standings)
    others = [team for team in field if team.id not in teams]
    now, without = _sizes(spec, field), _sizes(spec, others)
    rows = [
        PoolStake(
            pool=pool_name(spec, pool),
            teams=now[pool],
            teams_without=without[pool],
            prizes=_prizes(spec, now[pool]),
            prizes_without=_prizes(spec, without[pool]),
        )
        for pool in {**now, **without}
        if now[pool] != without[pool]
    ]
    before = {placing.id: placing for placing in placings(field, spec.awards)}
    changes = (
        AwardChange(
            team=standings.teams[after.id].team.name,
            before=_prize(spec, before[after.id]),
            after=_prize(spec, after),
        )
        for after in placings(others, spec.awards)
        if after.award != before[after.id].award
    )
    return Stakes(
        pools=rows,
        provinces=[pool for pool in now if pool and not without[pool]],
        prizes_added=sum(row.prizes - row.prizes_without for row in rows),
        awards=sorted(changes, key=_largest_loss_first),
    )


class Provinces:
    """Tells which provinces a set of teams makes stand alone, in time for the set's size."""

    def __init__(self, live: LiveContest, standings: Standings) -> None:
        self._fewest = live.spec.awards.min_pool
        self._pools = pools(contenders_in(live, standings), live.spec.awards)
        self._homes = {team.id: pool for pool, teams in self._pools.items() for team in teams}

    def made_by(self, teams: Iterable[int]) -> list[str]:
        counts = Counter(filter(None, map(self._homes.get, teams)))
        return sorted(p for p, own in counts.items() if len(self._pools[p]) - own < self._fewest)


def _sizes(spec: ContestSpec, field: list[Contender]) -> Counter[str | None]:
    return Counter({pool: len(teams) for pool, teams in pools(field, spec.awards).items()})


def _prizes(spec: ContestSpec, teams: int) -> int:
    return min(teams, sum(places(teams, spec.awards)))


def _prize(spec: ContestSpec, placing: Placing) -> Prize:
    return Prize.of(placing, pool=pool_name(spec, placing.pool))


def _largest_loss_first(change: AwardChange) -> int:
    before, after = (prize and prize.award for prize in (change.before, change.after))
    return (before or 4) - (after or 4)
