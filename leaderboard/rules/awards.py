"""Pools, prize levels and advancement."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction
from itertools import accumulate

from evaluators.contest.season_spec import Awards
from leaderboard.rules.ranks import ranked


@dataclass(frozen=True)
class Contender:
    """A team that had a valid entry at the close."""

    id: int
    province: str | None
    score: float
    arrival: tuple[datetime, int]
    # Removed since. It still counts towards the size of its pool, so that removing a team moves
    # the next one up, and never dissolves a pool or takes an award from a third.
    removed: bool = False


@dataclass(frozen=True)
class Placing:
    id: int
    # A province that stands alone; None for the pool of all the others.
    pool: str | None
    rank: int
    award: int | None
    advances: bool


def placings(contenders: Sequence[Contender], awards: Awards) -> list[Placing]:
    """Pool by pool, best first. Teams that tie share a rank, and with it an award."""
    placed = []
    for pool, members in pools(contenders, awards).items():
        edges = list(accumulate(places(len(members), awards)))
        standing = (member for member in members if not member.removed)
        for rank, team in ranked(standing, lambda team: team.score, lambda team: team.arrival):
            award = next((level for level, edge in enumerate(edges, 1) if rank <= edge), None)
            advances = award is not None and award <= awards.advance
            placed.append(Placing(team.id, pool, rank, award, advances))
    return placed


def pools(contenders: Sequence[Contender], awards: Awards) -> dict[str | None, list[Contender]]:
    sizes = Counter(team.province for team in contenders if team.province and awards.by_province)
    alone = sorted(province for province, size in sizes.items() if size >= awards.min_pool)
    found: dict[str | None, list[Contender]] = {pool: [] for pool in (*alone, None)}
    for team in contenders:
        found[team.province if team.province in alone else None].append(team)
    return {pool: members for pool, members in found.items() if members}


def places(teams: int, awards: Awards) -> list[int]:
    """How many teams each prize level takes."""
    # As fractions, because 0.1 × 30 is a little over 3 in floating point.
    return list(awards.counts) or [math.ceil(Fraction(str(s)) * teams) for s in awards.shares]


def with_defence(score: float, mark: float | None, weight: float) -> float:
    """A final's total. A mark that has not been given counts as 0."""
    return (1 - weight) * score + weight * (mark or 0)
