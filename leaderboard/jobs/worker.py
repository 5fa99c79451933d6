"""A worker: it queues due job slices on DBOS, runs them from there, and covers for the dead."""

import logging
import secrets
import sqlite3
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from functools import partial
from typing import Any

from dbos import DBOS, DBOSConfig, SetEnqueueOptions, SetWorkflowID, WorkflowStatus

from leaderboard.jobs import heartbeat, rescoring
from leaderboard.jobs.due import busy_lanes, due_slices
from leaderboard.jobs.mail.sender import MailSender
from leaderboard.jobs.mail.settings import MailSettings
from leaderboard.jobs.priority import FIRST
from leaderboard.jobs.runner import LANES, MODEL_SLICE_SECONDS, Clock, JobRunner, JobSlice
from leaderboard.store.contests import lock_contest
from leaderboard.store.database import STALLED_WRITE_SECONDS, DatabaseFailed, use_write_ahead_log
from leaderboard.store.store import Store
from leaderboard.store.tables import Lane

# DBOS strands the workflows of any other version, and ours carry nothing but ids.
_APPLICATION_VERSION = "1"
_LOOK_EVERY_SECONDS = 0.25
# Quick slices wait in line for one child, so that it never idles between DBOS's polls.
_AT_ONCE: dict[Lane, int] = {"quick": 4, "bulky": 1, "model": 1}
# We wake a queue whenever it has work, so DBOS's own polling is only a backstop.
_POLL_SECONDS = 5.0
_STOP_WITHIN_SECONDS = 5.0
_FINISH_MAIL_SECONDS = 3.0
# A queue of its own, so that a slow SMTP server holds up no scoring.
_MAIL = "mail"
_ENDED = ["SUCCESS", "ERROR", "CANCELLED", "MAX_RECOVERY_ATTEMPTS_EXCEEDED"]

log = logging.getLogger(__name__)


