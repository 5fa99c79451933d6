"""Immutable versions of a contest."""

import json
from datetime import datetime
from typing import Literal

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from evaluators.contest.contest import Contest
from evaluators.contest.folder import key_files
from leaderboard.store.blobs import Blobs, digest_of
from leaderboard.store.tables import VersionRow

_SCORING_SETTINGS = {"profiles", "total", "bertscore", "bartscore"}
_SCORING_TASK_SETTINGS = {"kind", "metrics", "points", "entity_types", "rouge"}


def new_version(
    blobs: Blobs, contest: Contest, source: Literal["folder", "organiser"], now: datetime
) -> VersionRow:
    """Store the key's files, and return a row for the caller's transaction to add."""
    files = {name: blobs.put(content) for name, content in key_files(contest).items()}
    scoring = [
        contest.spec.model_dump(mode="json", include=_SCORING_SETTINGS),
        {n: t.spec.model_dump(include=_SCORING_TASK_SETTINGS) for n, t in contest.tasks.items()},
        contest.has_two_boards,
        files,
    ]
    return VersionRow(
        contest_id=contest.id,
        created_at=now,
        source=source,
        spec=contest.spec.model_dump(mode="json"),
        files=files,
        scoring_digest=_digest(scoring),
    )


def basis_of(session: Session, version: VersionRow) -> int:
    """The id of the first version that scores as this one does."""
    alike = select(func.min(VersionRow.id)).where(
        VersionRow.contest_id == version.contest_id,
        VersionRow.scoring_digest == version.scoring_digest,
    )
    return session.scalar(alike) or version.id


def content_digest(contest: Contest) -> str:
    """Changes with any setting or record, but not with how a file was saved."""
    files = {name: digest_of(content) for name, content in key_files(contest).items()}
    return _digest([contest.spec.model_dump(mode="json", exclude_defaults=True), files])


def _digest(value: object) -> str:
    return digest_of(json.dumps(value, sort_keys=True).encode())
