"""Intervals and rank ranges, computed in the background so that a board never waits for them."""

import hashlib
import logging
import math
import threading
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from evaluators.contest.contest import Contest
from evaluators.contest.items import Board
from evaluators.contest.spec import Profile
from evaluators.statistics.bootstrap import Bootstrap, Resampled
from evaluators.statistics.standing import uncertainty_of
from leaderboard.store.standings import Standing
from leaderboard.store.store import Store

# After working, rest this many times as long: a busy board must not cost a whole core.
_REST = 4
_LONGEST_REST_SECONDS = 20
# The request that asks for the work is answered first, without sharing the interpreter.
_HEAD_START_SECONDS = 0.05
# Rank ranges cost the square of the teams, and any new score voids them. So a board larger than
# this gets them once it has stood still for a moment.
_RANKED_AT_ONCE = 50
_STILL_SECONDS = 0.5
# Every read of the board asks again.
_AFTER_FAILURE_SECONDS = 5

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Subject:
    contest_id: str
    board: Board
    profile: Profile


@dataclass(frozen=True)
class Intervals:
    """Everything is by submission id."""

    basis_id: int = 0
    ranked: frozenset[str] = frozenset()
    draws: Mapping[str, Resampled] = field(default_factory=dict)
    bounds: Mapping[str, tuple[float, float]] = field(default_factory=dict)
    # Empty while the board has changed since, as one new team can move everyone's range.
    ranks: Mapping[str, tuple[int, int]] = field(default_factory=dict)
    ready: bool = False


@dataclass(frozen=True)
class _Request:
    basis_id: int
    ranked: Sequence[Standing]
    unranked: Sequence[Standing]


class IntervalKeeper:
    """Nothing here needs to be durable: it is derived from stored numbers with a fixed seed."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._known: dict[Subject, Intervals] = {}
        self._wanted: dict[Subject, _Request] = {}
        self._not_before: dict[Subject, float] = {}
        self._lock = threading.Lock()
        self._working = False

    def current(
        self,
        subject: Subject,
        basis_id: int,
        ranked: Sequence[Standing],
        unranked: Sequence[Standing],
    ) -> Intervals:
        """What is known now. Whatever is missing is then computed."""
        if not ranked and not unranked:
            return Intervals(ready=True)
        known = self._known_for(subject, basis_id)
        same_ranked = known.ranked == {standing.submission_id for standing in ranked}
        if (
            known.ready
            and same_ranked
            and all(standing.submission_id in known.bounds for standing in unranked)
        ):
            return known
        if time.monotonic() < self._not_before.get(subject, 0):
            return Intervals(bounds=known.bounds)
        with self._lock:
            self._wanted[subject] = _Request(basis_id, ranked, unranked)
            if not self._working:
                self._working = True
                threading.Thread(target=self._work, name="jinbang-intervals", daemon=True).start()
        return Intervals(bounds=known.bounds)

    def _known_for(self, subject: Subject, basis_id: int) -> Intervals:
        known = self._known.get(subject)
        return known if known and known.basis_id == basis_id else Intervals()

    def _work(self) -> None:
        time.sleep(_HEAD_START_SECONDS)
        while True:
            with self._lock:
                if not self._wanted:
                    self._working = False
                    return
                subject = next(iter(self._wanted))
                request = self._wanted.pop(subject)
            started = time.thread_time()
            try:
                self._known[subject] = computed = self._computed(subject, request)
                if not computed.ready:
                    with self._lock:
                        self._wanted.setdefault(subject, request)
                    time.sleep(_STILL_SECONDS)
            except Exception:
                log.exception("Intervals for %s could not be computed", subject)
                with self._lock:
                    self._not_before[subject] = time.monotonic() + _AFTER_FAILURE_SECONDS
                    self._wanted.pop(subject, None)
            time.sleep(min(_REST * (time.thread_time() - started), _LONGEST_REST_SECONDS))

    def _computed(self, subject: Subject, request: _Request) -> Intervals:
        known = self._known_for(subject, request.basis_id)
        everyone = {s.submission_id: s for s in (*request.ranked, *request.unranked)}
        ranked = [standing.submission_id for standing in request.ranked]
        if known.ready and known.ranked == set(ranked) and known.draws.keys() == everyone.keys():
            return known
        new = [key for key in everyone if key not in known.draws]
        contest, board = self._store.contest(request.basis_id), subject.board
        bootstrap = Bootstrap(contest, board, subject.profile, seed=secret_seed(contest, board))
        totals = bootstrap.totals(self._store.measures(everyone[key].measures) for key in new)
        draws = {key: known.draws[key] for key in everyone if key in known.draws}
        draws |= zip(new, totals, strict=True)
        bounds = {k: known.bounds.get(k) or rounded_outwards(*draws[k].interval()) for k in draws}
        found = Intervals(request.basis_id, frozenset(ranked), draws, bounds)
        if len(ranked) > _RANKED_AT_ONCE and known.ranked != found.ranked:
            return found
        ranges = uncertainty_of([draws[key] for key in ranked])
        ranks = {key: (u.best_rank, u.worst_rank) for key, u in zip(ranked, ranges, strict=True)}
        return replace(found, ranks=ranks, ready=True)


@lru_cache(maxsize=16)
def secret_seed(contest: Contest, board: Board) -> int:
    """Known resamples would let a prober work items' marks out of an interval.

    Made from the board's own answers, it is as secret as they are, and the same on every machine.
    """
    answers = [(item.id, item.answer) for _, item in contest.items() if item.counts_on(board)]
    return int.from_bytes(hashlib.sha256(ascii(answers).encode()).digest()[:16])


def rounded_outwards(low: float, high: float) -> tuple[float, float]:
    """Further digits would be noise to a reader, and a hint at single items' marks to a prober."""
    return math.floor(round(low * 100, 6)) / 100, math.ceil(round(high * 100, 6)) / 100
