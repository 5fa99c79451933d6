"""The job slices that are waiting to run, from our own tables, which are the truth."""

from collections.abc import Container
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Row, bindparam, select
from sqlalchemy.orm import Session

from leaderboard.jobs.priority import priority_of, priority_without_models
from leaderboard.jobs.runner import JobSlice
from leaderboard.store.store import Store
from leaderboard.store.tables import UNFINISHED, ContestRow, Lane, ResultRow, SubmissionRow

# Of all contests together: handing DBOS more would keep fresh uploads waiting.
_RESCORED_AT_ONCE = 40

# Built once, since every worker asks several times a second.
_BUSY_LANES = select(ResultRow.lane).where(ResultRow.state.in_(UNFINISHED)).distinct()
_WAITING = (
    select(ResultRow.id, ResultRow.slice_number, ResultRow.lane, SubmissionRow.id.label("public"))
    .add_columns((ResultRow.version_id == ContestRow.basis_id).label("in_force"))
    .join(SubmissionRow, SubmissionRow.number == ResultRow.submission_number)
    .join(ContestRow, ContestRow.id == SubmissionRow.contest_id)
    .where(ResultRow.state.in_(UNFINISHED))
    .where(ResultRow.not_before.is_(None) | (ResultRow.not_before <= bindparam("now")))
    .order_by(ResultRow.id)
)
_CURRENT = _WAITING.where(ResultRow.version_id == ContestRow.basis_id)
_RESCORING = _WAITING.where(ResultRow.version_id == ContestRow.proposed_basis_id).limit(
    _RESCORED_AT_ONCE
)


@dataclass(frozen=True)
class DueSlice:
    workflow_id: str
    lane: Lane
    slice: JobSlice


def busy_lanes(store: Store) -> set[Lane]:
    with store.read_transaction() as session:
        return set(session.scalars(_BUSY_LANES))


def due_slices(store: Store, now: datetime, queued: Container[str] = ()) -> list[DueSlice]:
    """Those whose workflow ids are not in `queued`."""
    with store.read_transaction() as session:
        rows = [row for q in (_CURRENT, _RESCORING) for row in session.execute(q, {"now": now})]
        # The submission's random id keeps these unique after a restore from backup.
        due = {f"{row.public}-{row.id}-{row.slice_number}": row for row in rows}
        return [
            DueSlice(key, row.lane, _slice(store, session, row))
            for key, row in due.items()
            if key not in queued
        ]


def _slice(store: Store, session: Session, row: Row[*tuple[Any, ...]]) -> JobSlice:
    if row.lane == "model":
        priority = priority_of(store, session, session.get_one(ResultRow, row.id))
    else:
        priority = priority_without_models(in_force=row.in_force)
    return JobSlice(row.id, row.slice_number, priority)
