"""For the organiser: how hard the items are, doubtful keys, and teams that err alike."""

from collections.abc import Callable, Collection, Sequence
from typing import Literal

import numpy as np
from pydantic import Field

from evaluators.contest.contest import Contest
from evaluators.items import Item, Profile, Split
from evaluators.messages import say
from evaluators.statistics.difficulty import ItemDifficulty
from evaluators.statistics.doubtful_keys import DoubtfulKey
from evaluators.statistics.shared_errors import SharedErrors
from leaderboard.jobs.analyses import most_teams
from leaderboard.jobs.statistics_work import Results
from leaderboard.service.access import Viewer, require_organiser
from leaderboard.service.explorer.items import tasks_named
from leaderboard.service.site import Site
from leaderboard.service.views import Paging, Said, View
from leaderboard.store.contests import as_proposed
from leaderboard.store.standings import Standing

Order = Literal["hardest", "easiest", "misleading"]

_BINS = 10
_MOST_DOUBTS = 100
_LONGEST_QUESTION = 400
_ORDERS: dict[Order, Callable[[ItemDifficulty], float]] = {
    "hardest": lambda row: -row.difficulty,
    "easiest": lambda row: row.difficulty,
    "misleading": lambda row: np.inf if row.discrimination is None else row.discrimination,
}


class InsightQuery(Paging):
    """All of these apply to the difficulty rows alone."""

    task: str | None = None
    order: Order = Field(default="hardest", description="misleading: weak teams do better")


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
    strong_teams: int
    for_rival: int
    for_key: int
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


class Insights(View):
    # While working, `findings` are those of an earlier revision, or None.
    state: Literal["working", "ready", "failed"]
    findings: Findings | None
    problem: Said | None = None


def insights(site: Site, viewer: Viewer, contest_id: str, query: InsightQuery) -> Insights:
    """From each ranked team's submission on the final board, over the items of both boards."""
    require_organiser(viewer)
    with site.read_transaction(contest_id) as (session, live):
        tasks = {task.name for task in tasks_named(live, query.task)}
        ranking = site.standings.current(session, live).ranking(live.final_board, live.spec.profile)
    field = [standing for _, standing in ranking[: most_teams(live.contest)]]
    known = site.analyses.current(live.id, live.row.basis_id, field)
    if known is None:
        return Insights(state="working", findings=None)
    if known.results is None:
        return Insights(state="failed", findings=None, problem=say("insights.failed"))
    proposed, left_out = as_proposed(site.store, live).contest, len(ranking) - len(field)
    findings = _findings(live.contest, proposed, known.field, left_out, known.results, tasks, query)
    return Insights(state="ready" if known.is_of(field) else "working", findings=findings)


def _findings(
    contest: Contest,
    proposed: Contest,
    field: Sequence[Standing],
    left_out: int,
    results: Results,
    tasks: Collection[str],
    query: InsightQuery,
) -> Findings:
    rows = sorted((r for r in results.difficulty if r.task in tasks), key=_ORDERS[query.order])
    doubts = results.doubts or []
    tenths = [min(int(round(row.difficulty, 6) * _BINS), _BINS - 1) for row in rows]
    return Findings(
        teams=len(field),
        teams_left_out=left_out,
        teams_unmarked=sum(_is_unmarked(s, contest.spec.profile) for s in field),
        histogram=[tenths.count(tenth) for tenth in range(_BINS)],
        total=len(rows),
        offset=query.offset,
        difficulty=[_difficulty(contest, row) for row in rows[query.offset :][: query.limit]],
        doubted=len(doubts),
        doubts=[_doubt(contest, proposed, doubt) for doubt in doubts[:_MOST_DOUBTS]],
        pairs=[_pair(field, pair) for pair in results.pairs or ()],
        doubts_checked=results.doubts is not None,
        pairs_checked=results.pairs is not None,
    )


def _is_unmarked(standing: Standing, profile: Profile) -> bool:
    return any(task.unmarked for task in standing.scores[profile].tasks.values())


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
    return Doubt.of(
        doubt,
        **dict(_about(contest, doubt.task, doubt.item)),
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
