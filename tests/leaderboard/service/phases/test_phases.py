import json
import shutil

import pytest

from evaluators.contest.folder import contest_from, key_files, load_contest, write_contest
from evaluators.contest.phases import phase_spec
from evaluators.contest.settings import spec_from
from evaluators.errors import ContestError, JinbangError
from leaderboard.server.folders import FolderWatch, import_whole, load_folders
from leaderboard.store.bucket import FolderBucket
from tests.support.forms import Files, drawn_fields
from tests.support.operated import operated
from tests.support.pages import Pages
from tests.support.parts import LATER, TRACKS, WINDOW, Parts, later_key
from tests.support.site import ORGANISER_TOKEN, quiz


@pytest.fixture
def parts(stage):
    return Parts(stage, deadline="2027-03-05", gives_awards=False)


def teams(parts, contest):
    rows = parts.get(contest, "/teams")["rows"]
    return [(team["name"], team["status"], team["agreed"]) for team in rows]


@pytest.mark.parametrize("database_url", [None, "postgresql"], indirect=True)
def test_the_same_teams_meet_a_window_a_quota_and_a_selection_of_its_own(parts, stage):
    stage.team("quiz", "Ants")
    parts.add_phase(total_limit=2, selection="last")
    stage.team(LATER, "Bees")
    parts.upload("quiz", "Ants", 9)
    parts.upload("quiz", "Ants", 2)
    parts.upload(LATER, "Ants", 20, 403)

    stage.clock.advance(days=9)
    # Registration lasts as long as any phase does.
    stage.team("quiz", "Owls")
    parts.upload("quiz", "Owls", 9, 403)
    for team, right in (("Ants", 20), ("Ants", 5), ("Bees", 10), ("Owls", 8)):
        parts.upload(LATER, team, right)
    parts.upload(LATER, "Ants", 20, 403)
    assert parts.board("quiz") == [("Ants", 90)]
    assert parts.board(LATER) == [("Bees", 50), ("Owls", 40), ("Ants", 25)]
    assert (parts.winners("quiz"), parts.winners(LATER)) == ([], ["Bees"])

    [listed] = stage.http.get("/api/v1/contests").json()["contests"]
    assert [(p["id"], p["state"]) for p in listed["phases"]] == [
        ("quiz", "closed"),
        (LATER, "open"),
    ]
    stage.clock.advance(days=3)
    parts.post("quiz", "/teams", False, 403, name="Late")


def test_whatever_is_done_to_a_team_in_one_phase_holds_in_all(parts, stage):
    parts.add_phase()
    terms = {"registration": {"approval": True, "agreement": "Ours alone."}}
    parts.post("quiz", "/settings", changes=terms)
    stage.team(LATER, "Ants")
    stage.team("quiz", "Fake")
    assert teams(parts, LATER) == [("Ants", "pending", False), ("Fake", "pending", False)]

    parts.post(LATER, "/teams/status", team="Ants", status="active")
    parts.post(LATER, "/team/agreement", "Ants")
    parts.post(LATER, "/teams/remove", teams=["Fake"], reason="made up")
    stage.tokens["Ants"] = parts.post(LATER, "/team/token", "Ants")["token"]
    parts.post("quiz", "/teams/edit", team="Ants", fields={"name": "蚂蚁"})
    expected = [("蚂蚁", "active", True), ("Fake", "removed", False)]
    assert teams(parts, "quiz") == teams(parts, LATER) == expected
    assert [parts.get(phase, "/team", "Ants")["name"] for phase in ("quiz", LATER)] == ["蚂蚁"] * 2

    parts.post(LATER, "/reviews", team="蚂蚁", verdict="failed", reason="no")
    assert parts.get("quiz", "/team", "Ants")["verdict"] is None
    parts.post(LATER, "/announcements", text="B opens soon.")
    assert parts.get("quiz", "/announcements")["rows"][0]["text"] == "B opens soon."
    assert parts.get("quiz", "/audit") == parts.get(LATER, "/audit")


def test_nothing_but_its_time_opens_a_phase_unasked(parts, stage):
    stage.team("quiz", "Ants")
    parts.add_phase()
    parts.post("quiz", "/publish")
    parts.post("quiz", "/release")
    parts.post(LATER, "/close")
    assert "2027-03-10" in str(parts.get(LATER, "/questions", "Ants", 403))
    parts.post(LATER, "/reopen")
    assert "opens" in str(parts.post(LATER, "/settings", refused=422, changes={"opens": None}))
    sooner = parts.post(LATER, "/settings", query={"dry_run": 1}, changes={"opens": "2027-02-01"})
    assert "opens the phase's questions" in sooner["consequences"]["warnings"][0]
    stage.clock.advance(days=9)
    assert parts.get(LATER, "/questions", "Ants").startswith(b"PK")


