"""Handing in, deciding and downloading."""

import csv
import hashlib
import io
import random
import shutil
import zipfile

import pytest

from leaderboard.service.access import viewer_of
from leaderboard.service.hand_ins import sending
from leaderboard.service.staff import give_token
from leaderboard.store.bucket import FolderBucket
from tests.support.operated import operated
from tests.support.site import START, quiz


def test_a_returned_item_is_replaced_and_accepted_and_every_version_is_kept(desk):
    desk.open()
    assert desk.own("Owls", "agreement")["state"] == "missing"
    first = desk.send("Owls", "agreement", b"unsigned", "C:\\scans\\协议.pdf")
    assert (first["state"], first["versions"][0]["file_name"]) == ("waiting", "协议.pdf")
    assert "reason" in desk.give_back("Owls", "agreement", reason=" ", refused=422)["detail"]
    desk.give_back("Owls", "agreement")
    returned = desk.own("Owls", "agreement")
    assert (returned["state"], returned["versions"][0]["reason"]) == ("returned", "Unsigned")

    second = desk.send("Owls", "agreement", b"signed")
    assert second["versions"][0]["sha256"] == hashlib.sha256(b"signed").hexdigest()
    assert "Owls" in desk.accept("Owls", "agreement", 1, refused=409)["detail"]
    desk.give_back("Owls", "agreement", 1, refused=409)
    assert desk.accept("Owls", "agreement", 2)["teams"] == ["Owls"]
    assert "return it" in desk.send("Owls", "agreement", b"other", status=409)["detail"]
    assert desk.get("quiz", "/hand-ins/agreement/file", "Owls") == b"signed"
    assert desk.get("quiz", "/hand-ins/agreement/file?team=Owls&version=1", "Rev") == b"unsigned"
    logged = [(r["actor"], r["action"], r["details"]) for r in desk.get("quiz", "/audit")["rows"]]
    assert logged[:2] == [
        ("Rev", "accept-hand-in", {"teams": ["Owls"], "item": "agreement", "versions": [2]}),
        ("Rev", "return-hand-in", {"team": "Owls", "item": "agreement", "version": 1}),
    ]


def test_a_repeat_makes_no_version_unless_the_item_was_returned(desk):
    desk.open()
    link = {"link": "https://example.org/code"}
    assert [desk.send("Owls", "code", **link)["version"] for _ in range(2)] == [1, 1]
    desk.give_back("Owls", "code", reason="The repository is private")
    assert desk.send("Owls", "code", **link)["version"] == 2
    desk.accept("Owls", "code", 2)
    assert desk.send("Owls", "code", **link)["state"] == "accepted"
    assert desk.accept("Owls", "code", 2) == {"teams": [], "unchanged": ["Owls"]}


def test_what_an_item_does_not_take_is_refused_and_nothing_is_stored(desk):
    desk.open(limits={"upload_mb": 0.001})
    stored = desk.stage.site.store.blobs.digests()
    for item, sent, status, words in (
        ("report", {"link": "https://example.org"}, 422, "takes a file"),
        ("report", {"content": b""}, 422, "empty"),
        ("report", {"content": b"x" * 2_000}, 413, "0.001"),
        ("code", {"link": "javascript:alert(1)"}, 422, "https://"),
        ("code", {"link": " "}, 422, "a file or a link"),
        ("coming", {"confirmed": "false"}, 422, "a confirmation"),
        ("coming", {"content": b"x", "confirmed": "true"}, 422, "a confirmation"),
        ("poster", {"content": b"x"}, 404, "agreement, report"),
    ):
        assert words in str(desk.send("Owls", item, status=status, **sent))
    assert desk.stage.site.store.blobs.digests() == stored
    assert desk.send("Owls", "coming", confirmed="true")["state"] == "waiting"


def test_versions_that_nobody_has_looked_at_are_limited(desk, monkeypatch):
    monkeypatch.setattr(sending, "MOST_VERSIONS_UNSEEN", 2)
    desk.open()
    for content in (b"1", b"2"):
        desk.send("Owls", "report", content)
    assert "2 times" in desk.send("Owls", "report", b"3", status=409)["detail"]
    desk.give_back("Owls", "report", 2)
    assert desk.send("Owls", "report", b"3")["version"] == 3


def test_lateness_goes_by_arrival_and_by_the_due_time_as_it_stands(desk, stage):
    desk.open(hand_ins={"code": {"takes": "link", "due": "2027-03-05"}})
    stage.team("quiz", "Larks")
    stage.clock.advance(days=5)
    waited = sending.Handed(link="https://example.org/owls")
    owls = viewer_of(stage.site, stage.tokens["Owls"])
    assert not sending.hand_in(stage.site, owls, "quiz", "code", waited, START).own.late
    assert desk.send("Wrens", "code", link="https://example.org/wrens")["late"]
    assert desk.listed("code", "state=late") == {"Wrens": "waiting", "Larks": "missing"}
    desk.post("quiz", "/hand-ins/code/settings", changes={"due": "2027-03-09"})
    assert desk.listed("code", "state=late") == {}


