"""Identical and nearly identical answers from different teams, listed outright.

No model of chance decides what is listed, so neither a perfect score nor a crowd of copies hides
one. A caveat says where honest teams would look the same.
"""

import hashlib
import math
from collections import defaultdict
from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from evaluators.metrics.metric import Mask
from evaluators.statistics.answer_table import TELLING, AnswerTable, Rows, matches
from evaluators.statistics.bootstrap import ALPHA

Kind = Literal["identical", "near", "ring", "block"]
Caveat = Literal["right", "common", "chance", "few", "filler", "loose", "no-outsiders", "block"]

# Answers are nearly identical if they differ on no more than this share of the items.
_HARDLY_ANY = 0.02
# So are those that differ on up to this share of the items that both answer, if they share enough
# telling errors: so many, such a share of the stronger one's, and so many for each difference.
_SOME = 0.1
FEWEST_ERRORS = 5
_SHARE_OF_ERRORS = 0.75
_ERRORS_A_DIFFERENCE = 0.4
# Of the earlier rows that may be near, the closest so many are compared item by item.
_COMPARED = 32
# Answers are few below this share of the items, kept within these bounds.
_FEW_OF_ITEMS, _FEW_ANSWERS, _MANY_ANSWERS = 0.1, 10, 50
# So many other teams tell how popular an answer is.
_SAMPLED = 300
_TILTS = np.geomspace(1e-3, 1, 16)[:, None]


@dataclass(frozen=True)
class Likeness:
    kind: Kind
    # One submission of each team, by its row in the table, the earliest first.
    rows: tuple[int, ...]
    # Items that any of them answers, that all answer alike, and that all get wrong alike.
    answered: int
    same: int
    wrong: int
    # Why honest teams could look like this.
    caveat: Caveat | None
    # A ring's errors in common, and the mean share of them that a member and an outsider make.
    # For a block: the share of the other items that a member misses, and of its right answers that
    # an outsider does.
    errors: int | None = None
    inside: float | None = None
    outside: float | None = None
    # Whether the counts leave out the tasks that have no single right answer.
    exact_only: bool = False


@dataclass(frozen=True)
class Copies:
    found: list[Likeness]
    # For each team, its most suspicious pair of rows and by how many standard errors.
    suspects: list[tuple[float, int, int]]


def search_for_copies(table: AnswerTable) -> Generator[None, None, Copies]:
    """Yields wherever a caller may stop. A set of teams is listed once, with its best evidence."""
    whole = yield from _search(table)
    found = whole.found
    # Free text is easily reworded, and would then hide that all the choices are the same.
    if _FEW_ANSWERS <= table.exact.sum() < len(table.exact):
        part = yield from _search(table.exact_part())
        found = found + [replace(one, exact_only=True) for one in part.found]
    best: dict[frozenset[int], Likeness] = {}
    for one in found:
        teams = frozenset(table.teams[list(one.rows)].tolist())
        best[teams] = min(best.get(teams, one), one, key=_weakness)
    return Copies(_without_repeats(table, list(best.values())), whole.suspects)


def _search(table: AnswerTable) -> Generator[None, None, Copies]:
    equal: defaultdict[bytes, dict[int, int]] = defaultdict(dict)
    for row in np.flatnonzero(table.answered).tolist():
        equal[hashlib.sha256(table.codes[row]).digest()].setdefault(int(table.teams[row]), row)
    groups = [list(by_team.values()) for by_team in equal.values()]
    alike: list[tuple[Kind, Sequence[int]]] = [("identical", g) for g in groups if len(g) > 1]
    scan = _Scan(table, np.array([group[0] for group in groups], dtype=np.intp))
    for place in range(1, len(groups)):
        if pair := scan.nearest_before(place):
            alike.append(("near", pair))
        yield None
    found = []
    for kind, rows in alike:
        found.append(_described(table, kind, rows))
        yield None
    return Copies(found, scan.suspects())


