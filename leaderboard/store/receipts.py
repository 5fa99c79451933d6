"""A submission and its team as one small file, from which both can be made again."""

import json
from datetime import datetime
from typing import Any

from sqlalchemy import inspect

from leaderboard.store.columns import Moment
from leaderboard.store.tables import Row, SubmissionRow, TeamRow

FORMAT = 3


# Numbers that the database gives out, which mean nothing in one restored from an older snapshot.
_LOCAL = {SubmissionRow: ("number", "team_id"), TeamRow: ("id", "revision")}


def write_receipt(submission: SubmissionRow, team: TeamRow) -> bytes:
    receipt = {"format": FORMAT, "submission": _fields(submission), "team": _fields(team)}
    return json.dumps(receipt, default=datetime.isoformat).encode()


def read_receipt(content: bytes) -> tuple[SubmissionRow, TeamRow]:
    """Raises ValueError for one that is damaged or from a later release."""
    try:
        receipt = json.loads(content)
        if receipt["format"] > FORMAT:
            raise ValueError(f"receipt format {receipt['format']} is newer than this release")
        return _row(SubmissionRow, receipt["submission"]), _row(TeamRow, receipt["team"])
    except (KeyError, TypeError) as wrong:
        raise ValueError(f"not a receipt: {wrong!r}") from None


def _fields(row: SubmissionRow | TeamRow) -> dict[str, Any]:
    names = (c.name for c in row.__table__.columns if c.name not in _LOCAL[type(row)])
    return {name: value for name in names if (value := getattr(row, name)) is not None}


def _row(kind: type[Row], fields: dict[str, Any]) -> Row:
    columns = inspect(kind).columns
    moments = {
        name: datetime.fromisoformat(value)
        for name, value in fields.items()
        if isinstance(columns[name].type, Moment)
    }
    return kind(**fields | moments)
