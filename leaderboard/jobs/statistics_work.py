"""The work behind intervals and Insights. It reads no store, and asks for what it lacks."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from evaluators.contest.contest import Contest
from evaluators.items import Board, Profile
from evaluators.scoring.measures import Measures
from evaluators.statistics.answer_table import AnswerRows
from evaluators.statistics.blocks import search_for_blocks
from evaluators.statistics.bootstrap import Bootstrap, Resampled
from evaluators.statistics.copies import Likeness, search_for_copies
from evaluators.statistics.difficulty import ItemDifficulty, item_difficulty
from evaluators.statistics.doubtful_keys import DoubtfulKey, doubtful_keys, is_covered, near_misses
from evaluators.statistics.rank_ranges import rank_ranges
from evaluators.statistics.responses import Tabulator
from evaluators.statistics.rings import can_hold_a_ring, search_for_rings
from evaluators.statistics.shared_errors import (
    SharedErrors,
    is_tested,
    search_for_shared_errors,
)
from leaderboard.jobs.steps import Kept, Work
from leaderboard.store.answers import StoredAnswers

_ASKED_AT_ONCE = 256
MOST_PAIRS = 1_000


@dataclass(frozen=True)
class Lacking:
    """The reply maps at least one of these submission ids to its stored bytes."""

    submissions: Sequence[str]


@dataclass(frozen=True)
class Bounds:
    by_submission: Mapping[str, tuple[float, float]]


@dataclass(frozen=True)
class RankRanges:
    in_order: Sequence[tuple[int, int]]


@dataclass(frozen=True)
class Results:
    difficulty: Sequence[ItemDifficulty]
    doubts: Sequence[DoubtfulKey]
    near_misses: Sequence[DoubtfulKey]
    pairs: Sequence[SharedErrors]
    # The tasks that gave those checks something to run on.
    doubted_in: Sequence[str]
    paired_in: Sequence[str]
    # Among all submissions. Each is None if they gave the check nothing to run on.
    copies: Sequence[Likeness] | None
    rings: Sequence[Likeness] | None


def work_out_intervals(
    contest: Contest,
    kept: Kept,
    *,
    board: Board,
    profile: Profile,
    seed: int,
    basis_id: int,
    ranked: Sequence[str],
    unbounded: Sequence[str],
) -> Work:
    """Says the `Bounds` of the unbounded, then the `RankRanges` of the ranked."""
    bootstrap, name = Bootstrap(contest, board, profile, seed=seed), (contest.id, board, profile)
    needed = dict.fromkeys([*ranked, *unbounded])
    kept_basis, draws = kept.get(name) or (None, dict[str, Resampled]())
    draws = {key: draws[key] for key in needed if key in draws and kept_basis == basis_id}
    kept.put(name, (basis_id, draws), len(needed) * 8 * bootstrap.resamples)

    def resample(stored: Mapping[str, Mapping[str, bytes]]) -> Iterator[None]:
        totals = bootstrap.totals(map(_measures, stored.values()))
        for key, total in zip(stored, totals, strict=True):
            draws[key] = total
            yield None

    yield from _taking_in((key for key in unbounded if key not in draws), resample)
    yield Bounds({key: draws[key].interval() for key in unbounded})
    yield from _taking_in((key for key in ranked if key not in draws), resample)
    ranges = []
    for found in rank_ranges([draws[key] for key in ranked], contest.direction):
        ranges.append(found)
        yield None
    yield RankRanges(ranges)


def work_out_insights(
    contest: Contest, kept: Kept, *, basis_id: int, field: Sequence[str], teams: Mapping[str, int]
) -> Work:
    """Says its `Results`. `teams` is by submission, the earliest first, and includes the field."""
    kept_basis, tabulator, rows = kept.get(contest.id) or (None, None, None)
    if tabulator is None or rows is None or kept_basis != basis_id:
        tabulator = Tabulator(contest, "all", contest.spec.profile)
        rows = AnswerRows(contest, "all", contest.spec.profile)
    items = sum(len(task.items) for task in contest.tasks.values())
    kept.put(contest.id, (basis_id, tabulator, rows), (12 * len(field) + 5 * len(teams)) * items)
    untabulated = {key for key in field if key not in tabulator}

    def tabulate(stored: Mapping[str, tuple[bytes, Mapping[str, bytes]]]) -> Iterator[None]:
        for key, (packed, measures) in stored.items():
            answers = StoredAnswers(packed)
            entry = {task: answers.of(task) for task in measures}, _measures(measures)
            if key in untabulated:
                tabulator.add(key, entry)
            if key not in rows:
                rows.add(key, entry)
            yield None

    yield from _taking_in((key for key in teams if key in untabulated or key not in rows), tabulate)
    table = rows.table(list(teams), list(teams.values()))
    copies = (yield from search_for_copies(table)) if len(table.latest) > 1 else None
    rings = None
    if copies and can_hold_a_ring(table) and any(task.by_item for task in contest.tasks.values()):
        rings = yield from search_for_rings(table, copies)
        rings += yield from search_for_blocks(table, copies.found + rings)
    responses = tabulator.responses(field)
    yield None
    difficulty = item_difficulty(responses)
    yield None
    doubts, near = doubtful_keys(responses), near_misses(responses)
    for so_far in search_for_shared_errors(responses, MOST_PAIRS):
        pairs = so_far
        yield None
    doubted_in = [of.task.name for of in responses.tasks if is_covered(of)]
    paired_in = [of.task.name for of in responses.tasks if is_tested(of)]
    found = copies.found if copies else None
    yield Results(difficulty, doubts, near, pairs, doubted_in, paired_in, found, rings)


def _taking_in(lacking: Iterable[str], take: Callable[[Any], Iterator[None]]) -> Work:
    left = list(lacking)
    while left:
        stored = yield Lacking(left[:_ASKED_AT_ONCE])
        yield from take(stored)
        left = [key for key in left if key not in stored]


def _measures(stored: Mapping[str, bytes]) -> dict[str, Measures]:
    return {task: Measures.from_bytes(content) for task, content in stored.items()}
