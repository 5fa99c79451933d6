"""For the organiser: copies, teams that err alike, doubtful keys, and how hard the items are."""

from collections.abc import Callable, Sequence
from typing import Literal

import numpy as np
from pydantic import Field
from sqlalchemy import func, select
from sqlalchemy.orm import Session

from evaluators.contest.contest import Contest
from evaluators.items import Item, Split
from evaluators.messages import say
from evaluators.statistics.difficulty import ItemDifficulty
from evaluators.statistics.doubtful_keys import DoubtfulKey
from evaluators.statistics.responses import LONGEST_SPELLING
from evaluators.statistics.shared_errors import SharedErrors
from leaderboard.jobs.analyses import most_teams
from leaderboard.service.access import Viewer, require_organiser
from leaderboard.service.explorer.checks import Check, CheckName, checks, unmarked_teams
from leaderboard.service.explorer.copies import AlikeGroup, alike_groups
from leaderboard.service.explorer.items import tasks_named
from leaderboard.service.site import Site
from leaderboard.service.views import Paging, Said, View
from leaderboard.store.contests import as_proposed
from leaderboard.store.standings import Standing, result_of
from leaderboard.store.tables import UNFINISHED, ResultRow, SubmissionRow

Order = Literal["hardest", "easiest", "misleading"]

_BINS = 10
_LONGEST_QUESTION = 400
_ORDERS: dict[Order, Callable[[ItemDifficulty], float]] = {
    "hardest": lambda row: -row.difficulty,
    "easiest": lambda row: row.difficulty,
    "misleading": lambda row: np.inf if row.discrimination is None else row.discrimination,
}


class InsightQuery(Paging):
    """All but `listed` apply to the difficulty rows alone."""

    task: str | None = None
    order: Order = Field(default="hardest", description="misleading: weak teams do better")
    listed: int = Field(default=100, ge=1, le=50_000, description="How many of each check's finds")


class AboutItem(View):
    task: str
    id: str
    split: Split | None
    # Its start, where it is long.
    question: str


class Difficulty(AboutItem):
    teams: int
    difficulty: float
    discrimination: float | None


class Doubt(AboutItem):
    key: str
    rival: str
    # The rival as a fix's answer. None where it is too long for that, or has several lines.
    fix: str | None
    strong_teams: int
    for_rival: int
    for_key: int
    teams: int
    all_for_rival: int
    all_for_key: int
    reason: Said
    # Whether the waiting proposal already corrects or withdraws the item.
    proposed: bool


class AlikePair(View):
    teams: tuple[str, str]
    submissions: tuple[str, str]
    both_wrong: int
    identical: int
    expected: float
    p: float
    reason: Said


class Findings(View):
    teams: int
    # The lowest-ranked teams of a field too large to analyse whole.
    teams_left_out: int
    # How many of `teams` have answers that await marks, which count as the worst meanwhile.
    teams_unmarked: int
    # How many items there are in each tenth of difficulty, from the easiest.
    histogram: list[int]
    total: int
    offset: int
    difficulty: list[Difficulty]
    doubted: int
    doubts: list[Doubt]
    pairs: list[AlikePair]
    # False where too few teams or no fitting task left nothing to check: the list says nothing.
    doubts_checked: bool
    pairs_checked: bool
    near_misses: list[Doubt]
    # How many submissions were searched for copies and rings.
    submissions: int
    copies: list[AlikeGroup]
    rings: list[AlikeGroup]
    # An empty list clears nobody unless its check's state is `ran`.
    checks: dict[CheckName, Check]


class Insights(View):
    # While working, `findings` are those of an earlier revision, or None.
    state: Literal["working", "ready", "failed"]
    findings: Findings | None
    problem: Said | None = None


