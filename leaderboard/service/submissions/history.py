"""A team's own submissions."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import Session

from evaluators.contest.spec import Feedback
from evaluators.findings import Finding
from evaluators.items import Profile
from evaluators.messages import Message, say
from evaluators.scoring.report import TaskScore
from leaderboard.jobs import results
from leaderboard.rules.feedback import Precision
from leaderboard.rules.quota import day_of
from leaderboard.rules.selection import BoardEntry, BoardName, contenders, counted, finalists
from leaderboard.service import audit
from leaderboard.service.access import Viewer, open_boards, require_team
from leaderboard.service.consequences.watch import require_consent
from leaderboard.service.errors import Conflict, NotFound
from leaderboard.service.feedback import precision_for, standings_for, what_is_hidden
from leaderboard.service.fields import reason_given
from leaderboard.service.site import Site
from leaderboard.service.submissions.estimates import EstimateView, estimate_of
from leaderboard.service.submissions.progress import ProgressView, progress_of
from leaderboard.service.submissions.submitting import tries_left_on
from leaderboard.service.views import Found, Said, StoredFile, View
from leaderboard.store.arrivals import order_of
from leaderboard.store.contests import LiveContest
from leaderboard.store.standings import Standings, result_of, shown_scores
from leaderboard.store.tables import ResultRow, State, SubmissionRow, TeamRow, TeamStatus


class SubmissionRecord(NamedTuple):
    submission: SubmissionRow
    result: ResultRow
    team: TeamRow


class Scores(View):
    # None until every task is scored; `tasks` fills as they finish.
    total: float | None
    # None while the total is rounded, and `tasks` and `groups` are then empty.
    signature: str | None
    tasks: dict[str, TaskScore]
    # Empty until every task is scored.
    groups: dict[str, float]


class SubmissionView(View):
    id: str
    team: str
    track: str | None
    state: State
    received_at: datetime
    file_name: str
    sha256: str
    model: str | None
    # The model that the run's record names; None where no record is kept.
    recorded_model: str | None
    note: str | None
    findings: list[Found]
    answered_tasks: list[str]
    # The ranking profile's total on board A.
    score: float | None
    # By board, then profile. A sealed board is absent.
    boards: dict[BoardName, dict[Profile, Scores]]
    progress: ProgressView | None
    # Of `score`, while slow tasks are being scored. No board or rule reads it.
    estimate: EstimateView | None
    # Why it waits or failed.
    reason: Said | None
    can_retry: bool
    charged: bool
    voided: bool
    void_reason: str | None
    # The boards it counts for. While B is sealed, B marks each submission that B will choose from.
    # Short of full feedback, each board marks all that may count, as far as shown totals tell.
    counts_on: list[BoardName]
    # How much the scores above say to this viewer now, and what they leave out until when.
    feedback: Feedback
    hidden: Said | None


class TriesView(View):
    # Today, under both limits. None where there is neither.
    tries_left: int | None
    # None where there is no daily limit, or the total leaves nothing for another day.
    resets_at: datetime | None
    # In the whole contest. None where there is no total limit.
    total_tries_left: int | None


class History(TriesView):
    """Its own tries are those on the track that was asked for, or else on the first."""

    team: str
    status: TeamStatus
    tracks: dict[str, TriesView]
    # Of every track, newest first.
    submissions: list[SubmissionView]


def own_history(site: Site, viewer: Viewer, contest_id: str) -> History:
    with site.read_transaction(contest_id) as (session, live):
        return history_of(site, session, live, viewer, require_team(session, live, viewer))


def history_of(
    site: Site, session: Session, live: LiveContest, viewer: Viewer, team: TeamRow
) -> History:
    """For the service alone: its caller has decided that the viewer may see this team."""
    rows = submissions_where(session, live, TeamRow.id == team.id, ~SubmissionRow.reproduction)
    now = site.clock()
    tries = {one.track: _tries(session, one, team, now) for one in live.each_track()}
    return History.of(
        tries[live.track],
        team=team.name,
        status=team.status,
        tracks={track: left for track, left in tries.items() if track},
        submissions=_views(site, session, live, viewer, team, rows),
    )


def _tries(session: Session, live: LiveContest, team: TeamRow, now: datetime) -> TriesView:
    tries = tries_left_on(session, live, team, now)
    resets_at = day_of(now, live.spec.zone)[1] if tries.resets else None
    return TriesView(tries_left=tries.left, resets_at=resets_at, total_tries_left=tries.total)


def describe_submission(
    site: Site, viewer: Viewer, contest_id: str, submission_id: str
) -> SubmissionView:
    with site.read_transaction(contest_id) as (session, live):
        found = own_submission(session, live, viewer, submission_id)
        return _views(site, session, live, viewer, found.team, [found])[0]


def uploaded_file(site: Site, viewer: Viewer, contest_id: str, submission_id: str) -> StoredFile:
    """Byte for byte as it arrived."""
    with site.read_transaction(contest_id) as (session, live):
        submission = own_submission(session, live, viewer, submission_id).submission
    content = site.store.blobs.get(submission.file_digest)
    return StoredFile(name=submission.file_name, content=content)


def retry(
    site: Site, viewer: Viewer, contest_id: str, submission_id: str, reason: str = ""
) -> SubmissionView:
    """Try a waiting or failed submission again now. It costs nothing."""
    with site.write_transaction(contest_id) as (session, live):
        submission = own_submission(session, live, viewer, submission_id).submission
        versions = live.scored_versions if viewer.organises(live) else [live.row.basis_id]
        jobs = select(ResultRow).where(
            ResultRow.submission_number == submission.number, ResultRow.version_id.in_(versions)
        )
        if not (held_up := [job for job in session.scalars(jobs) if _can_retry(live, viewer, job)]):
            raise Conflict(say("service.nothing-to-retry"))
        revives = any(j.state == "failed" and j.version_id == live.row.basis_id for j in held_up)
        for job in held_up:
            results.retry(job)
        if viewer.organises(live):
            why = reason_given(reason)
            audit.record(site, session, viewer, live.id, "retry", why, submission=submission.id)
            warnings = [say("consequences.unscored", count=1)] if revives else []
            require_consent(viewer, ["retry", submission.id], warnings)
    site.has_work.set()
    return describe_submission(site, viewer, contest_id, submission_id)


def own_submission(
    session: Session, live: LiveContest, viewer: Viewer, submission_id: str
) -> SubmissionRecord:
    """One of the viewer's team, or any for the organiser. Another team's is not found."""
    which = [SubmissionRow.id == submission_id]
    if not viewer.organises(live):
        which += [TeamRow.id == require_team(session, live, viewer).id, ~SubmissionRow.reproduction]
    if found := submissions_where(session, live, *which):
        return found[0]
    raise NotFound(say("service.no-submission"))


def submissions_where(
    session: Session, live: LiveContest, *which: ColumnElement[bool]
) -> list[SubmissionRecord]:
    """For the service alone: the contest's, each with its result in force, the newest first."""
    rows = session.execute(
        select(SubmissionRow, ResultRow, TeamRow)
        .join(ResultRow, result_of(live.row.basis_id))
        .join(TeamRow, TeamRow.id == SubmissionRow.team_id)
        .where(TeamRow.contest_id == live.id, *which)
    )
    records = (SubmissionRecord(*row) for row in rows)
    return sorted(records, key=lambda record: order_of(record.submission), reverse=True)


