"""Charts of change: the best score over time, and ranks from board A to board B."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

import plotly.graph_objects as go

from evaluators.messages import say
from leaderboard.service.boards.charts import Move, Record, Reference, Timeline
from leaderboard.ui.formats import score, when
from leaderboard.ui.markup import Words
from leaderboard.ui.plots import LEGEND_BELOW, LONGEST_NAME, Figure, Look

# Figures only, since Plotly names months in English. The ranges are milliseconds between ticks.
_TIME_FORMATS = [
    {"dtickrange": [None, 59_999], "value": "%H:%M:%S"},
    {"dtickrange": [60_000, 86_399_999], "value": "%m-%d %H:%M"},
    {"dtickrange": [86_400_000, None], "value": "%m-%d"},
]


def best_over_time(
    timeline: Timeline,
    teams: Sequence[str],
    references: Sequence[Reference],
    timezone: str,
    look: Look,
    decimals: int = 4,
) -> Figure:
    """`teams` gives each its colour by its place."""
    end = timeline.last_upload_at
    overall = {"color": look.palette.soft, "width": 7}
    lines = [_steps(timeline.best, end, timezone, say("charts.best"), overall, look, decimals)]
    lines[0].update(opacity=0.35)
    for number, team in enumerate(teams):
        if records := timeline.teams.get(team):
            line = {"color": look.colour(number), "width": 2}
            lines.append(_steps(records, end, timezone, team, line, look, decimals))
    for reference in references:
        if reference.total is not None and timeline.best:
            name = look.text(say("charts.reference", name=reference.name))
            level = go.Scatter(
                x=[lines[0].x[0], lines[0].x[-1]],
                y=[reference.total] * 2,
                name=name,
                hovertext=f"{name}: <b>{score(reference.total)}</b>",
                mode="lines",
                line={"color": look.palette.soft, "dash": "dot", "width": 2},
            )
            lines.append(level)
    ticks = 3 if look.narrow else 6
    times = look.axis(type="date", showgrid=False, tickformatstops=_TIME_FORMATS, nticks=ticks)
    return look.figure(
        lines, xaxis=times, yaxis=look.axis(), legend=LEGEND_BELOW, showlegend=True, height=440
    )


def rank_movement(moves: Sequence[Move], look: Look) -> Figure:
    """One row a team, in B's order, with an arrow from its rank on A to its rank on B."""
    kinds = (
        ("rose", 1, look.colour(3)),
        ("held", 0, look.palette.soft),
        ("fell", -1, look.colour(0)),
    )
    traces = []
    for kind, sign, colour in kinds:
        rows = [(n, m) for n, m in enumerate(moves) if _direction(m) == sign]
        head = {1: "triangle-left", 0: "circle", -1: "triangle-right"}[sign]
        arrows = go.Scatter(
            x=[rank for _, move in rows for rank in (move.rank_a, move.rank_b, None)],
            y=[place for number, _ in rows for place in (number, number, None)],
            hovertext=[hint for _, move in rows for hint in [_move_hint(move, look)] * 3],
            name=look.text(say(f"charts.{kind}")),
            mode="lines+markers",
            line={"color": colour, "width": 2},
            marker={"symbol": ["circle", head, head] * len(rows), "size": [7, 13, 0] * len(rows)},
        )
        traces.append(arrows.update(marker={"opacity": 1, "line": {"width": 0}}))
    names = [look.text(move.team, 12 if look.narrow else LONGEST_NAME) for move in moves]
    last = max((max(move.rank_a, move.rank_b) for move in moves), default=1)
    title = look.text(say("boards.rank"))
    ranks = look.axis(title=title, range=[0.5, last + 0.5], tick0=1, dtick=-(-last // 15))
    yaxis = look.named_axis(names, range=[len(moves) - 0.5, -0.5])
    return look.figure(traces, xaxis=ranks, yaxis=yaxis, height=110 + 28 * len(moves))


def _steps(
    records: Sequence[Record],
    end: datetime | None,
    timezone: str,
    name: Words,
    line: dict[str, Any],
    look: Look,
    decimals: int,
) -> Any:
    """The last record is carried on to the last upload."""
    held = [last.model_copy(update={"at": end}) for last in records[-1:] if end and end > last.at]
    points = [*records, *held]
    return go.Scatter(
        x=[when(point.at, timezone, seconds=True) for point in points],
        y=[point.score for point in points],
        hovertext=[
            f"{look.text(p.team)}<br>{when(p.at, timezone)}: <b>{score(p.score, decimals)}</b>"
            for p in points
        ],
        name=look.text(name, LONGEST_NAME),
        mode="lines+markers",
        line=line | {"shape": "hv"},
        marker={"size": [7] * len(records) + [0] * len(held), "opacity": 1, "line": {"width": 0}},
    )


def _direction(move: Move) -> int:
    return (move.rank_b < move.rank_a) - (move.rank_b > move.rank_a)


def _move_hint(move: Move, look: Look) -> str:
    sides = (("A", move.rank_a, move.score_a), ("B", move.rank_b, move.score_b))
    lines = (say("charts.on-board", board=b, rank=rank, score=score(s)) for b, rank, s in sides)
    return "<br>".join([look.text(move.team), *map(look.text, lines)])
