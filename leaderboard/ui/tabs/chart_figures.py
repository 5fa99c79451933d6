"""Charts of the scores of tasks or groups: bars, radar and heat map."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import plotly.graph_objects as go

from evaluators.messages import say
from evaluators.scoring.report import TaskScore
from leaderboard.service.boards.boards import BoardRow
from leaderboard.service.boards.charts import Reference
from leaderboard.service.contests.task_views import Part
from leaderboard.ui.formats import score
from leaderboard.ui.markup import Words
from leaderboard.ui.plots import LEGEND_BELOW, LONGEST_NAME, Figure, Look
from leaderboard.ui.terms import titles_of

_FEW_BARS = 16
# With fewer axes a radar has no area.
LEAST_RADAR_TASKS = 3


@dataclass(frozen=True)
class Series:
    name: Words
    tasks: Mapping[str, TaskScore]
    is_reference: bool = False
    groups: Mapping[str, float] = field(default_factory=dict)

    def scores(self, tasks: Sequence[Part]) -> list[float | None]:
        """A task that a team left out counts as 0; one that a reference lacks is unknown."""
        absent = None if self.is_reference else 0.0
        known = {name: task.score for name, task in self.tasks.items()} | dict(self.groups)
        return [known.get(task.name, absent) for task in tasks]

    def hints(self, tasks: Sequence[Part], look: Look) -> list[str]:
        return [
            f"{look.text(self.name)}<br>{look.text(task.title)}: <b>{score(value)}</b>"
            for task, value in zip(tasks, self.scores(tasks), strict=True)
        ]

    def colour(self, number: int, look: Look) -> str:
        return look.palette.soft if self.is_reference else look.colour(number)


def charted(task: Part) -> Words:
    return task.title if task.ranks else say("export.unranked", title=titles_of([task]))


def series_of(
    rows: Sequence[BoardRow], references: Sequence[Reference] = (), *, with_ranks: bool = False
) -> list[Series]:
    names: list[Words] = [f"{r.rank}. {r.team}" if with_ranks and r.rank else r.team for r in rows]
    names += [say("charts.reference", name=reference.name) for reference in references]
    drawn: list[BoardRow | Reference] = [*rows, *references]
    return [
        Series(name, one.tasks, isinstance(one, Reference), one.groups)
        for name, one in zip(names, drawn, strict=True)
    ]


def task_bars(tasks: Sequence[Part], series: Sequence[Series], look: Look) -> Figure:
    """On a phone the bars lie down, to leave room for the tasks' names."""
    along, up = ("y", "x") if look.narrow else ("x", "y")
    bars = [
        go.Bar(
            {along: list(range(len(tasks))), up: one.scores(tasks)},
            orientation="h" if look.narrow else "v",
            name=_legend(one, look),
            hovertext=one.hints(tasks, look),
            text=_labels(tasks, one.scores(tasks), 1),
            textposition="outside",
            textfont={"size": 11},
            cliponaxis=False,
            marker={
                "color": one.colour(number, look),
                "pattern": {"shape": "/" if one.is_reference else "", "size": 5},
            },
        )
        for number, one in enumerate(series)
    ]
    names = [look.wrapped(charted(task)) for task in tasks]
    layout: dict[str, Any] = {
        f"{along}axis": look.named_axis(names, autorange="reversed" if look.narrow else True),
        f"{up}axis": look.axis(rangemode="tozero"),
    }
    if look.narrow:
        layout["margin"] = {"l": 8, "r": 32, "t": 8, "b": 8}
        layout["height"] = 160 + len(tasks) * (16 + 15 * len(series))
    gap = 0.5 if len(tasks) * len(series) < _FEW_BARS and not look.narrow else 0.25
    return look.figure(
        bars, bargap=gap, bargroupgap=0.1, barcornerradius=3, showlegend=True, **layout
    )


def radar(tasks: Sequence[Part], series: Sequence[Series], look: Look) -> Figure:
    angles = [360 * number / len(tasks) for number in range(len(tasks))]
    shapes = [
        go.Scatterpolar(
            r=_closed(one.scores(tasks)),
            theta=_closed(angles),
            hovertext=_closed(one.hints(tasks, look)),
            name=_legend(one, look),
            mode="lines+markers",
            marker={"size": 5},
            line={"color": one.colour(number, look), "dash": "dot" if one.is_reference else None},
        )
        for number, one in enumerate(series)
    ]
    lowest = min((value or 0 for one in series for value in one.scores(tasks)), default=0)
    lines = {"gridcolor": look.palette.line, "linecolor": look.palette.line, "ticks": ""}
    names = {"tickvals": angles, "ticktext": [look.wrapped(charted(task)) for task in tasks]}
    between = 90 - 180 / len(tasks)
    polar = {
        "bgcolor": look.palette.card,
        "radialaxis": lines
        | {
            "range": [min(0, lowest), 100],
            "angle": between,
            "tickangle": between,
            "tickfont": {"size": 10},
        },
        "angularaxis": lines | names | {"rotation": 90, "direction": "clockwise"},
    }
    side = 64 if look.language == "zh" else 84
    margin = {"l": side, "r": side, "t": 40, "b": 8}
    height = 300 + 20 * len(series) if look.narrow else 440
    return look.figure(shapes, polar=polar, legend=LEGEND_BELOW, margin=margin, height=height)


def heat_map(
    tasks: Sequence[Part], series: Sequence[Series], look: Look, direction: int = 1
) -> Figure:
    values = [one.scores(tasks) for one in series]
    known = [0, *(value or 0 for row in values for value in row)]
    zero, middle, best = look.palette.heat
    # Zero keeps its colour, however far below it a score lies.
    floor, top = min(known), 100.0
    stops = {floor: look.palette.cold, 0: zero, 60: middle, top: best}
    if direction < 0:
        top = max(known) or 1
        stops = {floor: best, top: zero}
    elif not all(task.out_of_100 for task in tasks):
        top = max(known) or 1
        stops = {floor: zero, top: best}
    colours = [[(value - floor) / (top - floor), colour] for value, colour in stops.items()]
    cells = go.Heatmap(
        z=values,
        text=[_labels(tasks, row, 0 if look.narrow else 1) for row in values],
        texttemplate="%{text}",
        textfont={"color": look.palette.ink, "size": 12},
        hovertext=[one.hints(tasks, look) for one in series],
        colorscale=colours,
        zmin=floor,
        zmax=top,
        xgap=2,
        ygap=2,
        showscale=False,
    )
    titles = [(look.text if look.narrow else look.wrapped)(charted(task)) for task in tasks]
    names = [look.text(one.name, 12) if look.narrow else _legend(one, look) for one in series]
    return look.figure(
        [cells],
        xaxis=look.named_axis(titles, side="top", tickangle=-90 if look.narrow else None),
        yaxis=look.named_axis(names, autorange="reversed"),
        height=(150 if look.narrow else 70) + 30 * len(series),
    )


def _labels(tasks: Sequence[Part], values: Sequence[float | None], decimals: int) -> list[str]:
    """A score in its own unit may be far below 1."""
    pairs = zip(tasks, values, strict=True)
    return [score(value, decimals if task.out_of_100 else decimals + 2) for task, value in pairs]


def _legend(one: Series, look: Look) -> str:
    return look.text(one.name, None if one.is_reference else LONGEST_NAME)


def _closed(points: Sequence[Any]) -> list[Any]:
    return [*points, *points[:1]]
