"""Charts of a board.

Parameters: board, profile, teams (names, one a line), add (one more name).
"""

from collections.abc import Sequence
from itertools import chain
from typing import Any

import gradio as gr

from evaluators.messages import say
from leaderboard.service.boards import charts
from leaderboard.service.boards.boards import BoardFilter, BoardRow, whole_board
from leaderboard.ui import controls
from leaderboard.ui.formats import utc_offset
from leaderboard.ui.markup import Content, Element, h
from leaderboard.ui.plots import Figure, Look
from leaderboard.ui.shell.components import Component
from leaderboard.ui.shell.tab import Tab
from leaderboard.ui.shell.visit import Visit
from leaderboard.ui.tabs import chart_figures as figures
from leaderboard.ui.tabs.board_choice import BoardChoice
from leaderboard.ui.tabs.trend_figures import best_over_time, rank_movement
from leaderboard.ui.terms import profile_name
from leaderboard.ui.widgets import heading, muted

_MOST_CHOSEN = 6
_CHOSEN_AT_FIRST = 3
_MOST_ROWS = 25
_LAYOUT = (("bars",), ("groups",), ("radar", "time"), ("heat",), ("moves",))

# Each chart's words and its figure. A chart that is absent is not shown.
Drawn = dict[str, tuple[Content, Figure]]


def build(tab: Tab) -> None:
    top = tab.panel()
    frames: dict[str, tuple[Component, Component]] = {}
    for row in _LAYOUT:
        with gr.Row(equal_height=True, elem_classes="jb-chart-row"):
            frames |= {name: tab.chart(name) for name in row}

    @tab.shows(top, *chain(*frames.values()), every=60, line="explore", version=Visit.revision)
    def show(visit: Visit) -> Any:
        above, drawn = _contents(visit)
        outputs = {top: above}
        for name, (title, plot) in frames.items():
            outputs[title], outputs[plot] = drawn.get(name, (None, None))
        return outputs


def _contents(visit: Visit) -> tuple[Content, Drawn]:
    choice = BoardChoice.of(visit)
    bar = controls.toolbar(choice.switches())
    if choice.is_sealed:
        return [bar, choice.sealed_state()], {}
    if choice.precision.feedback == "none":
        return [bar, choice.hidden_state(say("feedback.no-scores"))], {}
    page = whole_board(*visit.asking, choice.board, BoardFilter(profile=choice.profile))
    if not (rows := page.rows + page.baselines):
        return [bar, choice.cautions(), choice.empty_state()], {}
    look, chosen = Look.of(visit), _chosen(visit, rows)
    references = charts.references(*visit.asking, choice.profile).rows
    drawn = _over_time(visit, chosen, look, choice.precision.decimals)
    drawn |= _movement(visit, choice, look)
    if page.feedback == "full":
        drawn |= _by_task(choice, page.rows[:_MOST_ROWS] + page.baselines, chosen, references, look)
    notes = [
        muted(say("charts.reference", name=r.name), r.note and [" — ", r.note]) for r in references
    ]
    if any(scores.unmarked for row in rows for scores in row.tasks.values()):
        notes.append(muted(say("charts.unmarked")))
    if choice.contest.direction < 0:
        notes.append(muted(say("rules.lowest-wins")))
    return [bar, choice.cautions(), _chooser(rows, chosen, look), notes], drawn


def _chosen(visit: Visit, rows: Sequence[BoardRow]) -> list[BoardRow]:
    """Those that the link names; or else the leaders, and the reader's own team."""
    by_name = {row.team: row for row in rows}
    named = [*visit.params.get("teams", "").split("\n"), visit.params.get("add", "")]
    if not any(name in by_name for name in named):
        named = [*(row.team for row in rows[:_CHOSEN_AT_FIRST]), visit.team or ""]
    return [by_name[name] for name in dict.fromkeys(named) if name in by_name][:_MOST_CHOSEN]


def _chooser(rows: Sequence[BoardRow], chosen: Sequence[BoardRow], look: Look) -> Element:
    names = [row.team for row in chosen]
    chips = [
        controls.setter(
            "button.jb-chip",
            [h("i", style=f"background:{look.colour(number)}"), h("bdi", name), h("span", "×")],
            title=say("charts.remove", team=name),
            teams="\n".join(other for other in names if other != name),
            add=None,
        )
        for number, name in enumerate(names)
    ]
    others = [(r.team, f"{r.rank or '–'}  {r.team}") for r in rows if r.team not in names]
    label = say("charts.add")
    adder = controls.select("add", [("", label), *others], None, label, teams="\n".join(names))
    return controls.toolbar(chips, adder if others and len(names) < _MOST_CHOSEN else None)


def _by_task(
    choice: BoardChoice,
    leading: Sequence[BoardRow],
    chosen: Sequence[BoardRow],
    references: Sequence[charts.Reference],
    look: Look,
) -> Drawn:
    tasks, series = choice.contest.tasks, figures.series_of(chosen, references)
    direction = choice.contest.direction
    everyone = figures.series_of(leading, references, with_ranks=True)
    drawn: Drawn = {
        "bars": (_title("bars"), figures.task_bars(tasks, series, look)),
        "heat": (
            _title("heat", most=_MOST_ROWS),
            figures.heat_map(tasks, everyone, look, direction),
        ),
    }
    if groups := choice.contest.groups:
        drawn["groups"] = _title("groups"), figures.task_bars(groups, series, look)
    # A radar says that more is better, on one scale.
    if len(tasks) >= figures.LEAST_RADAR_TASKS and all(task.out_of_100 for task in tasks):
        drawn["radar"] = _title("radar"), figures.radar(tasks, series, look)
    return drawn


def _over_time(visit: Visit, chosen: Sequence[BoardRow], look: Look, decimals: int) -> Drawn:
    names, zone = [row.team for row in chosen], visit.contest.timezone
    timeline = charts.timeline(*visit.asking, names)
    if not timeline.best:
        return {}
    references = charts.references(*visit.asking, timeline.profile).rows
    offset = utc_offset(timeline.best[-1].at, zone)
    hint = say("charts.time-hint", zone=offset)
    if len(visit.contest.profiles) > 1:
        hint = say("charts.time-hint-in", profile=profile_name(timeline.profile), zone=offset)
    title = heading(say("charts.time"), hint)
    return {"time": (title, best_over_time(timeline, names, references, zone, look, decimals))}


def _movement(visit: Visit, choice: BoardChoice, look: Look) -> Drawn:
    if "B" not in choice.contest.boards:
        return {}
    # The organiser may see B, but board A's charts are what goes on a projector.
    if not (choice.is_published or choice.is_preview):
        return {"moves": (heading(say("charts.moves"), say("charts.moves-sealed")), None)}
    moves = charts.rank_moves(*visit.asking, choice.profile).rows[:_MOST_ROWS]
    title = _title("moves", most=_MOST_ROWS)
    return {"moves": (title, rank_movement(moves, look))} if moves else {}


def _title(chart: str, **values: object) -> Element:
    return heading(say(f"charts.{chart}"), say(f"charts.{chart}-hint", **values))
