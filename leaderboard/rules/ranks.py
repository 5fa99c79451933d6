"""Ranks from totals."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

DECIMALS = 4

Row = TypeVar("Row")


def for_ties(total: float) -> float:
    """Totals that are shown alike are equal."""
    return round(total, DECIMALS)


def ranked(
    rows: Iterable[Row], total: Callable[[Row], float], arrival: Callable[[Row], Any]
) -> list[tuple[int, Row]]:
    """Equal totals share a rank (1, 2, 2, 4), and the earlier arrival is listed first."""
    keyed = sorted(
        ((-for_ties(total(row)), arrival(row), row) for row in rows), key=lambda k: k[:2]
    )
    ranks: dict[float, int] = {}
    return [(ranks.setdefault(key, place), row) for place, (key, _, row) in enumerate(keyed, 1)]
