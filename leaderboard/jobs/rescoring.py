"""Scoring every submission against a proposed version, and switching the boards to it at once.

Only a few submissions are queued at a time, by the transactions that finish those before them. So
no write grows with the contest, and a kill leaves work in the queue that leads on to the rest.
Whatever changes a contest here needs its lock.
"""

from datetime import datetime

from sqlalchemy import ColumnElement, Select, delete, exists, func, select, update
from sqlalchemy.orm import Session, aliased, load_only

from leaderboard.jobs.results import new_result
from leaderboard.store.standings import result_of
from leaderboard.store.tables import (
    UNFINISHED,
    AuditRow,
    ContestRow,
    ResultRow,
    SiteValue,
    SubmissionRow,
    VersionRow,
)
from leaderboard.store.versions import basis_of

# A contest's queue is filled up to the first figure whenever it is down to the second.
MOST_QUEUED, _FEWEST_QUEUED = 32, 20
_DROPPED_AT_ONCE = 1_000
_UNSCORED = ResultRow.state.in_((*UNFINISHED, "failed"))


def propose(
    session: Session, contest: ContestRow, version: VersionRow | None, *, rescore: bool = False
) -> None:
    """Replace the proposal, or drop it. Scores against earlier versions are all kept."""
    session.execute(delete(SiteValue).where(SiteValue.name == _bookmark_name(contest)))
    contest.proposed_version_id = version.id if version else None
    contest.proposed_basis_id, contest.proposal_approved = None, False
    if rescore:
        start(session, contest)
    drop_abandoned(session, contest)


def start(session: Session, contest: ContestRow) -> None:
    proposed = session.get_one(VersionRow, contest.proposed_version_id)
    contest.proposed_basis_id = basis_of(session, proposed)
    _queue_more(session, contest)


def carry_on(session: Session, contest: ContestRow, now: datetime) -> None:
    """After any write that may have finished a result."""
    if contest.proposal_approved:
        switch_if_ready(session, contest, now)
    else:
        _queue_more(session, contest)


def is_ready(session: Session, contest: ContestRow) -> bool:
    """Whether the boards could switch now. It queues more if there is room."""
    return _queue_more(session, contest) and session.scalar(_outstanding(contest).limit(1)) is None


def switch_if_ready(session: Session, contest: ContestRow, now: datetime) -> None:
    version, basis = contest.proposed_version_id, contest.proposed_basis_id
    if not (contest.proposal_approved and version and basis):
        return
    if is_ready(session, contest):
        if basis != contest.basis_id:
            _retry_failures(session, basis)
        details = {"before": contest.version_id, "version": version}
        contest.version_id, contest.basis_id = version, basis
        propose(session, contest, None)
        entry = {"actor": "jinbang", "action": "switch-version", "reason": "", "details": details}
        session.add(AuditRow(contest_id=contest.id, at=now, **entry))


def submissions_left(session: Session, contest: ContestRow) -> int:
    """How many the switch waits for."""
    if contest.proposed_basis_id is None:
        return 0
    queued = select(func.count()).select_from(_outstanding(contest).subquery())
    unqueued = select(func.count()).where(*_lacking(contest, _bookmark(session, contest)))
    return session.scalars(queued).one() + session.scalars(unqueued).one()


def contests_with_abandoned(session: Session) -> list[str]:
    """Those with jobs against a version that is neither in force nor being rescored against."""
    in_use = (ContestRow.basis_id, func.coalesce(ContestRow.proposed_basis_id, 0))
    busy = select(ResultRow.version_id).where(_UNSCORED)
    abandoning = (
        select(ContestRow.id)
        .join(VersionRow, VersionRow.contest_id == ContestRow.id)
        .where(VersionRow.id.in_(busy), VersionRow.id.not_in(in_use))
    )
    return list(session.scalars(abandoning.distinct()))


def drop_abandoned(session: Session, contest: ContestRow) -> None:
    """A bounded number of them. Should their version come back, they are queued anew."""
    in_use = {contest.basis_id, contest.proposed_basis_id}
    versions = session.scalars(select(VersionRow.id).where(VersionRow.contest_id == contest.id))
    unused = ResultRow.version_id.in_(set(versions) - in_use)
    some = select(ResultRow.id).where(_UNSCORED, unused).limit(_DROPPED_AT_ONCE)
    session.execute(delete(ResultRow).where(ResultRow.id.in_(session.scalars(some).all())))


def _queue_more(session: Session, contest: ContestRow) -> bool:
    """The newest first. Returns whether every submission now has a result, finished or not."""
    basis = contest.proposed_basis_id
    if basis in (None, contest.basis_id) or (bookmark := _bookmark(session, contest)) == 0:
        return True
    assert basis is not None
    unfinished = ResultRow.state.in_(UNFINISHED), ResultRow.version_id == basis
    queued = len(session.scalars(select(ResultRow.id).where(*unfinished).limit(MOST_QUEUED)).all())
    if queued > _FEWEST_QUEUED:
        return False
    room = MOST_QUEUED - queued
    lacking = session.scalars(
        select(SubmissionRow)
        .options(load_only(SubmissionRow.answer_characters))
        .where(*_lacking(contest, bookmark))
        .order_by(SubmissionRow.number.desc())
        .limit(room + 1)
    ).all()
    session.add_all(new_result(submission, basis) for submission in lacking[:room])
    bookmark = lacking[room].number if len(lacking) > room else 0
    session.merge(SiteValue(name=_bookmark_name(contest), value=str(bookmark)))
    return bookmark == 0


def _bookmark(session: Session, contest: ContestRow) -> int | None:
    """Every submission with a higher number has a result, as a new one gets both on arrival.

    It only saves a search: without one, that begins at the newest submission.
    """
    value = session.scalar(select(SiteValue.value).where(SiteValue.name == _bookmark_name(contest)))
    return None if value is None else int(value)


def _bookmark_name(contest: ContestRow) -> str:
    return f"rescoring/{contest.id}/{contest.proposed_version_id}"


def _lacking(contest: ContestRow, bookmark: int | None) -> list[ColumnElement[bool]]:
    has_result = exists().where(result_of(contest.proposed_basis_id or contest.basis_id))
    up_to = [] if bookmark is None else [SubmissionRow.number <= bookmark]
    return [SubmissionRow.contest_id == contest.id, ~has_result, *up_to]


def _outstanding(contest: ContestRow) -> Select[int]:
    """The results that the switch waits for: without them, a board would lose a submission."""
    current = aliased(ResultRow)
    same = (current.submission_number == SubmissionRow.number) & (current.state == "scored")
    on_the_boards = (
        select(SubmissionRow.number)
        .join(current, same & (current.version_id == contest.basis_id))
        .where(SubmissionRow.number == ResultRow.submission_number, ~SubmissionRow.voided)
    )
    return select(ResultRow.id).where(
        _UNSCORED, ResultRow.version_id == contest.proposed_basis_id, on_the_boards.exists()
    )


def _retry_failures(session: Session, basis: int) -> None:
    """They refunded nothing while their version was only proposed, and must if they fail now."""
    failed = update(ResultRow).where(ResultRow.state == "failed", ResultRow.version_id == basis)
    session.execute(
        failed.values(
            state="queued", attempts=0, reason=None, slice_number=ResultRow.slice_number + 1
        )
    )
