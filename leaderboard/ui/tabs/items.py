"""The open items, and what a submission made of each.

Parameters: submission, against, versus, profile, task, split, counted, exact, outcome, disagree, q,
item, gold, read, page.
"""

from typing import Any, get_args

from evaluators.explaining.confusion import Confusion
from evaluators.explaining.outcomes import Outcome
from evaluators.messages import say
from leaderboard.service.errors import Forbidden, NotFound, NotSignedIn
from leaderboard.service.explorer.item_filters import Versus
from leaderboard.service.explorer.items import ItemPage, OpenItems, open_items
from leaderboard.service.feedback import live_feedback
from leaderboard.ui import controls
from leaderboard.ui.markup import Content, Element, h
from leaderboard.ui.shell.tab import Tab
from leaderboard.ui.shell.visit import Visit
from leaderboard.ui.tabs.item_cards import OUTCOME_TONES, item_cards, split_name
from leaderboard.ui.tabs.picking import NOBODY, listed_items, organisers_caution, picker
from leaderboard.ui.terms import profile_name, task_choices, titles_of
from leaderboard.ui.widgets import card, empty, notice

Filters = dict[str, Any]

_NO_CELL = {"gold": None, "read": None}


def build(tab: Tab) -> None:
    @tab.shows(tab.panel(), line="explore")
    def show(visit: Visit) -> Content:
        named = [visit.params.get(name, "") for name in ("submission", "against")]
        try:
            opened = open_items(*visit.asking, named)
        except (Forbidden, NotSignedIn) as refusal:
            to_submit = controls.link(say("items.to-submit"), "submit", style="jb-button")
            return empty(say("items.none-open"), refusal.text, to_submit, mark="封")
        if not opened.tasks:
            to_compare = controls.link(say("items.to-compare"), "compare", style="jb-button")
            can_compare = live_feedback(*visit.asking)[0].is_full
            return empty(
                say("items.none-open"), opened.sealed, can_compare and to_compare, mark="封"
            )
        try:
            return _browser(visit, opened, _filters(visit, opened))
        except (Forbidden, NotFound) as refusal:
            back = controls.link(say("items.see-open"), "items", style="jb-button")
            return empty(say("items.answers-closed"), refusal.text, back, mark="封")


def _filters(visit: Visit, opened: OpenItems) -> Filters:
    params, contest = visit.params, visit.contest
    usual = next((row for row in opened.submissions if row.own), None)
    usual = usual or next(iter(opened.submissions), None)
    submission = params.get("submission") or (usual.submission if usual else NOBODY)
    filters: Filters = {
        "profile": visit.choice("profile", contest.profiles, contest.profile),
        "task": visit.choice("task", list(opened.tasks), "") or None,
        "split": visit.choice("split", list[str](opened.splits), "") or None,
        "counted": bool(params.get("counted")),
        "exact": bool(params.get("exact")),
        "search": params.get("q", ""),
        "item": params.get("item"),
    }
    if submission == NOBODY:
        return filters
    against = params.get("against")
    return filters | {
        "submission": submission,
        "against": against,
        "versus": (against and visit.choice("versus", get_args(Versus), "")) or None,
        "outcome": visit.choice("outcome", get_args(Outcome), "") or None,
        "disagree": bool(params.get("disagree")) and len(contest.profiles) > 1,
        "gold": params.get("gold"),
        "read": params.get("read"),
    }


def _browser(visit: Visit, opened: OpenItems, filters: Filters) -> Content:
    page, pager = listed_items(visit, **filters)
    cleared = dict.fromkeys(
        ("q", "outcome", "disagree", "item", "versus", "split", "counted", "exact", *_NO_CELL)
    )
    reset = controls.setter("button.jb-button", say("items.clear"), **cleared)
    tasks = (task for task in visit.contest.tasks if filters["task"] in (None, task.name))
    whole = titles_of(task for task in tasks if task.name in opened.tasks and not task.by_item)
    return [
        opened.sealed and notice(opened.sealed),
        notice(say("items.whole", tasks=whole)) if whole and page.submissions else None,
        organisers_caution(visit),
        _finder(visit, opened, filters),
        _narrowing(visit, page, filters),
        _matrix(page.confusion, filters) if page.confusion else None,
        item_cards(visit.contest, page) or empty(say("items.no-match"), reset, mark="无"),
        pager,
    ]


