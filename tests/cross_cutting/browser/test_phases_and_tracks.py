"""A contest of two phases and two tracks, from its page to its certificates."""

import io
import json
import re
import zipfile

import pytest
from playwright.sync_api import expect

from evaluators.contest.folder import write_contest
from tests.support.browser import as_file, press
from tests.support.desk import Desk
from tests.support.page_files import picture
from tests.support.parts import TRACKS, later_key, later_upload
from tests.support.server import eventually, serving
from tests.support.site import ORGANISER_TOKEN, quiz, quiz_upload
from tests.support.smtp import PUBLIC_URL, smtp_server

pytestmark = pytest.mark.browser

OWLS = "<b>Owls</b> 夜枭"
MEMBERS = ["<i>Ada</i>", "李小二"]
# Each upload in the second phase, in order, by how many of its 20 answers are right.
UPLOADS = {
    "closed": {OWLS: [11, 17], "Ants": [20, 12], "Bees": [15]},
    "open": {OWLS: [9], "Ants": [14], "Bees": [19, 6]},
}
PRIZES = {"closed": 1, "open": 2}


def winners(track):
    """Each team's last upload counts. By the best, others would win on both tracks."""
    last = {team: right[-1] for team, right in UPLOADS[track].items()}
    return sorted(last, key=last.get, reverse=True)[: PRIZES[track]]


@pytest.fixture
def site(chromium, tmp_path):
    settings = {"tracks": TRACKS, "awards": {"counts": [1]}, "phase_title": "Board A"}
    settings |= {"registration": {"agreement": "For this contest only."}}
    settings |= {"hand_ins": {"report": {"title": "Report", "required_for": "award"}}}
    write_contest(quiz(title="Dialect quiz", **settings), tmp_path / "quiz")
    write_contest(quiz(), tmp_path / "other")
    folders = [tmp_path / "other", tmp_path / "quiz"]
    with smtp_server() as smtp, serving(tmp_path / "data", folders, smtp.environment()) as server:
        server.smtp = smtp
        yield server


def test_two_phases_and_two_tracks_from_the_page_to_the_certificates(site, readers):
    organiser = readers(site)
    entrant = readers(site, viewport={"width": 390, "height": 844})
    desk = appoint(organiser)
    set_up(desk)
    others = {
        name: site.register("quiz", name, accepts_agreement=True) for name in ("Ants", "Bees")
    }
    first_phase(entrant, site)
    open_the_second(desk)
    second_phase(entrant, site, others)
    finish(desk, site)

    for track in TRACKS:
        choose(entrant, TRACKS[track]["title"] if track == "open" else "Closed track")
        expect(entrant.turn_to("awards").locator(".jb-level-1 li")).to_contain_text(winners(track))
    _, own = entrant.download(entrant.settled().get_by_role("button", name="Download in English"))
    links = read_certificates(entrant, own, [(OWLS, "Closed track"), (OWLS, "Open track")])
    awards = organiser.turn_to("awards")
    _, every = organiser.download(awards.get_by_role("button", name="Download in English"))
    titles = {"closed": "Closed track", "open": "Open track"}
    read_certificates(
        organiser, every, [(t, titles[track]) for track in TRACKS for t in winners(track)]
    )

    entrant.page.evaluate("localStorage.clear()")
    # The site's public address stands for a proxy in front of it.
    assert links[0].startswith(PUBLIC_URL)
    entrant.page.goto(site.url + links[0].removeprefix(PUBLIC_URL))
    expect(entrant.settled()).to_contain_text("This certificate is valid")
    expect(entrant.settled()).to_contain_text(MEMBERS[0])
    assert entrant.page.evaluate("document.documentElement.scrollWidth") <= 390
    assert eventually(lambda: [m for m in site.smtp.inbox if f"{OWLS} has passed" in m.subject])


def choose(reader, part):
    button = reader.page.locator(".jb-parts").get_by_role("button", name=part)
    button.click()
    expect(button).to_have_attribute("aria-pressed", "true")
    return reader.settled()


def appoint(reader):
    """The owner gives a token, and all else is done with that."""
    reader.open(contest="quiz")
    reader.sign_in(ORGANISER_TOKEN)
    desk = Desk(reader)
    tab = desk.section("People")
    tab.locator("[name=name]").fill("Chair")
    tab.locator("[name=role]").select_option("organiser")
    press(tab, "Give a token")
    token = desk.dialog.locator("code").inner_text()
    press(desk.dialog, "I have saved it")
    reader.page.evaluate("localStorage.clear(), jinbang.redraw()")
    reader.sign_in(token)
    expect(reader.page.locator(".jb-who")).to_have_text("Chair")
    return desk


def set_up(desk):
    tab = desk.section("Contest page")
    tab.locator("[name=images]").set_input_files(as_file("map.png", picture()))
    press(tab, "Add images")
    desk.told("images are added")
    page = "![Map](images/map.png)\n\n| Phase | Score |\n| - | - |\n| B | $k/n$ |"
    page += "\n\n<script>x</script>"
    tab.locator("textarea[lang=en]").fill(page)
    press(tab, "Save the page")
    desk.told("saved")

    tab = desk.section("Files")
    tab.locator("[name=file]").set_input_files(as_file("train.txt", b"training data"))
    press(tab, "Offer the file")
    desk.told("file is added")

    tab = desk.section("Phases and tracks")
    tab.locator("summary", has_text="Add a phase").click()
    tab.locator("[name=keys]").set_input_files(as_file("b.json", later_key()))
    for name, value in (
        ("name", "b"),
        ("phase_title.en", "Board B"),
        ("opens", "2099-01-01T00:00"),
    ):
        tab.locator(f"[name='{name}']").fill(value)
    tab.locator("[name=selection]").select_option("last")
    tab.locator("[name=boards]").select_option("1")
    press(tab, "Add a phase")
    assert "No items were given for Multiple choice" in desk.reader.go_ahead()
    desk.told("phase is added")
    desk.confirm("Give no awards", within=tab.locator("tr", has_text="Board A"))


