"""A link's tab, pre-rendered into the page itself, to be read while Gradio's scripts load.

It comes from the usual handlers, called without a token, and lies in a frame over the page until
they have drawn there too.
"""

from collections.abc import Mapping
from html import escape
from pathlib import Path

from leaderboard.ui.shell.visit import LISTING, ClientState

HEADER_VIEW = "shell.header"

# Those that a visitor arrives at. Each has one view, `show`, which is shared.
_TABS = ("boards", "about", "contests")
_STATIC = Path(__file__).parents[1] / "static"


def state_of(link: Mapping[str, str]) -> ClientState | None:
    """None for a link to another tab."""
    params = {name: value for name, value in link.items() if not name.startswith("__")}
    tab, contest, lang = (params.pop(name, "") for name in ("tab", "contest", "lang"))
    if tab not in ("", *_TABS):
        return None
    if tab == "contests":
        contest, params = "", {LISTING: "yes"}
    elif not (tab or contest or params):
        params = {LISTING: "maybe"}
    return ClientState(contest=contest, lang=lang, params=params, tick=True)


def tab_under(header: str, link: Mapping[str, str]) -> str:
    """As static/shell.js decides it, from the header's HTML. Text there has its quotes escaped."""
    return "contests" if ' data-listing data-contest="' in header else link.get("tab") or "boards"


class PreRenderedTab:
    def __init__(self, styles: str) -> None:
        self._frame, self._cover = (
            (_STATIC / f"pre_render_{name}.html").read_text(encoding="utf-8")
            for name in ("frame", "cover")
        )
        self._styles = styles

    def html(self, header: str, tab: str, drawn: str) -> str:
        """For the end of the page's body."""
        panels = "".join(
            f'<div id="{frame_id}"><div class="jb-drawn">{html}</div></div>'
            for frame_id, html in (("jb-header", header), (f"tab-{tab}", drawn))
        )
        frame = self._frame.replace("TAB", tab).replace("/* STYLES */", self._styles)
        return self._cover.replace("FRAME", escape(frame.replace("PANELS", panels)))
