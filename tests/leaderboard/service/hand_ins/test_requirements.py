"""Who owes an item, and what waits for it, over phases, tracks and rounds."""

from leaderboard.service.access import viewer_of
from leaderboard.service.playground.questions import pool_of
from tests.support.parts import LATER, TRACKS
from tests.support.site import quiz


def test_the_data_of_every_phase_waits_for_the_item(desk, stage):
    desk.open({"nda": {"title": "Signed NDA", "required_for": "data"}}, answers="public")
    desk.add_phase()
    stage.clock.advance(days=10)

    def refusals():
        asked = [(phase, path) for phase in ("quiz", LATER) for path in ("/questions", "/items")]
        return {desk.get(phase, path, "Owls", 403)["detail"] for phase, path in asked}

    desk.get("quiz", "/items", False, 401)
    told = "The data opens to your team once the organiser has accepted: “Signed NDA (nda)” ({})."
    assert refusals() == {told.format("not handed in yet")}
    desk.send("Owls", "nda", b"signed", contest=LATER)
    assert refusals() == {told.format("waiting for the organiser")}
    desk.accept("Owls", "nda")
    for phase in ("quiz", LATER):
        assert desk.get(phase, "/questions", "Owls").startswith(b"PK")
        assert desk.get(phase, "/items", "Owls")["total"]
        desk.get(phase, "/questions", "Wrens", 403)
    warned = desk.give_back("Owls", "nda")["consequences"]["warnings"]
    assert "gets no data" in warned[0] and refusals() == {told.format("returned to you")}
    assert pool_of(stage.site, viewer_of(stage.site, stage.tokens["Owls"]), "quiz", None).closed
    # On paper.
    desk.accept("Wrens", "nda", 0)
    assert desk.get(LATER, "/questions", "Wrens").startswith(b"PK")


def test_ranked_and_awarded_span_phases_and_tracks_and_tell_nothing_early(desk, stage):
    items = {"report": {"owed_by": "ranked"}, "code": {"owed_by": "awarded"}}
    desk.open(items, tracks=TRACKS, gives_awards=False, feedback="none")
    desk.add_phase(feedback="none")
    for team in ("Larks", "Idle"):
        stage.team("quiz", team)

    def owing(item):
        own = [team for team in ("Owls", "Wrens", "Larks", "Idle") if desk.own(team, item)["owed"]]
        assert own == list(desk.listed(item, contest=f"{LATER}@open"))
        return own

    desk.upload("quiz@open", "Owls", 9)
    stage.score()
    assert owing("report") == ["Owls"]
    desk.post("quiz", "/publish")
    stage.clock.advance(days=10)
    desk.upload(f"{LATER}@closed", "Owls", 5)
    desk.upload(f"{LATER}@closed", "Wrens", 15)
    desk.upload(f"{LATER}@open", "Larks", 1)
    stage.score()
    assert owing("report") == ["Owls", "Wrens", "Larks"]
    desk.post(LATER, "/close")
    assert owing("code") == []
    assert desk.own("Wrens", "code") == desk.own("Owls", "code") | {"team": "Wrens"}
    desk.post(LATER, "/publish")
    assert owing("code") == ["Wrens", "Larks"]


def test_an_award_and_a_place_in_the_final_wait_for_the_item(desk, stage):
    desk.open({"report": {"owed_by": "ranked", "required_for": "award"}})
    desk.add_phase(awards={"counts": [1], "advance": 1})
    stage.open(quiz("final", follows=LATER))
    stage.clock.advance(days=10)
    desk.upload(LATER, "Owls", 5)
    desk.upload(LATER, "Wrens", 15)
    stage.score()
    desk.post(LATER, "/publish")
    desk.post(LATER, "/reviews", team="Wrens", verdict="passed")

    def standing():
        public, staffs = (desk.get(LATER, "/awards", by)["rows"][0] for by in (False, "Rev"))
        assert public == staffs | {"team": "Wrens", "lacks": None}
        finalists = desk.get("final", "/teams?status=active")["rows"]
        return public["provisional"], staffs["lacks"], [team["name"] for team in finalists]

    desk.send("Wrens", "report", b"report")
    assert standing() == (True, ["report"], [])
    desk.accept("Wrens", "report", query={"dry_run": True})
    assert standing() == (True, ["report"], [])
    desk.accept("Wrens", "report")
    assert standing() == (False, [], ["Wrens"])
    desk.give_back("Wrens", "report")
    assert standing() == (True, ["report"], [])
    desk.post(LATER, "/hand-ins/report/remove")
    assert standing() == (False, [], ["Wrens"])
