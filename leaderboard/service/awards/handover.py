"""What a shortlisted team hands in: its report, and links to its code and model."""

from datetime import datetime

from sqlalchemy.orm import Session

from evaluators.errors import Rejected
from evaluators.findings import finding
from evaluators.messages import say
from leaderboard.service.access import Viewer, require_team, save_for
from leaderboard.service.awards.placings import placed_teams
from leaderboard.service.errors import Conflict, Forbidden, Invalid, NotFound, StorageFailed
from leaderboard.service.fields import web_address
from leaderboard.service.site import Site
from leaderboard.service.submissions.checking import plain_file_name
from leaderboard.service.teams.teams import team_named
from leaderboard.service.views import StoredFile, View
from leaderboard.store.contests import LiveContest
from leaderboard.store.tables import ReviewRow, TeamRow, Verdict


class Handover(View):
    team: str
    # In an award's place on the published board.
    shortlisted: bool
    report_name: str | None
    code_url: str | None
    model_url: str | None
    handed_in_at: datetime | None
    verdict: Verdict | None
    verdict_reason: str | None


def own_handover(site: Site, viewer: Viewer, contest_id: str) -> Handover:
    with site.read_transaction(contest_id) as (session, live):
        team = require_team(session, live, viewer)
        listed = bool(live.row.published_at) and team.id in shortlisted(site, session, live)
        return handover_view(team, session.get(ReviewRow, team.id), listed)


def hand_in(
    site: Site,
    viewer: Viewer,
    contest_id: str,
    report: StoredFile | None,
    code_url: str | None,
    model_url: str | None,
) -> Handover:
    """Parts may come at different times; one that is left out stays as it was."""
    before = own_handover(site, viewer, contest_id)
    if before.verdict:
        raise Conflict(say("awards.already-reviewed"))
    if not before.shortlisted:
        raise Forbidden(say("awards.not-shortlisted"))
    code_url, model_url = web_address("code_url", code_url), web_address("model_url", model_url)
    if not (report or code_url or model_url):
        raise Invalid(say("awards.nothing-handed-in"))
    digest = _stored(site, contest_id, report) if report else None
    with site.write_transaction(contest_id) as (session, live):
        review = review_of(session, require_team(session, live, viewer))
        if report:
            review.report_name, review.report_digest = plain_file_name(report.name), digest
        review.code_url = code_url or review.code_url
        review.model_url = model_url or review.model_url
        review.handed_in_at = site.clock()
    save_for(site, viewer)
    return own_handover(site, viewer, contest_id)


def report_file(site: Site, viewer: Viewer, contest_id: str, name: str | None = None) -> StoredFile:
    """The organiser names a team; a team gets its own."""
    with site.read_transaction(contest_id) as (session, live):
        if viewer.reviews(live):
            team = team_named(session, live, name or "")
        else:
            team = require_team(session, live, viewer)
        review = session.get(ReviewRow, team.id)
    if not (review and review.report_name and review.report_digest):
        raise NotFound(say("awards.no-report"))
    return StoredFile(name=review.report_name, content=site.store.blobs.get(review.report_digest))


def shortlisted(site: Site, session: Session, live: LiveContest) -> set[int]:
    """On any track."""
    placed = (p for one in live.each_track() for p in placed_teams(site, session, one))
    return {p.placing.id for p in placed if p.placing.award}


def review_of(session: Session, team: TeamRow) -> ReviewRow:
    """For a write transaction."""
    review = session.get(ReviewRow, team.id) or ReviewRow(team_id=team.id)
    session.add(review)
    return review


def handover_view(team: TeamRow, review: ReviewRow | None, listed: bool) -> Handover:
    review = review or ReviewRow()
    return Handover.of(
        review,
        team=team.name,
        shortlisted=listed,
        verdict=team.verdict,
        verdict_reason=review.reason,
    )


def require_within_limit(live: LiveContest, size: int) -> None:
    """Whatever a team hands in may be as large as an upload."""
    limits = live.spec.limits
    if size > limits.upload_bytes:
        raise Rejected([finding("error", "api.too-large", megabytes=f"{limits.upload_mb:g}")])


def _stored(site: Site, contest_id: str, report: StoredFile) -> str:
    with site.read_transaction(contest_id) as (_, live):
        require_within_limit(live, len(report.content))
    try:
        return site.store.blobs.put(report.content)
    except OSError:
        raise StorageFailed(say("service.not-stored")) from None
