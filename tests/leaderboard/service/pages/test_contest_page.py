"""A contest's page through the API: its texts, its images and its dates."""

import io
from dataclasses import replace

import pytest
from PIL import Image

from evaluators.contest.phases import phase_spec
from leaderboard.service.access import ORGANISER
from leaderboard.service.contests.importing import create_contest
from leaderboard.service.contests.revisions import contest_revision
from tests.support.page_files import picture
from tests.support.site import quiz

SVG = b'<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>'


class Page:
    def __init__(self, stage, contest="quiz"):
        self.http, self.headers = stage.http, stage.bearer()
        self.path = f"/api/v1/contests/{contest}/page"

    def read(self, lang="en"):
        return self.http.get(self.path, params={"lang": lang}).json()

    def source(self, **query):
        return self.http.get(f"{self.path}/source", params=query, headers=self.headers).json()

    def post(self, path="", **body):
        return self.http.post(self.path + path, json=body, headers=self.headers)

    def add(self, files):
        parts = [("file", named) for named in files.items()]
        return self.http.post(f"{self.path}/images", files=parts, headers=self.headers)


@pytest.fixture
def page(stage):
    stage.open(quiz())
    return Page(stage)


def test_one_language_serves_for_both_until_the_other_is_written(page):
    assert page.read()["markdown"] is None
    page.post(zh="\ufeff# 任务\r\n正文\x00\n")
    assert page.read("en")["markdown"] == page.read("zh")["markdown"] == "# 任务\n正文\ufffd"
    page.post(en="# Task")
    assert (page.read("en")["markdown"], page.read("zh")["markdown"][:4]) == ("# Task", "# 任务")
    assert page.post(en="", zh="").json()["version"] == 3
    assert page.read()["markdown"] is None
    assert page.source(version=2)["en"] == "# Task"


def test_an_edit_made_from_an_old_version_never_undoes_a_newer_one(page):
    page.post(en="one", zh="一")
    page.post(en="two")
    merged = page.post(en="one", zh="二", base=1).json()
    assert (merged["en"], merged["zh"]) == ("two", "二")
    refused = page.post(en="three", base=1)
    assert refused.status_code == 409 and "version 3" in refused.json()["detail"]
    assert page.post(en="two", base=1).json()["version"] == 3


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ({}, "en"),
        ({"english": "x"}, "english"),
        ({"en": "x" * 50_001}, "50000"),
        ({"en": "x", "base": 10**30}, "no such version"),
    ],
)
def test_a_wrong_edit_is_refused_and_changes_nothing(page, body, said):
    assert said in page.post(**body).json()["detail"]
    assert page.source()["version"] == 0


def test_a_dry_run_saves_nothing(page):
    assert "consequences" in page.post("?dry_run=true", en="x").json()
    assert page.source()["version"] == 0


def test_the_organiser_is_told_on_which_line_something_is_not_shown(page):
    text = "# T\n\nfine\n![a](https://example.org/a.png)\n\n<b>x</b> `<i>`\n\n"
    text += "[a](javascript:alert(1))\n\n| a |\n| - |\n| ![](images/b.png) |"
    found = [(one["code"], one["line"]) for one in page.post(en=text).json()["findings"]]
    assert found == [
        ("outside-image", 4),
        ("raw-html", 6),
        ("unsafe-link", 8),
        ("missing-image", 12),
    ]


def test_an_image_is_served_as_what_its_bytes_are_and_listed_only_once_it_is_shown(page):
    turned = Image.Exif()
    turned[0x0112] = 6
    photo = picture(kind="JPEG", exif=turned)
    page.add({"图 1.html": photo, "unused.png": picture()})
    page.post(zh="![图](images/图%201.html)")
    (image,) = page.read()["images"]
    assert (image["name"], image["width"], image["height"]) == ("图 1.html", 30, 40)
    served = page.http.get(f"/{image['url']}")
    assert (served.content, served.headers["content-type"]) == (photo, "image/jpeg")
    assert served.headers["x-content-type-options"] == "nosniff"

    removed = page.post("/images/remove", name="图 1.html").json()
    assert "will have a gap" in removed["consequences"]["warnings"][0]
    assert page.http.get(f"/{image['url']}").status_code == 404
    assert page.post("/images/remove", name="图 1.html").status_code == 404


def huge():
    Image.new("1", (6_000, 5_000)).save(saved := io.BytesIO(), "PNG")
    return saved.getvalue()


@pytest.mark.parametrize(
    ("files", "said"),
    [
        (lambda: {"a.png": SVG}, "not a whole PNG"),
        (lambda: {"a.png": picture(size=(400, 300))[:-200]}, "not a whole PNG"),
        (lambda: {"a.png": picture() + bytes(5 * 2**20)}, "larger than the 5 MB"),
        (lambda: {"a.png": huge()}, "25 million pixels"),
        (lambda: {"../a.png": picture()}, "cannot be an image's name"),
        (lambda: {f"{n}.png": picture() for n in range(50)}, "may have 50 images"),
    ],
)
def test_one_wrong_image_refuses_all_that_came_with_it(page, files, said):
    assert said in page.add({"fine.png": picture(), **files()}).json()["detail"]
    assert page.source()["images"] == []


def test_only_an_organiser_writes_or_reads_the_source(page, stage):
    stage.team("quiz", "Owls")
    page.headers = stage.bearer("Owls")
    replies = [page.post(en="x"), page.add({"a.png": picture()})]
    replies += [page.post("/images/remove", name="a.png")]
    assert [reply.status_code for reply in replies] == [403] * 3
    assert "version" not in page.source()


def test_every_phase_and_track_has_the_one_page_and_all_the_dates(stage):
    first = quiz(
        deadline="2027-03-10",
        phase_title={"en": "Board A", "zh": "A 榜"},
        registration={"opens": "2027-02-01", "closes": "2027-03-10"},
        tracks={"open": {}, "closed": {}},
        hand_ins={"report": {"title": "Report", "due": "2027-04-01"}, "code": {}},
        milestones=[{"date": "2027-03-01", "title": "Briefing"}],
    )
    stage.open(first)
    spec = phase_spec(first.spec, {"opens": "2027-03-15 09:00", "phase_title": "Board B"})
    create_contest(stage.site, ORGANISER, replace(first, id="quiz.b", spec=spec), phase_of="quiz")
    later = Page(stage, "quiz.b@closed")
    drawn_for = contest_revision(stage.site, ORGANISER, "quiz.b")
    later.post(en="Hello")
    assert Page(stage).read()["markdown"] == "Hello"
    assert contest_revision(stage.site, ORGANISER, "quiz.b") != drawn_for

    def dates():
        return [(e["at"][5:16], e["title"], e["state"]) for e in later.read()["timeline"]]

    assert dates() == [
        ("02-01T00:00", "Registration opens", "past"),
        ("03-01T00:00", "Briefing", "next"),
        ("03-10T23:59", "Registration closes", "future"),
        ("03-10T23:59", "Board A: Submissions close", "future"),
        ("03-15T09:00", "Board B: Submissions open", "future"),
        ("04-01T23:59", "Due: Report", "future"),
    ]
    stage.clock.advance(hours=14)
    assert [state for *_, state in dates()] == ["past", "past", "next", "next", "future", "future"]
    assert later.read("zh")["timeline"][3]["title"] == "A 榜：提交截止"
