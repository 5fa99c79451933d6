"""Ending a contest: close it, publish the final board, and later release its items."""

from collections.abc import Iterator

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from evaluators.messages import Message, say
from leaderboard.jobs.results import IS_REFUSED
from leaderboard.rules.selection import undecided
from leaderboard.service.access import Viewer, require_organiser
from leaderboard.service.awards.placings import defence_weight, placed_in
from leaderboard.service.contests.contests import ContestView, describe_contest
from leaderboard.service.errors import Conflict
from leaderboard.service.marks.entries import unmarked_that_count
from leaderboard.service.organising import organising
from leaderboard.service.site import Site
from leaderboard.store.contests import LiveContest
from leaderboard.store.standings import load_teams, result_of
from leaderboard.store.tables import UNFINISHED, ResultRow, SubmissionRow, TeamRow, VersionRow


def close(site: Site, viewer: Viewer, contest_id: str, reason: str = "") -> ContestView:
    with organising(site, viewer, contest_id, "close", reason) as action:
        row = action.live.row
        action.happened = row.closed_at is None
        row.closed_at = row.closed_at or site.clock()
    return describe_contest(site, viewer, contest_id)


def reopen(site: Site, viewer: Viewer, contest_id: str, reason: str = "") -> ContestView:
    """Undo a close. A deadline that has passed must be moved as well."""
    with organising(site, viewer, contest_id, "reopen", reason) as action:
        row = action.live.row
        if row.published_at:
            raise Conflict(say("service.already-published"))
        action.happened, row.closed_at = row.closed_at is not None, None
    return describe_contest(site, viewer, contest_id)


def publish(site: Site, viewer: Viewer, contest_id: str, reason: str = "") -> ContestView:
    """Opens B's scores and nothing else. An open contest is closed with it."""
    with organising(site, viewer, contest_id, "publish", reason) as action:
        row = action.live.row
        action.happened = row.published_at is None
        if action.happened:
            if unread := sum(
                map(action.live.schedule.accepts, site.admission.uploads_in_hand(row.id))
            ):
                raise Conflict(say("admission.still-reading", count=unread))
            if row.proposal_approved:
                raise Conflict(say("service.still-rescoring"))
            if _has_undecided_edit(action.session, action.live):
                raise Conflict(say("service.change-undecided"))
            if waiting := unscored_that_could_count(action.session, action.live):
                raise Conflict(say("service.still-scoring", count=waiting))
            if (unmarked := unmarked_that_count(action.session, action.live)).submissions:
                raise Conflict(unmarked.said)
            action.warnings += _doubts(site, action.session, action.live)
            row.published_at = site.clock()
            row.closed_at = row.closed_at or row.published_at
    return describe_contest(site, viewer, contest_id)


def release(site: Site, viewer: Viewer, contest_id: str, reason: str = "") -> ContestView:
    """Opens B's items, the references and every team's raw outputs."""
    with organising(site, viewer, contest_id, "release", reason) as action:
        row = action.live.row
        if not row.published_at:
            raise Conflict(say("service.publish-first"))
        action.happened = row.released_at is None
        row.released_at = row.released_at or site.clock()
    return describe_contest(site, viewer, contest_id)


def was_closed_by_hand(site: Site, viewer: Viewer, contest_id: str) -> bool:
    """Rather than by its deadline, which `reopen` does not undo."""
    with site.read_transaction(contest_id) as (_, live):
        return live.row.closed_at is not None


def late_uploads(site: Site, viewer: Viewer, contest_id: str) -> int:
    """Those that were accepted, and that a deadline moved since has left out."""
    require_organiser(site, viewer, contest_id)
    with site.read_transaction(contest_id) as (session, live):
        return _late_uploads(session, live)


def unscored_that_could_count(session: Session, live: LiveContest) -> int:
    """It runs under the contest's lock, so it loads only the teams that have any unscored."""
    unscored = (
        select(SubmissionRow.team_id)
        .join(ResultRow, result_of(live.row.basis_id))
        .where(ResultRow.state.in_((*UNFINISHED, "failed")))
    )
    tracks = (load_teams(session, one, TeamRow.id.in_(unscored)) for one in live.each_track())
    records = [record for teams in tracks for record in teams.values()]
    refusals = unscored.with_only_columns(SubmissionRow.number).where(IS_REFUSED)
    refused = set(session.scalars(refusals))
    waiting = (undecided(r.entries, live.spec.selection) for r in records if r.team.listed)
    return sum(entry.number not in refused for entries in waiting for entry in entries)


def _doubts(site: Site, session: Session, live: LiveContest) -> Iterator[Message]:
    """Why the results may not be those that the organiser means to publish."""
    tracks = (placed_in(one, site.standings.uncommitted(session, one)) for one in live.each_track())
    teams = list(dict.fromkeys(p.standing.team for placed in tracks for p in placed))
    if not teams:
        yield say("consequences.nobody-ranked")
    if late := _late_uploads(session, live):
        yield say("consequences.late-uploads", count=late)
    if defence_weight(live.spec) and (unmarked := [t.name for t in teams if t.defence is None]):
        yield say("consequences.no-defence-mark", count=len(unmarked), teams=unmarked)


def _late_uploads(session: Session, live: LiveContest) -> int:
    if live.spec.deadline is None:
        return 0
    ours = (
        select(func.count())
        .select_from(SubmissionRow)
        .filter_by(contest_id=live.id, voided=False, reproduction=False)
    )
    return session.scalars(ours.where(SubmissionRow.received_at > live.spec.deadline)).one()


def _has_undecided_edit(session: Session, live: LiveContest) -> bool:
    """An organiser who has fixed the key, or upgraded, may well believe that it is in force."""
    proposed = session.get(VersionRow, live.row.proposed_version_id or 0)
    scorer = session.get_one(VersionRow, live.row.basis_id).scorer
    return proposed is not None and (proposed.source != "folder" or proposed.scorer != scorer)
