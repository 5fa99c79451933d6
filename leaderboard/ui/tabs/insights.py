"""For the organiser: copies, teams that err alike, doubtful keys, and how hard the items are.

Parameters: task, order, page.
"""

from collections.abc import Sequence
from typing import get_args

from evaluators.contest.fixing import Fix
from evaluators.messages import say
from leaderboard.service.contests.contests import ContestView
from leaderboard.service.contests.editing import fix_items
from leaderboard.service.explorer.checks import CheckName
from leaderboard.service.explorer.insights import (
    AboutItem,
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
from leaderboard.ui.tabs.alike_cards import group_card, meter, pair_card
from leaderboard.ui.tabs.item_cards import split_name
from leaderboard.ui.terms import task_choices, task_name, titles_of
from leaderboard.ui.widgets import badge, card, empty, fold, muted, notice, numeric, stats, table

_PAGE_SIZE = 15
_SHOWN_AT_FIRST = 4


def build(tab: Tab) -> None:
    @tab.shows(tab.panel(), every=60)
    def show(visit: Visit) -> Content:
        if not visit.organises:
            return empty(say("insights.organiser-only"), sign_in_form(), mark="封")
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
        nothing_by_item = not any(task.by_item for task in visit.contest.tasks)
        working = found.state == "working" and _working(found.findings is not None)
        findings = found.findings and _findings(visit.contest, found.findings, query)
        return [nothing_by_item and notice(say("insights.nothing-by-item")), working, findings]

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
    if not found.submissions:
        return empty(say("insights.no-teams"), say("insights.no-teams-why"))
    counts = [
        (say(f"insights.{name}"), "–" if check.state == "not-run" else f"{check.found:,}")
        for name, check in found.checks.items()
        if name != "near_misses"
    ]
    scope = say("insights.private", submissions=found.submissions, teams=found.teams)
    copies, rings = (
        [group_card(group, contest.timezone) for group in groups]
        for groups in (found.copies, found.rings)
    )
    doubts, near_misses = (
        [_doubt(contest, doubt) for doubt in doubts] for doubts in (found.doubts, found.near_misses)
    )
    pairs = [pair_card(pair) for pair in found.pairs]
    return h(
        "div.jb-insights",
        card(None, stats(*counts), muted(scope)),
        h(
            "div.jb-columns",
            _check(found, "copies", copies),
            h("div.jb-insights", _check(found, "rings", rings), _check(found, "pairs", pairs)),
        ),
        h(
            "div.jb-columns",
            _check(found, "doubts", doubts),
            found.doubts_checked and _check(found, "near_misses", near_misses),
        ),
        any(task.by_item for task in contest.tasks) and _difficulty(contest, found, query),
        data_key="findings",
    )


def _check(found: Findings, name: CheckName, rows: Sequence[Element]) -> Element:
    check = found.checks[name]
    first, rest = rows[:_SHOWN_AT_FIRST], rows[_SHOWN_AT_FIRST:]
    unlisted = check.found - len(rows)
    return card(
        say(f"insights.{name}"),
        check.summary and notice(check.summary, tone="good" if check.clear else "plain"),
        [muted(limit) for limit in check.limits],
        first,
        rest and fold(say("insights.more", count=len(rest)), rest, key=name),
        unlisted > 0 and notice(say("insights.unlisted", count=unlisted), tone="gold"),
        hint=say(f"insights.{name}-hint"),
    )


def _item_link(contest: ContestView, item: AboutItem) -> Content:
    title = task_name(contest, item.task)
    link = controls.link([title, f" #{item.id}"], "items", task=item.task, item=item.id)
    return [link, " ", len(contest.boards) > 1 and badge(split_name(contest, item.split))]


def _doubt(contest: ContestView, doubt: Doubt) -> Element:
    answer = controls.field("answer", say("insights.new-answer"), value=doubt.fix, required=True)
    action, about = "insights.propose_fix", {"task": doubt.task, "id": doubt.id}
    withdraw = {**about, "withdraw": "1"}
    remedies = h(
        "div.jb-remedies",
        controls.form(action, say("insights.propose"), answer, **about),
        controls.button(say("insights.withdraw"), action, False, None, **withdraw),
    )
    votes = {"rival": doubt.all_for_rival, "key": doubt.all_for_key}
    among_all = say("insights.among-all", teams=doubt.teams, **votes)
    review = controls.link(say("insights.review"), "organiser", section="key")
    return h(
        "section.jb-lead-item",
        h("p", _item_link(contest, doubt)),
        h("p.jb-question.jb-long", with_formulas(doubt.question)),
        muted(doubt.reason, " ", doubt.teams > doubt.strong_teams and among_all),
        notice(say("insights.in-proposal"), " ", review, tone="gold")
        if doubt.proposed
        else remedies,
        data_key=f"{doubt.task}/{doubt.id}",
    )


def _difficulty(contest: ContestView, found: Findings, query: InsightQuery) -> Element:
    tasks = task_choices(task for task in contest.tasks if task.by_item)
    whole = titles_of(task for task in contest.tasks if not task.by_item)
    partly = say("insights.partly", teams=found.teams, others=found.teams_left_out)
    orders = [(order, say(f"insights.order-{order}")) for order in get_args(Order)]
    columns = [say("insights.item"), *numeric(say("insights.lost"), say("insights.discrimination"))]
    rows: list[list[Content]] = [
        [
            [_item_link(contest, row), h("p.jb-brief", with_formulas(row.question))],
            [meter(row.difficulty), h("span.jb-share", f"{row.difficulty:.0%}")],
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
        found.teams_left_out > 0 and muted(partly),
        found.teams_unmarked > 0 and muted(say("insights.unmarked", count=found.teams_unmarked)),
        _histogram(found.histogram),
        table(columns, rows),
        controls.pager(query.offset // _PAGE_SIZE + 1, found.total, _PAGE_SIZE),
        bool(whole) and muted(say("insights.whole", tasks=whole)),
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
