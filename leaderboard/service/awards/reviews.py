"""Reproducing the shortlisted teams' results, and the verdicts."""

from dataclasses import replace

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from evaluators.messages import say
from evaluators.models.names import NameMatch, compare_names
from evaluators.scoring.spot_check import SpotScores
from leaderboard.service.access import Viewer, require_organiser, require_results_reviewer
from leaderboard.service.awards.handover import Handover, handover_view, review_of
from leaderboard.service.awards.placings import placed_teams
from leaderboard.service.awards.reruns import agreeing, compared, read_rerun
from leaderboard.service.errors import Conflict
from leaderboard.service.organising import organising
from leaderboard.service.phases.outline import on_chosen_track
from leaderboard.service.site import Site
from leaderboard.service.submissions.history import reason_for, submissions_where
from leaderboard.service.submissions.records import record_findings
from leaderboard.service.submissions.submitting import Sent, add_submission, stored_submission
from leaderboard.service.teams.teams import team_named
from leaderboard.service.views import Found, Said, View
from leaderboard.store.contests import LiveContest
from leaderboard.store.standings import Standing
from leaderboard.store.tables import ReviewRow, State, SubmissionRow, TeamRow, Verdict


class Reproduction(View):
    submission: str
    state: State
    reason: Said | None
    # How many of the final board's items it answers, and how many there are.
    covered: int
    items: int
    # Its score and the team's, on the covered items alone; None until it is scored.
    score: float | None
    entered_score: float | None
    difference: float | None
    tolerance: float
    # None while there is no difference, or marks are awaited.
    within_tolerance: bool | None
    # A score still waits for marks.
    unmarked: bool
    # Covered tasks that are in neither score, as their scorer cannot score a part of a board.
    unscored_tasks: list[str]
    # What its own record names, and empty answers that were taken for items not asked.
    findings: list[Found]


class Review(View):
    handover: Handover
    pool: str | None
    award: int | None
    # The submission that counts on the final board.
    submission: str | None
    score: float | None
    model: str | None
    # What the record of its run names. Both are None where no record is kept.
    recorded_model: str | None
    model_match: NameMatch | None
    # What the team was told of its record.
    record_findings: list[Found]
    reproduction: Reproduction | None


class Shortlist(View):
    # The award places, and then other teams that have been reviewed or handed something in.
    rows: list[Review]


class ReviewDetail(View):
    review: Review
    # The share of the covered items on which both files say the same, overall and by task.
    agreement: float | None
    agreement_by_task: dict[str, float]
    covered_by_task: dict[str, int]


def shortlist(site: Site, viewer: Viewer, contest_id: str) -> Shortlist:
    require_results_reviewer(site, viewer, contest_id)
    with site.read_transaction(contest_id) as (session, live):
        return Shortlist(rows=list(_reviews(site, session, live, viewer).values()))


def review_detail(site: Site, viewer: Viewer, contest_id: str, name: str) -> ReviewDetail:
    require_results_reviewer(site, viewer, contest_id)
    with site.read_transaction(contest_id) as (session, live):
        team = team_named(session, live, name)
        review = _reviews(site, session, live, viewer, also=team)[team.id]
        entry = _standing(site, session, live, team)
        if not (entry and review.reproduction):
            return ReviewDetail(
                review=review, agreement=None, agreement_by_task={}, covered_by_task={}
            )
        [rerun] = submissions_where(
            session, live, SubmissionRow.id == review.reproduction.submission
        )
    same = agreeing(site, live, entry, rerun.submission)
    covered = compared(site, live, entry, rerun).covered
    return ReviewDetail(
        review=review,
        agreement=sum(same.values()) / sum(covered.values()) if covered else None,
        agreement_by_task={task: same[task] / items for task, items in covered.items()},
        covered_by_task=covered,
    )


