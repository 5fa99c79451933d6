"""The key, item by item, for the organiser who is about to fix it."""

from evaluators.contest.contest import Task
from evaluators.items import Item, Split, as_text
from leaderboard.service.access import Viewer, require_organiser
from leaderboard.service.site import Site
from leaderboard.service.views import Paging, View
from leaderboard.store.contests import as_proposed


class KeyQuery(Paging):
    task: str | None = None
    id: str | None = None
    # Part of an id or of a text. An item with exactly this id comes first.
    search: str = ""


class KeyItem(View):
    task: str
    kind: str
    id: str
    question: str
    choices: tuple[str, ...]
    answer: str | None
    other_answers: list[str]
    split: Split | None
    withdrawn: bool
    decoy: bool


class KeyItems(View):
    total: int
    rows: list[KeyItem]


def key_items(site: Site, viewer: Viewer, contest_id: str, query: KeyQuery) -> KeyItems:
    """With the fixes that are proposed so far, since the next one joins them."""
    require_organiser(site, viewer, contest_id)
    with site.read_transaction(contest_id) as (_, live):
        contest = (as_proposed(site.store, live) if live.row.proposed_version_id else live).contest
    sought = query.search.strip().casefold()
    found = [
        (task, item)
        for task, item in contest.items()
        if query.task in (None, task.name) and query.id in (None, item.id)
        if not sought or sought in item.id.casefold() or sought in item.text.casefold()
    ]
    found.sort(key=lambda pair: pair[1].id.casefold() != sought)
    shown = found[query.offset : query.offset + query.limit]
    return KeyItems(total=len(found), rows=[_view(task, item) for task, item in shown])


def _view(task: Task, item: Item) -> KeyItem:
    return KeyItem.of(
        item,
        task=task.name,
        kind=task.spec.kind,
        question=item.question(),
        answer=item.answer_text,
        other_answers=[as_text(answer) for answer in item.other_answers],
    )
