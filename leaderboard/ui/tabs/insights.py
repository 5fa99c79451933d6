"""For the organiser: doubtful keys, teams that err alike, and how hard the items are.

Parameters: task, order, page.
"""

from collections.abc import Sequence
from typing import get_args

from evaluators.contest.fixing import Fix
from evaluators.messages import say
from leaderboard.service.contests.contests import ContestView
from leaderboard.service.contests.editing import fix_items
from leaderboard.service.explorer.insights import (
    AboutItem,
    AlikePair,
    Doubt,
    Findings,
    InsightQuery,
    Order,
    insights,
)
from leaderboard.ui import controls
from leaderboard.ui.formats import score
from leaderboard.ui.formulas import with_formulas
from leaderboard.ui.markup import Content, Element, h
from leaderboard.ui.shell.header import sign_in_form
from leaderboard.ui.shell.tab import Tab
from leaderboard.ui.shell.visit import Visit
from leaderboard.ui.tabs.item_cards import split_name
from leaderboard.ui.terms import task_choices, task_name, titles_of
from leaderboard.ui.widgets import badge, card, empty, fold, muted, notice, numeric, stats, table

_PAGE_SIZE = 15
_SHOWN_AT_FIRST = 4


def build(tab: Tab) -> None:
    @tab.shows(tab.panel(), every=60)
    def show(visit: Visit) -> Content:
        if not visit.viewer.is_organiser:
            return empty(say("insights.organiser-only"), sign_in_form(), mark="封")
        whole = titles_of(task for task in visit.contest.tasks if not task.by_item)
        left_out = say("insights.whole", tasks=whole)
        if len(whole) == len(visit.contest.tasks):
            return empty(say("insights.nothing-by-item"), left_out, mark="算")
        query = InsightQuery(
            task=visit.choice("task", [task.name for task in visit.contest.tasks], "") or None,
            order=visit.choice("order", get_args(Order), "hardest"),
            offset=(visit.page - 1) * _PAGE_SIZE,
            limit=_PAGE_SIZE,
        )
        found = insights(*visit.asking, query)
        if found.findings and query.offset >= found.findings.total > 0:
            # A page past the end, as from an old link, gives the last.
            last = (found.findings.total - 1) // _PAGE_SIZE
            query = query.model_copy(update={"offset": last * _PAGE_SIZE})
            found = insights(*visit.asking, query)
        if found.problem:
            return notice(found.problem, tone="bad")
        working = found.state == "working" and _working(found.findings is not None)
        findings = found.findings and _findings(visit.contest, found.findings, query)
        return [notice(left_out) if whole else None, working, findings]

    @tab.action()
    def propose_fix(visit: Visit) -> None:
        args, withdraw = visit.args, bool(visit.args.get("withdraw"))
        change = {"withdrawn": True} if withdraw else {"answer": args.get("answer", "")}
        fix = Fix.model_validate({"id": args.get("id", ""), "task": args.get("task"), **change})
        fix_items(*visit.asking, [fix], visit.text(say("insights.fix-reason")))
        visit.toast(say("insights.fix-proposed"))
        visit.refresh()


def _working(has_earlier: bool) -> Element:
    if has_earlier:
        return h("p.jb-muted", say("insights.updating"), data_every=2, role="status")
    waiting = empty(say("insights.working"), say("insights.working-hint"), mark="算")
    return h("div.jb-working", waiting, data_every=0.5, role="status")


def _findings(contest: ContestView, found: Findings, query: InsightQuery) -> Content:
    if not found.teams:
        return empty(say("insights.no-teams"), say("insights.no-teams-why"))
    summary = stats(
        (say("insights.teams"), f"{found.teams:,}"),
        (say("insights.doubts"), f"{found.doubted:,}" if found.doubts_checked else "–"),
        (say("insights.pairs"), f"{len(found.pairs):,}" if found.pairs_checked else "–"),
    )
    doubts = _first_few(
        [_doubt(contest, doubt) for doubt in found.doubts], "doubts", found.doubts_checked
    )
    pairs = _first_few([_pair(pair) for pair in found.pairs], "pairs", found.pairs_checked)
    partly = say("insights.partly", teams=f"{found.teams:,}", others=f"{found.teams_left_out:,}")
    return h(
        "div.jb-insights",
        found.teams_left_out > 0 and notice(partly, tone="gold"),
        found.teams_unmarked > 0
        and notice(say("insights.unmarked", count=found.teams_unmarked), tone="warn"),
        card(None, summary, muted(say("insights.private"))),
        h(
            "div.jb-columns",
            card(say("insights.doubts"), doubts, hint=say("insights.doubts-hint")),
            card(say("insights.pairs"), pairs, hint=say("insights.pairs-hint")),
        ),
        _difficulty(contest, found, query),
        data_key="findings",
    )


