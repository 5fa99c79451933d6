"""Which scored submissions a viewer may look into: their own, and those that stand on a board."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import select
from sqlalchemy.orm import Session

from evaluators.contest.spec import Feedback
from evaluators.items import Profile
from evaluators.messages import say
from leaderboard.rules.selection import BoardName
from leaderboard.service.access import Viewer, require_board, team_of
from leaderboard.service.boards.boards import placed, profile_named
from leaderboard.service.errors import Conflict, NotFound
from leaderboard.service.feedback import standings_for
from leaderboard.service.site import Site
from leaderboard.service.submissions.history import submissions_where
from leaderboard.service.views import View
from leaderboard.store.contests import LiveContest
from leaderboard.store.standings import Standing, Standings
from leaderboard.store.tables import SubmissionRow, TeamKind, TeamRow


class Entered(View):
    submission: str
    team: str
    kind: TeamKind
    # Whether it is the viewer's own team's.
    own: bool
    model: str | None
    submitted_at: datetime


class Candidate(Entered):
    # None while scores are hidden.
    score: float | None
    on_board: bool
    # None for a baseline, for a submission that is not on the board, and while scores are hidden.
    rank: int | None


class Candidates(View):
    board: BoardName
    profile: Profile
    # The board's rows, its baselines, then other submissions, the newest first.
    rows: list[Candidate]
    # How much the scores say to this viewer now.
    feedback: Feedback


@dataclass(frozen=True)
class Visible:
    """For the service alone: what is behind these digests covers sealed items too."""

    about: Entered
    measures: Mapping[str, str]
    answers_digest: str


def candidates(
    site: Site,
    viewer: Viewer,
    contest_id: str,
    board: str = "A",
    profile: str | None = None,
    beside: Sequence[str] = (),
) -> Candidates:
    """The organiser also gets the whole history of each team that has a submission in `beside`."""
    with site.read_transaction(contest_id) as (session, live):
        name, shown = require_board(live, viewer, board), profile_named(live.spec, profile)
        standings, own = standings_for(site, session, live, viewer), _own_id(session, live, viewer)
        if viewer.organises(live):
            teams = select(SubmissionRow.team_id).where(SubmissionRow.id.in_(beside))
            history = submissions_where(session, live, TeamRow.id.in_(list(session.scalars(teams))))
        else:
            history = submissions_where(
                session, live, TeamRow.id == own, ~SubmissionRow.reproduction
            )
    (ranking, baselines), precision = placed(live, standings, name, shown), standings.precision
    listed = [_on_board(rank, standing, shown, own) for rank, standing in ranking]
    listed += [_on_board(None, standing, shown, own) for standing in baselines]
    if precision.feedback == "none":
        # There is no board, but these may still be looked into on the items that are open.
        unplaced = {"score": None, "rank": None, "on_board": False}
        listed = [row.model_copy(update=unplaced) for row in listed if row.kind != "entrant"]
    rows = {row.submission: row for row in listed}
    for submission, result, team in history:
        if result.totals and submission.id not in rows:
            about = dict(_entered(submission, team, own))
            score = precision.shown(result.totals[name][shown])
            rows[submission.id] = Candidate(**about, score=score, on_board=False, rank=None)
    return Candidates(
        board=name, profile=shown, rows=list(rows.values()), feedback=precision.feedback
    )


def look_into(
    site: Site,
    session: Session,
    live: LiveContest,
    viewer: Viewer,
    submission_id: str,
    boards: Sequence[BoardName],
) -> Visible:
    """Another team's submission is found only if it stands on one of `boards`, which are open."""
    own = _own_id(session, live, viewer)
    named = SubmissionRow.id == submission_id
    for submission, result, team in submissions_where(session, live, named):
        is_own = team.id == own and not submission.reproduction
        is_open = viewer.organises(live) or is_own
        if is_open or _stands(standings_for(site, session, live, viewer), submission, boards):
            if result.totals is None:
                raise Conflict(say("comparing.not-scored", submission=submission.id))
            about = _entered(submission, team, own)
            return Visible(about, result.measures, submission.answers_digest)
    raise NotFound(say("comparing.out-of-reach", submission=submission_id[:40]))


def _own_id(session: Session, live: LiveContest, viewer: Viewer) -> int | None:
    team = team_of(session, live, viewer)
    return team.id if team else None


def _stands(everyone: Standings, submission: SubmissionRow, boards: Sequence[BoardName]) -> bool:
    record = everyone.teams.get(submission.team_id)
    standings = record.standings if record and record.team.listed else {}
    return any(b in boards and s.submission_id == submission.id for b, s in standings.items())


def _entered(submission: SubmissionRow, team: TeamRow, own: int | None) -> Entered:
    return Entered(
        submission=submission.id,
        team=team.name,
        kind=team.kind,
        own=team.id == own,
        model=submission.model,
        submitted_at=submission.received_at,
    )


def _on_board(rank: int | None, standing: Standing, profile: Profile, own: int | None) -> Candidate:
    return Candidate(
        submission=standing.submission_id,
        team=standing.team.name,
        kind=standing.team.kind,
        own=standing.team.id == own,
        model=standing.model,
        submitted_at=standing.entry.received_at,
        score=standing.scores[profile].total,
        on_board=True,
        rank=rank,
    )