def first_phase(entrant, site):
    entrant.open().get_by_text("Dialect quiz").click()
    expect(entrant.page.locator("h1")).to_have_text("Dialect quiz")
    about = entrant.settled()
    expect(about.locator("table math")).to_be_visible()
    expect(about.get_by_alt_text("Map")).to_have_js_property("naturalWidth", 40)
    expect(about).to_contain_text("<script>x</script>")
    expect(about).to_contain_text("Board B: Submissions open")
    expect(entrant.turn_to("files").get_by_role("button", name="Download")).to_have_count(0)

    tab = entrant.turn_to("submit")
    tab.get_by_label("Team name").fill(OWLS)
    for summary in tab.locator("#submit-team details:not([open]) > summary").all():
        summary.click()
    tab.locator("[name=captain]").fill(MEMBERS[0])
    tab.locator("[name=members]").fill(MEMBERS[1])
    tab.locator("[name=email]").fill("owls@example.org")
    tab.locator("#submit-team [type=checkbox]").check()
    press(tab, "Register")
    press(entrant.page.locator(".jb-dialog"), "I have saved it")
    [asked] = eventually(lambda: site.smtp.inbox)
    press(entrant.go("quiz", "mail", code=asked.code), "Confirm this address")
    expect(entrant.settled()).to_contain_text("The address is confirmed")
    files = entrant.turn_to("files")
    assert entrant.download(files.get_by_role("button", name="Download"))[1] == b"training data"

    upload(entrant, "Open track", quiz_upload(7), "70.0000")
    tab = choose(entrant, "Board B")
    expect(tab.get_by_role("button", name="Download the questions")).to_have_count(0)
    expect(entrant.turn_to("items")).to_contain_text("2099-01-01")


def upload(entrant, track, content, total):
    tab = entrant.turn_to("submit")
    tab.locator("#submit-track").select_option(label=track)
    expect(entrant.page.locator(".jb-parts [aria-pressed=true]").last).to_have_text(track)
    entrant.settled().locator("#submit-file").set_input_files(as_file("owls_result", content))
    expect(tab).to_contain_text("valid, and not submitted")
    press(tab, "Submit")
    expect(tab.locator(".jb-submission").first).to_contain_text(re.compile(f"{track}.*{total}"))


def open_the_second(desk):
    desk.section("Overview")
    desk.confirm("Close the contest")
    desk.section("Settings")
    tab = choose(desk.reader, "Board B")
    expect(tab.locator("[name=opens]")).to_have_value("2099-01-01T00:00")
    tab.locator("[name=opens]").fill("2020-01-01T00:00")
    press(tab, "Save the settings")
    assert "opens the phase's questions" in desk.reader.go_ahead()
    desk.told("in force")


def second_phase(entrant, site, others):
    tab = entrant.go("quiz.b", "submit")
    _, archive = entrant.download(tab.get_by_role("button", name="Download the questions"))
    questions = json.loads(zipfile.ZipFile(io.BytesIO(archive)).read("quiz.b/data/questions.json"))
    assert questions[0]["question"] == "复赛第 0 题" and "answer" not in questions[0]
    for track, title in (("closed", "Closed track"), ("open", "Open track")):
        for right in UPLOADS[track][OWLS]:
            upload(entrant, title, later_upload(right), f"{5 * right}.0000")
        for team, headers in others.items():
            for right in UPLOADS[track][team]:
                site.scored(
                    "quiz.b", headers, site.submit(f"quiz.b@{track}", headers, later_upload(right))
                )
    tab = entrant.turn_to("handins")
    tab.locator("[name=file]").set_input_files(as_file("报告.pdf", b"how we did it"))
    press(tab, "Hand in")
    expect(tab).to_contain_text("报告.pdf")


def finish(desk, site):
    desk.section("Overview")
    desk.confirm("Close the contest")
    desk.confirm("Publish the results")
    awarded = {team: track for track in TRACKS for team in winners(track)}
    for team, track in awarded.items():
        tab = desk.reader.go(f"quiz.b@{track}", "organiser", section="reproduction", team=team)
        tab.locator("[name=verdict]").select_option("passed")
        press(tab, "Record the verdict")
        expect(tab.locator(".jb-badge", has_text=re.compile("passed", re.I)).first).to_be_visible()
    expect(desk.reader.turn_to("awards").locator(".jb-level-1 li").first).to_contain_text(
        "provisional"
    )
    tab = desk.reader.go("quiz.b", "organiser", section="hand-ins")
    for team in awarded:
        press(tab.locator(".jb-handing li", has_text=team), "Open")
        press(desk.dialog, "Accept" if team == OWLS else "Accept without it")
        expect(desk.dialog).to_be_hidden()
    log = desk.section("Audit log").locator(".jb-log > li")
    expect(log.first).to_contain_text("Chair")


def read_certificates(reader, content, expected):
    """Returns the links that verify them."""
    page = reader.context.new_page()
    page.set_content(content.decode())
    sheets = page.locator(".page")
    expect(sheets).to_have_count(len(expected))
    for sheet, (team, track) in zip(sheets.all(), expected, strict=True):
        for words in (team, track, "Board B", "First prize", *(MEMBERS if team == OWLS else ())):
            expect(sheet).to_contain_text(words)
    links = [link.get_attribute("href") for link in page.locator(".page a").all()]
    page.close()
    return links
