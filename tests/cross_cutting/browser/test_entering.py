from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tests.cross_cutting.browser.connection import forms
from tests.cross_cutting.browser.connection.cutting import cut_both_ways
from tests.cross_cutting.browser.connection.scene import Cup, Scene
from tests.support.bad_line import BadLine

pytestmark = pytest.mark.browser


def register(reader, name):
    tab = reader.settled()
    tab.get_by_label("Team name").fill(name)
    tab.get_by_role("button", name="Register", exact=True).click()
    dialog = reader.page.locator(".jb-dialog")
    token = dialog.locator("code").inner_text()
    dialog.get_by_role("button", name="Copy").click()
    expect(dialog.get_by_role("button", name="Copied")).to_be_visible()
    dialog.get_by_role("button", name="I have saved it").click()
    expect(reader.page.locator(".jb-who")).to_have_text(name)
    return token


def choose(tab, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    tab.locator("#submit-file").set_input_files(file)


def test_a_team_registers_uploads_both_kinds_of_file_and_sees_its_rows(reader):
    name, tokens = "<img src=x> **夜莺** ${1}", []
    reader.open(tab="submit")
    for contest in ("zhengming", "power-qa"):
        reader.pick(contest)
        tab = reader.turn_to("submit")
        expect(tab.locator("#submit-outcome")).to_be_hidden()
        tokens.append(register(reader, name))
        choose(tab, *reader.download(tab.get_by_role("button", name="Download").first))
        expect(tab.locator("#submit-outcome")).to_contain_text("valid, and not submitted yet")
        tab.get_by_label("Model").fill(f"{contest}-7B")
        tab.locator("#submit-send").dblclick()
        expect(tab.locator("#submit-outcome")).to_contain_text("Receipt")
        expect(tab.locator("[data-state=scored]")).to_have_count(1)
        expect(tab.locator(".jb-submission")).to_have_count(1)
        total = tab.locator(".jb-submission .jb-stats dd").inner_text()

        row = reader.turn_to("boards").locator("tr.jb-own")
        expect(row.locator("bdi")).to_have_text(name)
        expect(row).to_contain_text(f"{contest}-7B")
        expect(row.locator(".jb-total")).to_have_text(total)

    expect(reader.turn_to("submit").locator("#tries-left")).to_have_text("2 / 3")
    choose(tab, "wrong_result", b'{"ID": 0, "answer": "A"}\n{"ID": 99999, "answer": "A"}')
    expect(tab.locator("#submit-outcome .jb-bad")).to_contain_text("wrong_result · line 2")
    assert not any(token in url for token in tokens for url in reader.requested)
    assert reader.context.cookies() == []


def test_a_slow_check_is_shown_until_it_replies(reader):
    tab, held = reader.open(contest="power-qa", tab="submit"), []
    checking = tab.get_by_text("Checking the file")
    expect(checking).to_be_hidden()
    reader.page.route("**/pages/submit.check_file*", lambda route: held.append(route))
    with reader.page.expect_request("**/pages/submit.check_file*"):
        choose(tab, "slow_result", b'{"ID": 0, "answer": "A"}')
    expect(checking).to_be_visible()
    expect(tab.get_by_text("Keep this page open")).to_be_hidden()
    held[0].continue_()
    expect(tab.locator("#submit-outcome")).to_contain_text("valid, and not submitted yet")
    expect(checking).to_be_hidden()


def test_a_sample_on_a_cut_connection_makes_one_guest_and_one_submission(reader, demo):
    def guests(cup):
        names = [team["name"] for team in cup.get("teams", search="Guest")["rows"]]
        return {name: cup.submissions(name) for name in names}

    scene = Scene(reader, BadLine(reader), Cup(demo, "power-qa"))
    reader.open(contest="power-qa", tab="submit")
    cut_both_ways(scene, replace(forms.SAMPLE, trace=guests))
    assert len(guests(scene.cup)[reader.page.locator(".jb-who").inner_text()]) == 1


# Chinese may break anywhere, so a narrow table can stand its words on end.
# Where it may not, it can spill into the next column.
SQUEEZED_CELLS = """[...document.querySelectorAll(".jb-table :is(th, td)")].filter((cell) => {
    const text = document.createRange();
    text.selectNodeContents(cell);
    const { width, height } = text.getBoundingClientRect();
    return (width < 32 && height > 48) || cell.scrollWidth > cell.clientWidth + 1;
}).map((cell) => cell.textContent)"""


def test_a_visitor_on_a_phone_tries_a_sample_in_two_clicks(readers, demo):
    reader = readers(demo, locale="zh-CN", viewport={"width": 390, "height": 800})
    reader.open(tab="boards")
    tab = reader.turn_to("submit")
    tab.get_by_role("button", name="提交此示例").first.click()
    expect(tab.locator("[data-state=scored]")).to_contain_text("计入 A 榜")
    expect(tab.locator("#submit-send")).to_have_text("正式提交")
    for name in ("submit", "boards", "rules"):
        reader.turn_to(name)
        assert reader.page.evaluate("document.documentElement.scrollWidth") == 390
        assert reader.page.evaluate(SQUEEZED_CELLS) == []
