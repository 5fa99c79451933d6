import pytest
from typer.testing import CliRunner

from evaluators.contest.settings import spec_from
from evaluators.errors import ContestError
from leaderboard.cli.main import app
from leaderboard.service.submissions.repeats import submit_if_new
from leaderboard.service.submissions.submitting import Sent
from tests.support.forms import drawn_fields
from tests.support.pages import Pages
from tests.support.parts import TRACKS, Parts
from tests.support.server import eventually, listening
from tests.support.site import ORGANISER_TOKEN, quiz, quiz_upload


@pytest.fixture
def parts(stage):
    parts = Parts(stage, tracks=TRACKS)
    parts.teams = {name: stage.team("quiz", name) for name in ("Ants", "Bees", "Owls")}
    return parts


@pytest.mark.parametrize("database_url", [None, "postgresql"], indirect=True)
def test_each_track_has_its_own_board_quota_and_prizes(parts):
    parts.upload("quiz", "Ants", 3, track="closed")
    assert parts.upload("quiz@closed", "Ants", 4)["tries_left"] == 0
    parts.upload("quiz", "Ants", 10, 429, track="closed")
    assert parts.upload("quiz", "Ants", 8, track="open")["tries_left"] == 4
    parts.upload("quiz@closed", "Bees", 6)
    parts.upload("quiz@open", "Owls", 9)
    parts.upload("quiz@open", "Bees", 1)

    assert parts.board("quiz@closed") == parts.board("quiz") == [("Bees", 60), ("Ants", 40)]
    assert parts.board("quiz@open", "B") == [("Owls", 90), ("Ants", 80), ("Bees", 10)]
    assert parts.winners("quiz@closed") == ["Bees"]
    assert parts.winners("quiz@open") == ["Owls", "Ants"]
    history = parts.get("quiz", "/submissions", "Ants")
    assert [(s["track"], "A" in s["counts_on"]) for s in history["submissions"]] == [
        *(("open", True), ("closed", True), ("closed", False))
    ]
    assert {name: t["tries_left"] for name, t in history["tracks"].items()} == {
        "closed": 0,
        "open": 4,
    }


def test_a_track_is_never_guessed(parts):
    assert "closed, open" in str(parts.upload("quiz", "Ants", 3, 422))
    assert "no track" in str(parts.upload("quiz", "Ants", 3, 422, track="Open"))
    assert "only one" in str(parts.upload("quiz@open", "Ants", 3, 422, track="closed"))
    parts.upload("quiz@other", "Ants", 3, 404)
    assert parts.get("quiz", "/submissions", "Ants")["submissions"] == []
    parts.stage.open(quiz("plain"))
    parts.stage.team("plain", "Moles")
    assert "no tracks" in str(parts.upload("plain", "Moles", 3, 422, track="open"))


def test_the_same_file_on_another_track_is_no_repeat(parts):
    def repeats(track):
        sent = Sent("result", quiz_upload(5), track=track)
        return submit_if_new(parts.stage.site, parts.teams["Ants"], "quiz", sent).is_repeat

    assert list(map(repeats, ["closed", "open", "closed", "open"])) == [False, False, True, True]


def test_a_track_may_allow_only_some_models(parts):
    parts.post("quiz", "/settings", changes={"tracks": {"closed": {"allowed_models": ["glm"]}}})
    parts.upload("quiz@closed", "Ants", 3, 422, model="gpt")
    assert parts.upload("quiz@open", "Ants", 3, model="gpt")["track"] == "open"
    assert [track["daily_limit"] for track in parts.get("quiz")["tracks"]] == [2, 5]


def test_an_action_shows_what_it_moves_on_every_track_and_publishing_waits_for_all(parts):
    for track in TRACKS:
        parts.upload("quiz", "Ants", 9, track=track)
        parts.upload("quiz", "Bees", 5, track=track)
    parts.stage.score()
    asked = {"team": "Ants", "status": "disqualified", "reason": "copied"}
    moves = parts.post("quiz", "/teams/status", query={"dry_run": 1}, **asked)["consequences"][
        "moves"
    ]
    assert [(m["track"], [a["team"] for a in m["awards"]]) for m in moves] == [
        *(("closed", ["Bees", "Ants"]), ("open", ["Ants"]))
    ]
    parts.upload("quiz@open", "Owls", 10)
    parts.post("quiz", "/publish", refused=409)


def test_one_fix_of_the_key_holds_on_every_track(parts):
    for track in TRACKS:
        parts.upload("quiz", "Ants", 9, track=track)
    parts.post("quiz@open", "/key/fixes", fixes=[{"id": "18", "answer": "B"}])
    parts.post("quiz", "/proposal/apply")
    assert parts.board("quiz@closed") == parts.board("quiz@open") == [("Ants", 100)]


