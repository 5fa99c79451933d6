"""Boards A and B."""

import math
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from evaluators.contest.spec import ContestSpec, Feedback
from evaluators.items import Profile
from evaluators.messages import say
from evaluators.scoring.report import TaskScore
from leaderboard.jobs.intervals import Intervals, Subject
from leaderboard.rules.provinces import province_named, provinces_found
from leaderboard.rules.selection import BoardName
from leaderboard.service.access import VISITOR, Viewer, require_board
from leaderboard.service.errors import Invalid
from leaderboard.service.feedback import require_full, standings_for, what_is_hidden
from leaderboard.service.fields import folded
from leaderboard.service.site import Site
from leaderboard.service.views import Said, View
from leaderboard.store.contests import LiveContest
from leaderboard.store.standings import Standing, Standings
from leaderboard.store.tables import TeamKind

MOST_ROWS = 1_000
PLAIN_SORTS = ("rank", "team", "submitted_at")

Ranked = tuple[int, Standing]


class BoardFilter(BaseModel):
    model_config = ConfigDict(frozen=True)

    profile: str | None = Field(
        default=None, description="The contest's ranking profile by default"
    )
    search: str = Field(
        default="", description="Part of a team's name, model, institution or province"
    )
    province: str | None = Field(default=None, description="In Chinese or English")
    institution: str | None = None
    sort: str = Field(
        default="rank", description="rank, team, submitted_at, GROUP, TASK or TASK.METRIC"
    )
    order: Literal["asc", "desc"] | None = Field(
        default=None, description="Best or first by default"
    )


class BoardQuery(BoardFilter):
    offset: int = 0
    limit: int = Field(default=100, description=f"At most {MOST_ROWS}")


class BoardRow(View):
    # None for a baseline. Filtering and sorting never change it.
    rank: int | None
    team: str
    score: float
    # The total's 95% interval, and the ranks that the data supports. None until computed,
    # and always in a contest without `has_intervals`.
    interval: tuple[float, float] | None
    rank_range: tuple[int, int] | None
    # The same submission's total in each profile.
    totals: dict[Profile, float]
    # A task that the submission left out is absent, and counts as 0.
    tasks: dict[str, TaskScore]
    groups: dict[str, float]
    # The total will move: a task that ranks still waits for marks.
    unmarked: bool
    model: str | None
    kind: TeamKind
    institution: str | None
    province: str | None
    submission: str
    submitted_at: datetime


class BoardPage(View):
    board: BoardName
    profile: Profile
    final: bool
    signature: str | None
    intervals_ready: bool
    # The last try to compute them failed. There will be another.
    intervals_failed: bool
    # How many teams are ranked, and how many of them pass the filter.
    teams: int
    total: int
    offset: int
    rows: list[BoardRow]
    baselines: list[BoardRow]
    # What there is to filter by.
    provinces: list[str]
    institutions: list[str]
    # How much the scores say to this viewer now. A rounded row has its total and no other figure,
    # and with `none` there are no rows. `hidden` says so, and until when.
    feedback: Feedback
    hidden: Said | None


def board_page(
    site: Site, viewer: Viewer, contest_id: str, board: str, query: BoardQuery | None = None
) -> BoardPage:
    """The ranking profile selects each team's submission; another profile only sorts them anew."""
    query = query or BoardQuery()
    if query.offset < 0 or not 1 <= query.limit <= MOST_ROWS:
        raise Invalid(say("service.bad-page", most=MOST_ROWS))
    shown = slice(query.offset, query.offset + query.limit)
    return _page(site, viewer, contest_id, board, query, shown)


def whole_board(
    site: Site, viewer: Viewer, contest_id: str, board: str, wanted: BoardFilter | None = None
) -> BoardPage:
    return _page(site, viewer, contest_id, board, wanted or BoardFilter(), slice(0, None))


def warm_up(site: Site, contest_id: str) -> None:
    """Load the standings now, so that the first reader after a start does not wait for them."""
    with site.read_transaction(contest_id) as (session, live):
        for one in live.each_track():
            site.standings.current(session, one)
            standings_for(site, session, one, VISITOR)


def profile_named(spec: ContestSpec, name: str | None) -> Profile:
    """The ranking profile by default."""
    for profile in spec.profiles:
        if profile == (name or spec.profile):
            return profile
    raise Invalid(say("service.no-profile", profile=str(name)[:40], allowed=spec.profiles))


def placed(
    live: LiveContest, standings: Standings, board: BoardName, profile: Profile
) -> tuple[Sequence[Ranked], Sequence[Standing]]:
    """The ranking and the baselines, in a profile that the standings may tell of."""
    if profile != live.spec.profile:
        require_full(live, standings.precision)
    return standings.ranking(board, profile), standings.baselines(board, profile)


def awaits_marks(spec: ContestSpec, tasks: Mapping[str, TaskScore]) -> bool:
    return any(score.unmarked and spec.ranks(name) for name, score in tasks.items())


