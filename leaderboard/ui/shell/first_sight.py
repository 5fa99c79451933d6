"""The board, drawn into the page itself, to be read while Gradio's scripts load.

It comes from the usual handlers, called without a token, and lies in a frame over the page until
they have drawn there too.
"""

import json
from html import escape
from pathlib import Path

import gradio as gr
from starlette.requests import Request

_STATIC = Path(__file__).parents[1] / "static"
_PANELS = {"shell.header": "jb-header", "boards.show": "tab-boards"}
_PLACE = ("contest", "lang")


class FirstSight:
    def __init__(self, pages: gr.Blocks) -> None:
        self._pages = pages
        self._handlers = {each.fn.__name__: each.fn for each in pages.fns.values() if each.fn}
        self._frame, self._cover = (
            (_STATIC / f"first_sight_{name}.html").read_text(encoding="utf-8")
            for name in ("frame", "cover")
        )

    def html(self, request: Request) -> str:
        """For the end of the page's body. Empty for a link to another tab."""
        params = dict(request.query_params)
        if params.pop("tab", "boards") != "boards":
            return ""
        place = json.dumps({name: params.pop(name, "") for name in _PLACE} | {"params": params})
        panels = "".join(
            f'<div id="{frame_id}"><div class="jb-drawn">{drawn}</div></div>'
            for name, frame_id in _PANELS.items()
            for _, drawn in [self._handlers[name](request, place)]
        )
        frame = self._frame.replace("/* STYLES */", self._pages.css).replace("PANELS", panels)
        return self._cover.replace("FRAME", escape(frame))
