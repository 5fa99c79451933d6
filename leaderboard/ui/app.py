"""The pages. To add a tab, write a module with `build(tab)` (see shell/tab.py) and list it here.

Every .css and .js file in static/ is part of the page. A tab is drawn with markup.py, widgets.py
and controls.py; tests reach it through tests/support/pages.py and tests/support/browser.py.
"""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import gradio as gr

from evaluators.messages import topic_texts
from leaderboard.ui.organiser import page as organiser
from leaderboard.ui.shell import header
from leaderboard.ui.shell.components import feed
from leaderboard.ui.shell.handlers import Handler
from leaderboard.ui.shell.tab import Tab, TabEntry
from leaderboard.ui.shell.theme import theme
from leaderboard.ui.tabs import (
    about,
    awards,
    boards,
    certificate,
    charts,
    compare,
    contests,
    files,
    hand_ins,
    insights,
    items,
    mail,
    rules,
    submit,
)
from leaderboard.ui.tabs.playground import page as playground

TABS = (
    TabEntry("boards", "ui.tab-boards", boards.build),
    TabEntry("about", "ui.tab-about", about.build, about.is_offered),
    TabEntry("charts", "ui.tab-charts", charts.build),
    TabEntry("compare", "comparing.tab", compare.build),
    TabEntry("items", "items.tab", items.build),
    TabEntry("playground", "playground.tab", playground.build, playground.is_offered),
    TabEntry("files", "desk.section-files", files.build, files.is_offered),
    TabEntry("submit", "ui.tab-submit", submit.build),
    TabEntry("handins", "desk.section-hand-ins", hand_ins.build, hand_ins.is_offered),
    TabEntry("awards", "prizes.tab", awards.build),
    TabEntry("rules", "ui.tab-rules", rules.build),
    TabEntry("organiser", "ui.organiser", organiser.build, lambda visit: bool(visit.role)),
    TabEntry("insights", "insights.tab", insights.build, lambda visit: visit.organises),
    # Reached by a link alone.
    TabEntry("contests", "contest-page.contests", contests.build, lambda visit: False),
    TabEntry("mail", "desk.section-mail", mail.build, lambda visit: False),
    TabEntry("certificate", "prizes.tab", certificate.build, lambda visit: False),
)

_STATIC = Path(__file__).with_name("static")


@dataclass(frozen=True)
class Pages:
    blocks: gr.Blocks
    handlers: dict[str, Handler]
    # The panels that are emptied when the reader turns to another contest.
    transient_ids: list[str]

    def launch_options(self) -> dict[str, Any]:
        # The page must be able to say these when the server cannot be reached.
        words = topic_texts("connection")
        about = {
            "tabs": [entry.id for entry in TABS],
            "handlers": {name: handler.for_page() for name, handler in self.handlers.items()},
            "transient": self.transient_ids,
            "words": words,
        }
        return {
            "theme": theme(),
            "css": _joined("*.css"),
            "head": f"<script>window.jinbang = {json.dumps(about)};\n{_joined('*.js')}</script>",
            "footer_links": [],
            "favicon_path": _STATIC / "icon.svg",
        }


def build_pages() -> Pages:
    tabs = [Tab("shell")]
    with gr.Blocks(title="Jinbang 金榜", analytics_enabled=False, fill_width=True) as blocks:
        header.build(tabs[0], TABS)
        with gr.Tabs(elem_id="jb-tabs") as switch:
            for entry in TABS:
                with gr.Tab(entry.id, id=entry.id, elem_id=f"tab-{entry.id}"):
                    tabs.append(tab := Tab(entry.id))
                    entry.build(tab)
                    if tab.plots:
                        feed(tab.plots)
        feed([switch])
    handlers = {handler.name: handler for tab in tabs for handler in tab.handlers}
    return Pages(blocks, handlers, [name for tab in tabs for name in tab.transient_ids])


def _joined(pattern: str) -> str:
    return "\n".join(path.read_text(encoding="utf-8") for path in sorted(_STATIC.glob(pattern)))
