"""Groups of teams whose wrong answers come from one source: a shared file, or a shared model.

A ring is grown from a suspicious pair, and judged against the teams outside it alone. So it cannot
hide by making its own errors look popular, as it can from a test of pairs.
"""

import math
from collections.abc import Generator, Sequence

import numpy as np

from evaluators.metrics.metric import Numbers
from evaluators.statistics.answer_table import AnswerTable, Bytes, Rows, matches
from evaluators.statistics.bootstrap import ALPHA
from evaluators.statistics.copies import FEWEST_ERRORS, Caveat, Copies, Likeness

FEWEST_MEMBERS = 3
# A ring's errors are those that more than a share of its members make, and a member makes a share
# of those. The second search finds a close ring inside a loose one.
_CONSENSUS = 2 / 3
_SEARCHES = ((_CONSENSUS, 0.65), (0.85, 0.92))
# A ring is loose if its members all agree on less than this share of the items.
_CLOSE_AGREEMENT = 0.6
# It counts as one more outsider, and is all there is to go by where the whole field is the ring.
_TEMPTING = 0.6
# A ring that is most of the field makes none of its pairs surprising.
_ALWAYS_TRIED = 100
_MOST_ROUNDS = 8
# So many outsiders tell how popular an error is about as well as all of them.
_SAMPLED = 300

# Items, and the error on each.
_Source = tuple[Rows, Bytes]


def search_for_rings(table: AnswerTable, copies: Copies) -> Generator[None, None, list[Likeness]]:
    """Yields wherever a caller may stop. Teams with identical answers are not listed again."""
    rings: list[Likeness] = []
    listed = [(_teams(table, one), one) for one in copies.found if len(one.rows) >= FEWEST_MEMBERS]
    listed = [(teams, one) for teams, one in listed if one.caveat is None]
    chance = math.sqrt(2 * math.log(len(table.teams) + 1)) + 1
    pairs = [
        pair for n, (z, *pair) in enumerate(copies.suspects) if n < _ALWAYS_TRIED or z > chance
    ]
    for shares in _SEARCHES:
        taken: set[int] = set()
        for pair in pairs:
            yield None
            teams = set(table.teams[pair].tolist())
            if teams & taken or (members := _grown(table, pair, taken, *shares)) is None:
                continue
            around = [np.array(ring.rows) for own, ring in listed if teams & own]
            around = [rows for rows in around if len(rows) > len(members)]
            if (ring := _judged(table, members, around)) is None:
                continue
            taken |= (teams := _teams(table, ring))
            closer = ring.caveat != "loose"
            if not any(
                teams == own or (teams < own and not (closer and known.caveat == "loose"))
                for own, known in listed
            ):
                # A part of it may have been found first.
                parts = [one for own, one in listed if own < teams and one.caveat == "loose"]
                rings = [one for one in rings if one not in parts]
                listed.append((teams, ring))
                rings.append(ring)
    return rings


def can_hold_a_ring(table: AnswerTable) -> bool:
    """The smallest ring can be told from chance only beside another team."""
    return len(table.latest) > FEWEST_MEMBERS


def _teams(table: AnswerTable, found: Likeness) -> set[int]:
    return set(table.teams[list(found.rows)].tolist())


def _grown(
    table: AnswerTable, pair: Sequence[int], taken: set[int], consensus: float, least: float
) -> Rows | None:
    """The pair and the likeliest third, and then whoever makes enough of the group's errors."""
    items, errors = _source(table, np.array(pair))
    shared = matches(table.errors, items, errors)
    expected = table.telling * (shared.sum() / table.telling.sum())
    surprise = (shared - expected) / np.sqrt(expected + 1)
    surprise[np.isin(table.teams, table.teams[pair])] = -np.inf
    if surprise[third := surprise.argmax()] == -np.inf or table.teams[third] in taken:
        return None
    members = np.array([*pair, third])
    for _ in range(_MOST_ROUNDS):
        items, errors = _source(table, members, consensus)
        if len(items) < FEWEST_ERRORS:
            return None
        shared = matches(table.errors, items, errors)
        rows = np.flatnonzero(shared >= least * len(items))
        rows = rows[np.argsort(-shared[rows], kind="stable")]
        before, members = members, np.sort(rows[np.unique(table.teams[rows], return_index=True)[1]])
        if len(members) < FEWEST_MEMBERS:
            return None
        if np.array_equal(before, members):
            break
    is_known = 2 * len(taken.intersection(table.teams[members].tolist())) > len(members)
    return None if is_known else members


