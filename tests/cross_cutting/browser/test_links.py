"""Every tab's link opens by its address, with any page number."""

import re

import pytest
from playwright.sync_api import expect

from leaderboard.ui.app import TABS
from leaderboard.ui.organiser.page import SECTIONS
from tests.support.server import eventually
from tests.support.site import ORGANISER_TOKEN

pytestmark = pytest.mark.browser

FINISHED = "power-qa-finished"
PAGED = ("items", "insights")


def is_whole(reader, name):
    tab = reader.settled()
    assert reader.page.evaluate("jinbang.tab()") == name
    # Some are reached by a link alone, or offered only by a contest that uses them.
    if (offer := reader.page.locator(f".jb-nav [data-tab={name}]")).count():
        expect(offer).to_have_attribute("aria-current", "page")
    expect(reader.page.locator(".jb-toast, .jb-trouble")).to_have_count(0)
    return tab


def test_every_tab_opens_at_its_second_page_and_past_its_end(reader, demo):
    eventually(lambda: demo.http.get(f"/contests/{FINISHED}").json()["phase"] == "released")
    tab = reader.open(contest=FINISHED, page=9999)
    expect(tab.locator("tbody tr").first).to_be_visible()
    reader.sign_in(ORGANISER_TOKEN)
    for name in (entry.id for entry in TABS):
        reader.open(contest=FINISHED, tab=name, page=2, deep_link="nothing")
        tab = is_whole(reader, name)
        pages = tab.locator(".jb-pager button")
        if name in PAGED:
            expect(pages.and_(tab.locator("[aria-current]"))).to_have_text("2")
        reader.go(FINISHED, name, page="9999")
        is_whole(reader, name)
        if name in PAGED:
            expect(pages.last).to_have_attribute("aria-current", "page")
    # Only a contest that takes marks has that section.
    for section in (name for name in SECTIONS if name != "marks"):
        tab = reader.go(FINISHED, "organiser", section=section, page="9999")
        expect(tab.locator("aside .jb-current")).to_have_attribute("href", re.compile(section))


def test_a_reloaded_second_page_is_the_second_page(reader, demo):
    eventually(lambda: demo.http.get(f"/contests/{FINISHED}").json()["phase"] == "released")
    tab = reader.open(contest=FINISHED, tab="items")
    items = tab.locator(".jb-item .jb-question")
    first = items.all_text_contents()
    tab.locator(".jb-pager").get_by_role("button", name="2", exact=True).click()
    expect(tab.locator(".jb-pager [aria-current]")).to_have_text("2")
    second = items.all_text_contents()
    reader.page.reload()
    expect(items).to_have_text(second)
    assert second != first
