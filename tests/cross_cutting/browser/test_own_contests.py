"""From a key as it was published to a ranked row: tuples, and a contest's own scorer."""

import io
import json
import re
import zipfile

import pytest
from playwright.sync_api import expect

from tests.support.browser import as_file, press
from tests.support.own_keys import (
    SCORER,
    as_lines,
    couplet_upload,
    couplets,
    review_upload,
    reviews,
    with_scorer,
)
from tests.support.server import serving
from tests.support.site import ORGANISER_TOKEN

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def site(chromium, tmp_path_factory):
    env = {"JINBANG_DEMO": "no", "JINBANG_ALLOW_SCORERS": "1"}
    with serving(tmp_path_factory.mktemp("own") / "data", env=env) as server:
        yield server


class NewContest:
    def __init__(self, reader, contest, files):
        reader.open()
        reader.sign_in(ORGANISER_TOKEN)
        self.reader, self.contest = reader, contest
        self.tab = reader.go("", "organiser", section="new")
        self.dialog = reader.page.locator(".jb-dialog")
        self.editor = self.tab.get_by_label("Text of contest.yaml")
        press(self.tab, "Propose from my key")
        expect(self.editor).to_be_visible()
        self.tab.locator("[name=keys]").set_input_files([as_file(*file) for file in files.items()])
        self.tab.get_by_label("Contest id").fill(contest)

    def preview(self, edit=None, trial=None):
        if self.dialog.is_visible():
            press(self.dialog, "Edit contest.yaml")
        if edit:
            self.editor.fill(edit(self.editor.input_value()))
        if trial:
            self.tab.locator("[name=trial]").set_input_files(as_file("trial.jsonl", trial))
        press(self.tab, "Preview")
        expect(self.dialog).to_be_visible()
        return self.dialog

    def create(self):
        press(self.dialog, "Create the contest")
        expect(self.reader.page.locator("h1")).to_have_text(self.contest)


def enter(entrant, contest, upload):
    """Registers and uploads. Returns the question files, and the team's row on the board."""
    tab = entrant.open(contest=contest, tab="submit")
    tab.get_by_label("Team name").fill("Owls")
    press(tab, "Register")
    press(entrant.page.locator(".jb-dialog"), "I have saved it")
    _, archive = entrant.download(tab.get_by_role("button", name="Download the questions"))
    tab.locator("#submit-file").set_input_files(as_file("owls.jsonl", upload))
    expect(tab.locator("#submit-outcome")).to_contain_text("valid")
    tab.locator("#submit-send").click()
    expect(tab.locator("[data-state=scored]")).to_have_count(1)
    with zipfile.ZipFile(io.BytesIO(archive)) as folder:
        files = {name.partition("/")[2]: folder.read(name) for name in folder.namelist()}
    return files, entrant.turn_to("boards").locator("tbody tr", has_text="Owls")


def test_a_tuple_contest_from_its_key_to_a_ranked_row(site, readers):
    key = as_lines(reviews())
    new = NewContest(readers(site), "reviews", {"test.jsonl": key, "train.jsonl": key})
    shown = new.preview(trial=review_upload())
    expect(shown).to_contain_text("train.jsonlLeft out, as its name is that of a training set")
    expect(shown).to_contain_text("check the metric against the rules")
    expect(shown.locator(".jb-given")).to_contain_text("Withheld: triplets, targets")
    expect(shown.locator("#trial")).to_contain_text("Total of the trial upload75.0000")

    def as_the_rules_say(text):
        text = text.replace("[part1, part2, part3]", "[target, opinion, polarity]")
        return text.replace("[f1]", "{f1: {}, pair: {metric: f1, compare: [target, opinion]}}")

    expect(new.preview(as_the_rules_say).locator("#trial .jb-stats")).to_contain_text("87.5000")
    new.create()
    files, row = enter(readers(site), "reviews", review_upload())
    assert json.loads(files["data/test.items.json"])[0].keys() == {"doc_id", "text"}
    expect(row).to_have_text(re.compile(r"^1.*Owls.*87\.5"))


def test_a_contest_with_its_own_scorer_from_its_key_to_a_ranked_row(site, readers):
    files = {"test.jsonl": as_lines(couplets()), "scorer.py": SCORER}
    new = NewContest(readers(site), "couplets", files)
    expect(new.preview()).to_contain_text("No task uses this script yet")
    trial = new.preview(with_scorer, couplet_upload("crash")).locator("#trial")
    expect(trial).to_contain_text("The scorer failed")
    expect(trial).to_contain_text("ValueError")
    expect(new.preview(trial=couplet_upload()).locator("#trial .jb-stats")).to_contain_text("87.5")
    new.create()
    files, row = enter(readers(site), "couplets", couplet_upload())
    assert sorted(files) == ["contest.yaml", "data/test.items.json"]
    assert json.loads(files["data/test.items.json"])[0].keys() == {"qid", "question"}
    expect(row).to_have_text(re.compile(r"^1.*Owls.*87\.5"))
