import json
import re

import psutil
import pytest
from playwright.sync_api import expect

from benchmarks.live_site import children_named
from tests.support.bad_line import BadLine
from tests.support.model_server import SMALL_MODEL, model_server  # noqa: F401
from tests.support.server import eventually, serving

pytestmark = [pytest.mark.browser, pytest.mark.models]

# The model runs at low priority, and may have to be downloaded.
TIMEOUT_MS = 600_000
KEY = "sk-never-shown"
# A pattern, since Playwright trims a string, and finds the empty one everywhere.
SOME_WORDS = re.compile(r"\w \w")
OPTIONS = {"type": "单选", "A": "Paris", "B": "Rome"}
RECORDS = [
    {"id": 0, "question": "Capital of France?", "answer": "A", "split": "practice"},
    {"id": 1, "question": "Capital of Italy?", "answer": "B", "split": "practice"},
    {"id": 2, "question": "Hidden on A?", "answer": "A", "split": "A"},
    {"id": 3, "question": "Hidden on B?", "answer": "B", "split": "B"},
]


@pytest.fixture(scope="module")
def site(chromium, model_server, tmp_path_factory):  # noqa: F811
    folder = tmp_path_factory.mktemp("playground")
    served = {"backend": "openai", "base_url": model_server.base_url, "api_key_env": "THE_KEY"}
    models = [{"label": "Here"}, {"label": "Served", **served}]
    files = {
        "quiz/contest.yaml": {"preset": "power-qa", "tasks": {"single": {"instruction": "Pick."}}},
        "quiz/data/questions.json": [record | OPTIONS for record in RECORDS],
        "playground.yaml": {
            "models": [{"model": SMALL_MODEL} | model for model in models],
            "limits": {"reply_tokens": 4000, "runs_at_once": 1, "run_seconds": 900},
        },
    }
    (folder / "quiz" / "data").mkdir(parents=True)
    for name, content in files.items():
        (folder / name).write_text(json.dumps(content, ensure_ascii=False), encoding="utf-8")
    env = {"JINBANG_PLAYGROUND": str(folder / "playground.yaml"), "THE_KEY": KEY}
    with serving(folder / "data", [folder / "quiz"], env) as server:
        yield server


def model_processes(site):
    return children_named("model", site.process.pid)


def is_idle(process):
    return process.cpu_percent(0.5) == 0


def test_a_real_model_answers_in_process_and_through_a_server(readers, site, model_server):  # noqa: F811
    reader = readers(site)
    tab = reader.open(tab="playground", sides=2, count=2)
    assert model_processes(site) == []
    tab.get_by_label("Reply tokens").fill("6")
    tab.get_by_role("button", name="Run 4 replies").click()
    expect(tab.locator("[data-running=false]")).to_be_visible(timeout=TIMEOUT_MS)
    expect(tab.locator("[data-state=done] .jb-play-score")).to_have_count(4)

    texts = tab.locator(".jb-play-text").all_inner_texts()
    assert all(texts) and texts[0::2] == texts[1::2]
    here, served = (tab.locator(".jb-answer").nth(n) for n in (0, 1))
    chances = here.locator(".jb-play-chances b").all_inner_texts()
    assert sum(float(chance.rstrip("%")) for chance in chances) == pytest.approx(100, abs=0.11)
    expect(served).to_contain_text("gives no option probabilities")
    expect(tab.locator(".jb-play-size").first).to_contain_text(" tokens")
    [child] = model_processes(site)
    assert child.nice() != psutil.Process(site.process.pid).nice()

    everything = reader.page.content() + site.http.get(f"{site.url}/config").text
    secrets = (KEY, "THE_KEY", model_server.base_url, "Hidden on", str(site.data_dir.parent))
    assert not [secret for secret in secrets if secret in everything]


def test_an_edited_prompt_streams_and_the_model_stops_on_the_button_or_on_leaving(readers, site):
    reader = readers(site, locale="zh-CN", viewport={"width": 390, "height": 800})
    tab = reader.open(tab="playground")
    prompt, text = tab.get_by_label("提示词", exact=True), tab.locator(".jb-play-text")
    tab.get_by_role("textbox", name="指令").fill("Choose.")
    expect(prompt).to_have_value("Choose.\nCapital of France?\nA. Paris\nB. Rome\nAnswer:")
    prompt.fill("Write a very long story about a dragon.")
    expect(tab.get_by_text("已修改")).to_be_visible()
    tab.get_by_label("回答长度").fill("4000")
    prompt.press("Control+Enter")
    streaming = tab.locator("[data-state=writing] .jb-play-text")
    expect(streaming).to_contain_text(SOME_WORDS, timeout=TIMEOUT_MS)
    tab.get_by_role("button", name="停止").click()
    expect(tab.locator("[data-state=stopped]")).to_contain_text("Write a very long story")
    expect(text).to_contain_text(SOME_WORDS)
    assert reader.page.evaluate("document.documentElement.scrollWidth") == 390
    [child] = model_processes(site)
    eventually(lambda: is_idle(child), 10)

    tab.get_by_role("button", name="运行").click()
    expect(streaming).to_contain_text(SOME_WORDS, timeout=TIMEOUT_MS)
    reader.page.close()
    eventually(lambda: is_idle(child), 10)


def test_a_run_that_is_cut_says_so_and_keeps_its_prompt(readers, site):
    reader = readers(site)
    line, tab = BadLine(reader), reader.open(tab="playground")
    prompt, run = tab.get_by_label("Prompt", exact=True), tab.get_by_role("button", name="Run")
    prompt.fill(story := "Write a very long story about a dragon.")
    tab.get_by_label("Reply tokens").fill("4000")
    with line.holding("playground.run"):
        run.click()
        line.cut_before()
    expect(tab.locator(".jb-said")).to_contain_text("nothing was done")

    run.click()
    streaming = tab.locator("[data-state=writing] .jb-play-text")
    expect(streaming).to_contain_text(SOME_WORDS, timeout=TIMEOUT_MS)
    [child] = model_processes(site)
    site.kill()
    expect(tab.locator(".jb-said")).to_contain_text("The connection was lost")
    expect(tab.locator("[data-state=stopped]")).to_contain_text("Stopped")
    expect(tab.locator("[data-state=stopped] .jb-play-text")).to_contain_text(SOME_WORDS)
    expect(tab.get_by_role("button", name="Stop")).to_have_count(0)
    expect(prompt).to_have_value(story)
    eventually(lambda: not child.is_running() or child.status() == psutil.STATUS_ZOMBIE)
