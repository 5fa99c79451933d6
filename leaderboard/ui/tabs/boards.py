"""Boards A and B.

Parameters: board, profile, q, province, institution, sort, order, open (tasks), page.
"""

from collections.abc import Callable

from evaluators.messages import Message, say
from leaderboard.rules.provinces import in_english, province_named
from leaderboard.service.boards.boards import (
    PLAIN_SORTS,
    BoardFilter,
    BoardPage,
    BoardQuery,
    board_page,
)
from leaderboard.service.boards.exports import export_board
from leaderboard.service.contests.contests import ContestView
from leaderboard.service.teams.provinces import province_name
from leaderboard.ui import controls
from leaderboard.ui.markup import Content, Element, Words, h
from leaderboard.ui.paging import paged
from leaderboard.ui.shell.tab import Tab
from leaderboard.ui.shell.visit import Visit
from leaderboard.ui.tabs.board_choice import BoardChoice
from leaderboard.ui.tabs.board_table import (
    PAGE_SIZE,
    BoardTable,
    comparison_link,
    podium,
    sort_keys,
)
from leaderboard.ui.terms import profile_name, titles_of
from leaderboard.ui.widgets import fold, muted


def build(tab: Tab) -> None:
    @tab.shows(tab.panel(), every=10, version=Visit.revision, shared=True)
    def show(visit: Visit) -> Content:
        choice = BoardChoice.of(visit)
        if choice.is_sealed:
            return [controls.toolbar(choice.switches()), choice.sealed_state()]
        top = board_page(*visit.asking, choice.board, BoardQuery(profile=choice.profile, limit=3))
        if choice.precision.feedback == "none":
            entered = h("b", say("feedback.entered", count=top.teams)) if top.teams else None
            hidden = choice.hidden_state(say("feedback.no-scores"), entered)
            return [controls.toolbar(choice.switches()), hidden]
        bar = controls.toolbar(choice.switches(), _summary(choice, top))
        if not top.rows and not top.baselines:
            return [bar, choice.cautions(), choice.empty_state()]
        return [
            bar,
            choice.cautions(),
            podium(top.rows, choice.precision.decimals),
            _listing(visit, choice),
        ]

    @tab.action("export")
    def download(visit: Visit) -> None:
        choice, form = BoardChoice.of(visit), visit.args.get("form", "")
        wanted = _filter(visit, choice)
        visit.download(export_board(*visit.asking, choice.board, form, visit.language, wanted))


def _filter(visit: Visit, choice: BoardChoice) -> BoardFilter:
    order = visit.params.get("order")
    sorts = sort_keys(choice.contest) if choice.precision.is_full else PLAIN_SORTS
    return BoardFilter(
        profile=choice.profile,
        search=visit.params.get("q", ""),
        province=visit.params.get("province"),
        institution=visit.params.get("institution"),
        sort=visit.choice("sort", sorts, "rank"),
        order="asc" if order == "asc" else "desc" if order == "desc" else None,
    )


def _listing(visit: Visit, choice: BoardChoice) -> Element:
    wanted = _filter(visit, choice)
    query = BoardQuery(**wanted.model_dump())
    page, pager = paged(visit, PAGE_SIZE, query, board_page, choice.board)
    opened = frozenset(visit.params.get("open", "").split(","))
    return h(
        "div.jb-stack",
        _finder(page, wanted),
        BoardTable(choice.contest, page, wanted, opened).draw(),
        pager,
        _footnotes(choice, page),
        data_key="listing",
        data_every=None if page.intervals_ready else 2,
    )


def _summary(choice: BoardChoice, top: BoardPage) -> Element:
    rule = f"{choice.contest.selection}-{top.board.lower()}"
    words: Content = [say("boards.teams", count=top.teams), " · ", say(f"boards.shows-{rule}")]
    if top.feedback != "full":
        return h("span.jb-muted.jb-end.jb-summary", h("span", words))
    ask = say("boards.is-it-real" if choice.contest.has_intervals else "boards.compare-leaders")
    lead = top.teams > 1 and comparison_link(ask, top, top.rows[0])
    return h("span.jb-muted.jb-end.jb-summary", h("span", words), lead)


def _finder(page: BoardPage, wanted: BoardFilter) -> Element:
    downloads = [
        controls.button(say(f"boards.{form}"), "boards.download", form=form)
        for form in ("csv", "xlsx")
    ]
    # The English names are nearly all pinyin, so their order suits both languages.
    provinces, province = sorted(page.provinces, key=in_english), wanted.province
    if province and province not in provinces:
        province = province_named(province)
    return controls.toolbar(
        controls.search("q", wanted.search, say("boards.search")),
        _among("province", provinces, province, province_name),
        _among("institution", page.institutions, wanted.institution),
        h("div.jb-end", downloads),
    )


def _among(
    param: str, known: list[str], chosen: str | None, name: Callable[[str], Words] = str
) -> Element | None:
    values = known if not chosen or chosen in known else [chosen, *known]
    label = say(f"boards.any-{param}")
    choices = [(value, name(value)) for value in values]
    return controls.select(param, [("", label), *choices], chosen, label) if values else None


def _about_intervals(contest: ContestView, page: BoardPage) -> Message:
    if not contest.has_intervals:
        whole = (task for task in contest.tasks if task.ranks and not task.by_item)
        return say("boards.no-intervals", tasks=titles_of(whole))
    due = "failed" if page.intervals_failed else "soon"
    return say("boards.about-intervals" if page.intervals_ready else f"boards.intervals-{due}")


def _footnotes(choice: BoardChoice, page: BoardPage) -> Element:
    demo = choice.contest.demo and muted(say("ui.demo-hint"))
    if page.feedback != "full":
        return h("footer.jb-footnotes", muted(say("feedback.ties")), demo, data_key="footnotes")
    profiles = [
        h("p.jb-muted", h("b", profile_name(name)), " · ", say(f"rules.profile-{name}"))
        for name in choice.contest.profiles
    ]
    rows = (*page.rows, *page.baselines)
    unmarked = any(scores.unmarked for row in rows for scores in row.tasks.values())
    return h(
        "footer.jb-footnotes",
        unmarked and muted(say("terms.unmarked-hint")),
        muted(_about_intervals(choice.contest, page)),
        demo,
        len(profiles) > 1 and fold(say("boards.about-profiles"), profiles, key="profiles"),
        page.signature
        and fold(
            say("boards.signature"),
            muted(say("boards.about-signature")),
            controls.copyable(page.signature),
            key="signature",
        ),
        data_key="footnotes",
    )
