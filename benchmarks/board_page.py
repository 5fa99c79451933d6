"""How long a full-size board takes to show in Chromium, beside a Gradio page with one line of text.

python -m benchmarks.board_page [power-qa] [zhengming] [--runs 5] [--chromium PATH]
"""

import argparse
import shutil
import statistics
import time

import gradio as gr
import psutil
from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.full_boards import served, sizes_named
from leaderboard.service.access import VISITOR
from leaderboard.service.boards.boards import board_page

_ROW = "tr[data-team]"
_LAST_PAGE = ".jb-pager button:last-child"
_VISITS = ("first visit", "later visit")
# The page's own clock, which starts with the navigation. Asking for a height forces the layout.
_SHOWN_AT = "wanted => document.querySelector(wanted)?.offsetHeight && performance.now()"
# The same for the copy that comes with the page, which cannot be clicked.
_READABLE_AT = """wanted => {
    const cover = document.querySelector("#jb-pre-render");
    const page = cover && !cover.style.visibility ? cover.contentDocument : document;
    return page.querySelector(wanted)?.offsetHeight && performance.now();
}"""
_CLICKED_AT = "wanted => (document.querySelector(wanted).click(), performance.now())"

Seconds = dict[str, float]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("presets", nargs="*")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--chromium", default=shutil.which("chromium"))
    options = parser.parse_args()
    with gr.Blocks(analytics_enabled=False) as bare:
        gr.HTML("<p id='line'>One line</p>")
    _, peer, _ = bare.launch(prevent_thread_lock=True, quiet=True, ssr_mode=False)
    for size in sizes_named(options.presets):
        with served(size) as (site, url, _), sync_playwright() as playwright:
            while not board_page(site, VISITOR, size.preset, "A").intervals_ready:
                time.sleep(0.2)
            browser = playwright.chromium.launch(executable_path=options.chromium)
            runs = [(_board(browser, url), _bare(browser, peer)) for _ in range(options.runs)]
        _report(runs)


def _board(browser: Browser, url: str) -> Seconds:
    """A new profile has an empty cache."""
    with browser.new_context() as context:
        page = context.new_page()
        times = {}
        for name in _VISITS:
            _open(page, url)
            times[f"{name}, readable"] = _shown(page, _ROW, _READABLE_AT)
            times[name] = _shown(page, _ROW)
        times["another page"] = _clicked(page, _LAST_PAGE, f"{_LAST_PAGE}[aria-current]")
        _loaded(page, f"{url}?tab=rules", "#tab-rules .jb-card")
        times["from another tab"] = _clicked(page, "[data-tab=boards]", _ROW)
        return times


def _bare(browser: Browser, url: str) -> Seconds:
    with browser.new_context() as context:
        page = context.new_page()
        return {name: _loaded(page, url, "#line") for name in _VISITS}


def _loaded(page: Page, url: str, wanted: str) -> float:
    _open(page, url)
    return _shown(page, wanted)


def _open(page: Page, url: str) -> None:
    page.goto("about:blank")
    page.goto(url, wait_until="commit")


def _clicked(page: Page, control: str, wanted: str) -> float:
    began: float = page.evaluate(_CLICKED_AT, control) / 1000
    return _shown(page, wanted) - began


def _shown(page: Page, wanted: str, moment: str = _SHOWN_AT) -> float:
    return float(page.wait_for_function(moment, arg=wanted).json_value()) / 1000


def _report(runs: list[tuple[Seconds, Seconds]]) -> None:
    for name in runs[0][0]:
        times = [ours[name] for ours, _ in runs]
        line = f"  {name}: {statistics.median(times):.2f} s (best {min(times):.2f})"
        if name in _VISITS:
            line += f"; bare Gradio {statistics.median(bare[name] for _, bare in runs):.2f} s"
        print(line)
    print(f"  load average at the end: {psutil.getloadavg()[0]:.1f}", flush=True)


if __name__ == "__main__":
    main()
