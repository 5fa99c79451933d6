"""What every Plotly figure shares: colours for light and dark, and labels that stay text."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from textwrap import wrap
from typing import Any

import plotly.graph_objects as go

from evaluators.messages import Language
from leaderboard.ui.markup import Words, worded
from leaderboard.ui.shell.theme import SANS
from leaderboard.ui.shell.visit import Visit

# Plotly is not typed.
Figure = Any

LONGEST_NAME = 28
LEGEND_BELOW = {"orientation": "h", "x": 0, "y": -0.14, "yanchor": "top"}


@dataclass(frozen=True)
class Palette:
    """The first four repeat static/base.css, which Plotly cannot read."""

    card: str
    ink: str
    soft: str
    line: str
    series: tuple[str, ...]
    # From zero to the best score, and the far end below zero.
    heat: tuple[str, str, str]
    cold: str


_LIGHT = Palette(
    *("#fffefb", "#26211b", "#6f6657", "#e9e2d3"),
    series=("#c8402a", "#d4a02a", "#2f6f8f", "#4f9470", "#80609f", "#8a6a4f"),
    heat=("#fdf9ee", "#f6e3a9", "#e0a535"),
    cold="#6fa3bf",
)
_DARK = Palette(
    *("#1f1c19", "#efe9dd", "#a99f8d", "#332e27"),
    series=("#ee7459", "#e6c069", "#6fb1d2", "#7fcba4", "#b79ad6", "#bfa083"),
    heat=("#26221c", "#473a19", "#8f6512"),
    cold="#2f6f8f",
)


@dataclass(frozen=True)
class Look:
    language: Language = "en"
    dark: bool = False
    narrow: bool = False

    @classmethod
    def of(cls, visit: Visit) -> "Look":
        return cls(visit.language, visit.state.dark, visit.state.narrow)

    @property
    def palette(self) -> Palette:
        return _DARK if self.dark else _LIGHT

    def colour(self, number: int) -> str:
        return self.palette.series[number % len(self.palette.series)]

    def text(self, words: Words, longest: int | None = None) -> str:
        """Plotly reads tags in every label. Never put the result in a `hovertemplate`."""
        text = worded(words, self.language)
        if longest and len(text) > longest:
            text = f"{text[: longest - 1]}…"
        return escape(text, quote=False)

    def wrapped(self, words: Words) -> str:
        width = 4 if self.language == "zh" else 15
        return "<br>".join(map(self.text, wrap(worded(words, self.language), width)))

    def axis(self, **settings: Any) -> dict[str, Any]:
        lines = {"gridcolor": self.palette.line, "zerolinecolor": self.palette.soft}
        return {**lines, "automargin": True, "fixedrange": True, "ticklabelstandoff": 6, **settings}

    def named_axis(self, names: Sequence[str], **settings: Any) -> dict[str, Any]:
        """For positions 0, 1, …: as categories, two names that are cut alike would merge."""
        ticks = {"tickvals": list(range(len(names))), "ticktext": list(names)}
        return self.axis(**ticks, showgrid=False, zeroline=False, ticks="", **settings)

    def figure(self, traces: Sequence[Any], **layout: Any) -> Figure:
        """Pointing at a trace shows its `hovertext` alone."""
        palette = self.palette
        font = {"family": ", ".join(f"'{name}'" for name in SANS[:-1]) + ", sans-serif", "size": 13}
        usual = {
            "template": "none",
            "height": 380,
            "margin": {"l": 8, "r": 8, "t": 8, "b": 8},
            "paper_bgcolor": palette.card,
            "plot_bgcolor": palette.card,
            "font": font | {"color": palette.soft},
            "hoverlabel": {"font": font | {"color": palette.ink}, "bgcolor": palette.card},
            "legend": {"orientation": "h", "x": 0, "y": 1.02, "yanchor": "bottom"},
            # Dragging scrolls the page, and a refresh keeps what the reader hid.
            "dragmode": False,
            "uirevision": "kept",
        }
        return go.Figure([trace.update(hoverinfo="text") for trace in traces], usual | layout)
