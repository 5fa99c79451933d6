import json
import re

import pytest
from playwright.sync_api import expect

from tests.support.server import eventually
from tests.support.site import ORGANISER_TOKEN
from tests.support.suspicious_field import QUESTIONS, suspicious_uploads

pytestmark = pytest.mark.browser

FINISHED = "power-qa-finished"
ODD_NAME = "<img src=/x>$\\href{/x}{y}$"


def released(demo):
    eventually(lambda: demo.http.get(f"/contests/{FINISHED}").json()["phase"] == "released")


def test_compare_swaps_its_sides_and_lists_the_items_behind_the_gap(reader, demo):
    released(demo)
    tab = reader.open(contest=FINISHED, tab="compare")
    expect(tab.locator(".jb-verdict")).to_contain_text("is ahead of")
    expect(tab.locator(".scatterlayer .point")).to_have_count(4)
    expect(tab.locator(".jb-item").first.locator(".jb-answer")).to_have_count(2)
    leader = tab.locator(".jb-side-a p b").inner_text()
    tab.locator(".jb-swap").click()
    expect(tab.locator(".jb-side-b p b")).to_have_text(leader)
    expect(tab.locator(".jb-verdict")).to_contain_text("Difference −")
    tab.locator("select[data-param=a]").select_option(label=_label(tab, "Random"))
    expect(tab.locator(".jb-verdict")).to_contain_text(re.compile("Random.*unlikely to be chance"))
    expect(tab.locator(".legend")).to_contain_text("ahead")


def _label(tab, name):
    return tab.locator("select[data-param=a] option", has_text=name).text_content()


def test_items_are_searched_filtered_and_typeset_on_a_phone(readers, demo):
    released(demo)
    reader = readers(demo, viewport={"width": 390, "height": 800})
    tab = reader.open(contest=FINISHED, tab="items", lang="zh", q="Omega")
    expect(tab.locator(".jb-item math").first).to_be_visible()
    tab.locator("[data-param=q]").fill("没有这样的题目")
    tab.get_by_role("button", name="清除筛选条件").click()
    tab.locator("[data-param=task]").select_option("free")
    expect(tab.locator(".jb-item h3").first).to_have_text("问答题")
    tab.get_by_role("button", name="部分得分").click()
    expect(tab.locator(".jb-answer.jb-good")).to_have_count(0)
    expect(tab.locator("mark.jb-common").first).to_be_visible()
    assert reader.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_organiser_follows_a_lead_and_proposes_a_fix(reader, demo):
    options = dict(zip("ABCD", "甲乙丙丁", strict=True))
    key = [
        {"id": n, "question": f"第 {n} 题", "type": "单选", "answer": "A", **options}
        for n in range(QUESTIONS)
    ]
    organiser = {"Authorization": f"Bearer {ORGANISER_TOKEN}"}
    draft = {"id": "suspicious", "settings": "preset: power-qa"}
    files = {"file": ("questions.json", json.dumps(key))}
    demo.http.post("/contests", data=draft, files=files, headers=organiser).raise_for_status()
    sent = [
        (headers, demo.submit("suspicious", headers, upload))
        for name, upload in zip([*"甲乙丙丁戊", ODD_NAME], suspicious_uploads(), strict=True)
        for headers in [demo.register("suspicious", name)]
    ]
    for headers, submission in sent:
        demo.scored("suspicious", headers, submission)

    expect(reader.open(contest="suspicious", tab="items")).to_contain_text("No item is open yet")
    reader.sign_in(ORGANISER_TOKEN)
    tab = reader.turn_to("insights")
    expect(tab.locator(".jb-histogram li")).to_have_count(10)
    expect(tab.locator(".jb-lead-item h3").first).to_contain_text(ODD_NAME)
    tab.get_by_role("button", name="Propose this fix").first.click()
    expect(tab).to_contain_text("The waiting proposal changes this item")
    tab.get_by_role("link", name="See the identical wrong answers").first.click()
    items = reader.settled()
    expect(items.locator(".jb-chip.jb-set")).to_contain_text(f"The same error as {ODD_NAME}")
    expect(items.locator(".jb-answer.jb-bad")).to_have_count(20)
    assert reader.page.locator(".jb-drawn img").count() == 0
