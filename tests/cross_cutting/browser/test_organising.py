"""The steps of docs/guides/host.md, with the idiom quiz as the contest."""

import io
import re
import zipfile

import pytest
from playwright.sync_api import expect

from tests.support.browser import as_file, press
from tests.support.desk import Desk
from tests.support.idioms import FOLDER, idiom_upload
from tests.support.server import serving
from tests.support.site import ORGANISER_TOKEN

pytestmark = pytest.mark.browser

CONTEST = "idiom-cup"
OWLS = "<b>Owls</b> 夜枭"


@pytest.fixture
def empty_site(chromium, tmp_path):
    with serving(tmp_path / "data", env={"JINBANG_DEMO": "no"}) as server:
        yield server


def test_a_contest_from_set_up_to_awards(empty_site, readers):
    organiser, entrant = readers(empty_site), readers(empty_site)
    expect(organiser.open()).to_contain_text("no contest here yet")
    expect(organiser.page.locator("[data-tab=organiser]")).to_have_count(0)
    organiser.sign_in(ORGANISER_TOKEN)
    desk = Desk(organiser)
    set_up(desk)
    register(entrant)
    admit(desk, empty_site)
    submit(entrant)
    fix_the_key(desk)
    desk.section("Overview")
    desk.confirm("Close the contest", "time is up")
    desk.confirm("Publish the results")
    hand_in(entrant)
    reproduce(desk)

    awards = entrant.turn_to("awards")
    expect(awards.locator(".jb-level-1 li")).to_contain_text([OWLS])
    expect(awards.locator(".jb-level-1 li")).to_contain_text("confirmed")
    expect(awards.locator(".jb-level-2 li")).to_contain_text("provisional")
    name, page = entrant.download(awards.get_by_role("button", name="Download as a page"))
    assert name == "idiom-cup-results.html" and "&lt;b&gt;Owls" in page.decode()

    desk.section("Overview")
    desk.confirm("Release the items")
    expect(desk.section("Audit log")).to_contain_text("(UTC+8)agreed with the school")
    verdict = desk.tab.locator(".jb-log > li").nth(1)
    expect(verdict).to_contain_text(f"李老师Recorded that {OWLS} passed reproductionran it twice")


def set_up(desk):
    press(desk.tab, "Give your name")
    desk.dialog.get_by_label("Your name").fill("李老师")
    press(desk.dialog, "Save")
    tab = desk.tab
    press(tab, "My own contest.yaml")
    tab.locator("[name=yaml]").set_input_files(FOLDER / "contest.yaml")
    tab.get_by_label("Contest id").fill(CONTEST)
    tab.locator("[name=keys]").set_input_files(as_file("fill.json", b'[{"id": 1}]'))
    press(tab, "Preview")
    expect(desk.dialog).to_contain_text("cannot be made yet")
    press(desk.dialog, "Close")
    tab.locator("[name=keys]").set_input_files(sorted(FOLDER.glob("data/*")))
    press(tab, "Preview")
    expect(desk.dialog.locator("tbody tr").first).to_contain_text("Meaning6104")
    press(desk.dialog, "Create the contest")
    expect(desk.reader.page.locator("h1")).to_have_text("Chinese idiom quiz")
    expect(tab).to_contain_text("There is no deadline")

    desk.section("Settings").get_by_label("Deadline").fill("2099-05-20T18:00")
    tab.get_by_label("Reason").fill("agreed with the school")
    expect(desk.section("Queue").locator(".jb-unsaved")).to_be_visible()
    tab.locator("aside").get_by_role("link", name="Settings").click()
    expect(tab.get_by_label("Deadline")).to_have_value("2099-05-20T18:00")
    press(tab, "Save the settings")
    desk.told("in force")
    expect(tab.locator(".jb-unsaved")).to_be_hidden()
    clock = desk.reader.page.get_by_role("timer")
    expect(clock).to_have_text(re.compile(r"\d+ d \d\d:\d\d:\d\d"))
    expect(clock).not_to_have_text(clock.inner_text())
    desk.section("Announcements").get_by_label("English").fill("Good <i>luck</i>")
    press(tab, "Announce")
    desk.told("announcement is up")


