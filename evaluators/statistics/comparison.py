"""Whether one submission is really ahead of another: a paired bootstrap, stratified by task."""

from dataclasses import asdict, dataclass, field
from typing import Any

import numpy as np

from evaluators.contest.contest import Contest, Task
from evaluators.items import Board, Profile
from evaluators.messages import Language, Message, say
from evaluators.metrics.metric import Direction, Mask, Numbers
from evaluators.scoring.measures import Measures
from evaluators.scoring.shares import shares_in
from evaluators.statistics.bootstrap import ALPHA, Bootstrap, Resampled, Submission
from evaluators.statistics.resamples import RESAMPLES, SEED

_BOARD_DECIMALS = 4
# Equal scores reached by different routes may differ by this much.
_ROUNDING_ERROR = 1e-9


@dataclass(frozen=True)
class Difference:
    """Two scores, `a - b` with its 95% interval, and the two-sided p of their being equal."""

    a: float
    b: float
    difference: float
    low: float
    high: float
    p: float

    @property
    def is_clear(self) -> bool:
        return self.p < ALPHA

    def sentence(self, a_name: str, b_name: str, direction: Direction = 1) -> Message:
        lead = round(abs(self.difference), _BOARD_DECIMALS)
        if not lead:
            return say("statistics.level", a=a_name, b=b_name)
        leader, other = (a_name, b_name) if direction * self.difference > 0 else (b_name, a_name)
        shown = f"{lead:.1f}" if lead >= 0.1 else f"{lead:.4f}".rstrip("0")
        if self.is_clear:
            return say("statistics.clearly-ahead", leader=leader, other=other, lead=shown)
        return say("statistics.maybe-ahead", leader=leader, other=other, lead=shown)


@dataclass(frozen=True)
class ItemGaps:
    """Ids of the items that two submissions answer unequally well, the widest gap first."""

    a_better: list[str]
    b_better: list[str]
    # Those of the above that the better side has wholly right.
    only_a_right: list[str]
    only_b_right: list[str]


@dataclass(frozen=True)
class Comparison:
    board: Board
    profile: Profile
    resamples: int
    seed: int
    total: Difference
    tasks: dict[str, Difference]
    # From item scores: under hidden answers, these are for the organiser alone.
    items: dict[str, ItemGaps]
    direction: Direction = 1
    # Without those in which a task that is scored as a whole counts.
    groups: dict[str, Difference] = field(default_factory=dict)

    def as_dict(self, a_name: str, b_name: str, language: Language = "en") -> dict[str, Any]:
        """What `jinbang compare --json` prints."""
        sentence = self.total.sentence(a_name, b_name, self.direction).render(language)
        return {"a": a_name, "b": b_name, "sentence": sentence, **asdict(self)}


def compare(
    contest: Contest,
    a: Submission,
    b: Submission,
    board: Board,
    profile: Profile,
    resamples: int = RESAMPLES,
    seed: int = SEED,
) -> Comparison:
    """Swapping `a` and `b` mirrors every difference and leaves every p as it is."""
    bootstrap = Bootstrap(contest, board, profile, resamples, seed)
    scores = bootstrap.task_scores([a, b])
    differing, items = {}, {}
    for name in scores:
        task, pair = contest.tasks[name], (a.get(name), b.get(name))
        differing[name] = int((_differing(task, *pair, profile) & task.mask(board)).sum())
        items[name] = _item_gaps(task, *pair, board, profile)

    def combined(group: str | None) -> Difference:
        counted = shares_in(contest, board, group)
        return _difference(bootstrap.total_of(scores, group), sum(differing[n] for n in counted))

    tasks = {name: _difference(scores[name], differing[name]) for name in scores}
    tested = (
        g for g in contest.spec.groups if shares_in(contest, board, g).keys() <= scores.keys()
    )
    total, groups = combined(None), {name: combined(name) for name in tested}
    direction = contest.direction
    return Comparison(board, profile, resamples, seed, total, tasks, items, direction, groups)


def _difference(scores: Numbers, differing_items: int) -> Difference:
    a, b = map(Resampled.from_row, scores)
    gap = a - b
    crossings = min((gap.draws <= _ROUNDING_ERROR).sum(), (gap.draws >= -_ROUNDING_ERROR).sum())
    p = 2 * (int(crossings) + 1) / (len(gap.draws) + 1)
    # Equal systems win all of n differing items this often, which resampling cannot see.
    clean_sweep = 2.0 ** (1 - differing_items)
    if abs(gap.value) <= _ROUNDING_ERROR:
        p = 1.0
    return Difference(a.value, b.value, gap.value, *gap.interval(), min(max(p, clean_sweep), 1.0))


def _differing(task: Task, a: Measures | None, b: Measures | None, profile: Profile) -> Mask:
    if a is None or b is None:
        return np.full(len(task.items), a is not b)
    unequal = [a.rows(metric, profile) != b.rows(metric, profile) for metric in task.ranking]
    return np.asarray(np.hstack(unequal).any(axis=1))


def item_scores_of(task: Task, measures: Measures | None, profile: Profile) -> Numbers:
    return np.zeros(len(task.items)) if measures is None else measures.item_scores(task, profile)


def _item_gaps(
    task: Task, a: Measures | None, b: Measures | None, board: Board, profile: Profile
) -> ItemGaps:
    def won(own: Numbers, other: Numbers) -> tuple[list[str], list[str]]:
        places = np.flatnonzero((own > other) & task.mask(board))
        places = places[np.argsort((other - own)[places], kind="stable")]
        right = places[own[places] == 1]
        return [task.items[i].id for i in places], [task.items[i].id for i in right]

    a_scores, b_scores = item_scores_of(task, a, profile), item_scores_of(task, b, profile)
    (a_better, only_a), (b_better, only_b) = won(a_scores, b_scores), won(b_scores, a_scores)
    return ItemGaps(a_better, b_better, only_a, only_b)
