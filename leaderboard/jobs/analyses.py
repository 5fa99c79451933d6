"""The organiser's analyses of a whole field, made in the background because they take seconds."""

import math
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice

from sqlalchemy import select

from evaluators.contest.contest import Contest
from leaderboard.jobs.background import Background, BackgroundJob, some_of
from leaderboard.jobs.statistics_work import Lacking, Results, work_out_insights
from leaderboard.jobs.steps import Begin
from leaderboard.store.standings import Standing, result_of
from leaderboard.store.store import Store
from leaderboard.store.tables import ResultRow, SubmissionRow

# Together these keep an analysis within a few minutes and about a gigabyte.
_MOST_TEAMS = 10_000
# Teams × items.
_MOST_ANSWERS = 12_000_000
# Teams² × items.
_MOST_COMPARISONS = 50_000_000_000
# For copies and rings: submissions, and submissions × items.
_MOST_SUBMISSIONS = 50_000
_MOST_COMPARED_ANSWERS = 40_000_000


@dataclass(frozen=True)
class Analysis:
    basis_id: int
    # In rank order. `SharedErrors` names teams by their places here.
    field: Sequence[Standing]
    # How many submissions had been scored. Under one basis, that only grows.
    scored: int
    # The team of each that was compared, by its id. A `Likeness` names them by their places here.
    teams: Mapping[str, int]
    # None if it failed.
    results: Results | None

    def is_of(self, field: Sequence[Standing], scored: int) -> bool:
        return self.scored == scored and _ids(self.field) == _ids(field)


def most_teams(contest: Contest) -> int:
    """How many teams one analysis takes."""
    items = _items(contest)
    return min(_MOST_TEAMS, _MOST_ANSWERS // items, math.isqrt(_MOST_COMPARISONS // items))


def most_submissions(contest: Contest) -> int:
    """How many submissions are searched for copies and rings."""
    return min(_MOST_SUBMISSIONS, _MOST_COMPARED_ANSWERS // _items(contest))


def _items(contest: Contest) -> int:
    return max(sum(int(task.mask("all").sum()) for task in contest.tasks.values()), 1)


class AnalysisCache:
    """One a contest, kept until its key, a counted submission or the number scored changes."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._known: dict[str, Analysis] = {}
        self._latest: dict[str, _AnalysisJob] = {}
        self._lock = threading.Lock()
        self._background = Background(store, "jinbang-insights")
        self.in_child = self._background.in_child

    def current(
        self, contest_id: str, basis_id: int, field: Sequence[Standing], scored: int
    ) -> Analysis | None:
        """The latest for this key, which may be of an earlier field. Ask again for the next."""
        with self._lock:
            known, job = self._known.get(contest_id), self._latest.get(contest_id)
            if known and known.basis_id != basis_id:
                known = None
            if known and known.results is None:
                # Reported once; the next call tries again.
                self._known.pop(contest_id, None)
            elif not (known and known.is_of(field, scored)) and not (
                job and job.will_do(basis_id, field, scored)
            ):
                keep = partial(self._known.__setitem__, contest_id)
                job = _AnalysisJob(self._store, basis_id, field, scored, keep)
                self._latest[contest_id] = job
                self._background.ask(contest_id, job)
            return known


class _AnalysisJob(BackgroundJob):
    def __init__(
        self,
        store: Store,
        basis_id: int,
        field: Sequence[Standing],
        scored: int,
        keep: Callable[[Analysis], None],
    ) -> None:
        super().__init__(basis_id, max(len(field), scored))
        self._store, self._keep = store, keep
        self._analysis = Analysis(basis_id, field, scored, {}, None)

    def will_do(self, basis_id: int, field: Sequence[Standing], scored: int) -> bool:
        is_current = basis_id == self.basis_id and self._analysis.is_of(field, scored)
        return is_current and not self.is_over

    def begin(self) -> Begin:
        field = [standing.submission_id for standing in self._analysis.field]
        teams = self._teams(set(field))
        self._analysis = replace(self._analysis, teams=teams)
        return partial(work_out_insights, basis_id=self.basis_id, field=field, teams=teams)

    def hear(self, said: Lacking | Results) -> object:
        if isinstance(said, Lacking):
            return self._stored(said.submissions)
        self._keep(replace(self._analysis, results=said))
        return None

    def fail(self) -> None:
        self._keep(self._analysis)

    def _teams(self, counted: set[str]) -> dict[str, int]:
        """By submission, the earliest first. Of too many, those that count and then the newest."""
        query = (
            select(SubmissionRow.id, SubmissionRow.team_id)
            .join(ResultRow, result_of(self.basis_id))
            .where(ResultRow.state == "scored", ~SubmissionRow.reproduction)
            .order_by(SubmissionRow.received_at, SubmissionRow.number)
        )
        with self._store.read_transaction() as session:
            teams = dict(session.execute(query).all())
        room = max(most_submissions(self._store.contest(self.basis_id)) - len(counted), 0)
        taken = counted.union(islice((key for key in reversed(teams) if key not in counted), room))
        return {key: team for key, team in teams.items() if key in taken}

    def _stored(self, keys: Sequence[str]) -> dict[str, tuple[bytes, dict[str, bytes]]]:
        query = (
            select(SubmissionRow.id, SubmissionRow.answers_digest, ResultRow.measures)
            .join(ResultRow, result_of(self.basis_id))
            .where(SubmissionRow.id.in_(keys))
        )
        with self._store.read_transaction() as session:
            rows = {row.id: row for row in session.execute(query)}

        def load(key: str) -> tuple[tuple[bytes, dict[str, bytes]], int]:
            answers = self._store.blobs.get(rows[key].answers_digest)
            measures = self._store.stored_measures(rows[key].measures)
            return (answers, measures), len(answers) + sum(map(len, measures.values()))

        return some_of(keys, load)


def _ids(field: Sequence[Standing]) -> set[str]:
    return {standing.submission_id for standing in field}
