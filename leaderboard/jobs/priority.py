"""Whose model work goes first. Lower is sooner, and equals take turns."""

from sqlalchemy import func, select, tuple_
from sqlalchemy.orm import Session

from leaderboard.store.contests import read_contest
from leaderboard.store.store import Store
from leaderboard.store.tables import UNFINISHED, ResultRow, SubmissionRow, TeamRow

# One early turn gives an upload its time left, and finishes one that is nearly all cached.
NEWCOMER = 1
FIRST = 2
LAST = 1_000_000


def priority_of(store: Store, session: Session, result: ResultRow) -> int:
    submission = session.get_one(SubmissionRow, result.submission_number)
    live = read_contest(store, session, submission.contest_id)
    assert live is not None
    if result.lane != "model":
        # Fresh uploads go before the rescoring of old ones.
        return FIRST if result.version_id == live.row.basis_id else LAST
    team = session.get_one(TeamRow, submission.team_id)
    if submission.reproduction:
        return FIRST
    in_time = live.schedule.in_time(submission.received_at)
    if submission.voided or team.status == "disqualified" or not in_time:
        return LAST
    arrival = tuple_(SubmissionRow.received_at, SubmissionRow.number)
    this = (submission.received_at, submission.number)
    siblings = (
        select(func.count())
        .select_from(SubmissionRow)
        .join(ResultRow)
        .where(SubmissionRow.team_id == team.id, ~SubmissionRow.voided)
        .where(~SubmissionRow.reproduction)
        .where(ResultRow.version_id == result.version_id)
    )
    unfinished = siblings.where(ResultRow.state.in_(UNFINISHED))
    is_new = result.version_id == live.row.basis_id and not (result.progress or result.reason)
    # Never with other work of the team's waiting, so that a stream of uploads gains nothing.
    first = NEWCOMER if is_new and session.scalar(unfinished) == 1 else FIRST
    if live.spec.selection == "last":
        if deadline := live.schedule.last_moment:
            siblings = siblings.where(SubmissionRow.received_at <= deadline)
        later = session.scalar(siblings.where(arrival > this, ResultRow.state != "failed"))
        return LAST if later else first
    # Every upload could count, so each team's oldest goes before anyone's second.
    earlier = session.scalar(unfinished.where(arrival < this))
    return FIRST + earlier if earlier else first
