"""Which workers are alive. These times are real ones, whatever clock the contest runs on."""

import os
import socket
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from functools import cache
from pathlib import Path

import psutil
from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session

from leaderboard.store.store import Store
from leaderboard.store.tables import Lane, WorkerRow

BEAT_SECONDS = 3.0
SILENT_FOR = timedelta(seconds=20)


def beat(store: Store, worker_id: str, lanes: Sequence[Lane]) -> None:
    with store.write_transaction() as session:
        now = store.database.now(session)
        session.merge(
            WorkerRow(id=worker_id, lanes=list(lanes), seen_at=now, host=_host(), pid=os.getpid())
        )


def living_workers(store: Store) -> list[WorkerRow]:
    with store.read_transaction() as session:
        return _living(session, store.database.now(session))


def model_workers(session: Session) -> int:
    """At least one. For an estimate, the latest beat of any worker will do as the time."""
    latest = session.scalar(select(func.max(WorkerRow.seen_at)))
    living = _living(session, latest) if latest else []
    return max(1, sum("model" in worker.lanes for worker in living))


def forget(store: Store, worker_id: str | None = None) -> None:
    """Drop the named worker, and all that have long been silent."""
    with store.write_transaction() as session:
        silent = WorkerRow.seen_at < store.database.now(session) - SILENT_FOR
        session.execute(delete(WorkerRow).where(silent | (WorkerRow.id == worker_id)))


def _living(session: Session, now: datetime) -> list[WorkerRow]:
    return [worker for worker in session.scalars(select(WorkerRow)) if _is_alive(worker, now)]


def _is_alive(worker: WorkerRow, now: datetime) -> bool:
    if worker.host == _host() and not psutil.pid_exists(worker.pid):
        return False
    return now - worker.seen_at < SILENT_FOR


@cache
def _host() -> str:
    """Where a process id means the same. Containers and cloned machines can share a name."""
    parts = [socket.gethostname()]
    with suppress(OSError):
        parts.append(str(Path("/proc/self/ns/pid").readlink()))
        parts.append(Path("/proc/sys/kernel/random/boot_id").read_text(encoding="ascii").strip())
    return " ".join(parts)