class _Scan:
    """Compares each distinct row with all earlier ones at once, by their telling errors."""

    def __init__(self, table: AnswerTable, rows: Rows) -> None:
        self._table, self._rows = table, rows
        self._errors = table.errors.take(rows, axis=1)
        self._teams, self._answered = table.teams[rows], table.answered[rows]
        self._telling = table.telling[rows]
        # By item and error, the share of all rows' errors that it makes up.
        counts = np.array([np.bincount(item, minlength=256) for item in self._errors], np.float32)
        self._shares = counts / max(self._telling.sum(), 1)
        self._suspects: dict[int, tuple[float, int, int]] = {}

    def nearest_before(self, place: int) -> tuple[int, int] | None:
        row, own, team = int(self._rows[place]), self._telling[place], int(self._teams[place])
        items = np.flatnonzero(self._errors[:, place])
        given, theirs = self._errors[items, place], self._telling[:place]
        shared = matches(self._errors[:, :place], items, given)
        is_other = self._teams[:place] != team
        expected = self._shares[items, given].sum() * theirs.astype(np.float32)
        surprise = np.where(is_other, (shared - expected) / np.sqrt(expected + 1), -np.inf)
        if shared[likeliest := surprise.argmax()] >= FEWEST_ERRORS and is_other[likeliest]:
            suspect = float(surprise[likeliest]), int(self._rows[likeliest]), row
            self._suspects[team] = max(self._suspects.get(team, suspect), suspect)

        apart = np.abs(self._answered[:place] - self._answered[place])
        apart += own + theirs - 2 * shared
        errs_alike = shared >= np.maximum(_SHARE_OF_ERRORS * np.minimum(own, theirs), FEWEST_ERRORS)
        # One difference adds at most 2 to `apart`.
        is_close = apart <= 2 * _HARDLY_ANY * self._table.codes.shape[1]
        for by_errors, may_be in ((True, errs_alike), (False, is_close)):
            places = np.flatnonzero(may_be & is_other)
            if len(places) > _COMPARED:
                places = np.sort(places[np.argpartition(apart[places], _COMPARED)[:_COMPARED]])
            if len(places) and (other := self._closest(row, self._rows[places], by_errors)) >= 0:
                return other, row
        return None

    def suspects(self) -> list[tuple[float, int, int]]:
        return sorted(self._suspects.values(), reverse=True)

    def _closest(self, row: int, others: Rows, by_errors: bool) -> int:
        """The earliest of the closest that is near enough, or -1."""
        own, theirs = self._table.codes[row], self._table.codes[others]
        differ = theirs != own
        either = ((theirs != 0) | (own != 0)).sum(axis=1)
        is_near = differ.sum(axis=1) <= _HARDLY_ANY * either
        if by_errors:
            both = (theirs != 0) & (own != 0)
            clashes = (differ & both).sum(axis=1)
            shared = (~differ & (self._table.grades[row] == TELLING)).sum(axis=1)
            is_near |= (clashes <= _SOME * both.sum(axis=1)) & (
                shared >= np.maximum(_ERRORS_A_DIFFERENCE * clashes, FEWEST_ERRORS)
            )
        closest = np.where(is_near, differ.sum(axis=1), math.inf).argmin()
        return int(others[closest]) if is_near.any() else -1


def _described(table: AnswerTable, kind: Kind, rows: Sequence[int]) -> Likeness:
    # The first two speak for an identical group.
    answered, same, wrong = table.agreement(rows[:2])
    caveat = _caveat(table, np.array(rows), same, wrong)
    return Likeness(kind, tuple(rows), answered, int(same.sum()), int(wrong.sum()), caveat)


def _caveat(table: AnswerTable, rows: Rows, same: Mask, wrong: Mask) -> Caveat | None:
    if same.sum() < min(max(_FEW_ANSWERS, _FEW_OF_ITEMS * len(same)), _MANY_ANSWERS, len(same)):
        return "few"
    items = np.flatnonzero(wrong & (table.grades[rows[0]] == TELLING))
    if len(items) < FEWEST_ERRORS:
        return "filler" if wrong.sum() - len(items) >= FEWEST_ERRORS else "right"
    others, errors = table.outside(rows), table.errors[items, rows[0]]
    peers = others, table.strongest(others)
    # An error that most others make, or most strong ones, is a trap or a wrong key.
    is_rare = np.all([2 * table.giving(items, errors, among) <= len(among) for among in peers], 0)
    if is_rare.sum() < FEWEST_ERRORS:
        return "common"
    chance = max(_log_chance(table, rows, among) for among in peers) * (len(rows) - 1)
    groups = math.log(math.comb(len(table.latest), len(rows)))
    return "chance" if chance + groups > math.log(ALPHA) else None


def _log_chance(table: AnswerTable, rows: Rows, among: Rows) -> float:
    """Chernoff's bound on a team like these coming as close to the first row as the second does."""
    first, second = table.codes[rows[:2]]
    both = (first != 0) & (second != 0)
    theirs = table.codes[among[:: len(among) // _SAMPLED + 1]]
    agreeing = (((theirs == first).sum(axis=0) + 0.5) / ((theirs != 0).sum(axis=0) + 1))[both]
    bounds = np.log(agreeing + (1 - agreeing) * _TILTS).sum(axis=1, keepdims=True)
    return float((bounds - (first != second)[both].sum() * np.log(_TILTS)).min())


def _weakness(found: Likeness) -> tuple[bool, bool, bool, int, int]:
    is_trivial, differences = found.caveat in ("few", "filler"), found.answered - found.same
    return is_trivial, found.caveat is not None, found.exact_only, differences, -found.rows[0]


def _without_repeats(table: AnswerTable, found: Sequence[Likeness]) -> list[Likeness]:
    """Leaves out teams that are all in a larger identical group whose evidence is as good."""
    kept: list[Likeness] = []
    groups_of: defaultdict[int, set[int]] = defaultdict(set)
    for one in sorted(found, key=lambda one: (_weakness(one)[:-1], -len(one.rows))):
        teams = table.teams[list(one.rows)].tolist()
        if not set.intersection(*(groups_of[team] for team in teams)):
            for team in teams:
                groups_of[team].add(len(kept))
            kept.append(one)
    return kept
