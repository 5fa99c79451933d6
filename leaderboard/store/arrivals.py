"""The order in which one team's submissions arrived.

It is the order of their stamps, unless a clock was wrong. Their numbers cannot tell it, since an
upload that the organiser enters, or that is replayed from a bucket, is numbered late. So an upload
that arrives while an earlier one's stamp is still in the future carries a note that names it.
Among its findings, the note goes wherever the submission goes, and no stamp is ever changed.
"""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import ColumnElement, Text, bindparam, case, cast, select
from sqlalchemy.orm import Session

from evaluators.findings import Finding, finding
from leaderboard.store.tables import SubmissionRow

Findings = Sequence[Mapping[str, Any]] | None

_NOTE = "jobs.clock-went-back"

# A submission's findings if the note may be among them, which spares parsing nearly all others.
NOTED = case((cast(SubmissionRow.findings, Text).contains(_NOTE), SubmissionRow.findings))

# Built once, since every upload runs them.
_KEYS = select(SubmissionRow.received_at, SubmissionRow.number, NOTED).where(
    ~SubmissionRow.reproduction
)
_OF_TEAM = _KEYS.where(SubmissionRow.team_id == bindparam("team"))
_STANDING = _OF_TEAM.where(~SubmissionRow.voided)


def clock_notes(
    session: Session, team_id: int, received_at: datetime, now: datetime
) -> list[Finding]:
    """For an upload that has just arrived.

    A stamp between its own and `now` is believed: another process may have been quicker.
    """
    orders = _sorted_keys(session.execute(_OF_TEAM, {"team": team_id}))
    if orders and (after := orders[-1][0]) > max(received_at, now):
        return [finding("note", _NOTE, after=after.isoformat())]
    return []


def follows(findings: Findings) -> datetime | None:
    """The time that a submission with the note is ordered by."""
    for found in findings or ():
        if found["text"]["key"] == _NOTE:
            after = datetime.fromisoformat(found["text"]["values"]["after"])
            return after + timedelta(microseconds=1)
    return None


def order_of(submission: SubmissionRow) -> tuple[datetime, int]:
    """A key that sorts a team's submissions, the earliest first."""
    return follows(submission.findings) or submission.received_at, submission.number


def orders_of(session: Session, *which: ColumnElement[bool]) -> list[tuple[datetime, int]]:
    """The sorted keys of the submissions that meet the conditions, but for reproductions."""
    return _sorted_keys(session.execute(_KEYS.where(*which)))


def latest_submission(
    session: Session, team_id: int, *which: ColumnElement[bool]
) -> SubmissionRow | None:
    """Of those that are not voided."""
    standing = _STANDING.where(*which) if which else _STANDING
    orders = _sorted_keys(session.execute(standing, {"team": team_id}))
    return session.get_one(SubmissionRow, orders[-1][1]) if orders else None


def _sorted_keys(rows: Iterable[Sequence[Any]]) -> list[tuple[datetime, int]]:
    return sorted((follows(noted) or received_at, number) for received_at, number, noted in rows)
