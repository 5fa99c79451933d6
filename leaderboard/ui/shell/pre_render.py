"""The board, pre-rendered into the page itself, to be read while Gradio's scripts load.

It comes from the usual handlers, called without a token, and lies in a frame over the page until
they have drawn there too.
"""

from collections.abc import Mapping
from html import escape
from pathlib import Path

from leaderboard.ui.shell.visit import ClientState

# Each view, and the id of what it is drawn in.
VIEWS = {"shell.header": "jb-header", "boards.show": "tab-boards"}

_STATIC = Path(__file__).parents[1] / "static"


def state_of(link: Mapping[str, str]) -> ClientState | None:
    """None for a link to another tab."""
    params = {name: value for name, value in link.items() if not name.startswith("__")}
    if params.pop("tab", "boards") != "boards":
        return None
    contest, lang = params.pop("contest", ""), params.pop("lang", "")
    return ClientState(contest=contest, lang=lang, params=params, tick=True)


class PreRenderedBoard:
    def __init__(self, styles: str) -> None:
        frame, self._cover = (
            (_STATIC / f"pre_render_{name}.html").read_text(encoding="utf-8")
            for name in ("frame", "cover")
        )
        self._frame = frame.replace("/* STYLES */", styles)

    def html(self, drawn: Mapping[str, str]) -> str:
        """For the end of the page's body, from the HTML of each of `VIEWS`."""
        panels = "".join(
            f'<div id="{frame_id}"><div class="jb-drawn">{drawn[name]}</div></div>'
            for name, frame_id in VIEWS.items()
        )
        return self._cover.replace("FRAME", escape(self._frame.replace("PANELS", panels)))