def test_only_a_team_and_its_contests_staff_see_what_it_handed_in(desk, stage):
    desk.open(registration={"approval": True})
    assert desk.send("Owls", "report", b"secret")["status"] == "pending"
    stage.open(quiz("other"))
    stage.tokens["Other"] = give_token(stage.site, stage.organiser, "other", "O", "organiser").token
    file = "/hand-ins/report/file?team=Owls"
    for by, status in (("Wrens", 404), ("Other", 401), (False, 401)):
        desk.get("quiz", file, by, status)
    for by in ("Owls", "Other"):
        for path in ("/hand-ins.zip", "/hand-ins/report/teams"):
            desk.get("quiz", path, by, 403)
        desk.post("quiz", "/hand-ins/report/accept", by, 403, versions={"Owls": 1})
    desk.post("quiz", "/hand-ins/report/settings", "Rev", 403, changes={"takes": "link"})
    assert {item["own"] for item in desk.get("quiz", "/hand-ins", False)["items"]} == {None}
    desk.post("quiz", "/teams/status", team="Owls", status="disqualified", reason="Copied")
    assert "disqualified" in desk.send("Owls", "report", b"more", status=403)["detail"]


def test_many_are_accepted_at_once_but_none_that_came_later(desk, stage):
    desk.open()
    stage.team("quiz", "Larks")
    stage.team("quiz", "Random guess", kind="baseline")
    for team in ("Owls", "Wrens", "Larks"):
        desk.send(team, "report", b"report")
    stage.clock.advance(hours=1)
    desk.send("Wrens", "report", b"changed")
    accept = "/hand-ins/report/accept"
    desk.post("quiz", accept, "Rev", 409, versions={"Owls": 1, "Wrens": 1})
    desk.post("quiz", accept, "Rev", 404, versions={"Owls": 1, "Nobody": 1})
    desk.post("quiz", accept, "Rev", 422, until="tomorrow")
    assert desk.listed("report", "state=accepted") == {}
    assert desk.post("quiz", accept, "Rev", until="2027-03-01 10:30")["teams"] == ["Owls", "Larks"]
    assert desk.listed("report") == {"Owls": "accepted", "Wrens": "waiting", "Larks": "accepted"}
    assert desk.listed("report", "search=ＷＲ") == {"Wrens": "waiting"}
    assert desk.listed("report", "offset=2&limit=1") == {"Larks": "accepted"}


def test_the_zip_holds_each_teams_file_under_a_safe_name_of_its_own(desk, stage):
    desk.open()
    names = ["../../etc", "a/b", "a\\b", "=1+1", "长" * 60, "CON"]
    for name in names:
        stage.team("quiz", name)
        desk.send(name, "report", b"old")
        desk.send(name, "report", name.encode(), "报" * 190 + ":?.tar.gz")
    desk.send("Owls", "code", link="https://example.org/owls")
    archive = zipfile.ZipFile(io.BytesIO(desk.get("quiz", "/hand-ins.zip", "Rev")))
    index = list(csv.DictReader(io.StringIO(archive.read("index.csv").decode("utf-8-sig"))))
    files = {row["Team"]: row["In this zip"] for row in index if row["In this zip"]}
    assert {team: archive.read(path).decode() for team, path in files.items()} == {
        "'=1+1" if name == "=1+1" else name: name for name in names
    }
    for path in files.values():
        folder, name = path.split("/")
        assert folder == "2-report" and name.endswith(".gz") and len(name.encode()) < 256
        assert not set(name) & set('\\:?"')
    owls = {row["Item"]: (row["State"], row["Link"]) for row in index if row["Team"] == "Owls"}
    assert owls["code"] == ("Waiting", "https://example.org/owls")
    assert owls["report"] == ("Missing", "")


def test_an_item_about_awards_is_flagged_where_there_are_none(desk):
    desk.open({"code": {"owed_by": "awarded"}}, gives_awards=False)
    assert "no awards" in desk.get("quiz", "/hand-ins/code/teams")["warning"]
    desk.add_phase()
    assert desk.get("quiz", "/hand-ins/code/teams")["warning"] is None


def test_an_item_is_changed_alone_and_keeps_its_files_when_it_is_removed(desk):
    desk.open()
    desk.send("Owls", "report", b"report")
    desk.post("quiz", "/hand-ins/report/settings", refused=422, changes={"takes": "fax"})
    left = desk.post("quiz", "/hand-ins/report/remove")["items"]
    assert [item["title"] for item in left] == ["Signed agreement", "code", "coming"]
    desk.post("quiz", "/hand-ins/report/settings", changes={})
    assert desk.get("quiz", "/hand-ins/report/file", "Owls") == b"report"


@pytest.mark.parametrize("way", ["backup", "bucket"])
def test_hand_ins_outlast_the_disk(way, desk_on, jinbang, tmp_path):
    (tmp_path / "bucket").mkdir()
    bucket = FolderBucket(tmp_path / "bucket") if way == "bucket" else None
    large = random.Random(0).randbytes(5 * 2**20)
    with operated(tmp_path / "first", {}, bucket) as stage:
        desk = desk_on(stage).open()
        desk.send("Owls", "report", b"draft")
        desk.give_back("Owls", "report")
        before, tokens = desk.send("Owls", "report", large), stage.tokens
        if bucket:
            # As it stands when the team has its reply, with no orderly stop.
            bucket = FolderBucket(shutil.copytree(tmp_path / "bucket", tmp_path / "after-crash"))
        else:
            jinbang("backup", tmp_path / "site.zip", "--data-dir", tmp_path / "first")
            jinbang("restore", tmp_path / "site.zip", "--data-dir", tmp_path / "second")
    with operated(tmp_path / "second", {}, bucket) as stage:
        stage.tokens, desk = tokens, desk_on(stage)
        assert desk.own("Owls", "report") == before
        assert desk.get("quiz", "/hand-ins/report/file?version=1", "Owls") == b"draft"
        archive = zipfile.ZipFile(io.BytesIO(desk.get("quiz", "/hand-ins.zip?item=report")))
        assert archive.read("2-report/0001-Owls-a.pdf") == large