class _QueueConnection(sqlite3.Connection):
    """Its commits do not wait for the disk: what a power cut loses is queued afresh."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.execute("PRAGMA synchronous=NORMAL")


class Worker:
    """DBOS allows one in a process."""

    def __init__(
        self,
        store: Store,
        clock: Clock,
        lanes: Sequence[Lane],
        woken: threading.Event,
        mail: MailSettings | None = None,
    ) -> None:
        self.id = secrets.token_hex(8)
        self._store = store
        self._clock = clock
        self._lanes = lanes
        self._runner = JobRunner(store, clock)
        self._mail = MailSender(store, clock, mail) if mail else None
        # Held while a slice of mail is being sent here.
        self._mailing = threading.Lock()
        # What DBOS last said it had, and what we have queued since. It only saves calls.
        self._queued: set[str] = set()
        # Workflow ids: those running here, and those that at the last look only DBOS thought were.
        self._running: set[str | None] = set()
        self._unaccounted: set[str] = set()
        self._next_tidy = self._next_review = 0.0
        self._woken = woken
        self._stopping = threading.Event()
        self._threads: list[threading.Thread] = []

    def start(self) -> None:
        if "quick" in self._lanes:
            self._runner.children["quick"].ensure_started()
        self._beat()
        self._repeat(self._beat, heartbeat.BEAT_SECONDS, self._stopping)
        DBOS(config=self._config())

        # The name and the arguments are stored with every queued slice.
        @DBOS.workflow(name="take_turn")
        def run_slice(result_id: int, number: int, priority: int) -> None:
            self._run(partial(self._runner.run, JobSlice(result_id, number, priority)))

        @DBOS.workflow(name="send_mail")
        def send_mail() -> None:
            self._run(self._send_mail)

        self._workflow, self._mail_workflow = run_slice, send_mail
        DBOS.listen_queues([*self._lanes, _MAIL] if self._mail else list(self._lanes))
        with self._store.database.starting():
            DBOS.launch()
            for lane in LANES:
                DBOS.register_queue(
                    lane, worker_concurrency=_AT_ONCE[lane], polling_interval_sec=_POLL_SECONDS
                )
            if self._mail:
                DBOS.register_queue(_MAIL, worker_concurrency=1, polling_interval_sec=_POLL_SECONDS)
        self._repeat(self._dispatch, _LOOK_EVERY_SECONDS, self._woken)

    def stop(self) -> None:
        """Slices in progress are dropped, and the next worker runs them again."""
        self._stopping.set()
        self._woken.set()
        self._runner.stop()
        if self._mail:
            self._mail.stop()
        # DBOS waits for ever for a database that is down.
        leaving = threading.Thread(target=self._leave, daemon=True)
        leaving.start()
        leaving.join(_STOP_WITHIN_SECONDS)

    def _leave(self) -> None:
        for thread in self._threads:
            thread.join()
        # A message that was cut off would be sent again.
        if self._mailing.acquire(timeout=_FINISH_MAIL_SECONDS):
            self._mailing.release()
        # A moment for the dropped slices to end while DBOS can still record that.
        seconds = 1 if self._running else 0
        DBOS.destroy(destroy_registry=True, workflow_completion_timeout_sec=seconds)
        with suppress(DatabaseFailed):
            heartbeat.forget(self._store, self.id)

    def _run(self, run_slice: Callable[[], None]) -> None:
        self._running.add(workflow_id := DBOS.workflow_id)
        try:
            # The slice is then still due, and is queued afresh.
            with suppress(DatabaseFailed):
                run_slice()
        finally:
            self._running.discard(workflow_id)
            self._woken.set()

    def _send_mail(self) -> None:
        if self._mail:
            with self._mailing:
                self._mail.send_slice()

    def _config(self) -> DBOSConfig:
        database = self._store.database
        if database.is_sqlite:
            path = self._store.data_dir / "queue.sqlite"
            with closing(sqlite3.connect(path, timeout=30)) as connection:
                use_write_ahead_log(connection)
            url = f"sqlite:///{path}"
            engine = {"pool_pre_ping": False, "connect_args": {"factory": _QueueConnection}}
        else:
            url, engine = database.url.render_as_string(hide_password=False), {}
        return {
            "name": "jinbang",
            "system_database_url": url,
            "db_engine_kwargs": engine,
            "application_version": _APPLICATION_VERSION,
            "executor_id": self.id,
            "sys_db_pool_size": 8,
            "sys_db_idle_transaction_timeout_sec": STALLED_WRITE_SECONDS,
            # Our workflows send no messages, so nothing need listen for them.
            "use_listen_notify": False,
            "log_level": "WARNING",
        }

    def _repeat(self, chore: Callable[[], None], seconds: float, wake: threading.Event) -> None:
        def loop() -> None:
            while not self._stopping.is_set():
                try:
                    chore()
                except DatabaseFailed:
                    self._stopping.wait(1)
                except Exception:
                    # Logging needs memory and files too, and the loop must outlive their lack.
                    with suppress(Exception):
                        log.exception("The worker hit an error and will try again")
                    self._stopping.wait(1)
                wake.wait(seconds)

        self._threads.append(threading.Thread(target=loop, name="jinbang-worker", daemon=True))
        self._threads[-1].start()

    def _beat(self) -> None:
        heartbeat.beat(self._store, self.id, self._lanes)

    def _dispatch(self) -> None:
        if not self._stopping.is_set():
            self._woken.clear()
        if time.monotonic() >= self._next_tidy:
            self._next_tidy = time.monotonic() + heartbeat.BEAT_SECONDS
            queued = DBOS.list_queued_workflows(load_input=False, load_output=False)
            self._queued = {workflow.workflow_id for workflow in queued}
            running = [workflow for workflow in queued if workflow.status == "PENDING"]
            self._cover_for_the_dead(running)
            self._drop_ended_workflows(self._ended_unrecorded(running))
        if time.monotonic() >= self._next_review:
            self._next_review = time.monotonic() + MODEL_SLICE_SECONDS
            self._review_those_behind()
            self._drop_abandoned_jobs()
            if self._mail:
                self._mail.tidy()
        if lanes := busy_lanes(self._store):
            self._queue_due_slices()
        for lane in lanes.intersection(self._lanes):
            DBOS.wake_queue(lane)
        if self._mail and not self._mailing.locked() and (workflow_id := self._mail.due()):
            self._queue_mail(workflow_id)

    def _queue_mail(self, workflow_id: str) -> None:
        if workflow_id not in self._queued and not self._stopping.is_set():
            with SetWorkflowID(workflow_id):
                DBOS.enqueue_workflow(_MAIL, self._mail_workflow)
            self._queued.add(workflow_id)
        DBOS.wake_queue(_MAIL)

    def _queue_due_slices(self) -> None:
        """DBOS ignores a workflow id that it has, so several workers can do this at once."""
        for due in due_slices(self._store, self._clock(), self._queued):
            if self._stopping.is_set():
                return
            with SetWorkflowID(due.workflow_id), SetEnqueueOptions(priority=due.slice.priority):
                DBOS.enqueue_workflow(due.lane, self._workflow, *due.slice)
            self._queued.add(due.workflow_id)

    def _review_those_behind(self) -> None:
        """Else a team's second upload would wait for all first ones, even once its own is done."""
        for workflow in DBOS.list_workflows(queue_name="model", status="ENQUEUED"):
            if workflow.input and (job_slice := JobSlice(*workflow.input["args"])).priority > FIRST:
                self._runner.reconsider(job_slice)

    def _drop_abandoned_jobs(self) -> None:
        """Those of a discarded proposal that were too many for the transaction that ended it."""
        with self._store.read_transaction() as session:
            contest_ids = rescoring.contests_with_abandoned(session)
        for contest_id in contest_ids:
            with self._store.write_transaction() as session:
                if live := lock_contest(self._store, session, contest_id):
                    rescoring.drop_abandoned(session, live.row)

    def _ended_unrecorded(self, running: Sequence[WorkflowStatus]) -> set[str]:
        """Where DBOS could not write, as on a full disk, it takes a slice to be running for ever.

        One that is just starting or ending looks the same, but not twice in a row.
        """
        before = self._unaccounted
        own = {w.workflow_id for w in running if w.executor_id == self.id}
        self._unaccounted = own - self._running
        return self._unaccounted & before

    def _cover_for_the_dead(self, running: Sequence[WorkflowStatus]) -> None:
        living = {worker.id for worker in heartbeat.living_workers(self._store)} | {self.id}
        if dead := {w.executor_id for w in running if w.executor_id} - living:
            log.warning("Taking over the jobs of %d stopped worker(s)", len(dead))
            DBOS.recover_workflows(sorted(dead))
            heartbeat.forget(self._store)

    def _drop_ended_workflows(self, unrecorded: set[str]) -> None:
        """A slice that is still due after its workflow ended is then queued afresh."""
        ended = DBOS.list_workflows(status=_ENDED, load_input=False, load_output=False, limit=500)
        if dropped := unrecorded.union(workflow.workflow_id for workflow in ended):
            DBOS.delete_workflows(sorted(dropped))
            self._queued -= dropped
