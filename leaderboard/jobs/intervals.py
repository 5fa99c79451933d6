"""Intervals and rank ranges, computed in the background so that a board never waits for them."""

import threading
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from evaluators.items import Board, Profile
from evaluators.statistics.secrecy import rounded_outwards, secret_seed
from leaderboard.jobs.background import Background, BackgroundJob, some_of
from leaderboard.jobs.statistics_work import Bounds, Lacking, RankRanges, work_out_intervals
from leaderboard.jobs.steps import Begin
from leaderboard.store.standings import Standing
from leaderboard.store.store import Store

# Rank ranges cost the square of the teams, and any new score voids them. So a board larger than
# this gets them once it has stood still for a moment.
_RANKED_AT_ONCE = 50
_STILL_SECONDS = 0.5
# Every read of the board asks again. The wait doubles with each failure in a row.
_AFTER_FAILURE_SECONDS = 5
_MOST_DOUBLINGS = 6


@dataclass(frozen=True)
class Subject:
    contest_id: str
    board: Board
    profile: Profile


@dataclass(frozen=True)
class Intervals:
    """Everything is by submission id."""

    bounds: Mapping[str, tuple[float, float]] = field(default_factory=dict)
    # Empty while the board has changed since, as one new team can move everyone's range.
    ranks: Mapping[str, tuple[int, int]] = field(default_factory=dict)
    ready: bool = False
    # The last try failed. There will be another.
    failed: bool = False


@dataclass
class _Known:
    """Of one subject and one key."""

    basis_id: int
    bounds: Mapping[str, tuple[float, float]] = field(default_factory=dict)
    ranks: Mapping[str, tuple[int, int]] = field(default_factory=dict)
    # The job for the board as it was last read.
    latest: "_IntervalsJob | None" = None
    failures: int = 0
    retry_at: float = 0


class IntervalCache:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._known: dict[Subject, _Known] = {}
        self._lock = threading.Lock()
        self._background = Background(store, "jinbang-intervals")
        self.in_child = self._background.in_child

    def current(
        self,
        subject: Subject,
        basis_id: int,
        ranked: Sequence[Standing],
        unranked: Sequence[Standing],
    ) -> Intervals:
        """What is known now. Whatever is missing is then computed."""
        if not (ranked or unranked) or not self._store.can_resample(basis_id):
            return Intervals(ready=True)
        ranked_ids = {standing.submission_id for standing in ranked}
        unranked_ids = {standing.submission_id for standing in unranked}
        with self._lock:
            known = self._known.get(subject)
            if known is None or known.basis_id != basis_id:
                if known:
                    known.latest = None
                known = self._known[subject] = _Known(basis_id)
            bounds, ranks, job = known.bounds, known.ranks, known.latest
            if ranks.keys() == ranked_ids and bounds.keys() >= ranked_ids | unranked_ids:
                return Intervals(bounds, ranks, ready=True)
            if job is None or job.is_over or job.ids != (ranked_ids, unranked_ids):
                job = _IntervalsJob(self._store, subject, known, ranked, unranked)
                known.latest = job
                self._background.ask(subject, job)
        return Intervals(bounds, failed=known.failures > 0)


class _IntervalsJob(BackgroundJob):
    def __init__(
        self,
        store: Store,
        subject: Subject,
        known: _Known,
        ranked: Sequence[Standing],
        unranked: Sequence[Standing],
    ) -> None:
        super().__init__(known.basis_id, len(ranked))
        self._store, self._subject, self._known = store, subject, known
        self._ranked = [standing.submission_id for standing in ranked]
        self._everyone = {s.submission_id: s for s in (*ranked, *unranked)}
        self.ids = set(self._ranked), {standing.submission_id for standing in unranked}
        self._has_bounds = False
        self._pause_ends = 0.0

    def next_step_at(self) -> float:
        return max(self._pause_ends, self._known.retry_at)

    def is_wanted(self) -> bool:
        """Its bounds are of use whatever the board does next; its rank ranges are not."""
        if not self._has_bounds or time.monotonic() < self._pause_ends:
            # Waiting the pause out is what paces a board that never stands still.
            return True
        return self._known.latest is self

    def begin(self) -> Begin:
        board, bounds = self._subject.board, self._known.bounds
        return partial(
            work_out_intervals,
            board=board,
            profile=self._subject.profile,
            seed=secret_seed(self._store.contest(self.basis_id), board),
            basis_id=self.basis_id,
            ranked=self._ranked,
            unbounded=[key for key in self._everyone if key not in bounds],
        )

    def hear(self, said: Lacking | Bounds | RankRanges) -> object:
        known = self._known
        if isinstance(said, Lacking):
            return some_of(said.submissions, self._stored)
        if isinstance(said, Bounds):
            new, earlier = said.by_submission, known.bounds
            known.bounds = {k: earlier.get(k) or rounded_outwards(*new[k]) for k in self._everyone}
            self._has_bounds = True
            if len(self._ranked) > _RANKED_AT_ONCE:
                self._pause_ends = time.monotonic() + _STILL_SECONDS
        else:
            known.ranks, known.failures = dict(zip(self._ranked, said.in_order, strict=True)), 0
        return None

    def fail(self) -> None:
        known = self._known
        wait = _AFTER_FAILURE_SECONDS * 2 ** min(known.failures, _MOST_DOUBLINGS)
        known.failures, known.retry_at = known.failures + 1, time.monotonic() + wait

    def _stored(self, key: str) -> tuple[dict[str, bytes], int]:
        stored = self._store.stored_measures(self._everyone[key].measures)
        return stored, sum(map(len, stored.values()))
