"""Marking on a site, through the API, the pages' handlers and the commands."""

import io
import json
import zipfile

import pytest

from evaluators import load_contest, score
from evaluators.contest.folder import write_contest
from leaderboard.service.contests.importing import import_folder
from tests.support.commands import jinbang  # noqa: F401
from tests.support.forms import Files
from tests.support.marked_contest import (
    ANTS,
    FLUENCY,
    OWLS,
    csv_rows,
    filled,
    json_lines,
    stories,
    story_upload,
)
from tests.support.pages import Pages
from tests.support.site import ORGANISER_TOKEN, quiz
from tests.support.surface import readable


class Desk:
    def __init__(self, stage, **settings):
        self.stage, self.teams = stage, {}
        stage.open(stories(daily_limit=None, **settings))

    def submit(self, team, answers):
        if team not in self.teams:
            self.teams[team] = self.stage.team("tiny", team)
        sent = self.stage.submit("tiny", self.teams[team], story_upload(answers), "a.jsonl")
        self.stage.score()
        return sent.id

    def ask(self, method, path, status=200, team=None, **sent):
        url, headers = f"/api/v1/contests/tiny{path}", self.stage.bearer(team)
        reply = self.stage.http.request(method, url, headers=headers, **sent)
        assert reply.status_code == status, reply.text
        self.stage.score()
        return reply

    def post(self, path, status=200, /, **body):
        return self.ask("POST", path, status, json=body).json()

    def sheet(self, **query):
        return self.ask("GET", "/marks/sheet.csv", params=query).content

    def send(self, sheet, status=200):
        return self.ask("POST", "/marks", status, files={"file": ("s.csv", sheet)}).json()

    def board(self, name="A"):
        return {r["team"]: r["score"] for r in self.ask("GET", f"/boards/{name}").json()["rows"]}


@pytest.fixture
def desk(stage):
    return Desk(stage)


def test_marks_are_proposed_applied_kept_and_reproduced_from_the_folder(desk, tmp_path):
    desk.submit("Owls", OWLS)
    desk.submit("Ants", ANTS)
    assert "still await marks: 2" in desk.post("/publish", 409)["detail"]
    first = desk.send(json_lines(*({"team": "Owls", "id": n, "mark": 5} for n in (1, 2, 3, 4))))
    assert (first["added"], first["rows"][0]["unmarked"]) == (4, 2)
    assert desk.send(filled(desk.sheet(), fluency=2))["added"] == 2
    assert desk.board() == {"Owls": 0, "Ants": 0}
    moves = desk.ask("GET", "/proposal").json()["proposal"]["preview"]["A"]
    assert {move["team"]: move["new_score"] for move in moves} == {"Owls": 100, "Ants": 70}
    desk.post("/proposal/apply")
    assert (desk.board(), desk.board("B")) == ({"Owls": 100, "Ants": 70}, {"Owls": 100, "Ants": 20})
    desk.ask("GET", "/marks/sheet.csv", 409)

    desk.submit("Ants", [*ANTS[:3], "新的答案"])
    assert desk.board()["Ants"] == 70
    assert "still await marks: 1" in desk.post("/publish", 409)["detail"]
    desk.submit("Ants", ANTS)
    assert desk.post("/publish")["phase"] == "published"
    log = desk.ask("GET", "/audit").json()["rows"]
    assert [row["details"]["added"] for row in log if row["action"] == "import-marks"] == [2, 4]

    zipfile.ZipFile(io.BytesIO(desk.ask("GET", "/key").content)).extractall(tmp_path)
    (tmp_path / "a.jsonl").write_bytes(story_upload(ANTS))
    assert score(load_contest(tmp_path / "tiny"), tmp_path / "a.jsonl", "B").total == 20
    desk.post("/release")
    digest = csv_rows(desk.sheet(answers="all"))[0]["digest"]
    assert digest not in readable(desk.ask("GET", "/questions", team="Ants").content)


