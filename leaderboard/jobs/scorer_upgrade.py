"""Moving a contest to a newer scorer, which is a proposal like any other change to its scores.

The earlier scorer's code is gone, so until then new uploads wait: no board mixes two scorers.
"""

from datetime import datetime

from sqlalchemy import select

from evaluators.scoring.fingerprint import scorer_changes
from leaderboard.jobs import rescoring
from leaderboard.store.contests import has_uploads, lock_contest
from leaderboard.store.store import Store
from leaderboard.store.tables import AuditRow, ContestRow, VersionRow
from leaderboard.store.versions import basis_of, new_version


def propose_upgrade(store: Store, contest_id: str, now: datetime, *, again: bool = False) -> bool:
    """Returns whether it did. One that was discarded is proposed only if `again`."""
    with store.read_transaction() as session:
        row = session.get_one(ContestRow, contest_id)
        latest = session.get_one(VersionRow, row.proposed_version_id or row.version_id)
    changes = scorer_changes(latest.scorer, store.outline(latest.id).scorer)
    # A machine that is still on an older release must not undo what a newer one did.
    if not changes or any(after < before for before, after in changes.values()):
        return False
    version = new_version(store.blobs, store.contest(latest.id), "scorer", now)
    version.folder_version_id = latest.folder_copy_id
    with store.write_transaction() as session:
        live = lock_contest(store, session, contest_id)
        assert live is not None
        row = live.row
        offered = select(VersionRow.id).filter_by(
            contest_id=contest_id, scoring_digest=version.scoring_digest
        )
        is_stale = latest.id != (row.proposed_version_id or row.version_id)
        if is_stale or (not again and session.scalar(offered.limit(1))):
            return False
        session.add(version)
        session.flush()
        if proposed := bool(row.proposed_version_id) or has_uploads(session, contest_id):
            rescoring.propose(session, row, version, rescore=row.published_at is None)
        else:
            row.version_id, row.basis_id = version.id, basis_of(session, version)
        details = {"version": version.id, "in_force": not proposed}
        entry = {"actor": "jinbang", "action": "scorer-changed", "reason": "", "details": details}
        session.add(AuditRow(contest_id=contest_id, at=now, **entry))
    return proposed
