"""An organiser writes a contest's page, and a visitor finds it from the list of contests."""

import pytest
from playwright.sync_api import expect

from tests.cross_cutting.browser.connection.scene import Cup
from tests.support.browser import as_file, press
from tests.support.page_files import picture
from tests.support.site import ORGANISER_TOKEN

pytestmark = pytest.mark.browser


def test_a_draft_outlasts_a_reload_and_another_organisers_edit(reader, demo):
    cup, page = Cup.new(demo), reader.page
    reader.open().get_by_role("link", name=cup.id).click()
    expect(page.locator(".jb-nav [aria-current]")).to_have_attribute("data-tab", "boards")
    reader.sign_in(ORGANISER_TOKEN)
    desk = reader.go(cup.id, "organiser", section="about")
    english, dialog = desk.get_by_label("English"), page.locator(".jb-dialog")
    english.fill(
        draft := "# Top\n[Up](#top) ![Plan](images/plan.png) ![](https://example.org/a.png)"
    )
    desk.locator("[name=images]").set_input_files(as_file("plan.png", picture()))
    press(desk, "Add images")
    expect(desk).to_contain_text("![](images/plan.png)")

    cup.post("page", en="Theirs", zh="他们的")
    page.reload()
    expect(english).to_have_value(draft)
    press(desk, "Save the page")
    expect(dialog.locator("ins").first).to_have_text("Theirs")
    press(dialog, "Save mine in its place")
    expect(desk).to_contain_text("is not loaded")
    expect(desk.locator(".jb-discard")).to_be_hidden()
    assert cup.get("page", lang="zh")["markdown"] == "他们的"

    page.locator("a.jb-brand").click()
    page.get_by_role("link", name=cup.id).click()
    expect(page.locator("#tab-about img")).to_have_js_property("naturalWidth", 40)
    page.get_by_role("link", name="Up", exact=True).click()
    page.go_back()
    expect(page.locator(".jb-masthead")).to_have_text("Contests")