@pytest.mark.parametrize(("selection", "counted"), [("last", "丙"), ("best", "乙丙")])
def test_which_submissions_count(stage, selection, counted):
    desk = Desk(stage, selection=selection)
    voided, *_ = (desk.submit("Owls", [answer] * 4) for answer in "甲乙丙")
    desk.post(f"/submissions/{voided}/void", reason="late")
    desk.submit("Ants", ["丁"] * 4)
    desk.post("/teams/status", team="Ants", status="disqualified", reason="copied")
    assert {row["answer"] for row in csv_rows(desk.sheet())} == set(counted)
    assert {row["answer"] for row in csv_rows(desk.sheet(submissions="all"))} == set("甲乙丙丁")
    assert desk.ask("GET", "/marks").json()["submissions_unmarked"] == len(counted)


def test_a_wrong_sheet_or_setting_changes_nothing_and_a_changed_folder_loses_no_mark(desk, stage):
    desk.submit("Owls", OWLS)
    (found,) = desk.send(filled(desk.sheet(), fluency=[1, 2, 7, 4]), 422)["findings"]
    assert (found["code"], found["file"], found["line"]) == ("mark-out-of-range", "s.csv", 4)
    assert desk.ask("GET", "/proposal").json()["proposal"] is None
    desk.ask("GET", "/marks/sheet.pdf", 422)
    desk.ask("GET", "/marks/sheet.csv?task=poem", 422)
    desk.send(filled(desk.sheet(), fluency=4))
    desk.post("/proposal/apply")
    lower = {"tasks": {"story": {"metrics": {"fluency": FLUENCY | {"out_of": 3}}}}}
    assert "not between 0 and 3" in desk.post("/settings", 422, changes=lower)["detail"]
    import_folder(stage.site, stage.organiser, stories(daily_limit=9))
    desk.post("/proposal/apply")
    assert desk.board() == {"Owls": 80}


def test_the_organisers_pages(stage):
    desk, pages = Desk(stage, b_share=0.3, boards=1), Pages(stage)
    stage.open(quiz())
    desk.submit("Owls", OWLS)

    def call(name, contest="tiny", **state):
        return pages.call(f"organiser.{name}", contest=contest, token=ORGANISER_TOKEN, **state)

    overview = call("show").text
    assert "still await marks: 1" in overview and "b_share" in overview
    assert "Marks" in overview and "Marks" not in call("show", "quiz").text
    assert "流畅度" in call("show", lang="zh", params={"section": "marks"}).text
    sheet = call("download_sheet", args={"form": "csv"}).downloads["tiny-to-mark.csv"]
    sheets = Files({"a.csv": filled(sheet, fluency=2), "b.csv": filled(sheet, fluency=3)})
    assert "Marks added: 4" in call("import_marks", args={"sheets": sheets}).text
    assert "data/story.marks.csv" in call("show", params={"section": "marks"}).text
    assert "Imported marks: 4 added" in call("show", params={"section": "audit"}).text
    desk.post("/proposal/apply")
    assert desk.board() == {"Owls": 50} and "await marks" not in call("show").text


def test_marking_with_only_a_folder(jinbang, tmp_path, monkeypatch):  # noqa: F811
    monkeypatch.chdir(tmp_path)
    write_contest(stories(), tmp_path / "stories")
    for team, answers in (("Owls", OWLS), ("Ants", ANTS)):
        (tmp_path / f"{team}.jsonl").write_bytes(story_upload(answers))
    given = ("stories", "Owls.jsonl", "Ants.jsonl")
    assert "Rows to mark: 6" in jinbang("marks", "sheet", *given, "--out", "s.csv")
    jinbang("marks", "sheet", *given, "--out", "s.csv", status=2)
    jinbang("marks", "add", *given, "--sheet", "s.csv", status=1)
    (tmp_path / "s.csv").write_bytes(filled((tmp_path / "s.csv").read_bytes(), fluency=4))
    (tmp_path / "t.jsonl").write_bytes(json_lines({"team": "Owls", "id": 1, "mark": 2}))
    said = jinbang("marks", "add", *given, "--sheet", "s.csv", "--sheet", "t.jsonl")
    assert "Marks added: 6" in said and "story fluency 6 0" in said
    assert json.loads(jinbang("score", "stories", "Ants.jsonl", "--json"))["total"] == 55
