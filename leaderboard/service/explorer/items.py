"""The items that are open to a viewer. Searches, counts and matrices run over those alone."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from evaluators.contest.contest import Task
from evaluators.explaining.confusion import Confusion, confusion, label_columns
from evaluators.explaining.outcomes import Outcome, outcome_masks
from evaluators.items import Profile, Split
from evaluators.messages import Message, say
from evaluators.metrics.metric import Mask
from leaderboard.service.access import Viewer, open_boards
from leaderboard.service.boards.boards import profile_named
from leaderboard.service.errors import Forbidden, Invalid
from leaderboard.service.explorer.disclosure import Disclosure, disclosure
from leaderboard.service.explorer.item_filters import (
    ItemQuery,
    in_split,
    lead,
    matching,
    with_scores,
)
from leaderboard.service.explorer.item_views import ItemView, TaskAnswers, answered, item_view
from leaderboard.service.explorer.visibility import Candidate, Entered, candidates, look_into
from leaderboard.service.site import Site
from leaderboard.service.views import Said, View
from leaderboard.store.contests import LiveContest

_MOST_LABELS = 30


class ItemPage(View):
    profile: Profile
    # Those of `submission` and `against`.
    submissions: list[Entered]
    # The open items that pass the filters.
    total: int
    offset: int
    # Of `submission`, under every filter but `outcome`. An answer without a score has none.
    outcomes: dict[Outcome, int]
    # For one label task, over its open items in the split.
    confusion: Confusion | None
    items: list[ItemView]


class OpenItems(View):
    # How many items are open in each task, and in which splits.
    tasks: dict[str, int]
    splits: list[Split]
    # What is not open, and when it will be.
    sealed: Said | None
    # The submissions whose outputs are open.
    submissions: list[Candidate]


@dataclass(frozen=True)
class _Part:
    task: Task
    sides: list[TaskAnswers]
    # Open and in the split; then those of them that pass the filters.
    among: Mask
    found: Mask


def open_items(
    site: Site, viewer: Viewer, contest_id: str, beside: Sequence[str] = ()
) -> OpenItems:
    with site.read_transaction(contest_id) as (session, live):
        shown, board = disclosure(site, session, live, viewer), open_boards(live, viewer)[-1]
    if not live.row.published_at:
        board = "A"
    opened = [(task.name, item) for task, item in live.contest.items() if shown.shows(item)]
    rows = candidates(site, viewer, contest_id, board, beside=beside).rows
    return OpenItems(
        tasks=Counter(name for name, _ in opened),
        splits=sorted({item.split or "A" for _, item in opened if not item.decoy}),
        sealed=_what_is_sealed(shown),
        submissions=[row for row in rows if shown.shows_outputs_of(row.kind, own=row.own)],
    )


def item_page(site: Site, viewer: Viewer, contest_id: str, query: ItemQuery) -> ItemPage:
    """In the key's order; with `versus` better or worse, the widest gap first."""
    _require_submissions(query)
    with site.read_transaction(contest_id) as (session, live):
        shown, boards = disclosure(site, session, live, viewer), open_boards(live, viewer)
        named = filter(None, (query.submission, query.against))
        visible = [look_into(site, session, live, viewer, one, boards) for one in named]
    if not all(shown.shows_outputs_of(r.about.kind, own=r.about.own) for r in visible):
        raise Forbidden(say("items.outputs-sealed"))
    profile, tasks = profile_named(live.spec, query.profile), tasks_named(live, query.task)
    loaded = [answered(site.store, one, tasks) for one in visible]
    parts = [_part(live, t, shown, [side[t.name] for side in loaded], query) for t in tasks]
    outcomes, places = _tallied(parts, query, profile)
    return ItemPage(
        profile=profile,
        submissions=[one.about for one in visible],
        total=len(places),
        offset=query.offset,
        outcomes=outcomes,
        confusion=_confusion(parts[0], profile) if len(parts) == 1 else None,
        items=[
            item_view(live.spec, part.task, part.task.items[place], part.sides)
            for part, place in places[query.offset : query.offset + query.limit]
        ],
    )


def tasks_named(live: LiveContest, name: str | None) -> list[Task]:
    """Every task by default."""
    tasks = live.contest.tasks
    if name and name not in tasks:
        raise Invalid(say("items.no-task", task=name[:80], allowed=list(tasks)))
    return [tasks[name]] if name else list(tasks.values())


def _require_submissions(query: ItemQuery) -> None:
    about_answers = query.outcome or query.disagree or query.against or query.gold is not None
    if about_answers and not query.submission:
        raise Invalid(say("items.needs-submission"))
    if query.versus and not query.against:
        raise Invalid(say("items.needs-against"))


def _what_is_sealed(shown: Disclosure) -> Message | None:
    if shown.everything:
        return None
    if not shown.board_a:
        return say("items.sealed-hidden")
    return say("items.sealed-b" if shown.has_two_boards else "items.outputs-sealed")


def _part(
    live: LiveContest, task: Task, shown: Disclosure, sides: list[TaskAnswers], query: ItemQuery
) -> _Part:
    among = np.array([shown.shows(item) for item in task.items], dtype=bool)
    among &= in_split(live, task, query.split)
    profile = profile_named(live.spec, query.profile)
    return _Part(task, sides, among, matching(live, task, among, sides, query, profile))


def _tallied(
    parts: Sequence[_Part], query: ItemQuery, profile: Profile
) -> tuple[dict[Outcome, int], list[tuple[_Part, int]]]:
    """The count of each outcome, and the items to list, in order."""
    counts: Counter[Outcome] = Counter()
    listed: list[tuple[float, _Part, int]] = []
    for part in parts:
        task, found, gaps = part.task, part.found, np.zeros(len(part.found))
        if part.sides:
            masks = outcome_masks(task, part.sides[0].answers, part.sides[0].measures, profile)
            scored = with_scores(task, part.sides[:1], profile)
            masks = {outcome: mask & scored for outcome, mask in masks.items()}
            counts.update({outcome: int((mask & found).sum()) for outcome, mask in masks.items()})
            found = found & masks[query.outcome] if query.outcome else found
        if query.versus in ("better", "worse"):
            gaps = lead(task, part.sides, query.versus, profile)
        listed += [(-gaps[place], part, place) for place in np.flatnonzero(found).tolist()]
    listed.sort(key=lambda row: row[0])
    return dict(counts), [(part, place) for _, part, place in listed]


def _confusion(part: _Part, profile: Profile) -> Confusion | None:
    task, measures = part.task, part.sides[0].measures if part.sides else None
    if not (
        measures and task.by_item and part.among.any() and label_columns(task, measures, profile)
    ):
        return None
    matrix = confusion(task, measures, profile, part.among)
    return matrix if len(matrix.labels) <= _MOST_LABELS else None
