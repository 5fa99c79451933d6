"""The question before an action, on a line that is slow."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import press
from tests.support.idioms import idiom_upload

pytestmark = pytest.mark.browser


def test_a_late_question_is_not_put_to_one_who_has_moved_on(scene):
    scene.cup.enter(scene.cup.team("Owls"), idiom_upload())
    scene.as_organiser("teams")
    press(scene.go("organiser", section="teams", team="Owls"), "Disqualify")
    scene.dialog.get_by_label("Reason").fill("by mistake")
    with scene.line.holding("organiser.disqualify"):
        press(scene.dialog, "Disqualify")
        scene.line.next_call()
        scene.page.keyboard.press("Escape")
        scene.line.let_through()
    scene.says("before it could ask: Disqualify · Owls")
    expect(scene.page.locator(".jb-confirm[open]")).to_have_count(0)
    assert scene.cup.deeds() == ["create"]


def test_what_is_typed_while_the_question_is_on_its_way_stays(scene):
    tab = scene.as_organiser("settings")
    tab.get_by_label("Deadline").fill("2020-05-20T18:00")
    with scene.line.holding("organiser.save_settings"):
        press(tab, "Save the settings")
        scene.line.next_call()
        tab.get_by_label("Submissions a day").fill("9")
        scene.line.let_through()
    assert "has already passed" in scene.reader.go_ahead()
    scene.says("in force")
    scene.at_rest()
    expect(tab.get_by_label("Submissions a day")).to_have_value("9")
    expect(tab.locator(".jb-unsaved")).to_be_visible()
