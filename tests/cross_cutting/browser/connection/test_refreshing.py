"""What an open page asks for by itself, and what it keeps when that fails."""

import pytest
from playwright.sync_api import expect

from tests.cross_cutting.browser.connection.scene import UNREACHABLE, Cup

pytestmark = pytest.mark.browser

SHOW = """(isHidden) => {
    Object.defineProperty(document, "hidden", { value: isHidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
# The page looks at once at what is due when it is shown or hidden, so no waiting is needed.
ASKED = f"""(isHidden) => {{
    const {{ post }} = jinbang.calls, asked = [];
    jinbang.calls.post = (name, ...rest) => (asked.push(name), post(name, ...rest));
    ({SHOW})(isHidden);
    jinbang.calls.post = post;
    return asked;
}}"""


def asks_after(scene, seconds):
    scene.page.evaluate(SHOW, True)
    scene.line.wait(seconds)
    return scene.page.evaluate(ASKED, False)


def test_a_refresh_that_fails_keeps_the_panel_and_its_form(scene):
    tab, banner = scene.as_organiser("announcements"), scene.page.locator(".jb-trouble")
    tab.get_by_label("English").fill("Half typed")
    scene.cup.post("announcements", text="From a colleague")
    with scene.line.holding("organiser.show"):
        scene.line.wait(12)
        scene.line.cut_before()
        expect(banner).to_contain_text(UNREACHABLE)
        scene.line.answer_busy()
        expect(banner).to_be_hidden()
        for _ in range(2):
            scene.line.answer(404, {"detail": "The site has been updated"})
            scene.reader.settled()
            scene.says("The site has been updated")
            scene.page.evaluate("jinbang.redraw(false)")
        scene.line.next_call()
        expect(scene.notes).to_have_count(1)
        expect(tab.get_by_label("English")).to_have_value("Half typed")
    expect(tab).to_contain_text("From a colleague")
    expect(tab.get_by_label("English")).to_have_value("Half typed")


def test_one_contests_buttons_cannot_be_pressed_for_another(scene):
    tab, other = scene.as_organiser("overview"), Cup.new(scene.cup.server)
    with scene.line.holding("organiser.show"):
        scene.page.evaluate("contest => jinbang.effects.go({ contest })", other.id)
        scene.line.cut_before()
        expect(tab).to_have_js_property("inert", True)
    expect(scene.at_rest()).to_have_js_property("inert", False)


def test_a_hidden_page_asks_for_nothing_until_it_is_seen(scene):
    scene.go("boards")
    scene.page.evaluate(SHOW, True)
    scene.line.wait(3600)
    assert scene.page.evaluate(ASKED, True) == []
    assert sorted(scene.page.evaluate(ASKED, False)) == ["boards.show", "shell.header"]


@pytest.mark.parametrize(
    ("load", "is_waiting", "seconds"),
    [("calm", False, 10), ("busy", False, 30), ("calm", True, 1), ("crowded", True, 8)],
)
def test_a_crowded_server_slows_the_page(scene, load, is_waiting, seconds):
    scene.go("boards")
    html = '<p data-every="1">Drawn</p>' if is_waiting else "<p>Drawn</p>"
    with scene.line.holding("boards.show"):
        scene.page.evaluate("jinbang.redraw(false)")
        reply = {"effects": [], "drawn": {"boards-panel-1": html}}
        scene.line.answer(200, reply, {"X-Jinbang-Load": load, "X-Jinbang-Tag": "made up"})
        scene.says("Drawn")
        assert asks_after(scene, 0.85 * seconds) == []
        assert asks_after(scene, 0.3 * seconds) == ["boards.show"]