def test_a_phase_is_refused_or_doubted_for_its_cause(parts):
    assert "opens" in str(parts.add_phase(status=422, opens=None))
    assert "whole contest" in str(parts.add_phase(status=422, title="B"))
    assert "cannot be a name" in str(parts.add_phase("b/c", status=422))
    same = key_files(quiz())["questions.json"]
    doubts = parts.add_phase(key=same, query={"dry_run": 1})["consequences"]["warnings"]
    assert "20 of this phase's 20 questions" in doubts[0]
    assert parts.get("quiz")["phases"] == []
    parts.add_phase()
    parts.add_phase(status=409)
    changes = {"registration": {"approval": True}}
    assert "first phase" in str(parts.post(LATER, "/settings", refused=422, changes=changes))
    assert "own phases" in str(
        parts.post("quiz", "/settings", refused=422, changes={"follows": LATER})
    )


def test_a_phase_that_sets_a_quota_sets_it_on_the_tracks_that_it_inherits(stage):
    parts = Parts(stage, tracks=TRACKS)
    later = parts.add_phase(daily_limit=1, tracks={"open": {"total_limit": 4}})
    shown = [(t["title"], t["daily_limit"], t["total_limit"]) for t in later["tracks"]]
    assert shown == [("Closed track", 1, None), ("Open track", 1, 4)]


@pytest.mark.parametrize(
    ("own", "prizes"),
    [
        ({"awards": {"advance": 1}}, [(1,), (2,)]),
        ({"awards": {"counts": [3]}}, [(3,), (3,)]),
        ({"tracks": {}}, []),
    ],
)
def test_tracks_keep_their_prizes_unless_the_phase_sizes_them(own, prizes):
    spec = phase_spec(quiz(tracks=TRACKS, awards={"counts": [1]}).spec, WINDOW | own)
    assert [spec.on_track(name).awards.counts for name in spec.tracks] == prizes


def test_a_lone_key_of_any_name_serves_a_mapped_contest(stage):
    task = {"kind": "text", "metrics": ["rouge_l"], "key": {"files": "dev.csv", "inputs": "text"}}
    key = {"dev.csv": b"id,text,answer\n1,one,a\n"}
    stage.open(contest_from("quiz", spec_from({"tasks": {"words": task}}), key))
    later = b'[{"id": 1, "text": "two", "answer": "b"}, {"id": 2, "text": "3", "answer": "c"}]'
    assert Parts(stage).add_phase(key=later)["tasks"][0]["items"] == 2


def test_hiding_the_contest_hides_its_phases(parts):
    parts.add_phase()
    parts.post("quiz", "/hide")
    parts.get(LATER, status=404)
    parts.post("quiz", "/unhide")
    parts.post(LATER, "/hide")
    assert parts.get("quiz")["phases"] == []


def test_a_final_follows_the_phase_that_gives_the_awards(parts, stage):
    parts.add_phase(awards={"counts": [1], "advance": 1})
    stage.team("quiz", "Ants")
    stage.clock.advance(days=9)
    parts.upload(LATER, "Ants", 5)
    stage.score()
    parts.post(LATER, "/publish")
    parts.post(LATER, "/reviews", team="Ants", verdict="passed")
    stage.open(quiz("final", follows=LATER))
    assert teams(parts, "final") == [("Ants", "active", True)]
    parts.post("quiz", "/teams/status", team="Ants", status="disqualified", reason="copied")
    assert teams(parts, "final") == [("Ants", "unqualified", True)]


def test_an_upload_to_a_phase_and_a_track_outlives_the_snapshot(
    tmp_path, scoring_children, monkeypatch
):
    monkeypatch.setattr("leaderboard.server.bucket_sync.SNAPSHOT_EVERY_SECONDS", 3600)
    (folder := tmp_path / "bucket").mkdir()
    with operated(tmp_path / "one", scoring_children, FolderBucket(folder)) as stage:
        parts = Parts(stage, tracks=TRACKS)
        parts.add_phase(opens="2027-02-01")
        # As if the registration, too, had come after the last snapshot.
        monkeypatch.setattr(stage.site.durability, "save", lambda: None)
        stage.team("quiz", "Ants")
        parts.upload(f"{LATER}@open", "Ants", 10)
        crashed = FolderBucket(shutil.copytree(folder, tmp_path / "copy"))
    with operated(tmp_path / "two", scoring_children, crashed) as again:
        parts, again.tokens = Parts(again), stage.tokens
        assert (parts.board(f"{LATER}@open"), parts.board(LATER)) == ([("Ants", 50)], [])
        assert parts.get("quiz", "/team", "Ants")["name"] == "Ants"


