"""Who wins what."""

from typing import Literal

from evaluators.contest.spec import ContestSpec
from evaluators.messages import say
from leaderboard.service.access import Viewer, require_results_reviewer
from leaderboard.service.awards.placings import EVERYONE as EVERYONE
from leaderboard.service.awards.placings import MERGED as MERGED
from leaderboard.service.awards.placings import Placed, defence_weight, placed_teams, pool_name
from leaderboard.service.boards.boards import awaits_marks
from leaderboard.service.errors import Conflict, Forbidden, Invalid
from leaderboard.service.hand_ins.requirements import lacking_for_awards
from leaderboard.service.organising import organising
from leaderboard.service.site import Site
from leaderboard.service.teams.teams import team_named
from leaderboard.service.views import View
from leaderboard.store.tables import TeamKind


class AwardRow(View):
    team: str
    # A province, `merged` or `all`.
    pool: str
    # Within the pool.
    rank: int
    award: int | None
    # Until the team is reproduced, lacks no hand-in and, in a final, has its defence mark.
    provisional: bool
    # The hand-ins that its award still needs, by name. None for all but the contest's staff.
    lacks: list[str] | None
    advances: bool
    verdict: Literal["passed"] | None
    score: float
    board_score: float
    # That still waits for marks.
    unmarked: bool
    defence: float | None
    kind: TeamKind
    institution: str | None
    province: str | None


class AwardsView(View):
    published: bool
    # 0 outside a final.
    defence_weight: float
    rows: list[AwardRow]


def awards(site: Site, viewer: Viewer, contest_id: str) -> AwardsView:
    """Every ranked team. Public once published; organisers and reviewers may look earlier."""
    with site.read_transaction(contest_id) as (_, live):
        if not (live.row.published_at or viewer.reviews(live)):
            raise Forbidden(say("awards.sealed"))
    if not live.row.published_at:
        require_results_reviewer(site, viewer, contest_id)
    with site.read_transaction(contest_id) as (session, live):
        placed, lacking = placed_teams(site, session, live), lacking_for_awards(session, live)
    weight, is_staff = defence_weight(live.spec), viewer.reviews(live)
    rows = [_row(live.spec, p, lacking(p.placing.id), is_staff=is_staff) for p in placed]
    return AwardsView(published=live.row.published_at is not None, defence_weight=weight, rows=rows)


def mark_defence(
    site: Site, viewer: Viewer, contest_id: str, name: str, mark: float | None, reason: str = ""
) -> AwardsView:
    """Out of 100; None takes a mark back."""
    require_results_reviewer(site, viewer, contest_id)
    with organising(site, viewer, contest_id, "mark-defence", reason, reviewers_too=True) as action:
        if not action.live.spec.follows:
            raise Conflict(say("awards.no-defence"))
        if mark is not None and not 0 <= mark <= 100:
            raise Invalid(say("awards.bad-mark"))
        team = team_named(action.session, action.live, name)
        action.details = {"team": team.name, "before": team.defence, "mark": mark}
        team.defence = mark
        action.live.touch(team)
    return awards(site, viewer, contest_id)


def _row(spec: ContestSpec, placed: Placed, lacks: list[str], *, is_staff: bool) -> AwardRow:
    team, placing = placed.standing.team, placed.placing
    needs_mark = defence_weight(spec) > 0 and team.defence is None
    settled = team.verdict == "passed" and not (needs_mark or lacks)
    return AwardRow(
        team=team.name,
        pool=pool_name(spec, placing.pool),
        rank=placing.rank,
        award=placing.award,
        provisional=placing.award is not None and not settled,
        lacks=(lacks if placing.award else []) if is_staff else None,
        advances=placing.advances,
        verdict="passed" if team.verdict == "passed" else None,
        score=placed.score,
        board_score=placed.board_score,
        unmarked=awaits_marks(spec, placed.standing.scores[spec.profile].tasks),
        defence=team.defence,
        kind=team.kind,
        institution=team.institution,
        province=team.province,
    )