def register(entrant):
    tab = entrant.open(contest=CONTEST, tab="submit")
    expect(entrant.page.locator(".jb-banner summary")).to_contain_text("Good <i>luck</i>")
    tab.get_by_label("Team name").fill(OWLS)
    tab.locator("[name=captain]").fill("Ada")
    tab.get_by_label("E-mail").fill("ada@example.org")
    tab.get_by_label("Province").select_option(label="Yunnan")
    press(tab, "Register")
    press(entrant.page.locator(".jb-dialog"), "I have saved it")
    expect(tab).to_contain_text("waiting for the organiser's approval")
    press(tab, "Accept the agreement")
    expect(tab.get_by_role("button", name="Accept the agreement")).to_have_count(0)


def admit(desk, server):
    server.register(CONTEST, "Ants", captain="Bo", email="bo@example.org")
    tab = desk.section("Teams")
    for name in ("Ants", "Owls"):
        desk.confirm("Approve", within=tab.locator("tr", has_text=name))
    tab.get_by_role("link", name="Ants").click()
    tab.locator("[name=file]").set_input_files(as_file("ants.jsonl", idiom_upload(["tone"])))
    press(tab, "Enter an upload")
    press(desk.reader.page.locator(".jb-confirm"), "Go back")
    expect(tab).to_contain_text("ants.jsonl")
    press(tab, "Enter an upload")
    assert "66.6667" in desk.reader.go_ahead()
    expect(tab.locator("tbody tr")).to_contain_text("66.6667")


def submit(entrant):
    tab = entrant.open(contest=CONTEST, tab="submit")
    _, archive = entrant.download(tab.get_by_role("button", name="Download the questions"))
    assert "idiom-cup/data/fill.json" in zipfile.ZipFile(io.BytesIO(archive)).namelist()
    whole = idiom_upload(fill_01="成算")
    for content, expected in ((whole, "valid"), (whole.splitlines()[0], "this one does not")):
        tab.locator("#submit-file").set_input_files(as_file("o.jsonl", content))
        expect(tab.locator("#submit-outcome")).to_contain_text(expected)
        tab.locator("#submit-send").click()
        expect(tab.locator("[data-state=scored]")).to_have_count(1)
    expect(tab.locator("#submit-outcome")).to_contain_text("This file drops a task")
    expect(tab.locator("#tries-left")).to_have_text("4 / 5")
    press(tab, "Submit it anyway")
    expect(tab.locator("#tries-left")).to_have_text("3 / 5")


def fix_the_key(desk):
    tab = desk.section("Teams")
    tab.get_by_role("link", name="Owls").click()
    desk.confirm(
        "Void", "sent by mistake", within=tab.locator("tbody tr").first, moves="no longer count: 1"
    )
    desk.section("Answer key").get_by_role("searchbox").fill("fill-01")
    expect(tab.locator("tbody tr")).to_have_count(1)
    press(tab, "Correct")
    desk.dialog.get_by_label("Right answer").fill("成算")
    press(desk.dialog, "Correct")
    expect(tab.locator("[data-key=proposal]")).to_contain_text("Scores that change: 2")
    desk.confirm("Apply the change")
    expect(tab.locator("[data-key=proposal]")).to_have_count(0)


def hand_in(entrant):
    tab = entrant.open(contest=CONTEST, tab="submit")
    expect(tab).to_contain_text("Reason: sent by mistake")
    tab.locator("[name=report]").set_input_files(as_file("报告.pdf", bytes(range(256))))
    tab.get_by_label("Link to the code").fill("https://example.org/owls")
    press(tab, "Hand in")
    expect(tab.get_by_role("link", name="https://example.org/owls")).to_be_visible()


def reproduce(desk):
    tab = desk.section("Reproduction")
    tab.get_by_role("link", name="Owls").click()
    report = desk.reader.download(tab.get_by_role("button", name="报告.pdf"))
    assert report == ("报告.pdf", bytes(range(256)))
    rerun = idiom_upload(["meaning"], fill_01="成算")
    tab.locator("[name=file]").set_input_files(as_file("rerun.jsonl", rerun))
    press(tab, "Score the reproduced answers")
    expect(tab.locator(".jb-stats")).to_contain_text("Difference−33.3333Agreement66.7%")
    verdict = tab.locator("[data-action='organiser.review']")
    verdict.get_by_label("Verdict").select_option("passed")
    verdict.get_by_label("Reason").fill("ran it twice")
    press(verdict, "Record the verdict")
    desk.told("verdict is recorded")
