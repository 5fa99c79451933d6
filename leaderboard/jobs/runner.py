"""Runs a scoring job a slice at a time. A slice can be repeated, or killed at any point."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import bindparam, select, update
from sqlalchemy.orm import Session

from evaluators.errors import ModelUnavailable, Rejected, ScorerFailed
from evaluators.messages import Message, say
from evaluators.metrics.neural.scorer import Progress
from evaluators.processes.parent import Crashed
from evaluators.scoring.measures import Measures
from evaluators.scoring.model_work import OnProgress
from leaderboard.jobs import results
from leaderboard.jobs.child import Order, ScoringChild
from leaderboard.jobs.model_slice import Budget
from leaderboard.jobs.priority import FIRST, priority_of
from leaderboard.jobs.rescoring import carry_on
from leaderboard.jobs.scorer_upgrade import propose_upgrade
from leaderboard.logs import level_for
from leaderboard.store.answers import StoredAnswers
from leaderboard.store.contests import lock_contest
from leaderboard.store.database import DatabaseFailed
from leaderboard.store.store import Store
from leaderboard.store.tables import UNFINISHED, ContestRow, Lane, ResultRow, SubmissionRow, TeamRow

Clock = Callable[[], datetime]

LANES: tuple[Lane, ...] = ("quick", "bulky", "model")
# Model work stops after this long to let the next team have a slice.
MODEL_SLICE_SECONDS = 10.0
# A new upload keeps the models until its first estimate, so that ten of them get theirs one after
# another and not all at the end. Only very long answers need more.
FIRST_ESTIMATE_SECONDS = 90.0
_PROGRESS_EVERY_SECONDS = 1.0

# Built once, since they run under the write lock in every slice.
_AT_SLICE = select(ResultRow).where(
    ResultRow.submission_number == bindparam("number"),
    ResultRow.version_id == bindparam("version"),
    ResultRow.slice_number == bindparam("slice"),
    ResultRow.state != "scored",
    ResultRow.state != "failed",
)
_TOUCH = (
    update(TeamRow)
    .where(TeamRow.id == bindparam("team"))
    .values(revision=bindparam("now"))
    .execution_options(synchronize_session=False)
)

log = logging.getLogger(__name__)


class JobSlice(NamedTuple):
    result_id: int
    number: int
    priority: int


class JobRunner:
    def __init__(self, store: Store, clock: Clock) -> None:
        self._store = store
        self._clock = clock
        self._stopped = False
        self.children = {lane: ScoringChild(low_priority=lane != "quick") for lane in LANES}

    def run(self, job_slice: JobSlice) -> None:
        job = self._job(job_slice)
        if job is None:
            return
        submission, result = job
        try:
            if self._store.can_score(result.version_id):
                self._score(job_slice, submission, result)
            else:
                self._wait(submission, result, say("jobs.other-scorer"))
                now, is_wanted = self._clock(), not submission.voided
                propose_upgrade(self._store, submission.contest_id, now, again=is_wanted)
        except ModelUnavailable as unavailable:
            log.warning("Submission %s waits: %s", submission.id, unavailable)
            self._wait(submission, result, unavailable.text)
        except Rejected as refusal:
            log.info("The scorer of %s refused submission %s", submission.contest_id, submission.id)
            with self._writing(submission, result) as (session, current):
                if current:
                    results.refuse(current, refusal, _refundable(session, current))
        except ScorerFailed as failure:
            # What it said may quote the key, and a Space's log is not always private.
            log.error("The scorer of %s failed on %s", submission.contest_id, submission.id)
            with self._writing(submission, result) as (session, current):
                if current:
                    results.scorer_failed(current, failure, _refundable(session, current))
        except (OSError, DatabaseFailed) as failure:
            log.error("Submission %s waits for storage: %s", submission.id, failure)
            self._wait(submission, result, say("jobs.storage"), first_seconds=1)
        except Exception as fault:
            if self._stopped:
                return
            log.exception("Scoring submission %s crashed", submission.id)
            cause = str(fault) if isinstance(fault, Crashed) else type(fault).__name__
            with self._writing(submission, result) as (session, current):
                if current:
                    results.crash(current, cause, self._clock(), _refundable(session, current))
            if current and current.state == "failed":
                log.error("Gave up on submission %s, version %d", submission.id, result.version_id)

    def reconsider(self, job_slice: JobSlice) -> None:
        """A queue keeps a slice's priority, so one that has come to deserve better is replaced."""
        with self._store.read_transaction() as session:
            result = session.get(ResultRow, job_slice.result_id)
            if not result or not _is_at(result, job_slice):
                return
            if priority_of(self._store, session, result) >= job_slice.priority:
                return
        self._replace(job_slice)

    def stop(self) -> None:
        self._stopped = True
        for child in self.children.values():
            child.close()

    def _job(self, job_slice: JobSlice) -> tuple[SubmissionRow, ResultRow] | None:
        """None if the slice is over, or if others should now go first."""
        with self._store.read_transaction() as session:
            result = session.get(ResultRow, job_slice.result_id)
            if self._stopped or not result or not _is_at(result, job_slice):
                return None
            submission = session.get_one(SubmissionRow, result.submission_number)
            if priority_of(self._store, session, result) <= job_slice.priority:
                return submission, result
        self._replace(job_slice)
        return None

    def _wait(
        self, submission: SubmissionRow, result: ResultRow, why: Message, **pace: int
    ) -> None:
        with self._writing(submission, result) as (_, current):
            if current:
                results.wait(current, why, self._clock(), **pace)

    def _replace(self, job_slice: JobSlice) -> None:
        """Its time left was reckoned from its old place."""
        self._update(job_slice, slice_number=job_slice.number + 1, progress=None)

    def _score(self, job_slice: JobSlice, submission: SubmissionRow, result: ResultRow) -> None:
        store, contest = self._store, self._store.contest(result.version_id)
        if result.lane == "quick" and contest.runs_code:
            # Nobody knows how long it will take, and other contests' uploads must not wait for it.
            self._update(job_slice, lane="bulky", slice_number=job_slice.number + 1)
            return
        packed = store.blobs.get(submission.answers_digest)
        answered = contest.scored_tasks(StoredAnswers(packed).tasks)
        uses_models = result.lane == "model"
        left = (contest.tasks[name] for name in answered if name not in result.measures)
        due = [task.name for task in left if bool(task.model_metrics) == uses_models]
        order = Order(packed, due, _budget(job_slice, result) if uses_models else None)
        if result.lane != "quick":
            self._update(job_slice, state="scoring")
        outcome = self.children[result.lane].carry_out(contest, order, self._reporter(job_slice))
        finished = outcome.measures
        digests = result.measures | {name: store.blobs.put(b) for name, b in finished.items()}
        fresh = {name: Measures.from_bytes(content) for name, content in finished.items()}
        scores = results.stored_scores(contest, store.measures(result.measures) | fresh)
        with self._writing(submission, result) as (_, current):
            if current:
                results.advance(current, digests, scores)
                results.add_estimates(current, outcome.estimates)
                if digests.keys() >= set(answered):
                    results.finish(current, self._clock())
        if current and current.finished_at:
            seconds = (current.finished_at - submission.received_at).total_seconds()
            with store.read_transaction() as session:
                kind = session.get_one(TeamRow, submission.team_id).kind
            log.log(
                level_for(kind),
                "Scored submission %s of %s against version %d, %.1f s after its receipt",
                *(submission.id, submission.contest_id, result.version_id, seconds),
            )

    @contextmanager
    def _writing(
        self, submission: SubmissionRow, taken: ResultRow
    ) -> Iterator[tuple[Session, ResultRow | None]]:
        """The result is None if it was dropped, or another worker has run this slice meanwhile."""
        with self._store.write_transaction() as session:
            live = lock_contest(self._store, session, submission.contest_id)
            assert live is not None
            # Not by its id, which SQLite gives out again once a result is dropped.
            job = {
                "number": submission.number,
                "version": taken.version_id,
                "slice": taken.slice_number,
            }
            yield session, session.scalar(_AT_SLICE, job)
            session.execute(_TOUCH, {"team": submission.team_id, "now": live.row.revision})
            carry_on(session, live.row, self._clock())

    def _reporter(self, job_slice: JobSlice) -> OnProgress:
        due, last_status = 0.0, None

        def report(task: str, progress: Progress) -> None:
            nonlocal due, last_status
            status = progress.status.dump() if progress.status else None
            if time.monotonic() < due and status == last_status:
                return
            due, last_status = time.monotonic() + _PROGRESS_EVERY_SECONDS, status
            figures = {"fraction": progress.fraction, "seconds_left": progress.seconds_left}
            about = {"task": task, "status": status, "priority": max(job_slice.priority, FIRST)}
            # A progress bar is not worth the slice's work and the loaded models.
            with suppress(DatabaseFailed):
                self._update(job_slice, progress=about | figures)

        return report

    def _update(self, at: JobSlice, /, **values: object) -> None:
        """For what no board depends on."""
        with self._store.write_transaction() as session:
            current = (ResultRow.id == at.result_id) & (ResultRow.slice_number == at.number)
            unfinished = ResultRow.state.in_(UNFINISHED)
            session.execute(update(ResultRow).where(current, unfinished).values(**values))


def _budget(job_slice: JobSlice, result: ResultRow) -> Budget:
    at_first = FIRST_ESTIMATE_SECONDS if job_slice.priority < FIRST else MODEL_SLICE_SECONDS
    return Budget(MODEL_SLICE_SECONDS, at_first, results.steps_estimated(result))


def _refundable(session: Session, result: ResultRow) -> SubmissionRow | None:
    """The submission, if without this result its team would have had no score for its try."""
    submission = session.get_one(SubmissionRow, result.submission_number)
    contest = session.get_one(ContestRow, submission.contest_id)
    scored = select(ResultRow.version_id).where(
        ResultRow.submission_number == submission.number, ResultRow.state == "scored"
    )
    scored_before = set(session.scalars(scored)) - {contest.proposed_basis_id}
    return submission if result.version_id == contest.basis_id and not scored_before else None


def _is_at(result: ResultRow, job_slice: JobSlice) -> bool:
    return result.slice_number == job_slice.number and result.state in UNFINISHED
