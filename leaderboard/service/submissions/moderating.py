"""The organiser's dealings with submissions."""

from contextlib import suppress
from datetime import datetime, time
from functools import partial

from sqlalchemy.orm import Session

from evaluators.contest.dates import moment
from evaluators.messages import say
from leaderboard.service import audit
from leaderboard.service.access import Viewer, require_organiser, save_for
from leaderboard.service.consequences.watch import log_awards
from leaderboard.service.durability import NotSaved
from leaderboard.service.errors import Invalid
from leaderboard.service.fields import reason_given
from leaderboard.service.organising import organising, require_reason
from leaderboard.service.site import Site
from leaderboard.service.submissions.history import (
    SubmissionView,
    describe_submission,
    own_submission,
)
from leaderboard.service.submissions.rehearsal import rehearse
from leaderboard.service.submissions.submitting import Receipt, Sent, accept
from leaderboard.service.teams.teams import team_named


def refund(
    site: Site, viewer: Viewer, contest_id: str, submission_id: str, reason: str = ""
) -> SubmissionView:
    """Give the try back to the total and to the day of the upload, which still counts."""
    with organising(site, viewer, contest_id, "refund", reason) as action:
        submission, _, team = own_submission(action.session, action.live, viewer, submission_id)
        submission.charged = False
        action.details = {"team": team.name, "submission": submission.id}
    return describe_submission(site, viewer, contest_id, submission_id)


def set_voided(
    site: Site, viewer: Viewer, contest_id: str, submission_id: str, voided: bool, reason: str = ""
) -> SubmissionView:
    """A voided submission is kept, and counts for no board. Its try stays used."""
    if voided:
        require_reason(site, viewer, contest_id, reason)
    with organising(site, viewer, contest_id, "void" if voided else "unvoid", reason) as action:
        submission, _, team = own_submission(action.session, action.live, viewer, submission_id)
        if submission.voided != voided:
            submission.voided, submission.voided_at = voided, site.clock() if voided else None
        submission.void_reason = action.reason if voided else None
        action.live.touch(team)
        action.details = {"team": team.name, "submission": submission.id}
    return describe_submission(site, viewer, contest_id, submission_id)


def enter_upload(
    site: Site,
    viewer: Viewer,
    contest_id: str,
    team_name: str,
    sent: Sent,
    arrived: str | datetime | None,
    reason: str = "",
) -> Receipt:
    """An upload that came another way. The deadline and the quota judge its time of arrival.

    A time without a zone is in the contest's; None is now.
    """
    require_organiser(site, viewer, contest_id)
    reason = reason_given(reason)
    with site.read_transaction(contest_id) as (session, live):
        team = team_named(session, live, team_name)
    try:
        received_at = moment(arrived, live.spec.zone, time.max) if arrived else site.clock()
    except ValueError:
        raise Invalid(say("settings.date", value=str(arrived)[:80])) from None
    if received_at > site.clock():
        raise Invalid(say("organising.in-the-future", time=live.local_time(received_at)))
    details = {"team": team.name, "received_at": received_at.isoformat()}

    def log(session: Session, submission: str) -> None:
        entry = {"submission": submission, **details}
        audit.record(site, session, viewer, live.id, "enter-upload", reason, **entry)
        if viewer.consent and viewer.consent.accepted:
            log_awards(site, session, viewer.consent.accepted.moves)

    receipt = accept(
        site,
        contest_id,
        team.id,
        sent,
        received_at,
        log,
        entered_by=viewer,
        backdated=bool(arrived),
        check=partial(rehearse, site, viewer),
    )
    # For its audit entry. The upload is safe by its receipt, so it is not to be reported unsaved.
    with suppress(NotSaved):
        save_for(site, viewer)
    return receipt
