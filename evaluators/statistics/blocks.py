"""Rings that share a block of right answers, and so have few errors in common to be found by.

Their members never err inside the block, and err freely on the other items, the open ones. Teams
that are merely strong spread their errors over all the hard items.
"""

import math
from collections.abc import Generator, Sequence

import numpy as np

from evaluators.metrics.metric import Mask, Numbers
from evaluators.statistics.answer_table import AnswerTable, Rows, matches
from evaluators.statistics.bootstrap import ALPHA
from evaluators.statistics.copies import FEWEST_ERRORS, Caveat, Likeness
from evaluators.statistics.rings import FEWEST_MEMBERS, divergence

# A block is this share of the items or more. A member makes this share of its errors outside it.
_BLOCK = 0.5
_CONFINED = 0.9
# An item is open if two members miss it, or this share of them if that is more.
_MISSING = 0.05
# From one team, the group grows to the likeliest so many, and then to all that fit.
_FIRST_SIZES = (6, 12)
_MOST_ROUNDS = 8


def search_for_blocks(
    table: AnswerTable, listed: Sequence[Likeness]
) -> Generator[None, None, list[Likeness]]:
    """Among each team's best row. A group that is already listed is not listed again."""
    rows = table.strongest(np.arange(len(table.teams)), share=1)
    rows = np.sort(rows[np.unique(table.teams[rows], return_index=True)[1]])
    rows = rows[table.telling[rows] >= FEWEST_ERRORS]
    search = _Search(table, rows)
    known = [set(table.teams[list(one.rows)].tolist()) for one in listed if not one.caveat]
    known = [teams for teams in known if len(teams) >= FEWEST_MEMBERS]
    blocks, taken = [], np.zeros(len(rows), dtype=bool)
    right = table.answered[rows] - table.telling[rows]
    for seed in np.flatnonzero(right >= _BLOCK * table.codes.shape[1]).tolist():
        yield None
        if taken[seed] or taken[members := search.grown(seed)].any():
            continue
        if block := search.judged(members):
            taken[members] = True
            if not any(set(table.teams[list(block.rows)].tolist()) <= teams for teams in known):
                blocks.append(block)
    return blocks


class _Search:
    """Teams are places among `rows`."""

    def __init__(self, table: AnswerTable, rows: Rows) -> None:
        self._table, self._rows = table, rows
        # By item and team.
        self._missed = (table.errors.take(rows, axis=1) != 0).view(np.uint8)
        self._errors = table.telling[rows]

    def grown(self, seed: int) -> Rows:
        members = np.array([seed])
        for size in _FIRST_SIZES:
            made = self._made_in(self._open(members))
            expected = self._errors * (made.sum() / self._errors.sum())
            surprise = (expected - made) / np.sqrt(expected + 1)
            members = np.argpartition(surprise, min(size, len(made) - 1))[:size]
        for _ in range(_MOST_ROUNDS):
            is_open = self._open(members)
            if is_open.mean() > 1 - _BLOCK:
                return members[:0]
            before = members
            members = np.flatnonzero(self._made_in(is_open) >= _CONFINED * self._errors)
            if len(members) < FEWEST_MEMBERS or np.array_equal(before, members):
                break
        return members

    def judged(self, members: Rows) -> Likeness | None:
        """Drops each member whom chance explains, then the group if chance explains its block."""
        table, tries = self._table, math.log(len(self._rows))
        while True:
            others = np.setdiff1d(np.arange(len(self._rows)), members)
            if len(members) < FEWEST_MEMBERS:
                return None
            is_open = self._open(members)
            made = self._made_in(is_open)
            strong = np.searchsorted(self._rows, table.strongest(self._rows[others]))
            # Without outsiders this is a half, which is the most that the open items can be.
            usual = [(made[o].sum() + 1) / (self._errors[o].sum() + 2) for o in (others, strong)]
            expected = np.full(len(members), max(usual))
            shares = np.maximum(made[members] / self._errors[members], expected)
            evidence = self._errors[members] * divergence(shares, expected) - tries
            if (stays := evidence > -math.log(ALPHA)).all():
                break
            members = members[stays]
        answered, same, wrong = table.agreement(self._rows[members])
        choices = math.log(math.comb(len(is_open), int(is_open.sum())))
        if evidence.sum() < choices - math.log(ALPHA) or same.mean() < _BLOCK:
            return None
        missed = self._made_in(same & ~wrong)[others] / max((same & ~wrong).sum(), 1)
        outside = float(missed.mean()) if len(others) else None
        rows, counts = tuple(self._rows[members].tolist()), (int(same.sum()), int(wrong.sum()))
        own = self._made_in(~same)[members].mean() / max(answered - same.sum(), 1)
        caveat: Caveat = "no-outsiders" if len(others) < FEWEST_MEMBERS else "block"
        return Likeness("block", rows, answered, *counts, caveat, None, float(own), outside)

    def _open(self, members: Rows) -> Mask:
        least = min(max(2, _MISSING * len(members)), len(members))
        return np.asarray(np.count_nonzero(self._missed.take(members, axis=1), axis=1) >= least)

    def _made_in(self, items: Mask) -> Numbers:
        """Each team's errors on these items."""
        places = np.flatnonzero(items)
        return matches(self._missed, places, np.ones(len(places), dtype=np.uint8)).astype(float)