def _page(
    site: Site, viewer: Viewer, contest_id: str, board: str, wanted: BoardFilter, shown: slice
) -> BoardPage:
    with site.read_transaction(contest_id) as (session, live):
        name, profile = require_board(live, viewer, board), profile_named(live.spec, wanted.profile)
        standings = standings_for(site, session, live, viewer)
    ranking, baselines = placed(live, standings, name, profile)
    precision, teams = standings.precision, len(ranking)
    if wanted.sort not in PLAIN_SORTS:
        require_full(live, precision)
    if precision.feedback == "none":
        ranking, baselines = [], []
    ranked = [standing for _, standing in ranking]
    subject = Subject(live.address, live.items_of(name), profile)
    intervals = Intervals(ready=True)
    if live.contest.has_intervals and precision.is_full:
        intervals = site.intervals.current(subject, live.row.basis_id, ranked, baselines)
    matching = _sorted(_filtered(ranking, wanted), live, wanted, profile)
    signatures = (standing.scores[profile].signature for standing in (*ranked[:1], *baselines))
    return BoardPage(
        board=name,
        profile=profile,
        final=live.row.published_at is not None and name == live.final_board,
        signature=next(signatures, None) or None,
        intervals_ready=intervals.ready,
        intervals_failed=intervals.failed,
        teams=teams,
        total=len(matching),
        offset=shown.start,
        rows=[_row(live.spec, rank, s, profile, intervals) for rank, s in matching[shown]],
        baselines=[_row(live.spec, None, standing, profile, intervals) for standing in baselines],
        provinces=sorted({s.team.province for s in ranked if s.team.province}),
        institutions=sorted({s.team.institution for s in ranked if s.team.institution}),
        feedback=precision.feedback,
        hidden=what_is_hidden(live, precision),
    )


def _filtered(ranking: Sequence[Ranked], wanted: BoardFilter) -> Sequence[Ranked]:
    if wanted.province:
        spellings = (wanted.province, province_named(wanted.province))
        ranking = [row for row in ranking if row[1].team.province in spellings]
    if wanted.institution:
        ranking = [row for row in ranking if row[1].team.institution == wanted.institution]
    if sought := folded(wanted.search.strip()):
        provinces = provinces_found(sought, (s.team.province for _, s in ranking))
        ranking = [
            (rank, s)
            for rank, s in ranking
            if s.team.province in provinces
            or sought in folded(f"{s.team.name}\n{s.model or ''}\n{s.team.institution or ''}")
        ]
    return ranking


def _sorted(
    rows: Sequence[Ranked], live: LiveContest, wanted: BoardFilter, profile: Profile
) -> Sequence[Ranked]:
    if wanted.sort == "rank":
        return rows[::-1] if wanted.order == "desc" else rows
    plain: dict[str, Callable[[Standing], Any]] = {
        "team": lambda standing: folded(standing.team.name),
        "submitted_at": lambda standing: standing.entry.arrival,
    }
    if key := plain.get(wanted.sort):
        return sorted(rows, key=lambda row: key(row[1]), reverse=wanted.order == "desc")
    value, direction = _score_key(live, wanted.sort, profile)
    descending = wanted.order == "desc" if wanted.order else direction > 0
    return sorted(rows, key=lambda row: value(row[1]), reverse=descending)


def _score_key(
    live: LiveContest, column: str, profile: Profile
) -> tuple[Callable[[Standing], float], int]:
    if column in live.spec.groups:
        return lambda s: s.scores[profile].groups.get(column, 0.0), live.contest.direction
    name, _, metric = column.partition(".")
    task = live.contest.tasks.get(name)
    if task is None or (metric and metric not in task.spec.metrics):
        allowed = [*PLAIN_SORTS, *live.spec.groups, *live.contest.tasks]
        raise Invalid(
            say("service.bad-sort", column=column[:80], allowed=[*allowed, "TASK.METRIC"])
        )
    direction = task.metric(metric).direction if metric else task.direction

    def value(standing: Standing) -> float:
        scores = standing.scores[profile].tasks.get(name)
        if scores is None:
            return -direction * math.inf if metric else 0.0
        return scores.metrics[metric] if metric else scores.score

    return value, direction


def _row(
    spec: ContestSpec, rank: int | None, standing: Standing, profile: Profile, known: Intervals
) -> BoardRow:
    team, scores = standing.team, standing.scores[profile]
    return BoardRow(
        rank=rank,
        team=team.name,
        score=scores.total,
        interval=known.bounds.get(standing.submission_id),
        rank_range=known.ranks.get(standing.submission_id),
        totals={name: other.total for name, other in standing.scores.items()},
        tasks=scores.tasks,
        groups=scores.groups,
        unmarked=awaits_marks(spec, scores.tasks),
        model=standing.model,
        kind=team.kind,
        institution=team.institution,
        province=team.province,
        submission=standing.submission_id,
        submitted_at=standing.entry.received_at,
    )
