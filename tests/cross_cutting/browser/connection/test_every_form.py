"""Each form keeps what was entered, and acts once. The demo's is in test_entering.py."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tests.cross_cutting.browser.connection import forms, forms_around
from tests.cross_cutting.browser.connection.cutting import cut_both_ways
from tests.support.site import ORGANISER_TOKEN

pytestmark = pytest.mark.browser


def test_an_entrants_forms(scene):
    for form in forms.ENTRANTS:
        cut_both_ways(scene, form)


def test_renewing_a_token(scene):
    scene.sign_in(old := scene.cup.team("Owls"))
    scene.go("submit").locator("[data-key=details] summary").click()
    cut_both_ways(scene, replace(forms.RENEW, trace=lambda cup: cup.holder(old)))
    expect(scene.page.locator(".jb-who")).to_have_text("Owls")


@pytest.mark.parametrize("table", [forms.ORGANISERS, forms.ORGANISERS_LATER], ids=["early", "late"])
def test_an_organisers_forms(scene, table):
    scene.sign_in(ORGANISER_TOKEN)
    for form in table:
        cut_both_ways(scene, form)


def test_the_forms_that_appear_after_trouble(scene):
    for form in forms.AFTER_TROUBLE:
        cut_both_ways(scene, form)


@pytest.mark.parametrize("name", forms_around.TABLES)
def test_the_forms_around_the_board(scene, name):
    scene.sign_in(ORGANISER_TOKEN)
    for form in forms_around.TABLES[name]:
        cut_both_ways(scene, form)


def test_the_table_has_every_action_that_changes_something(loaded):
    handlers = loaded[0].page.evaluate("jinbang.handlers")
    listed = [
        *forms.ENTRANTS,
        forms.RENEW,
        forms.SAMPLE,
        *forms.ORGANISERS,
        *forms.ORGANISERS_LATER,
        *forms.AFTER_TROUBLE,
        *(form for table in forms_around.TABLES.values() for form in table),
    ]
    lacking = {name for name in handlers if handlers[name]["writes"]} - {f.action for f in listed}
    assert not lacking
