"""The consequences of an action. They hold sealed ranks, and so are the organiser's alone."""

from typing import Literal

from pydantic import Field

from evaluators.messages import Message, say
from leaderboard.rules.selection import BoardName
from leaderboard.rules.tracks import track_address
from leaderboard.service.views import Said, View


class RankChange(View):
    team: str
    rank: int | None
    new_rank: int | None
    score: float | None
    new_score: float | None


class Prize(View):
    # A province, `merged` or `all`.
    pool: str
    rank: int
    award: int | None
    advances: bool


class AwardChange(View):
    team: str
    # None for a team that is not ranked.
    before: Prize | None
    after: Prize | None

    @property
    def moves_prize(self) -> bool:
        sides = (self.before, self.after)
        was, to = (p and p.award and (p.award, p.pool, p.advances) for p in sides)
        return was != to


class EntryChange(View):
    team: str
    change: Literal["admitted", "ejected"]


class Dropped(View):
    task: str
    ids: list[str]


class LostUploads(View):
    team: str
    count: int


class Moves(View):
    """In one contest. Only what changes is listed."""

    contest: str
    track: str | None = None
    # Items that are deleted or withdrawn, and uploads that no longer count.
    items: list[Dropped] = Field(default_factory=list)
    uploads: list[LostUploads] = Field(default_factory=list)
    ranks: dict[BoardName, list[RankChange]] = Field(default_factory=dict)
    awards: list[AwardChange] = Field(default_factory=list)
    # Teams that keep their award, or have none, but move within a pool or a final's ranking.
    places: list[AwardChange] = Field(default_factory=list)
    # Of a round that follows another.
    entries: list[EntryChange] = Field(default_factory=list)

    @property
    def counts(self) -> dict[str, int]:
        """Of each kind of change that there is, the gravest first."""
        counts = {
            "entries": len(self.entries),
            "awards": len(self.awards),
            "items": sum(len(dropped.ids) for dropped in self.items),
            "uploads": sum(lost.count for lost in self.uploads),
            "ranks": len({row.team for rows in self.ranks.values() for row in rows}),
            "places": len(self.places),
        }
        return {name: count for name, count in counts.items() if count}

    @property
    def summary(self) -> Message:
        moved = [say(f"consequences.{name}", count=count) for name, count in self.counts.items()]
        return say(
            "consequences.outcome", contest=track_address(self.contest, self.track), moved=moved
        )


class Consequences(View):
    # Sent back as `confirm`, it has the action done only if these are still its consequences.
    code: str
    warnings: list[Said]
    # A line for each of `moves`.
    summary: list[Said]
    # The action's own contest, and then the rounds that follow it.
    moves: list[Moves]

    @property
    def is_empty(self) -> bool:
        return not (self.warnings or self.moves)
