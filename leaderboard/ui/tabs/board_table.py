"""A page of a board, drawn."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from evaluators.items import Profile
from evaluators.messages import say
from leaderboard.rules.feedback import Precision
from leaderboard.service.boards.boards import PLAIN_SORTS, BoardFilter, BoardPage, BoardRow
from leaderboard.service.contests.contests import ContestView
from leaderboard.service.contests.task_views import FigureView, GroupView, TaskView
from leaderboard.ui import controls
from leaderboard.ui.formats import score, when
from leaderboard.ui.markup import Content, Element, h
from leaderboard.ui.terms import affiliation, kind_badge, profile_name, unmarked_badge

PAGE_SIZE = 50
_MEDALS = 3


def sort_keys(contest: ContestView) -> list[str]:
    metrics = [f"{task.name}.{metric}" for task in contest.tasks for metric in task.metrics]
    groups = [group.name for group in contest.groups]
    return [*PLAIN_SORTS, *groups, *(t.name for t in contest.tasks), *metrics]


def podium(rows: Sequence[BoardRow], decimals: int) -> Element | None:
    places = [
        h(
            f"li.jb-place-{row.rank}",
            _rank(row),
            h("div", h("strong", row.team, title=row.team), h("small", _about(row))),
            h("b", score(row.score, decimals)),
        )
        for row in rows
    ]
    return h("ol.jb-podium", places, data_key="podium", aria_hidden="true") if rows else None


def comparison_link(words: Content, page: BoardPage, row: BoardRow) -> Element:
    """Compare sets it against the best of the others."""
    return controls.link(words, "compare", a=row.submission, board=page.board, profile=page.profile)


@dataclass(frozen=True)
class BoardTable:
    contest: ContestView
    page: BoardPage
    wanted: BoardFilter
    # The tasks whose metrics are shown.
    opened: frozenset[str] = frozenset()

    def draw(self) -> Element:
        head, page = self._head(), self.page
        rows = [self._row(row) for row in page.rows] or [self._across(head, self._no_rows())]
        baselines = page.baselines and h(
            "tbody.jb-baselines",
            self._across(head, say("boards.baselines")),
            [self._row(row) for row in page.baselines],
        )
        parts = h("thead", h("tr", head)), h("tbody", rows), baselines
        table = h(
            "table.jb-table.jb-board", *parts, class_=page.feedback != "full" and "jb-rounded"
        )
        # All readers share this drawing, so static/boards.js marks the reader's own row.
        return h("div.jb-scroll", table, data_key="board", data_you=say("boards.you"), tabindex=0)

    @cached_property
    def _precision(self) -> Precision:
        return Precision(self.page.feedback, self.contest.feedback_step)

    @cached_property
    def _other_profiles(self) -> list[Profile]:
        return [profile for profile in self.contest.profiles if profile != self.page.profile]

    @cached_property
    def _scale(self) -> tuple[float, float]:
        """What the interval bars span. A baseline far below would squeeze them into dots."""
        ends = [end for row in self.page.rows or self.page.baselines for end in row.interval or ()]
        return min(ends, default=0), max(ends, default=0)

    def _head(self) -> list[Element]:
        several = bool(self._other_profiles)
        total: list[Content] = [
            say("boards.total"),
            several and h("small", profile_name(self.page.profile)),
        ]
        total.append(self.contest.direction < 0 and h("small", say("boards.lowest-wins")))
        rounded = say("feedback.rounded-total", step=f"{self._precision.step:g}")
        total.append(not self._precision.is_full and h("small", rounded))
        return [
            self._sorter("rank", -1, say("boards.rank"), style="jb-rank"),
            self._sorter("team", -1, say("boards.team"), style="jb-team"),
            h("th.jb-number.jb-total", total, scope="col"),
            *(self._figure_heads() if self._precision.is_full else ()),
            self._sorter("submitted_at", -1, say("boards.submitted"), style="jb-number"),
        ]

    def _figure_heads(self) -> list[Element]:
        spread: Content = [say("boards.interval"), h("small", say("boards.range"))]
        return [
            *([h("th.jb-spread", spread, scope="col")] if self.contest.has_intervals else []),
            *(
                h("th.jb-number", say("boards.total"), h("small", profile_name(p)), scope="col")
                for p in self._other_profiles
            ),
            *map(self._group_head, self.contest.groups),
            *(cell for task in self.contest.tasks for cell in self._task_heads(task)),
        ]

    def _group_head(self, group: GroupView) -> Element:
        below: Content = [h("small", say("boards.group")), _unranked(group.ranks)]
        style = "jb-number jb-task jb-group"
        return self._sorter(group.name, self.contest.direction, group.title, below, style=style)

    def _task_heads(self, task: TaskView) -> list[Element]:
        is_open = task.name in self.opened
        opened = ",".join(sorted((self.opened ^ {task.name}) - {""}))
        opener = controls.setter(
            "button.jb-opener",
            say("boards.fewer") if is_open else say("boards.metrics", count=len(task.metrics)),
            title=task.title,
            open=opened,
            page=self.page.offset // PAGE_SIZE + 1 if self.page.offset else None,
        )
        first, direction = task.figures[task.metrics[0]], self.contest.direction
        only: Content = [
            h("small", first.title),
            first.direction != direction and h("small", say("boards.negated")),
        ]
        below = [opener if len(task.metrics) > 1 else only, _unranked(task.ranks)]
        return [
            self._sorter(task.name, direction, task.title, below, style="jb-number jb-task"),
            *(self._metric_head(task, *pair) for pair in self._metrics_shown(task).items()),
        ]

    def _metric_head(self, task: TaskView, key: str, figure: FigureView) -> Element:
        lower = figure.direction < 0 and h("small", say("boards.lowest-wins"))
        below, style = [lower, _unranked(figure.weight > 0)], "jb-number jb-metric"
        return self._sorter(
            f"{task.name}.{key}", figure.direction, figure.title, below, style=style
        )

    def _metrics_shown(self, task: TaskView) -> Mapping[str, FigureView]:
        return task.figures if task.name in self.opened and len(task.metrics) > 1 else {}

    def _sorter(
        self, key: str, direction: int, title: Content, below: Content = None, *, style: str
    ) -> Element:
        """A first click starts from the highest, or from the lowest where `direction` is -1."""
        first, second = ("asc", "desc") if direction < 0 else ("desc", "asc")
        now = (self.wanted.order or first) if self.wanted.sort == key else None
        turned = second if now == first else None
        button = controls.setter("button.jb-sorter", title, sort=key, order=turned)
        return h("th", button, below, class_=style, scope="col", aria_sort=now and f"{now}ending")

    def _row(self, row: BoardRow) -> Element:
        day, _, time = when(row.submitted_at, self.contest.timezone).partition(" ")
        total = score(row.score, self._precision.decimals)
        return h(
            "tr",
            h("td.jb-rank", _rank(row)),
            self._team(row),
            h("td.jb-number.jb-total", total, unmarked_badge(row.unmarked)),
            self._precision.is_full and self._figures(row),
            h("td.jb-number.jb-soft", h("small", day), h("small", time)),
            data_team=row.team,
        )

    def _figures(self, row: BoardRow) -> Content:
        return [
            self.contest.has_intervals and h("td.jb-spread", self._spread(row)),
            [h("td.jb-number.jb-soft", score(row.totals[p])) for p in self._other_profiles],
            [
                h("td.jb-number.jb-group", score(row.groups.get(g.name)))
                for g in self.contest.groups
            ],
            [self._task_cells(row, task) for task in self.contest.tasks],
        ]

    def _team(self, row: BoardRow) -> Element:
        kind = row.kind == "simulated" and kind_badge(row.kind)
        about = affiliation(row.model, row.institution, province=row.province)
        # Without an address it is no link, but static/boards.js still finds it.
        team = h("a", h("bdi", row.team))
        if self._precision.is_full:
            titled = h("bdi", row.team, title=say("boards.compare-team"))
            team = comparison_link(titled, self.page, row)
        name = h("div", team, kind)
        return h("th.jb-team", name, about and h("small", about, title=about), scope="row")

    def _spread(self, row: BoardRow) -> Content:
        if row.interval is None:
            return "–" if self.page.intervals_ready else "…"
        (low, high), (least, most) = row.interval, self._scale
        left, mark, right = (
            100 * (v - least) / (most - least or 1) for v in (low, row.score, high)
        )
        ranks = None
        if row.rank_range:
            best, worst = row.rank_range
            key = "boards.one-rank" if best == worst else "boards.ranks"
            ranks = say(key, best=best, worst=worst)
        place = f"--from:{left:.1f}%;--at:{mark:.1f}%;--to:{right:.1f}%"
        decimals = 1 if all(task.out_of_100 for task in self.contest.tasks if task.ranks) else 2
        figures = h("span", f"{score(low, decimals)} ~ {score(high, decimals)}")
        whisker = least <= low and high <= most and h("div.jb-whisker", style=place)
        return [whisker, h("small", figures, h("span", ranks))]

    def _task_cells(self, row: BoardRow, task: TaskView) -> list[Element]:
        scores, metrics = row.tasks.get(task.name), self._metrics_shown(task)
        if scores is None:
            absent = h("td.jb-number.jb-soft", "–", title=say("boards.not-answered"))
            return [absent] * (1 + len(metrics))
        # A bar says "the longer the better", out of 100.
        fill = f"--fill:{min(100, max(0, scores.score)):.0f}%"
        figure = score(scores.score)
        shown = h("span.jb-filled", figure, style=fill) if task.out_of_100 else figure
        return [
            h("td.jb-number.jb-task", shown, unmarked_badge(scores.unmarked)),
            *(h("td.jb-number.jb-metric", score(scores.metrics[metric])) for metric in metrics),
        ]

    def _no_rows(self) -> Content:
        if not self.page.teams:
            return say("boards.empty")
        everyone = {"q": None, "province": None, "institution": None}
        clear = controls.setter("button.jb-link", say("boards.clear"), **everyone)
        return [say("boards.no-match"), " ", clear]

    @staticmethod
    def _across(head: Sequence[Element], content: Content) -> Element:
        return h("tr.jb-across", h("td", h("span", content), colspan=len(head)))


def _unranked(ranks: bool) -> Content:
    return not ranks and h("small", say("terms.unranked"), title=say("terms.unranked-hint"))


def _rank(row: BoardRow) -> Content:
    if row.rank and row.rank <= _MEDALS:
        return h(f"span.jb-medal.jb-medal-{row.rank}", row.rank)
    return row.rank or "–"


def _about(row: BoardRow) -> Content:
    origin = affiliation(row.institution, province=row.province)
    return [origin or row.model, " ", kind_badge(row.kind), unmarked_badge(row.unmarked)]