def _finder(visit: Visit, opened: OpenItems, filters: Filters) -> Element:
    contest, whose, chosen = visit.contest, say("items.whose"), filters.get("submission", NOBODY)
    tasks = task_choices(task for task in contest.tasks if task.name in opened.tasks)
    splits = [("", say("items.any-split")), *((s, split_name(contest, s)) for s in opened.splits)]
    profiles = [(name, profile_name(name)) for name in contest.profiles]
    return h(
        "div.jb-toolbar.jb-finder",
        picker(visit, "submission", opened.submissions, chosen, whose, say("items.nobody")),
        controls.select("task", tasks, filters["task"], say("items.task"), item=None, **_NO_CELL),
        len(splits) > 2 and controls.select("split", splits, filters["split"], say("items.split")),
        controls.search("q", filters["search"], say("items.search")),
        len(profiles) > 1
        and controls.switch("profile", profiles, filters["profile"], say("boards.profile")),
        data_key="finder",
    )


def _narrowing(visit: Visit, page: ItemPage, filters: Filters) -> Element:
    """The outcomes with their counts, and each filter that a link or a click has set."""
    chosen, chips = filters.get("outcome"), list[Content]()
    for outcome, count in page.outcomes.items():
        if count or outcome == chosen:
            dot = h(f"i.jb-{OUTCOME_TONES[outcome]}")
            words: Content = [dot, say(f"items.outcome-{outcome}"), h("span", f"{count:,}")]
            chips.append(_toggle(words, "outcome", outcome, chosen))
    if page.submissions and len(visit.contest.profiles) > 1:
        on = "1" if filters["disagree"] else None
        chips.append(_toggle(say("items.disagree"), "disagree", "1", on))
    if filters["item"]:
        chips.append(_removable(f"#{filters['item']}", item=None))
    chips += [
        _toggle(say(f"items.{name}"), name, "1", "1")
        for name in ("counted", "exact")
        if filters[name]
    ]
    if filters.get("gold"):
        cell = [filters["gold"], " → ", filters["read"] or say("items.outcome-unread")]
        chips.append(_removable(cell, **_NO_CELL))
    if filters.get("against"):
        beside = say(f"items.beside-{filters['versus'] or 'any'}", team=page.submissions[1].team)
        chips.append(_removable(beside, against=None, versus=None))
    return controls.toolbar(chips, h("span.jb-muted.jb-end", say("items.count", count=page.total)))


def _toggle(words: Content, param: str, value: str, chosen: str | None) -> Element:
    is_on = value == chosen
    return controls.toggle("button.jb-chip", words, is_on, **{param: None if is_on else value})


def _removable(words: Content, **params: Any) -> Element:
    return controls.setter("button.jb-chip.jb-set", [h("bdi", words), h("span", "×")], **params)


def _matrix(matrix: Confusion, filters: Filters) -> Element:
    heads: list[Content] = [*matrix.labels, say("items.unread-or-empty")]
    corner = h("th", say("items.matrix-axes"))
    rows = [
        h("tr", h("th", gold, scope="row"), _cells(matrix, gold, [*counts, unread], filters))
        for gold, counts, unread in zip(matrix.labels, matrix.counts, matrix.unread, strict=True)
    ]
    top = h("thead", h("tr", corner, [h("th", head, scope="col") for head in heads]))
    table = h("div.jb-matrix", h("table", top, h("tbody", rows)))
    return card(say("items.matrix"), table, hint=say("items.matrix-hint"))


def _cells(matrix: Confusion, gold: str, counts: list[int], filters: Filters) -> list[Element]:
    return [
        h(
            "td.jb-good" if read == gold else "td.jb-bad",
            controls.setter("button", f"{count:,}", gold=gold, read=read, outcome=None)
            if count
            else "·",
            style=f"--share:{count / (sum(counts) or 1):.0%}",
            class_=(gold, read) == (filters["gold"], filters["read"]) and "jb-chosen",
        )
        for read, count in zip([*matrix.labels, None], counts, strict=True)
    ]
