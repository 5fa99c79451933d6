"""How far the model metrics of a submission have come."""

import math
from collections.abc import Mapping
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from evaluators.messages import Message
from leaderboard.jobs.heartbeat import model_workers
from leaderboard.jobs.priority import FIRST
from leaderboard.service.access import Viewer
from leaderboard.service.views import Said, View
from leaderboard.store.tables import ResultRow


class ProgressView(View):
    task: str
    fraction: float
    seconds_left: float | None
    # Such as a model's download.
    status: Said | None


def progress_of(session: Session, viewer: Viewer, result: ResultRow) -> ProgressView | None:
    if not result.progress:
        return None
    fraction, seconds = result.progress["fraction"], result.progress["seconds_left"]
    if seconds is not None:
        in_all = seconds + _turns_of_others(session, result.id, result.progress)
        seconds = max(seconds, in_all / model_workers(session))
    if not viewer.is_owner:
        # Exact figures would count the answers that were in the cache, that is, seen before.
        fraction = math.floor(fraction * 10) / 10
        seconds = None if seconds is None else max(1, math.ceil(seconds / 60)) * 60
    status = result.progress["status"]
    return ProgressView(
        task=result.progress["task"],
        fraction=fraction,
        seconds_left=seconds,
        status=Message.load(status) if status else None,
    )


def _turns_of_others(session: Session, result_id: int, own: Mapping[str, Any]) -> float:
    """A job ahead runs to its end, an equal one as long as this one does, and one behind waits."""
    running = select(ResultRow.progress).where(
        ResultRow.state == "scoring", ResultRow.lane == "model", ResultRow.id != result_id
    )
    seconds, place = 0.0, own.get("priority", FIRST)
    for other in filter(None, session.scalars(running)):
        need = own["seconds_left"] if other["seconds_left"] is None else other["seconds_left"]
        if other.get("priority", FIRST) < place:
            seconds += need
        elif other.get("priority", FIRST) == place:
            seconds += min(need, own["seconds_left"])
    return seconds