def _source(table: AnswerTable, members: Rows, consensus: float = _CONSENSUS) -> _Source:
    """Where most members make one error, it is the median of their bytes."""
    theirs = table.errors.take(members, axis=1)
    median = np.sort(theirs, axis=1, kind="stable")[:, len(members) // 2]
    votes = np.count_nonzero(theirs == median[:, None], axis=1)
    items = np.flatnonzero((median != 0) & (votes > consensus * len(members)))
    return items, median[items]


def _judged(table: AnswerTable, members: Rows, around: Sequence[Rows]) -> Likeness | None:
    """Drops each member whom chance explains, and then the ring if chance explains its choice."""
    tries = math.log(len(table.teams))
    while True:
        if len(members) < FEWEST_MEMBERS:
            return None
        items, errors = _source(table, members)
        if len(items) < FEWEST_ERRORS:
            return None
        made = matches(table.errors.take(members, axis=1), items, errors) / len(items)
        expected = _expected(table, members, (items, errors), around)
        evidence = len(items) * divergence(np.maximum(made, expected), expected) - tries
        if (stays := evidence > -math.log(ALPHA)).all():
            break
        members = members[stays]
    # One member is spent on naming the errors, which were picked from among all of its own.
    pool = round(table.telling[members].mean() + len(items) * (1 - made.mean()))
    choices = math.log(math.comb(max(pool, len(items)), len(items)))
    if evidence.sum() - evidence.max() < choices + tries - math.log(ALPHA):
        return None
    answered, same, wrong = table.agreement(members)
    others = table.outside(members)
    caveat: Caveat | None = None
    if len(others) < FEWEST_MEMBERS:
        caveat = "no-outsiders"
    elif same.sum() < _CLOSE_AGREEMENT * answered:
        caveat = "loose"
    outside = table.giving(items, errors, others).mean() / len(others) if len(others) else None
    counts = answered, int(same.sum()), int(wrong.sum())
    rows = tuple(members.tolist())
    return Likeness("ring", rows, *counts, caveat, len(items), float(made.mean()), outside)


def _expected(
    table: AnswerTable, members: Rows, source: _Source, around: Sequence[Rows]
) -> Numbers:
    """The share of the ring's errors that each member would make by itself.

    It is the highest of the outsiders' share, more for a member that errs more than they do; the
    strong outsiders', who share wrong keys; and that of the rest of a ring around this one.
    """
    (items, errors), size = source, _SAMPLED + 2 * len(members)
    others = table.outside(members, _sample(table.latest, size))
    # Whoever left these items out says nothing about them.
    attempted = others[table.codes[np.ix_(others, items)].any(axis=1)]
    groups = [attempted, table.strongest(attempted)]
    groups += [table.outside(members, _sample(ring, size)) for ring in around]
    shares = [
        (table.giving(items, errors, group).mean() + _TEMPTING) / (len(group) + 1)
        for place, group in enumerate(groups)
        if place == 0 or len(group) >= FEWEST_MEMBERS
    ]
    usual = table.error_rates[attempted].mean() if len(attempted) else 0
    weakness = table.error_rates[members] / usual if usual else np.ones(len(members))
    return np.asarray(np.clip(shares[0] * weakness, max(shares), 0.999))


def _sample(rows: Rows, size: int) -> Rows:
    return rows if len(rows) <= size else np.random.default_rng(0).choice(rows, size, replace=False)


def divergence(share: Numbers, expected: Numbers) -> Numbers:
    """Kullback and Leibler's, which bounds the log of the chance of so high a share, per item."""
    rest = np.maximum(1 - share, 1e-12)
    return np.asarray(share * np.log(share / expected) + rest * np.log(rest / (1 - expected)))