def _first_few(rows: Sequence[Element], kind: str, is_checked: bool) -> Content:
    if not is_checked:
        return notice(say(f"insights.unchecked-{kind}"))
    if not rows:
        return notice(say(f"insights.no-{kind}"), tone="good")
    first, rest = rows[:_SHOWN_AT_FIRST], rows[_SHOWN_AT_FIRST:]
    return [first, rest and fold(say("insights.more", count=len(rest)), rest, key=kind)]


def _item_link(contest: ContestView, item: AboutItem) -> Content:
    title = task_name(contest, item.task)
    link = controls.link([title, f" #{item.id}"], "items", task=item.task, item=item.id)
    return [link, " ", len(contest.boards) > 1 and badge(split_name(contest, item.split))]


def _doubt(contest: ContestView, doubt: Doubt) -> Element:
    answer = controls.field("answer", say("insights.new-answer"), value=doubt.rival, required=True)
    action, about = "insights.propose_fix", {"task": doubt.task, "id": doubt.id}
    withdraw = {**about, "withdraw": "1"}
    remedies = h(
        "div.jb-remedies",
        controls.form(action, say("insights.propose"), answer, **about),
        controls.button(say("insights.withdraw"), action, False, None, **withdraw),
    )
    review = controls.link(say("insights.review"), "organiser", section="key")
    return h(
        "section.jb-lead-item",
        h("p", _item_link(contest, doubt)),
        h("p.jb-question.jb-long", with_formulas(doubt.question)),
        muted(doubt.reason),
        notice(say("insights.in-proposal"), " ", review, tone="gold")
        if doubt.proposed
        else remedies,
        data_key=f"{doubt.task}/{doubt.id}",
    )


def _pair(pair: AlikePair) -> Element:
    first, second = pair.submissions
    evidence = controls.link(
        say("insights.see-errors"), "items", submission=first, against=second, versus="same-error"
    )
    bars = [
        h("div", h("span", say(name)), _meter(count / pair.both_wrong), h("b", f"{count:,.0f}"))
        for name, count in (
            ("insights.identical", pair.identical),
            ("insights.chance", pair.expected),
        )
    ]
    return h(
        "section.jb-lead-item",
        h("h3", h("bdi", pair.teams[0]), " ↔ ", h("bdi", pair.teams[1])),
        h("div.jb-meters", bars),
        muted(pair.reason),
        h("p", evidence),
    )


def _meter(share: float) -> Element:
    return h("span.jb-meter", style=f"--share:{share:.0%}")


def _difficulty(contest: ContestView, found: Findings, query: InsightQuery) -> Element:
    tasks = task_choices(task for task in contest.tasks if task.by_item)
    orders = [(order, say(f"insights.order-{order}")) for order in get_args(Order)]
    columns = [say("insights.item"), *numeric(say("insights.lost"), say("insights.discrimination"))]
    rows: list[list[Content]] = [
        [
            [_item_link(contest, row), h("p.jb-brief", with_formulas(row.question))],
            [_meter(row.difficulty), h("span.jb-share", f"{row.difficulty:.0%}")],
            score(row.discrimination, 2),
        ]
        for row in found.difficulty
    ]
    return card(
        say("insights.difficulty"),
        controls.toolbar(
            controls.select("task", tasks, query.task, say("items.task")),
            controls.switch("order", orders, query.order, say("insights.difficulty")),
        ),
        _histogram(found.histogram),
        table(columns, rows),
        controls.pager(query.offset // _PAGE_SIZE + 1, found.total, _PAGE_SIZE),
        hint=say("insights.difficulty-hint"),
    )


def _histogram(counts: Sequence[int]) -> Element:
    tallest, step = max(*counts, 1), 100 // len(counts)
    bars = [
        h(
            "li",
            h("b", f"{count:,}"),
            h("i", style=f"--share:{count / tallest:.3f}"),
            h("small", f"{number * step}–{(number + 1) * step}"),
        )
        for number, count in enumerate(counts)
    ]
    caption = h("figcaption.jb-muted", say("insights.histogram"))
    return h("figure.jb-histogram", h("ol", bars), caption)
