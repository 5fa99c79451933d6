"""Entering again an upload that was accepted after the database was last saved."""

import logging

from sqlalchemy import or_, select
from sqlalchemy.orm import Session

from leaderboard.rules.names import name_key
from leaderboard.service.errors import NotFound
from leaderboard.service.phases.mirroring import mirror_changes
from leaderboard.service.site import Site
from leaderboard.service.submissions.submitting import add_submission
from leaderboard.service.teams.teams import was_replaced
from leaderboard.store.contests import LiveContest, read_contest
from leaderboard.store.tables import SubmissionRow, TeamRow

log = logging.getLogger(__name__)


def replay(site: Site, submission: SubmissionRow, team: TeamRow) -> None:
    """It passed the deadline and the quota when it arrived, and is not asked again."""
    try:
        home_id = site.home_of(submission.contest_id, hidden_too=True)
        with site.write_transaction(home_id, hidden_too=True) as (session, home):
            owner = _owner(session, home, team)
            mirror_changes(site, session, home)
            sender = session.scalars(
                select(TeamRow).filter_by(contest_id=submission.contest_id, name_key=owner.name_key)
            ).one()
            same = SubmissionRow.id == submission.id
            if submission.request_key:
                sent_twice = SubmissionRow.request_key == submission.request_key
                same = or_(same, sent_twice & (SubmissionRow.team_id == sender.id))
            if session.scalar(select(SubmissionRow.number).where(same)) is None:
                # Only an active team can upload, so the receipt knows of a later approval or token.
                if not was_replaced(session, team.token_hash):
                    owner.token_hash = team.token_hash
                owner.status = "active" if owner.status == "pending" else owner.status
                home.touch(owner)
                mirror_changes(site, session, home)
                live = read_contest(site.store, session, submission.contest_id) or home
                submission.team_id = sender.id
                add_submission(session, live, submission)
    except NotFound:
        log.error("Submission %s is for a contest that the snapshot lacks", submission.id)
    site.has_work.set()


def _owner(session: Session, live: LiveContest, team: TeamRow) -> TeamRow:
    """The team as the database knows it, added if it registered after the snapshot."""
    ours = select(TeamRow).where(TeamRow.contest_id == live.id)
    named = ours.where(TeamRow.name_key == team.name_key)
    known = session.scalar(ours.where(TeamRow.token_hash == team.token_hash)) or session.scalar(
        named.where(TeamRow.created_at == team.created_at)
    )
    if known:
        return known
    if team.contest_id != live.id:
        # The receipt is from a later phase, and holds that phase's copy of the team.
        team.contest_id, team.advanced_from, team.verdict, team.defence = live.id, None, None, None
    if session.scalar(named):
        # Another team has taken the name meanwhile, and must not be handed this one's uploads.
        team.name = f"{team.name} ({team.token_hash[:4]})"
        team.name_key = name_key(team.name)
    live.touch(team)
    session.add(team)
    session.flush()
    return team