def upload_reproduction(
    site: Site, viewer: Viewer, contest_id: str, name: str, sent: Sent, reason: str = ""
) -> ReviewDetail:
    """Scored like any upload, but it counts for nothing and the team never sees it.

    A reviewer may not: the scores of files of one's own making tell the answers.
    """
    require_organiser(site, viewer, contest_id)
    with site.read_transaction(contest_id) as (session, live):
        live, team = on_chosen_track(live, sent.track), team_named(session, live, name)
        if (entry := _standing(site, session, live, team)) is None:
            raise Conflict(say("awards.no-entry", team=team.name))
    # With the team's model, so that a rerun of another is flagged.
    sent = replace(sent, model=entry.model, parsed=read_rerun(site, live, sent))
    submission = stored_submission(site, live, team, sent, site.clock(), [], reproduction=True)
    with organising(site, viewer, contest_id, "reproduce", reason) as action:
        add_submission(action.session, action.live, submission)
        review_of(action.session, team).reproduction_number = submission.number
        action.details = {"team": team.name, "submission": submission.id}
    return review_detail(site, viewer, live.address, name)


def record_verdict(
    site: Site,
    viewer: Viewer,
    contest_id: str,
    name: str,
    verdict: Verdict | None,
    reason: str = "",
) -> Shortlist:
    """A team that fails is removed, on every track, and the next moves up. None takes it back."""
    require_results_reviewer(site, viewer, contest_id)
    with organising(site, viewer, contest_id, "review", reason, reviewers_too=True) as action:
        team = team_named(action.session, action.live, name)
        action.details = {"team": team.name, "before": team.verdict, "verdict": verdict}
        team.verdict = verdict
        review_of(action.session, team).reason = action.reason
        action.live.touch(team)
    return shortlist(site, viewer, contest_id)


def _reviews(
    site: Site, session: Session, live: LiveContest, viewer: Viewer, also: TeamRow | None = None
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
        counted = session.get(SubmissionRow, standing.entry.number) if standing else None
        rerun = _reproduction(site, session, live, viewer, team, standing) if review else None
        views[key] = Review(
            handover=handover_view(team, review, placing is not None),
            pool=placing.pool if placing else None,
            award=placing.award if placing else None,
            submission=standing.submission_id if standing else None,
            score=score,
            model=standing.model if standing else None,
            recorded_model=counted.recorded_model if counted else None,
            model_match=_model_match(counted) if counted else None,
            record_findings=record_findings(counted) if counted else [],
            reproduction=rerun,
        )
    return views


def _standing(site: Site, session: Session, live: LiveContest, team: TeamRow) -> Standing | None:
    record = site.standings.current(session, live).teams.get(team.id)
    return record.standings.get(live.final_board) if record else None


def _model_match(submission: SubmissionRow) -> NameMatch | None:
    if submission.recorded_model is None:
        return None
    return compare_names(submission.model or "", submission.recorded_model)


def _reproduction(
    site: Site,
    session: Session,
    live: LiveContest,
    viewer: Viewer,
    team: TeamRow,
    entry: Standing | None,
) -> Reproduction | None:
    latest = select(func.max(SubmissionRow.number)).filter_by(team_id=team.id, reproduction=True)
    if (number := session.scalar(latest.where(*live.in_track()))) is None:
        return None
    [rerun] = submissions_where(session, live, SubmissionRow.number == number)
    comparison = compared(site, live, entry, rerun)
    scores = comparison.scores or SpotScores(None, None, False, [])
    tolerance, board = live.spec.reproduction.tolerance, live.items_of(live.final_board)
    difference = within = None
    if scores.entered is not None and scores.reproduced is not None:
        difference = scores.reproduced - scores.entered
        # As it is shown.
        within = None if scores.unmarked else round(abs(difference), 4) <= tolerance
    return Reproduction(
        submission=rerun.submission.id,
        state=rerun.result.state,
        reason=reason_for(live, viewer, rerun.result),
        covered=sum(comparison.covered.values()),
        items=sum(int(task.mask(board).sum()) for task in live.contest.tasks.values()),
        score=scores.reproduced,
        entered_score=scores.entered,
        difference=difference,
        tolerance=tolerance,
        within_tolerance=within,
        unmarked=scores.unmarked,
        unscored_tasks=scores.unscored,
        findings=record_findings(rerun.submission),
    )
