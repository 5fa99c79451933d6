"""A form loses its request, then loses its reply, and is then answered."""

from playwright.sync_api import expect

from tests.cross_cutting.browser.connection.scene import IN_DOUBT, UNREACHABLE
from tests.support.browser import press

ENTERED = """[...document.querySelectorAll("form [name]")].filter((field) => field.offsetParent)
    .map(({ name, files, value }) => [name, files ? [...files].map((f) => f.name) : value])"""


def button(within, name):
    return within.get_by_role("button", name=name, exact=True).first


def fill_in(scene, form):
    """Returns the button that sends it."""
    if form.prepare:
        form.prepare(scene)
    within = scene.go(**(form.link(scene) if callable(form.link) else form.link))
    if form.in_own_row:
        within = within.locator("tr", has_text=scene.cup.id)
    if form.opener:
        button(within, form.opener).click()
        within = scene.dialog
    if form.unfolds:
        within.locator("summary", has_text=form.unfolds).click()
    for name, value in form.fields.items():
        field = within.locator(f"[name='{name.format(cup=scene.cup.id)}']")
        if not isinstance(value, str):
            field.set_input_files(value)
        elif field.evaluate("field => field.nodeName") == "SELECT":
            field.select_option(value)
        else:
            field.fill(value.format(cup=scene.cup.id))
    if form.ticks:
        within.get_by_role("checkbox", name=form.ticks).check()
    if form.then:
        press(within, form.then)
        within = scene.dialog
    expect(button(within, form.button)).to_be_visible()
    expect(scene.page.locator("body")).not_to_have_attribute("data-calls", "submit.check_file")
    if not form.asks:
        return button(within, form.button)
    button(within, form.button).click()
    expect(ahead := scene.page.locator(".jb-confirm [data-code]")).to_be_visible()
    return ahead


def cut_both_ways(scene, form):
    # Shown if the test fails.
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
    if form.reports:
        page.keyboard.press("Escape")
    elif scene.dialog.count():
        token = scene.dialog.locator("code").inner_text()
        assert scene.cup.holder(token) or scene.cup.is_staff(token)
        press(scene.dialog, "I have saved it")
