"""Whose model work goes first. Lower is sooner, and equals take turns."""

from datetime import timedelta

from sqlalchemy import ColumnElement, exists
from sqlalchemy.orm import Session

from leaderboard.store.arrivals import order_of, orders_of
from leaderboard.store.contests import read_contest
from leaderboard.store.standings import result_of
from leaderboard.store.store import Store
from leaderboard.store.tables import UNFINISHED, ResultRow, SubmissionRow, TeamRow

# An upload goes ahead until it has its first estimate. Each unfinished upload that its team sent
# before it costs a place. So that a stream of uploads starves nobody, ten that are unfinished or
# recent cost it the lead: one that is nearly all cached finishes while it leads.
_MOST_LEADS, _RECENT = 10, timedelta(hours=1)
NEWCOMER = 1
FIRST = NEWCOMER + _MOST_LEADS
LAST = 1_000_000


def priority_without_models(*, in_force: bool) -> int:
    """Fresh uploads go before the rescoring of old ones."""
    return FIRST if in_force else LAST


def priority_of(store: Store, session: Session, result: ResultRow) -> int:
    submission = session.get_one(SubmissionRow, result.submission_number)
    live = read_contest(store, session, submission.contest_id)
    assert live is not None
    in_force = result.version_id == live.row.basis_id
    if result.lane != "model":
        return priority_without_models(in_force=in_force)
    team, deadline = session.get_one(TeamRow, submission.team_id), live.spec.deadline
    if submission.reproduction:
        return FIRST
    is_late = deadline and submission.received_at > deadline
    if submission.voided or team.status in ("disqualified", "removed") or is_late:
        return LAST

    def whose_result(condition: ColumnElement[bool]) -> ColumnElement[bool]:
        return exists().where(result_of(result.version_id), condition)

    this = order_of(submission)
    siblings = [SubmissionRow.team_id == team.id, ~SubmissionRow.voided]

    def sent_before(condition: ColumnElement[bool]) -> int:
        return sum(other < this for other in orders_of(session, *siblings, condition))

    is_unfinished = whose_result(ResultRow.state.in_(UNFINISHED))
    is_recent = SubmissionRow.received_at > submission.received_at - _RECENT
    earlier, is_new = sent_before(is_unfinished), not (result.estimates or result.reason)
    if in_force and is_new and sent_before(is_unfinished | is_recent) < _MOST_LEADS:
        return NEWCOMER + earlier
    if live.spec.selection == "last":
        siblings += live.on_track(submission.track).in_track()
        if deadline:
            siblings.append(SubmissionRow.received_at <= deadline)
        could_count = orders_of(session, *siblings, whose_result(ResultRow.state != "failed"))
        return LAST if any(other > this for other in could_count) else FIRST
    # Every upload could count, so each team's oldest goes before anyone's second.
    return FIRST + earlier
