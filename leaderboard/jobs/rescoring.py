"""Scoring every submission against a proposed version, and switching the boards to it at once."""

from datetime import datetime

from sqlalchemy import Select, select
from sqlalchemy.orm import Session, aliased

from leaderboard.jobs.results import new_result
from leaderboard.store.standings import result_of
from leaderboard.store.tables import (
    UNFINISHED,
    AuditRow,
    ContestRow,
    ResultRow,
    SubmissionRow,
    VersionRow,
)
from leaderboard.store.versions import basis_of


def propose(contest: ContestRow, version: VersionRow | None) -> None:
    """Replace the proposal, or drop it. Results against earlier versions are all kept."""
    contest.proposed_version_id = version.id if version else None
    contest.proposed_basis_id, contest.proposal_approved = None, False


def start(session: Session, contest: ContestRow) -> None:
    proposed = session.get_one(VersionRow, contest.proposed_version_id)
    basis = contest.proposed_basis_id = basis_of(session, proposed)
    lacking = (
        select(SubmissionRow)
        .outerjoin(ResultRow, result_of(basis))
        .where(SubmissionRow.contest_id == contest.id, ResultRow.id.is_(None))
    )
    session.add_all([new_result(submission, basis) for submission in session.scalars(lacking)])


def outstanding(contest: ContestRow) -> Select[int]:
    """The results that the switch waits for: without them, a board would lose a submission."""
    current = aliased(ResultRow)
    same = (current.submission_number == SubmissionRow.number) & (current.state == "scored")
    return (
        select(ResultRow.id)
        .join(SubmissionRow)
        .join(current, same & (current.version_id == contest.basis_id))
        .where(ResultRow.version_id == contest.proposed_basis_id, ~SubmissionRow.voided)
        .where(ResultRow.state.in_((*UNFINISHED, "failed")))
    )


def switch_if_ready(session: Session, contest: ContestRow, now: datetime) -> None:
    """Needs the contest's lock."""
    version, basis = contest.proposed_version_id, contest.proposed_basis_id
    if not (contest.proposal_approved and version and basis):
        return
    if session.scalar(outstanding(contest).limit(1)) is None:
        details = {"before": contest.version_id, "version": version}
        contest.version_id, contest.basis_id = version, basis
        propose(contest, None)
        entry = {"actor": "jinbang", "action": "switch-version", "reason": "", "details": details}
        session.add(AuditRow(contest_id=contest.id, at=now, **entry))
