"""Two submissions on one board: the differences, and whether they could be chance."""

import logging

from pydantic import BaseModel, Field
from sqlalchemy.orm import Session

from evaluators.errors import ScorerFailed
from evaluators.items import Profile
from evaluators.messages import Message, joined, say
from evaluators.scoring.totals import board_scores
from evaluators.statistics.bootstrap import ALPHA
from evaluators.statistics.comparison import Difference, ItemGaps, compare
from evaluators.statistics.secrecy import rounded_outwards, secret_seed
from leaderboard.rules.gaps import PlainGap, plain_comparison
from leaderboard.rules.selection import BoardName
from leaderboard.service.access import Viewer, require_board
from leaderboard.service.boards.boards import profile_named
from leaderboard.service.errors import Conflict, Forbidden, NotSignedIn
from leaderboard.service.explorer.disclosure import disclosure
from leaderboard.service.explorer.visibility import Entered, look_into
from leaderboard.service.feedback import precision_for, require_full
from leaderboard.service.site import Site
from leaderboard.service.views import Said, View
from leaderboard.store.contests import LiveContest

# An exact p can be 2^(1 - d), which would tell the number d of items that differ.
_SEALED_P_STEPS = (0.01, ALPHA, 1.0)

log = logging.getLogger(__name__)


class Pairing(BaseModel):
    a: str = Field(description="A submission's id")
    b: str = Field(description="A submission's id")
    board: str = "A"
    profile: str | None = None


class Gap(View):
    a: float
    b: float
    # a - b, and its 95% interval. It and p are None where the difference cannot be tested.
    difference: float
    interval: tuple[float, float] | None
    # While the items are sealed, rounded up to 0.01, 0.05 or 1.
    p: float | None
    clear: bool


class ItemCounts(View):
    a_better: int
    b_better: int
    # Those of the above that the better side has wholly right.
    only_a_right: int
    only_b_right: int


class Compared(View):
    board: BoardName
    profile: Profile
    a: Entered
    b: Entered
    sentence: Said
    # 0 where nothing is tested; `sealed` then says why.
    resamples: int
    # -1 where the lower score is the better.
    direction: int
    total: Gap
    tasks: dict[str, Gap]
    groups: dict[str, Gap]
    # One of the two still waits for marks.
    unmarked: bool
    # By tested task. None unless the board's items and both sides' outputs are open to the viewer.
    items: dict[str, ItemCounts] | None
    # Why they are not.
    sealed: Said | None


def compare_submissions(site: Site, viewer: Viewer, contest_id: str, pairing: Pairing) -> Compared:
    with site.read_transaction(contest_id) as (session, live):
        board = require_board(live, viewer, pairing.board)
        require_full(live, precision_for(site, live, viewer))
        profile = profile_named(live.spec, pairing.profile)
        a, b = (look_into(site, session, live, viewer, s, [board]) for s in (pairing.a, pairing.b))
        sealed = _why_sealed(site, session, live, viewer, board, a.about, b.about)
    if not site.store.can_resample(live.row.basis_id):
        raise Conflict(say("comparing.other-scorer"))
    contest, counted = live.contest, live.items_of(board)
    first, second = site.store.measures(a.measures), site.store.measures(b.measures)
    scores = [board_scores(contest, side, counted)[profile] for side in (first, second)]
    plain, names = plain_comparison(contest, *scores), told_apart(a.about, b.about)
    untested = Compared(
        board=board,
        profile=profile,
        a=a.about,
        b=b.about,
        sentence=plain.total.sentence(*names, contest.direction),
        resamples=0,
        direction=contest.direction,
        total=_untested(plain.total),
        tasks={name: _untested(gap) for name, gap in plain.tasks.items()},
        groups={name: _untested(gap) for name, gap in plain.groups.items()},
        unmarked=plain.unmarked,
        items=None,
        sealed=say("statistics.no-intervals"),
    )
    if not contest.has_intervals:
        return untested
    try:
        found = compare(
            contest, first, second, counted, profile, seed=secret_seed(contest, counted)
        )
    except ScorerFailed as failure:
        # What it said may quote the key, and a Space's log is not always private.
        log.error("The scorer of %s failed in a comparison", contest_id)
        why = say("comparing.scorer-failed")
        told = joined(why, failure.problem) if viewer.organises(live) else why
        return untested.model_copy(update={"sealed": told})
    tasks, groups = (
        {name: _gap(gap, exact=sealed is None) for name, gap in gaps.items()}
        for gaps in (found.tasks, found.groups)
    )
    tested = {
        "sentence": found.total.sentence(*names, found.direction),
        "resamples": found.resamples,
        "total": _gap(found.total, exact=sealed is None),
        "tasks": untested.tasks | tasks,
        "groups": untested.groups | groups,
        "items": None if sealed else {name: _counts(gaps) for name, gaps in found.items.items()},
        "sealed": sealed,
    }
    return untested.model_copy(update=tested)


def told_apart(a: Entered, b: Entered) -> tuple[str, str]:
    """The teams' names; for two submissions of one team, with the start of each id."""
    if a.team != b.team:
        return a.team, b.team
    return f"{a.team} #{a.submission[:6]}", f"{b.team} #{b.submission[:6]}"


def _why_sealed(
    site: Site,
    session: Session,
    live: LiveContest,
    viewer: Viewer,
    board: BoardName,
    *sides: Entered,
) -> Message | None:
    try:
        shown = disclosure(site, session, live, viewer)
    except (Forbidden, NotSignedIn) as refusal:
        return refusal.text
    if not (shown.everything or (shown.board_a and board == "A")):
        return say("comparing.items-sealed")
    if not all(shown.shows_outputs_of(side.kind, own=side.own) for side in sides):
        return say("items.outputs-sealed")
    return None


def _untested(gap: PlainGap) -> Gap:
    return Gap.of(gap, interval=None, p=None, clear=False)


def _gap(found: Difference, *, exact: bool) -> Gap:
    coarse = next((step for step in _SEALED_P_STEPS if found.p < step), 1.0)
    return Gap(
        a=found.a,
        b=found.b,
        difference=found.difference,
        interval=rounded_outwards(found.low, found.high),
        p=found.p if exact else coarse,
        clear=found.is_clear,
    )


def _counts(gaps: ItemGaps) -> ItemCounts:
    return ItemCounts(
        a_better=len(gaps.a_better),
        b_better=len(gaps.b_better),
        only_a_right=len(gaps.only_a_right),
        only_b_right=len(gaps.only_b_right),
    )
