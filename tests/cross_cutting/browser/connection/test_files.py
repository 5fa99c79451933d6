"""Choosing, submitting and downloading files."""

import os

import pytest
from playwright.sync_api import expect

from tests.cross_cutting.browser.connection.scene import ANSWERS, LARGE, UNKNOWN, Cup
from tests.support.browser import as_file, press
from tests.support.server import eventually

pytestmark = pytest.mark.browser

VALID = "valid, and not submitted"
TOO_LARGE = as_file("huge.jsonl", bytes(2_000_000))


def sent_since(scene, start):
    """The actions that the page has called."""
    calls = [
        url.partition("/pages/")[2].partition("?")[0] for url in scene.reader.requested[start:]
    ]
    return [name for name in calls if name not in ("", "submit.show", "shell.header")]


def test_a_lost_reply_and_then_the_same_file_cost_one_try(scene):
    tab = scene.as_team()
    scene.choose(ANSWERS)
    scene.says(VALID)
    with scene.line.holding("submit.submit_file"):
        press(tab, "Submit")
        scene.line.cut_after()
        scene.line.outlast_retries()
        scene.says(UNKNOWN)
    expect(tab.get_by_text(VALID)).to_be_hidden()
    scene.choose(ANSWERS | {"name": "again.jsonl"})
    press(tab, "Submit")
    scene.says("Already submitted")
    [only] = scene.cup.submissions("Owls")
    expect(scene.outcome).to_contain_text(only)
    expect(tab.locator("#tries-left")).to_have_text("4 / 5")
    expect(scene.notes).to_have_count(0)


def test_a_second_click_leaves_the_receipt(scene):
    tab = scene.as_team()
    scene.choose(ANSWERS)
    start, submit = len(scene.reader.requested), tab.locator("#submit-send")
    with scene.line.holding("submit.submit_file"):
        submit.click()
        scene.line.deliver()
        submit.click()
    scene.says("Your file is stored")
    submit.click(force=True)
    submit.press("Enter")
    scene.at_rest()
    expect(scene.outcome).to_contain_text("Your file is stored")
    expect(scene.notes).to_have_count(0)
    assert sent_since(scene, start).count("submit.submit_file") == 1


def test_a_file_over_the_limit_is_refused_in_plain_words_until_a_later_success(scene):
    tab = scene.as_team()
    scene.choose(ANSWERS)
    scene.says(VALID)
    with scene.line.holding("submit.check_file"):
        press(tab, "Check (free)")
        scene.line.deliver()
        scene.choose(TOO_LARGE)
    scene.at_rest()
    expect(scene.notes).to_have_text(["This is over the limit of 1 MB. No try was used."])
    expect(scene.outcome).to_be_hidden()
    # This fails if anything covers the button.
    press(tab, "Submit")
    expect(scene.notes).to_have_count(1)

    with scene.line.holding("submit.download_questions"):
        press(tab, "Download the questions")
        scene.line.cut_before()
        scene.line.outlast_retries()
        scene.says("nothing was done")
    tab.locator("#submit-send").click(trial=True)
    scene.choose(ANSWERS)
    press(tab, "Submit")
    scene.says("Your file is stored")
    expect(scene.notes).to_have_count(0)


def rewrite(path):
    path.write_bytes(b"changed")
    os.utime(path, (1e9, 1e9))


def test_a_file_that_changes_after_it_was_chosen(scene, tmp_path):
    tab, path = scene.as_team(), tmp_path / "answers.jsonl"
    path.write_bytes(ANSWERS["buffer"])
    scene.choose(path)
    scene.says(VALID)
    rewrite(path)
    press(tab, "Submit")
    scene.says("Choose it again")
    expect(scene.outcome).to_be_hidden()
    expect(tab.locator("#submit-file")).to_have_value("")
    assert scene.cup.submissions("Owls") == []

    path.write_bytes(ANSWERS["buffer"])
    scene.choose(path)
    scene.says(VALID)
    with scene.line.holding("submit.submit_file"):
        press(tab, "Submit")
        scene.line.deliver()
        rewrite(path)
        scene.line.cut_before()
    scene.says("Your file is stored")
    assert len(scene.cup.submissions("Owls")) == 1


def test_a_large_file_is_sent_ahead_until_it_is_there_and_then_no_more(scene):
    tab, start = scene.as_team(), len(scene.reader.requested)
    with scene.line.holding("hold"):
        scene.choose(LARGE)
        scene.line.cut_before()
        scene.line.cut_after()
    scene.says(VALID)
    with scene.page.expect_request("**/pages/submit.submit_file*") as submitted:
        press(tab, "Submit")
    scene.says("Your file is stored")
    assert submitted.value.post_data_json["held"]["name"] == LARGE["name"]
    assert sent_since(scene, start) == [*["hold"] * 3, "submit.check_file", "submit.submit_file"]


def test_submit_waits_neither_for_an_earlier_file_nor_for_a_check(scene):
    tab = scene.as_team()
    with scene.line.holding("hold", "submit.check_file"):
        scene.choose(LARGE)
        scene.line.next_call()
        with scene.page.expect_event("requestfailed", lambda request: "/hold" in request.url):
            scene.choose(ANSWERS)
    scene.says(VALID)
    with scene.line.holding("hold"):
        scene.choose(LARGE)
        scene.line.answer_busy()
        scene.says("You can submit the file without the check")
        scene.line.next_call()
        scene.line.wait(20)
        scene.line.answer_busy()
        scene.says("nothing was done")
        press(tab, "Submit")
        scene.says("Your file is stored")


def test_two_downloads_at_once_both_arrive(scene):
    scene.cup.enter(token := scene.cup.team("Owls"), ANSWERS["buffer"])
    scene.sign_in(token)
    tab, arrived = scene.go("submit"), []

    def note(download):
        arrived.append(download.suggested_filename)

    scene.page.on("download", note)
    tab.locator(".jb-submission summary").last.click()
    with scene.line.holding("submit.download_questions", "submit.download_upload"):
        press(tab, "Download the questions")
        tab.locator("[data-action='submit.download_upload']").click()
    eventually(lambda: scene.at_rest() and len(arrived) == 2, 30)
    scene.page.remove_listener("download", note)
    assert sorted(name.endswith(".zip") for name in arrived) == [False, True]


def test_a_token_pasted_on_another_contest_leads_to_its_own(scene):
    home = Cup.new(scene.cup.server)
    scene.go("submit")
    tab = scene.reader.sign_in(home.team("Owls"))
    expect(scene.page.locator("h1")).to_have_text(home.id)
    expect(tab.locator("#tries-left")).to_have_text("5 / 5")
    assert f"contest={home.id}" in scene.page.url
