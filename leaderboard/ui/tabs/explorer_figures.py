"""The chart of a comparison."""

from collections.abc import Sequence
from typing import Any

import plotly.graph_objects as go

from evaluators.messages import say
from leaderboard.service.contests.task_views import Part
from leaderboard.service.explorer.comparing import Compared, Gap, told_apart
from leaderboard.ui.formats import signed
from leaderboard.ui.markup import Words
from leaderboard.ui.plots import LONGEST_NAME, Figure, Look
from leaderboard.ui.tabs.chart_figures import charted


def interval_text(gap: Gap) -> str:
    return "[{}, {}]".format(*map(signed, gap.interval)) if gap.interval else "–"


def differences(found: Compared, parts: Sequence[Part], look: Look) -> Figure:
    """A dot and its interval for each tested task and group, and the total below."""
    gaps = found.tasks | found.groups
    tested = (part for part in parts if gaps[part.name].interval)
    rows: list[tuple[Words, Gap]] = [(charted(part), gaps[part.name]) for part in tested]
    rows.append((say("comparing.total"), found.total))
    a, b = (name[:LONGEST_NAME] for name in told_apart(found.a, found.b))
    kinds = {
        found.direction: (say("comparing.ahead", team=a), look.colour(0)),
        -found.direction: (say("comparing.ahead", team=b), look.colour(2)),
        0: (say("comparing.chance"), look.palette.soft),
    }
    traces = [_dots(rows, sign, *kind, look) for sign, kind in kinds.items()]
    reach = 1.08 * (max(abs(end) for _, gap in rows for end in gap.interval or ()) or 1)
    names = [look.wrapped(title) if look.narrow else look.text(title) for title, _ in rows]
    names[-1] = f"<b>{names[-1]}</b>"
    rule = {"type": "line", "xref": "paper", "x0": 0, "x1": 1, "line": {"color": look.palette.line}}
    return look.figure(
        traces,
        xaxis=look.axis(range=[-reach, reach]),
        yaxis=look.named_axis(names, range=[len(rows) - 0.5, -0.5]),
        shapes=[rule | dict.fromkeys(("y0", "y1"), len(rows) - 1.5)],
        showlegend=True,
        height=(130 if look.narrow else 80) + (46 if look.narrow else 36) * len(rows),
    )


def _dots(
    rows: Sequence[tuple[Words, Gap]], sign: int, name: Words, colour: str, look: Look
) -> Any:
    mine = {place: row for place, row in enumerate(rows) if _sign(row[1]) == sign}
    gaps = [gap for _, gap in mine.values()]
    return go.Scatter(
        x=[gap.difference for gap in gaps],
        y=list(mine),
        error_x={
            "array": [gap.interval[1] - gap.difference for gap in gaps if gap.interval],
            "arrayminus": [gap.difference - gap.interval[0] for gap in gaps if gap.interval],
            "color": colour,
            "thickness": 2,
            "width": 4,
        },
        name=look.text(name),
        mode="markers",
        marker={"color": colour, "size": 11},
        hovertext=[
            f"{look.text(title)}: <b>{signed(gap.difference)}</b> {interval_text(gap)}"
            for title, gap in mine.values()
        ],
    )


def _sign(gap: Gap) -> int:
    return 0 if not gap.clear else 1 if gap.difference > 0 else -1
