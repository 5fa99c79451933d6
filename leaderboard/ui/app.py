"""The pages. To add a tab, write a module with `build(tab)` (see shell/tab.py) and list it here.

Every .css and .js file in static/ is part of the page. A tab is drawn with markup.py, widgets.py
and controls.py; tests reach it through tests/support/pages.py and tests/support/browser.py.
"""

import json
from pathlib import Path
from typing import Any

import gradio as gr

from leaderboard.service.site import Site
from leaderboard.ui.organiser import page as organiser
from leaderboard.ui.shell import header
from leaderboard.ui.shell.handlers import wire
from leaderboard.ui.shell.tab import Tab, TabEntry
from leaderboard.ui.shell.theme import theme
from leaderboard.ui.tabs import awards, boards, charts, compare, insights, items, rules, submit
from leaderboard.ui.tabs.playground import page as playground

TABS = (
    TabEntry("boards", "ui.tab-boards", boards.build),
    TabEntry("charts", "ui.tab-charts", charts.build),
    TabEntry("compare", "comparing.tab", compare.build),
    TabEntry("items", "items.tab", items.build),
    TabEntry("playground", "playground.tab", playground.build, playground.is_offered),
    TabEntry("submit", "ui.tab-submit", submit.build),
    TabEntry("awards", "prizes.tab", awards.build),
    TabEntry("rules", "ui.tab-rules", rules.build),
    TabEntry("organiser", "ui.organiser", organiser.build, organiser.is_offered),
    TabEntry("insights", "insights.tab", insights.build, insights.is_offered),
)

_STATIC = Path(__file__).with_name("static")
# Seconds between sweeps of Gradio's copies of uploads, and how old a swept one is.
_UPLOAD_SWEEP = (600, 3600)


def build_pages(site: Site) -> gr.Blocks:
    with gr.Blocks(
        title="Jinbang 金榜", analytics_enabled=False, fill_width=True, delete_cache=_UPLOAD_SWEEP
    ) as pages:
        shell = Tab(site, "shell")
        header.build(shell, TABS)
        with gr.Tabs(elem_id="jb-tabs") as tabs:
            for entry in TABS:
                with gr.Tab(entry.id, id=entry.id, elem_id=f"tab-{entry.id}"):
                    tab = Tab(site, entry.id)
                    entry.build(tab)
                    tab.finish()
        turn = wire("shell.turn", tab="shell", role="turn").render()
        turn.submit(None, None, tabs, js="() => ({__type__: 'update', selected: jinbang.tab()})")
        shell.finish()
    # Told that it is a Space, the page would draw the Hub's own header, with fonts from Google.
    pages.space_id = None
    pages.queue(api_open=False, default_concurrency_limit=16)
    # Its queue would look for work a thousand times a second, which costs a tenth of a core.
    pages._queue.sleep_when_free, pages._queue.progress_update_sleep_when_free = 0.02, 0.1
    return pages


def page_options() -> dict[str, Any]:
    """For `Blocks.launch`."""
    tabs = json.dumps([entry.id for entry in TABS])
    return {
        "theme": theme(),
        "css": _joined("*.css"),
        "head": f"<script>window.jinbang = {{tabs: {tabs}}};\n{_joined('*.js')}</script>",
        "footer_links": [],
        "favicon_path": _STATIC / "icon.svg",
        # Gradio keeps each session's last outputs, which no handler reads.
        "state_session_capacity": 200,
    }


def _joined(pattern: str) -> str:
    return "\n".join(path.read_text(encoding="utf-8") for path in sorted(_STATIC.glob(pattern)))