def insights(site: Site, viewer: Viewer, contest_id: str, query: InsightQuery) -> Insights:
    """Over the items of both boards. Copies and rings are sought among all scored submissions, and
    the rest among those that count on the final board."""
    require_organiser(site, viewer, contest_id)
    with site.read_transaction(contest_id) as (session, live):
        tasks = {task.name for task in tasks_named(live, query.task)}
        tracks = {one.track: site.standings.current(session, one) for one in live.each_track()}
        ranking = tracks[live.track].ranking(live.final_board, live.spec.profile)
        field = [standing for _, standing in ranking[: most_teams(live.contest)]]
        scored, waiting = _scored_and_waiting(session, live.row.basis_id)
        known = site.analyses.current(live.address, live.row.basis_id, field, scored)
        if known is None:
            return Insights(state="working", findings=None)
        if (results := known.results) is None:
            return Insights(state="failed", findings=None, problem=say("insights.failed"))
        (copies, copied), (rings, ringed) = (
            alike_groups(session, live, tracks, known, found or (), query.listed)
            for found in (results.copies, results.rings)
        )
    contest, proposed = live.contest, as_proposed(site.store, live).contest
    rows = sorted((r for r in results.difficulty if r.task in tasks), key=_ORDERS[query.order])
    tenths = [min(int(round(row.difficulty, 6) * _BINS), _BINS - 1) for row in rows]
    left_out = len(ranking) - len(field)
    findings = Findings(
        teams=len(known.field),
        teams_left_out=left_out,
        teams_unmarked=unmarked_teams(contest, known.field),
        histogram=[tenths.count(tenth) for tenth in range(_BINS)],
        total=len(rows),
        offset=query.offset,
        difficulty=[_difficulty(contest, row) for row in rows[query.offset :][: query.limit]],
        doubted=len(results.doubts),
        doubts=[_doubt(contest, proposed, doubt) for doubt in results.doubts[: query.listed]],
        near_misses=[_doubt(contest, proposed, d) for d in results.near_misses[: query.listed]],
        pairs=[_pair(known.field, pair) for pair in results.pairs[: query.listed]],
        doubts_checked=bool(results.doubted_in),
        pairs_checked=bool(results.paired_in),
        submissions=len(known.teams),
        copies=copies,
        rings=rings,
        checks=checks(
            contest, known, left_out, waiting + max(scored - known.scored, 0), copied, ringed
        ),
    )
    return Insights(state="ready" if known.is_of(field, scored) else "working", findings=findings)


def _scored_and_waiting(session: Session, basis_id: int) -> tuple[int, int]:
    query = (
        select(ResultRow.state, func.count())
        .join(SubmissionRow, result_of(basis_id))
        .where(~SubmissionRow.reproduction)
        .group_by(ResultRow.state)
    )
    counts = dict(session.execute(query).all())
    return counts.get("scored", 0), sum(counts.get(state, 0) for state in UNFINISHED)


def _item(contest: Contest, task_name: str, item_id: str) -> Item | None:
    task = contest.tasks.get(task_name)
    return task.by_id.get(item_id) if task else None


def _about(contest: Contest, task: str, item_id: str) -> AboutItem:
    item = _item(contest, task, item_id)
    assert item
    question = item.question()
    if len(question) > _LONGEST_QUESTION:
        question = f"{question[:_LONGEST_QUESTION]}…"
    return AboutItem(task=task, id=item.id, split=item.split, question=question)


def _difficulty(contest: Contest, row: ItemDifficulty) -> Difficulty:
    return Difficulty.of(row, **dict(_about(contest, row.task, row.item)))


def _doubt(contest: Contest, proposed: Contest, doubt: DoubtfulKey) -> Doubt:
    coming = _item(proposed, doubt.task, doubt.item)
    is_whole = len(doubt.rival) <= LONGEST_SPELLING and len(doubt.rival.splitlines()) == 1
    return Doubt.of(
        doubt,
        **dict(_about(contest, doubt.task, doubt.item)),
        fix=doubt.rival if is_whole else None,
        reason=doubt.reason(),
        proposed=coming is None or coming.withdrawn or coming.answer_text != doubt.key,
    )


def _pair(field: Sequence[Standing], pair: SharedErrors) -> AlikePair:
    first, second = field[pair.first], field[pair.second]
    return AlikePair.of(
        pair,
        teams=(first.team.name, second.team.name),
        submissions=(first.submission_id, second.submission_id),
        reason=pair.reason(),
    )
