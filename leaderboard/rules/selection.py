"""Which of a team's submissions counts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from leaderboard.rules.ranks import for_ties

BoardName = Literal["A", "B"]
Selection = Literal["last", "best"]


@dataclass(frozen=True, slots=True)
class BoardEntry:
    """A submission that arrived in time and was not voided."""

    number: int
    received_at: datetime
    # The ranking profile's total on each board; None until it is fully scored.
    totals: Mapping[BoardName, float] | None
    # Just after the stamp of an earlier upload of its team, where that is later than its own.
    follows: datetime | None = None
    # -1 where the lowest total wins.
    direction: int = 1

    @property
    def arrival(self) -> tuple[datetime, int]:
        """Among all teams' entries."""
        return self.received_at, self.number

    @property
    def order(self) -> tuple[datetime, int]:
        """Among its own team's."""
        return self.follows or self.received_at, self.number

    def merit(self, board: BoardName) -> float:
        """Higher is better, and equal where the totals tie."""
        return self.direction * for_ties((self.totals or {})[board])


def counted(entries: Sequence[BoardEntry], rule: Selection, board: BoardName) -> BoardEntry | None:
    if board == "B":
        return _best(finalists(entries, rule), "B")
    scored = _scored(entries)
    return _best(scored, "A") if rule == "best" else next(reversed(scored), None)


def finalists(entries: Sequence[BoardEntry], rule: Selection) -> list[BoardEntry]:
    """The submissions that board B chooses from. Finding them needs no B score."""
    scored = _scored(entries)
    best = _best(scored, "A") if rule == "best" else None
    return [entry for entry in scored if entry is best or entry is scored[-1]]


def contenders(
    entries: Sequence[BoardEntry], rule: Selection, board: BoardName
) -> list[BoardEntry]:
    """Those that may count, for all that their rounded totals on A can tell."""
    scored = _scored(entries)
    top = max((entry.merit("A") for entry in scored), default=None)
    is_last_in = rule == "last" or board == "B"
    return [
        entry
        for entry in scored
        if (rule == "best" and entry.merit("A") == top) or (is_last_in and entry is scored[-1])
    ]


def undecided(entries: Sequence[BoardEntry], rule: Selection) -> list[BoardEntry]:
    """The unscored submissions whose scores could still change a board."""
    unscored = [entry for entry in entries if entry.totals is None]
    last = counted(entries, "last", "A")
    if rule == "best" or last is None:
        return unscored
    return [entry for entry in unscored if entry.order > last.order]


def _scored(entries: Sequence[BoardEntry]) -> list[BoardEntry]:
    return sorted((e for e in entries if e.totals is not None), key=lambda entry: entry.order)


def _best(in_order: Sequence[BoardEntry], board: BoardName) -> BoardEntry | None:
    """The earliest of those that tie."""
    return max(in_order, key=lambda entry: entry.merit(board), default=None)