@pytest.fixture
def folder(tmp_path):
    write_contest(quiz(daily_limit=4), top := tmp_path / "quiz")
    (top / "phases/b/data").mkdir(parents=True)
    (top / "phases/b/data/questions.json").write_bytes(later_key())
    (top / "phases/b/contest.yaml").write_text("opens: 2027-03-10\nboards: 1\n")
    return top


def test_a_folder_brings_its_phases_and_is_watched(folder, stage):
    parts, told, watch = Parts(stage), [], FolderWatch([folder])
    import_whole(stage.site, *load_folders([folder]), told.append)
    assert parts.get(LATER)["daily_limit"] == 4
    with (folder / "phases/b/contest.yaml").open("a") as settings:
        settings.write("daily_limit: 1\n")
    for _ in range(2):
        watch.import_changes(stage.site, told.append)
    assert (parts.get("quiz")["daily_limit"], parts.get(LATER)["daily_limit"], told) == (4, 1, [])

    assert load_contest(folder / "phases/b").id == LATER
    with pytest.raises(JinbangError, match="later phase"):
        load_folders([folder / "phases/b"])
    (folder / "phases/b/contest.yaml").write_text("opens: 2027-03-10\npreset: zhengming\n")
    with pytest.raises(ContestError, match=r"phases/b/contest\.yaml.*preset"):
        load_folders([folder])


def test_a_phase_whose_folder_has_gone_is_pointed_out(folder, stage):
    told = []
    import_whole(stage.site, *load_folders([folder]), told.append)
    shutil.rmtree(folder / "phases")
    import_whole(stage.site, *load_folders([folder]), told.append)
    assert ["admin hide quiz.b" in said.render("en") for said in told] == [True]


def test_the_organiser_adds_a_phase_and_dates_in_the_page(stage):
    parts, pages = Parts(stage, deadline=None), Pages(stage)
    by = {"contest": "quiz", "token": ORGANISER_TOKEN}

    def fields(section, action):
        return drawn_fields(
            pages.call("organiser.show", params={"section": section}, **by).html, action
        )

    typed = {"name": "b", "phase_title.zh": "B 榜", "opens": "2027-03-10T09:00", "total_limit": "3"}
    typed["keys"] = Files({"b.json": later_key()})
    assert pages.do(
        "organiser.add_phase", args=fields("phases", "organiser.add_phase") | typed, **by
    ).ok
    assert pages.do("organiser.drop_awards", args={"id": "quiz"}, **by).ok
    phases = parts.get("quiz")["phases"]
    assert [(p["title"], p["gives_awards"]) for p in phases] == [
        ("First phase", False),
        ("B 榜", True),
    ]
    assert parts.get(LATER)["total_limit"] == 3

    dates = {"milestones": "2027-08-12 Workshop | 研讨会\r\n2027年6月1日 9:30 答辩"}
    assert pages.do(
        "organiser.save_settings", args=fields("settings", "organiser.save_settings") | dates, **by
    ).ok
    shown = fields("settings", "organiser.save_settings")["milestones"]
    assert shown.strip() == "2027-08-12 Workshop | 研讨会\n2027-06-01 09:30 答辩"
    by["contest"] = LATER
    assert "registration.opens" not in (own := fields("settings", "organiser.save_settings"))
    assert pages.do("organiser.save_settings", args=own | {"selection": "last"}, **by).ok


def test_a_new_phase_is_looked_for_in_the_offered_files(parts):
    records = json.loads(later_key())
    key = json.dumps([one | {"answer": "ABCD"[one["id"] * 7 % 11 % 4]} for one in records]).encode()
    parts.call("POST", "quiz", "/files", files={"file": ("train.json", key)})
    said = parts.add_phase(key=key, query={"dry_run": 1})["consequences"]["warnings"]
    assert [words for words in said if "train.json" in words]


def test_the_menu_of_contests_leads_to_the_phase_that_is_running(parts, stage):
    parts.add_phase(opens="2027-02-01")
    stage.open(quiz("other"))
    stage.clock.advance(days=6)
    assert f'<option value="{LATER}"' in Pages(stage).call("shell.header", contest="other").html
