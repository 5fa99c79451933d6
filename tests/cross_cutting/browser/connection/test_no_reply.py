"""When a reply stays away: past the page's retries, a reload, or a restart of the server."""

import pytest
from playwright.sync_api import expect

from tests.cross_cutting.browser.connection.scene import ANSWERS, IN_DOUBT, UNKNOWN
from tests.support.browser import press

pytestmark = pytest.mark.browser


def announce(scene, text):
    tab = scene.as_organiser("announcements")
    tab.get_by_label("English").fill(text)
    press(tab, "Announce")
    return tab


def register(scene, name):
    tab = scene.go("submit")
    tab.get_by_label("Team name").fill(name)
    press(tab, "Register")
    return tab


def shown_token(scene):
    token = scene.dialog.locator("code").inner_text()
    press(scene.dialog, "I have saved it")
    return token


def test_the_page_gives_up_and_a_second_press_does_nothing_twice(scene):
    with scene.line.holding("organiser.announce"):
        tab = announce(scene, "Once")
        scene.line.cut_after()
        scene.line.outlast_retries()
        scene.says(UNKNOWN)
    scene.at_rest()
    expect(tab.get_by_label("English")).to_have_value("Once")
    press(tab, "Announce")
    scene.says("The announcement is up")
    assert scene.cup.deeds().count("announce") == 1
    expect(tab.get_by_label("English")).to_have_value("")

    # The reader may have looked away long ago, so this news outlasts any other.
    scene.page.clock.fast_forward(60_000)
    expect(scene.notes).to_have_text(["The announcement is up."])


def test_a_line_that_falls_silent_is_tried_again(scene):
    with scene.line.holding("organiser.announce"):
        announce(scene, "Unheard")
        scene.line.deliver()
        scene.page.clock.fast_forward(41_000)
        scene.says(IN_DOUBT)
    scene.says("The announcement is up")
    assert scene.cup.deeds().count("announce") == 1


def test_settings_that_a_refresh_shows_as_saved_are_not_saved_twice(scene):
    tab = scene.as_organiser("settings")
    tab.locator("[name=daily_limit]").fill("9")
    with scene.line.holding("organiser.save_settings"):
        press(tab, "Save the settings")
        scene.line.cut_after()
        scene.line.outlast_retries()
        scene.says(UNKNOWN)
    expect(tab.locator("[name=daily_limit]")).to_have_attribute("value", "9")
    saved = scene.cup.deeds()
    press(tab, "Save the settings")
    scene.says("Saved, and in force")
    assert scene.cup.deeds() == saved


def test_a_busy_server_is_known_to_have_done_nothing(scene):
    with scene.line.holding("organiser.announce"):
        tab = announce(scene, "Later")
        scene.line.answer_busy()
        scene.says("this has not been done yet")
        scene.line.next_call()
        scene.line.wait(121)
        scene.line.answer_busy()
        scene.says("nothing was done")
    expect(tab.get_by_label("English")).to_have_value("Later")
    assert "announce" not in scene.cup.deeds()


def test_only_the_servers_own_reply_ends_the_doubt(scene):
    with scene.line.holding("organiser.announce"):
        tab = announce(scene, "Sent")
        scene.line.answer(200, "<h1>Sign in to the hotel's network</h1>")
        scene.line.answer(504, {"detail": "The gateway timed out"})
        scene.line.next_call()
        scene.says(IN_DOUBT)
        tab.get_by_label("English").fill("Typed meanwhile")
    expect(scene.at_rest().locator("p.jb-prose")).to_have_text("Sent")
    expect(tab.get_by_label("English")).to_have_value("Typed meanwhile")


def test_a_late_reply_leaves_another_dialog_open(scene):
    with scene.line.holding("organiser.announce"):
        announce(scene, "Slow")
        scene.line.cut_before()
        press(scene.go("organiser", section="teams"), "Add a team")
        scene.dialog.get_by_label("Team name").fill("Half typed")
    scene.at_rest()
    assert "announce" in scene.cup.deeds()
    expect(scene.dialog.get_by_label("Team name")).to_have_value("Half typed")


def test_a_registration_that_is_amended_after_no_reply_still_gets_its_token(scene):
    with scene.line.holding("submit.register_team"):
        tab = register(scene, "Owls")
        scene.line.cut_after()
        scene.line.outlast_retries()
        scene.says(UNKNOWN)
    tab.locator("[name=institution]").fill("An afterthought")
    press(tab, "Register")
    assert scene.cup.holder(shown_token(scene)) == "Owls"


def test_a_token_arrives_after_a_reload(scene):
    def reload_unanswered():
        scene.line.cut_after()
        scene.line.next_call()
        scene.page.reload()

    with scene.line.holding("submit.register_team"):
        register(scene, "Owls")
        reload_unanswered()
    first = shown_token(scene)
    assert scene.cup.holder(first) == "Owls"

    tab = scene.at_rest()
    tab.locator("[data-key=details] summary").click()
    with scene.line.holding("submit.renew_token"):
        press(tab, "Renew the token")
        reload_unanswered()
    second = shown_token(scene)
    assert (scene.cup.holder(first), scene.cup.holder(second)) == (None, "Owls")
    expect(scene.page.locator(".jb-who")).to_have_text("Owls")
    assert first not in scene.page.evaluate("JSON.stringify(localStorage)")


def test_a_registration_is_not_resumed_over_a_later_sign_in(scene):
    with scene.line.holding("submit.register_team"):
        register(scene, "Given up")
        scene.line.cut_before()
        scene.line.outlast_retries()
        scene.says(UNKNOWN)
    scene.reader.sign_in(scene.cup.team("Owls"))
    scene.page.evaluate("jinbang.start()")
    scene.at_rest()
    assert [team["name"] for team in scene.cup.get("teams")["rows"]] == ["Owls"]


def test_a_restart_between_an_action_and_its_repeat(scene, site):
    tab = scene.as_team()
    scene.choose(ANSWERS)
    scene.says("valid, and not submitted")
    with scene.line.holding("submit.submit_file", "organiser.announce"):
        press(tab, "Submit")
        scene.line.cut_after()
        scene.line.outlast_retries()
        scene.says(UNKNOWN)
        token = scene.page.evaluate("jinbang.recall('tokens')")[scene.cup.id]
        announce(scene, "Once")
        scene.line.cut_after()
        site.kill()
        site.start()
    scene.says("this was done")
    expect(scene.at_rest().locator("p.jb-prose")).to_have_text("Once")
    assert scene.cup.deeds().count("announce") == 1

    scene.sign_in(token)
    press(scene.go("submit"), "Submit")
    scene.says("Your file is stored")
    [only] = scene.cup.submissions("Owls")
    expect(scene.outcome).to_contain_text(only)
