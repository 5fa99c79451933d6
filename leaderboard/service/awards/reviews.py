"""Reproducing the shortlisted teams' results, and the verdicts."""

from collections.abc import Mapping
from functools import partial

from sqlalchemy import select
from sqlalchemy.orm import Session

from evaluators.contest.contest import Contest, Task
from evaluators.items import Answer, Board, Item
from evaluators.messages import Message, say
from evaluators.scoring.report import ProfileScore
from leaderboard.service.access import Viewer, require_organiser
from leaderboard.service.awards.handover import Handover, handover_view, review_of
from leaderboard.service.awards.placings import placed_teams
from leaderboard.service.boards.boards import awaits_marks
from leaderboard.service.errors import Conflict
from leaderboard.service.organising import organising
from leaderboard.service.site import Site
from leaderboard.service.submissions.checking import tasks_last_answered
from leaderboard.service.submissions.history import submissions_where
from leaderboard.service.submissions.submitting import Sent, add_submission, stored_submission
from leaderboard.service.teams.teams import team_named
from leaderboard.service.views import Said, View
from leaderboard.store.answers import StoredAnswers
from leaderboard.store.contests import LiveContest
from leaderboard.store.standings import Standing
from leaderboard.store.tables import ReviewRow, State, SubmissionRow, TeamRow, Verdict


class Reproduction(View):
    submission: str
    state: State
    reason: Said | None
    # On the final board; None until it is scored.
    score: float | None
    difference: float | None
    # Its score still waits for marks.
    unmarked: bool


class Review(View):
    handover: Handover
    pool: str | None
    award: int | None
    # The submission that counts on the final board.
    submission: str | None
    score: float | None
    model: str | None
    reproduction: Reproduction | None


class Shortlist(View):
    # The award places, and then other teams that have been reviewed or handed something in.
    rows: list[Review]


class ReviewDetail(View):
    review: Review
    # The share of the final board's items on which both files say the same, overall and by task.
    agreement: float | None
    agreement_by_task: dict[str, float]


def shortlist(site: Site, viewer: Viewer, contest_id: str) -> Shortlist:
    require_organiser(viewer)
    with site.read_transaction(contest_id) as (session, live):
        return Shortlist(rows=list(_reviews(site, session, live).values()))


def review_detail(site: Site, viewer: Viewer, contest_id: str, name: str) -> ReviewDetail:
    require_organiser(viewer)
    with site.read_transaction(contest_id) as (session, live):
        team = team_named(session, live, name)
        review = _reviews(site, session, live, also=team)[team.id]
        ids = (review.submission, review.reproduction and review.reproduction.submission)
        digest = select(SubmissionRow.answers_digest)
        digests = [session.scalar(digest.where(SubmissionRow.id == key)) for key in ids]
    if not (digests[0] and digests[1]):
        return ReviewDetail(review=review, agreement=None, agreement_by_task={})
    entered, reproduced = site.store.answers(digests[0]), site.store.answers(digests[1])
    counts = _agreeing(live.contest, live.items_of(live.final_board), entered, reproduced)
    same, items = (sum(column) for column in zip((0, 0), *counts.values(), strict=True))
    return ReviewDetail(
        review=review,
        agreement=same / items if items else None,
        agreement_by_task={task: same / items for task, (same, items) in counts.items()},
    )


def upload_reproduction(
    site: Site, viewer: Viewer, contest_id: str, name: str, sent: Sent, reason: str = ""
) -> ReviewDetail:
    """Scored like any upload, but it counts for nothing and the team never sees it."""
    require_organiser(viewer)
    with site.read_transaction(contest_id) as (session, live):
        team = team_named(session, live, name)
        if _standing(site, session, live, team) is None:
            raise Conflict(say("awards.no-entry", team=team.name))
        before = tasks_last_answered(session, live, team)
    submission = stored_submission(site, live, team, sent, site.clock(), before, reproduction=True)
    with organising(site, viewer, contest_id, "reproduce", reason) as action:
        add_submission(action.session, action.live, submission)
        review_of(action.session, team).reproduction_number = submission.number
        action.details = {"team": team.name, "submission": submission.id}
    return review_detail(site, viewer, contest_id, name)


def record_verdict(
    site: Site,
    viewer: Viewer,
    contest_id: str,
    name: str,
    verdict: Verdict | None,
    reason: str = "",
) -> Shortlist:
    """A team that fails is removed, and the next moves up. None takes a verdict back."""
    with organising(site, viewer, contest_id, "review", reason) as action:
        team = team_named(action.session, action.live, name)
        action.details = {"team": team.name, "before": team.verdict, "verdict": verdict}
        team.verdict = verdict
        review_of(action.session, team).reason = action.reason
        action.live.touch(team)
    return shortlist(site, viewer, contest_id)


def _reviews(
    site: Site, session: Session, live: LiveContest, also: TeamRow | None = None
) -> dict[int, Review]:
    awarded = {
        p.placing.id: p.placing for p in placed_teams(site, session, live) if p.placing.award
    }
    rows = select(TeamRow, ReviewRow).outerjoin(ReviewRow).where(TeamRow.contest_id == live.id)
    teams = {team.id: (team, review) for team, review in session.execute(rows.order_by(TeamRow.id))}
    others = [key for key, (team, review) in teams.items() if review or team is also]
    views = {}
    for key in dict.fromkeys([*awarded, *others]):
        (team, review), placing = teams[key], awarded.get(key)
        standing = _standing(site, session, live, team)
        score = standing.scores[live.spec.profile].total if standing else None
        views[key] = Review(
            handover=handover_view(team, review, placing is not None),
            pool=placing.pool if placing else None,
            award=placing.award if placing else None,
            submission=standing.submission_id if standing else None,
            score=score,
            model=standing.model if standing else None,
            reproduction=_reproduction(session, live, review, score),
        )
    return views


def _standing(site: Site, session: Session, live: LiveContest, team: TeamRow) -> Standing | None:
    record = site.standings.current(session, live).teams.get(team.id)
    return record.standings.get(live.final_board) if record else None


def _reproduction(
    session: Session, live: LiveContest, review: ReviewRow | None, entered: float | None
) -> Reproduction | None:
    if review is None or review.reproduction_number is None:
        return None
    numbered = SubmissionRow.number == review.reproduction_number
    [(submission, result, _)] = submissions_where(session, live, numbered)
    score = result.totals[live.final_board][live.spec.profile] if result.totals else None
    scores = result.scores.get(live.final_board, {}).get(live.spec.profile)
    return Reproduction(
        submission=submission.id,
        state=result.state,
        reason=Message.load(result.reason) if result.reason else None,
        score=score,
        difference=None if score is None or entered is None else score - entered,
        unmarked=bool(scores) and awaits_marks(live.spec, ProfileScore.load(scores).tasks),
    )


def _agreeing(
    contest: Contest, board: Board, entered: StoredAnswers, reproduced: StoredAnswers
) -> dict[str, tuple[int, int]]:
    """For each task that either file answers: the items that agree, and all items."""

    def read(task: Task, answers: Mapping[str, Answer], item: Item) -> str | None:
        return task.read(item, task.answer(answers, item), contest.spec.profile)

    counts = {}
    for name, task in contest.tasks.items():
        items = [item for item in task.items if item.counts_on(board)]
        if items and name in {*entered.tasks, *reproduced.tasks}:
            first, second = (partial(read, task, file.of(name)) for file in (entered, reproduced))
            counts[name] = sum(first(item) == second(item) for item in items), len(items)
    return counts
