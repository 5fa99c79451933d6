"""Each form loses its request, then loses its reply, and is then answered."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tests.browser.connection import forms
from tests.browser.connection.scene import IN_DOUBT, UNREACHABLE, Cup, Scene
from tests.support.bad_line import BadLine
from tests.support.browser import press
from tests.support.site import ORGANISER_TOKEN

pytestmark = pytest.mark.browser

ENTERED = """[...document.querySelectorAll("form [name]")].filter((field) => field.offsetParent)
    .map((field) => [field.name, field.files ? [...field.files].map((f) => f.name) : field.value])"""


def button(within, name):
    return within.get_by_role("button", name=name, exact=True).first


def fill_in(scene, form):
    """Returns the button that sends it."""
    if form.prepare:
        form.prepare(scene)
    within = scene.go(**form.link)
    if form.opener:
        button(within, form.opener).click()
        within = scene.dialog
    for name, value in form.fields.items():
        field = within.locator(f"[name={name}]")
        if not isinstance(value, str):
            field.set_input_files(value)
        elif field.evaluate("field => field.nodeName") == "SELECT":
            field.select_option(value)
        else:
            field.fill(value)
    if form.then:
        press(within, form.then)
        within = scene.dialog
    expect(button(within, form.button)).to_be_visible()
    expect(scene.page.locator("body")).not_to_have_attribute("data-calls", "submit.check_file")
    return button(within, form.button)


def cut_both_ways(scene, form):
    print(form.action)
    page, line = scene.page, scene.line
    sender = fill_in(scene, form)
    writes = page.evaluate("name => jinbang.handlers[name].writes", form.action)

    def trace():
        return form.trace and form.trace(scene.cup)

    def is_waiting():
        line.next_call()
        scene.says(IN_DOUBT if writes else UNREACHABLE)
        assert page.evaluate(ENTERED) == entered

    entered, before, loaded = (
        page.evaluate(ENTERED),
        trace(),
        page.evaluate("window.mark = Math.random()"),
    )
    with line.holding(form.action):
        sender.click()
        line.cut_before()
        is_waiting()
        assert trace() == before
        line.cut_after()
        is_waiting()
        once = trace()
    assert not form.trace or once != before
    scene.at_rest()
    scene.says(form.said)
    expect(page.locator(".jb-said, .jb-toast:not(.jb-good)")).to_have_count(0)
    assert (trace(), page.evaluate("window.mark")) == (once, loaded)
    if scene.dialog.count():
        token = scene.dialog.locator("code").inner_text()
        assert scene.cup.holder(token)
        press(scene.dialog, "I have saved it")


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


def test_the_demos_sample(reader, demo):
    def guests(cup):
        names = [team["name"] for team in cup.get("teams", search="Guest")["rows"]]
        return {name: cup.submissions(name) for name in names}

    scene = Scene(reader, BadLine(reader), Cup(demo, "power-qa"))
    reader.open(contest="power-qa", tab="submit")
    cut_both_ways(scene, replace(forms.SAMPLE, trace=guests))
    assert len(guests(scene.cup)[reader.page.locator(".jb-who").inner_text()]) == 1


def test_the_table_has_every_action_that_changes_something(loaded):
    handlers = loaded[0].page.evaluate("jinbang.handlers")
    listed = [
        *forms.ENTRANTS,
        forms.RENEW,
        forms.SAMPLE,
        *forms.ORGANISERS,
        *forms.ORGANISERS_LATER,
    ]
    lacking = {name for name in handlers if handlers[name]["writes"]} - {f.action for f in listed}
    assert lacking == forms.NOT_CUT
