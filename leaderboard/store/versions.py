"""Immutable versions of a contest."""

import json
from datetime import datetime

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from evaluators.contest.contest import Contest
from evaluators.contest.folder import key_files
from evaluators.scoring.fingerprint import Fingerprint, scorer_of
from leaderboard.store.blobs import Blobs, digest_of
from leaderboard.store.tables import VersionRow, VersionSource


def new_version(blobs: Blobs, contest: Contest, source: VersionSource, now: datetime) -> VersionRow:
    """Store the key's files, and return a row for the caller's transaction to add."""
    files = {name: blobs.put(content) for name, content in key_files(contest).items()}
    return VersionRow(
        contest_id=contest.id,
        created_at=now,
        source=source,
        spec=contest.spec.model_dump(mode="json"),
        files=files,
        scoring_digest=f"{Fingerprint(contest).digest(files)}|{scorer_of(contest)}",
    )


def keep_basis(version: VersionRow, source: VersionRow, contest: Contest) -> None:
    """An edit that moves no score keeps its source's results, and so its scorer.

    `contest` is the source's. Its digest is made anew, as another release may have written it.
    """
    if version.scoring_digest.startswith(Fingerprint(contest).digest(key_digests(contest))):
        version.scoring_digest = source.scoring_digest


def basis_of(session: Session, version: VersionRow) -> int:
    """The id of the first version that scores as this one does."""
    alike = select(func.min(VersionRow.id)).where(
        VersionRow.contest_id == version.contest_id,
        VersionRow.scoring_digest == version.scoring_digest,
    )
    return session.scalar(alike) or version.id


def content_digest(contest: Contest) -> str:
    """Changes with any setting or record, but not with how a file was saved."""
    settings = contest.spec.model_dump(mode="json", exclude_defaults=True)
    if "tracks" in settings:
        # Their order counts: the first is shown by default, and takes the uploads of no track.
        settings["tracks"] = list(settings["tracks"].items())
    return digest_of(json.dumps([settings, key_digests(contest)], sort_keys=True).encode())


def key_digests(contest: Contest) -> dict[str, str]:
    return {name: digest_of(content) for name, content in key_files(contest).items()}