def _can_retry(live: LiveContest, viewer: Viewer, result: ResultRow) -> bool:
    # A failure is refunded. Were it the team's to revive, that would be a free extra try.
    return result.reason is not None and (result.state != "failed" or viewer.organises(live))


def reason_for(live: LiveContest, viewer: Viewer, result: ResultRow) -> Message | None:
    if viewer.organises(live) and (failure := results.scorer_failure(result)):
        return failure.problem
    reason = Message.load(result.reason) if result.reason else None
    if reason is None or viewer.is_owner or not reason.key.startswith("neural."):
        return reason
    # A model's trouble is told with the server's paths, and with advice for whoever runs it.
    if reason.key == "neural.download-failed":
        return say("service.model-not-downloaded", model=reason.values["model"])
    return say("service.model-unusable")


def _views(
    site: Site,
    session: Session,
    live: LiveContest,
    viewer: Viewer,
    team: TeamRow,
    rows: Sequence[SubmissionRecord],
) -> list[SubmissionView]:
    boards, precision = open_boards(live, viewer), precision_for(site, live, viewer)
    tracks = [
        _counting(one, standings_for(site, session, one, viewer), team, boards)
        for one in live.each_track()
    ]
    counting = {board: {n for track in tracks for n in track[board]} for board in live.boards}
    scored = () if precision.feedback == "none" else boards
    profile, hidden = live.spec.profile, what_is_hidden(live, precision)
    return [
        SubmissionView.of(
            submission,
            team=team.name,
            track=live.track_of(submission),
            state=result.state,
            sha256=submission.file_digest,
            findings=[Finding.load(found) for found in submission.findings],
            score=precision.shown(result.totals["A"][profile]) if result.totals else None,
            boards={
                b: _scores(result, b, profile, precision) for b in scored if b in result.scores
            },
            progress=progress_of(session, viewer, result),
            estimate=estimate_of(result, profile, precision),
            reason=reason_for(live, viewer, result),
            can_retry=_can_retry(live, viewer, result),
            counts_on=[board for board in live.boards if submission.number in counting[board]],
            feedback=precision.feedback,
            hidden=hidden,
        )
        for submission, result, _ in rows
    ]


def _counting(
    live: LiveContest, standings: Standings, team: TeamRow, visible: Sequence[BoardName]
) -> dict[BoardName, set[int]]:
    record = standings.teams.get(team.id)
    entries, rule = record.entries if record and record.team.listed else [], live.spec.selection
    counting = {}
    for board in live.boards:
        chosen: Sequence[BoardEntry | None]
        if not standings.precision.is_full:
            chosen = contenders(entries, rule, board)
        elif board in visible:
            chosen = [counted(entries, rule, board)]
        else:
            chosen = finalists(entries, rule)
        counting[board] = {entry.number for entry in chosen if entry}
    return counting


def _scores(
    result: ResultRow, board: BoardName, ranking: Profile, precision: Precision
) -> dict[Profile, Scores]:
    loaded = shown_scores(result.scores[board], ranking, precision)
    return {
        name: Scores(
            total=s.total if result.totals else None,
            signature=s.signature or None,
            tasks=s.tasks,
            groups=s.groups if result.totals else {},
        )
        for name, s in loaded.items()
    }