def test_earlier_uploads_count_on_the_first_track_and_a_removed_track_loses_none(stage):
    parts = Parts(stage, deadline=None)
    stage.team("quiz", "Ants")
    parts.upload("quiz", "Ants", 3)
    stage.score()
    assert "consequences" not in parts.post("quiz", "/settings", changes={"tracks": TRACKS})
    parts.upload("quiz@open", "Ants", 7)
    assert (parts.board("quiz@closed"), parts.board("quiz@open")) == (
        [("Ants", 30)],
        [("Ants", 70)],
    )

    [lost] = parts.post("quiz", "/settings", changes={"tracks": {"open": None}})["consequences"][
        "moves"
    ]
    assert (lost["track"], lost["uploads"]) == ("open", [{"team": "Ants", "count": 1}])
    assert parts.board("quiz") == [("Ants", 30)]
    parts.post("quiz", "/settings", changes={"tracks": {"open": {}}})
    assert parts.board("quiz@open") == [("Ants", 70)]


def test_a_team_advances_from_any_track(parts):
    parts.post("quiz", "/settings", changes={"awards": {"advance": 1}})
    parts.upload("quiz@closed", "Ants", 5)
    parts.upload("quiz@open", "Owls", 5)
    parts.stage.score()
    parts.post("quiz", "/publish")
    for team in ("Ants", "Owls"):
        parts.post("quiz", "/reviews", team=team, verdict="passed")
    parts.stage.open(quiz("final", follows="quiz"))
    assert [team["name"] for team in parts.get("final", "/teams")["rows"]] == ["Ants", "Owls"]


def test_a_contest_whose_own_id_holds_the_mark_is_found(stage):
    stage.open(quiz("quiz@2027"))
    assert Parts(stage).get("quiz@2027")["id"] == "quiz@2027"


@pytest.mark.parametrize(
    ("tracks", "words"),
    [
        ({"a b": {}}, "cannot be a name"),
        ({"open": None}, "write open: {}"),
        ({"open": {"deadline": "2027-05-01"}}, "deadline"),
        ({"open": {"awards": {"counts": [1], "shares": [0.1]}}}, "tracks.open.awards"),
    ],
)
def test_a_wrong_track_is_named(tracks, words):
    with pytest.raises(ContestError) as wrong:
        spec_from({"preset": "power-qa", "tracks": tracks})
    assert words in str(wrong.value)


def test_the_organiser_adds_changes_and_removes_a_track_in_the_page(parts):
    pages, by = Pages(parts.stage), {"contest": "quiz", "token": ORGANISER_TOKEN}

    def save(track, **typed):
        asked = pages.call("organiser.ask_track", args={"id": track}, **by)
        fields = drawn_fields(asked.html, "organiser.save_track")
        return pages.do("organiser.save_track", args=fields | typed, **by)

    assert save("", name="small", **{"tracks.one.title.zh": "小模型", "level-1": "3"}).ok
    assert save("closed", **{"tracks.one.daily_limit": "", "tracks.one.total_limit": "7"}).ok
    assert "already" in save("", name="small").text
    assert pages.do("organiser.remove_track", args={"id": "open"}, **by).ok
    shown = [
        (t["title"], t["daily_limit"], t["total_limit"], t["awards"]["counts"])
        for t in parts.get("quiz")["tracks"]
    ]
    assert shown == [("Closed track", 5, 7, [1]), ("小模型", 5, None, [3])]
    logged = pages.call("organiser.show", params={"section": "audit"}, **by).text
    assert "Track: added “small”" in logged and "Track: removed “open”" in logged


def test_a_copy_is_told_with_its_use_and_rank_on_its_own_track(parts, stage):
    parts.upload("quiz@closed", "Ants", 3)
    parts.upload("quiz@open", "Bees", 3)
    stage.score()
    found = eventually(lambda: parts.get("quiz", "/insights")["findings"])
    members = [(m["team"], m["track"], m["rank"], m["use"]) for m in found["copies"][0]["members"]]
    assert members == [("Ants", "closed", 1, "counts"), ("Bees", "open", 1, "counts")]


def test_the_command_names_a_wrong_track(parts, stage, tmp_path):
    (file := tmp_path / "result").write_bytes(quiz_upload(3))
    with listening(stage.http.app) as url:
        usual = [str(file), "--server", url, "--token", stage.tokens["Ants"], "--wait", "0"]
        wrong, twice = (
            CliRunner().invoke(app, ["submit", contest, *usual, "--track", track])
            for contest, track in (("quiz", "opn"), ("quiz@open", "open"))
        )
    assert "The tracks are: closed, open" in wrong.output
    assert twice.exit_code == 0
