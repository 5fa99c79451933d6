"""The organiser's analyses of a whole field, made in the background because they take seconds."""

import math
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from evaluators.contest.contest import Contest
from leaderboard.jobs.background import Background, BackgroundJob, some_of
from leaderboard.jobs.statistics_work import Lacking, Results, work_out_insights
from leaderboard.jobs.steps import Begin
from leaderboard.store.standings import Standing
from leaderboard.store.store import Store

# Together these keep an analysis within about a minute and a gigabyte.
_MOST_TEAMS = 10_000
# Teams × items.
_MOST_ANSWERS = 12_000_000
# Teams² × items.
_MOST_COMPARISONS = 50_000_000_000


@dataclass(frozen=True)
class Analysis:
    basis_id: int
    # In rank order. `SharedErrors` names teams by their places here.
    field: Sequence[Standing]
    # None if it failed.
    results: Results | None

    def is_of(self, field: Sequence[Standing]) -> bool:
        return _ids(self.field) == _ids(field)


def most_teams(contest: Contest) -> int:
    """How many teams one analysis takes."""
    items = max(sum(int(task.mask("all").sum()) for task in contest.tasks.values()), 1)
    return min(_MOST_TEAMS, _MOST_ANSWERS // items, math.isqrt(_MOST_COMPARISONS // items))


class AnalysisCache:
    """One analysis a contest, kept until a revision changes its key or a counted submission."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._known: dict[str, Analysis] = {}
        self._latest: dict[str, _AnalysisJob] = {}
        self._lock = threading.Lock()
        self._background = Background(store, "jinbang-insights")
        self.in_child = self._background.in_child

    def current(self, contest_id: str, basis_id: int, field: Sequence[Standing]) -> Analysis | None:
        """The latest for this key, which may be of an earlier field. Ask again for the next."""
        with self._lock:
            known, job = self._known.get(contest_id), self._latest.get(contest_id)
            if known and known.basis_id != basis_id:
                known = None
            if known and known.results is None:
                # Reported once; the next call tries again.
                self._known.pop(contest_id, None)
            elif not (known and known.is_of(field)) and not (job and job.will_do(basis_id, field)):
                keep = partial(self._known.__setitem__, contest_id)
                self._latest[contest_id] = job = _AnalysisJob(self._store, basis_id, field, keep)
                self._background.ask(contest_id, job)
            return known


class _AnalysisJob(BackgroundJob):
    def __init__(
        self,
        store: Store,
        basis_id: int,
        field: Sequence[Standing],
        keep: Callable[[Analysis], None],
    ) -> None:
        super().__init__(basis_id, len(field))
        self._store, self._keep = store, keep
        self._field = {standing.submission_id: standing for standing in field}

    def will_do(self, basis_id: int, field: Sequence[Standing]) -> bool:
        return not self.is_over and basis_id == self.basis_id and self._field.keys() == _ids(field)

    def begin(self) -> Begin:
        return partial(work_out_insights, basis_id=self.basis_id, field=list(self._field))

    def hear(self, said: Lacking | Results) -> object:
        if isinstance(said, Lacking):
            return some_of(said.submissions, self._stored)
        self._keep(Analysis(self.basis_id, list(self._field.values()), said))
        return None

    def fail(self) -> None:
        self._keep(Analysis(self.basis_id, list(self._field.values()), None))

    def _stored(self, key: str) -> tuple[tuple[bytes, dict[str, bytes]], int]:
        standing = self._field[key]
        answers = self._store.blobs.get(standing.answers_digest)
        measures = self._store.stored_measures(standing.measures)
        return (answers, measures), len(answers) + sum(map(len, measures.values()))


def _ids(field: Sequence[Standing]) -> set[str]:
    return {standing.submission_id for standing in field}
