"""What an upload's spreadsheets claim, beside what we computed."""

from typing import Literal

from evaluators.messages import say
from evaluators.scoring.claims import ClaimCheck, compare_claims
from evaluators.scoring.report import ProfileScore
from evaluators.uploads.claims import read_claims
from leaderboard.service.access import Viewer, open_boards
from leaderboard.service.errors import Forbidden
from leaderboard.service.feedback import precision_for, require_full
from leaderboard.service.site import Site
from leaderboard.service.submissions.history import own_submission
from leaderboard.service.views import Found, View


class ClaimsView(View):
    # The items that the computed figures cover: A alone while B is sealed to the viewer.
    board: Literal["all", "A"]
    checks: list[ClaimCheck]
    findings: list[Found]


def claimed_and_computed(
    site: Site, viewer: Viewer, contest_id: str, submission_id: str
) -> ClaimsView:
    """Empty until the submission is scored, and for an upload without spreadsheets."""
    with site.read_transaction(contest_id) as (session, live):
        submission, result, _ = own_submission(session, live, viewer, submission_id)
    if live.spec.answers == "hidden" and not viewer.organises(live):
        raise Forbidden(say("service.claims-hidden"))
    require_full(live, precision_for(site, live, viewer))
    sees_all = open_boards(live, viewer) == live.boards
    board: Literal["all", "A"] = "all" if sees_all else "A"
    if not result.totals:
        return ClaimsView(board=board, checks=[], findings=[])
    stored = result.scores.get(board) or result.scores["A"]
    profiles = {name: ProfileScore.load(scores) for name, scores in stored.items()}
    claims = read_claims(live.contest, site.store.answers(submission.answers_digest).sheets())
    checks = compare_claims(live.contest, claims, profiles)
    return ClaimsView(board=board, checks=checks, findings=list(claims.findings))
