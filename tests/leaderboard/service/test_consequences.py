import pytest
from sqlalchemy import select

from evaluators.contest.folder import key_files
from leaderboard.store.tables import Base, ResultRow, SubmissionRow
from tests.support.season import FINAL, ROUND, Season
from tests.support.site import ORGANISER_TOKEN, quiz, quiz_upload
from tests.support.surface import Surface


@pytest.fixture
def season(stage):
    return Season(stage)


def prize_changes(moves):
    return {
        change["team"]: tuple(
            change[side] and change[side]["award"] for side in ("before", "after")
        )
        for change in moves["awards"]
    }


def test_a_void_after_the_close_leaves_its_pool_as_large(season):
    before = season.publish().awards()
    last = f"/submissions/{season.uploads['Hunan 4']}/void"
    [moves] = season.post(last, reason="copied")["consequences"]["moves"]
    assert (moves["awards"], moves["uploads"]) == ([], [{"team": "Hunan 4", "count": 1}])
    assert season.awards() == before
    # Giving another reason must not move the time of the void.
    assert "consequences" not in season.post(last, reason="copied, on a second look")


def test_a_void_before_the_close_does_not(season):
    season.post(f"/submissions/{season.uploads['Hunan 4']}/void", reason="copied")
    season.publish()
    assert {row["pool"] for row in season.get("/awards")["rows"]} == {"merged"}


def test_judging_all_together_names_who_loses_a_prize_and_a_place_in_the_final(season):
    season.publish().hold_final()
    before, changes = season.awards(), {"awards": {"by_province": False, "advance": 1}}
    found = season.dry_run("/settings", changes=changes)
    here, final = found["moves"]
    assert prize_changes(here)["Hunan 3"] == (3, 3) and prize_changes(here)["Hubei 0"] == (1, 1)
    assert {"team": "Anhui 0", "change": "ejected"} in final["entries"]
    assert season.awards() == before and "Anhui 0" in season.admitted()

    season.post("/settings", query={"confirm": found["code"]}, changes=changes)
    assert "Anhui 0" not in season.admitted()
    logged = season.get("/audit")["rows"][0]
    assert (logged["action"], logged["details"]["awards"]) == ("move-awards", here["awards"])


def test_a_code_holds_only_for_the_consequences_that_it_came_with(season):
    season.publish()
    failing = {"team": "Hunan 0", "verdict": "failed"}
    code = season.dry_run("/reviews", **failing)["code"]
    season.post("/teams/status", team="Hunan 1", status="disqualified", reason="late report")
    refused = season.request("/reviews", query={"confirm": code}, json=failing)
    assert refused.status_code == 409 and "Hunan 0" in season.awards()
    assert prize_changes(refused.json()["consequences"]["moves"][0])["Hunan 2"] == (2, 1)


def test_uploads_that_keep_coming_do_not_outdate_a_code(stage, season):
    voiding = f"/submissions/{season.uploads['Hubei 0']}/void"
    code = season.dry_run(voiding, reason="copied")["code"]
    stage.submit(ROUND, stage.team(ROUND, "Late"), quiz_upload(10, 10))
    stage.score()
    assert season.post(voiding, query={"confirm": code}, reason="copied")["voided"]


def test_a_deadline_a_year_early_is_named_before_and_after(season):
    changes = {"deadline": "2026-03-20"}
    found = season.dry_run("/settings", changes=changes)
    assert "2026-03-20 23:59 (Asia/Shanghai), has already passed" in found["warnings"][0]
    assert sum(lost["count"] for lost in found["moves"][0]["uploads"]) == 12
    assert len(season.get("/boards/A")["rows"]) == 12
    season.post("/settings", changes=changes)
    nobody, late = season.dry_run("/publish")["warnings"]
    assert "No team is ranked" in nobody and "before them: 12" in late
    season.post("/settings", changes={"deadline": "2027-03-20"})
    assert len(season.get("/boards/A")["rows"]) == 12


def test_a_key_fix_in_a_final_shows_prizes_that_swap_where_no_rank_moves(stage, season):
    first, second, *_ = season.publish().hold_final()
    season.post("/defence", FINAL, team=first, mark=50)
    season.post("/defence", FINAL, team=second, mark=75)
    assert season.awards(FINAL)[second][0] == 1
    # On eight items of ten, the first team's lead on the board is worth more.
    fixes = [{"id": 1, "withdrawn": True}, {"id": 3, "withdrawn": True}]
    assert "joins the proposal" in season.dry_run("/key/fixes", FINAL, fixes=fixes)["warnings"][0]
    season.post("/key/fixes", FINAL, fixes=fixes)
    too_soon = season.request("/proposal/apply", FINAL, {"dry_run": True}, json={})
    assert too_soon.status_code == 409 and "Start the preview" in too_soon.text
    stage.score()
    moves = season.get("/proposal", FINAL)["proposal"]["moves"]
    assert moves["ranks"] == {} and prize_changes(moves) == {first: (2, 1), second: (1, 2)}
    assert season.dry_run("/proposal/apply", FINAL)["moves"] == [moves]


def test_publishing_a_final_names_the_teams_without_a_mark(season):
    *marked, forgotten = season.publish().hold_final()
    for team in marked:
        season.post("/defence", FINAL, team=team, mark=80)
    [warning] = season.post("/publish", FINAL)["consequences"]["warnings"]
    assert f"counts as 0: 1 ({forgotten})" in warning


@pytest.mark.parametrize(("advance", "said"), [(0, "no prize on to a final"), (2, "yet")])
def test_a_final_of_nobody_is_not_made_without_a_word(stage, season, advance, said):
    season.request("/settings", json={"changes": {"awards": {"advance": advance}}})
    sent = {
        "data": {"id": FINAL, "settings": "{preset: power-qa, follows: round}"},
        "files": {"file": ("questions.json", key_files(quiz())["questions.json"])},
        "headers": stage.bearer(),
    }
    assert said in stage.http.post("/api/v1/drafts", **sent).text
    asked = stage.http.post("/api/v1/contests?confirm=", **sent)
    assert asked.status_code == 409 and said in asked.json()["consequences"]["warnings"][0]
    assert said in stage.http.post("/api/v1/contests", **sent).text


def test_an_emailed_upload_is_scored_to_show_what_it_moves(stage, season):
    arrived = stage.clock().isoformat()
    stage.clock.advance(days=30)
    asked = season.enter("Hunan 4", quiz_upload(10, 10), query={"dry_run": 1}, arrived=arrived)
    [moves] = asked.json()["consequences"]["moves"]
    assert prize_changes(moves)["Hunan 4"] == (None, 1) and "Hunan 4" not in season.awards()
    code = {"confirm": asked.json()["consequences"]["code"]}
    assert season.enter("Hunan 4", quiz_upload(10, 10), query=code, arrived=arrived).is_success
    assert season.get("/audit")["rows"][0]["details"]["awards"] == moves["awards"]


def test_undoing_a_fix_leaves_no_proposal(season):
    assert season.post("/key/fixes", fixes=[{"id": 1, "answer": "B"}])["proposal"]
    assert season.post("/key/fixes", fixes=[{"id": 1, "answer": "A"}])["proposal"] is None
    assert season.post("/publish")["phase"] == "published"


def test_shares_of_more_than_all_teams_are_refused_but_stored_ones_open(stage, season):
    shares = {"awards": {"shares": [0.6, 0.6, 0.3]}}
    assert "add up to 150%" in season.request("/settings", json={"changes": shares}).text
    season.post("/settings", changes={"awards": {"shares": [0.1, 0.2, 0.7]}})
    stage.open(stored := quiz("old", **shares))
    assert "add up to 150%" in str(stored.warnings[0].text)
    season.post("/settings", "old", changes={"daily_limit": 5})


def test_a_dry_run_changes_nothing_on_any_route(stage, season):
    def database():
        with stage.site.store.read_transaction() as session:
            return [session.execute(select(t)).all() for t in Base.metadata.sorted_tables]

    values = {"team": ["Hunan 0"], "submission": [season.uploads["Hunan 0"]], "item": ["1"]}
    surface, before = Surface(stage, ROUND, quiz_upload(5), **values), database()
    previewed = set()
    for route in (route for route in surface.routes if route.method == "POST"):
        asking = route.usual() | {"dry_run": "true"}
        assert route.call(stage.tokens["Hunan 0"], asking).status == 403, route.name
        previewed |= (
            {route.name} if '"consequences"' in route.call(ORGANISER_TOKEN, asking).text else set()
        )
        assert database() == before, route.name
    assert len(previewed) > 12


@pytest.mark.parametrize(("written", "status"), [("dry_run", 200), ("dry_run=perhaps", 422)])
def test_a_dry_run_that_is_written_oddly_is_never_a_real_one(stage, season, written, status):
    url = f"/api/v1/contests/{ROUND}/close?{written}"
    assert stage.http.post(url, headers=stage.bearer()).status_code == status
    assert season.get("")["phase"] == "open"


def test_a_dry_run_in_the_body_is_refused(season):
    assert season.request("/close", json={"dry_run": True}).status_code == 422
    assert season.enter("Hunan 4", quiz_upload(9), dry_run="true").status_code == 422
    assert season.get("")["phase"] == "open"


def test_a_code_confirms_no_other_action_of_its_kind(season):
    code = season.dry_run("/teams/status", team="Hunan 4", status="disqualified", reason="x")[
        "code"
    ]
    other = {"team": "Hunan 0", "status": "disqualified", "reason": "x"}
    assert season.request("/teams/status", query={"confirm": code}, json=other).status_code == 409


def test_a_voided_upload_holds_its_pool_before_it_is_rescored(stage, season):
    season.publish().post(f"/submissions/{season.uploads['Hunan 4']}/void", reason="copied")
    season.post("/key/fixes", fixes=[{"id": 19, "withdrawn": True}])
    with stage.site.store.read_transaction() as session:
        voided = select(ResultRow.id).join(SubmissionRow).filter_by(voided=True)
        held_back = session.scalars(voided).all()
    for due in stage.due():
        if due.slice.result_id not in held_back:
            stage.runner.run(due.slice)
    assert season.post("/proposal/apply")["proposal"] is None and stage.due()
    assert "湖南" in {row["pool"] for row in season.get("/awards")["rows"]}


def test_opening_the_answers_and_a_contest_that_is_born_closed_are_warned_of(stage, season):
    [warning] = season.dry_run("/settings", changes={"answers": "public"})["warnings"]
    assert "download the right answers" in warning
    sent = {
        "data": {"id": "new", "settings": "{preset: power-qa, deadline: 2026-03-20}"},
        "files": {"file": ("questions.json", key_files(quiz())["questions.json"])},
    }
    asked = stage.http.post("/api/v1/contests?confirm=", headers=stage.bearer(), **sent)
    assert asked.status_code == 409 and "has already passed" in asked.text


def test_saying_more_of_hidden_scores_is_warned_of(season):
    def warnings(**changes):
        return len(season.dry_run("/settings", changes=changes)["warnings"])

    assert warnings(feedback="rounded") == 0
    season.post("/settings", changes={"feedback": "rounded"})
    assert (warnings(feedback="none"), warnings(feedback_step=0.01), warnings(daily_limit=2)) == (
        0,
        1,
        0,
    )
    season.post("/settings", changes={"feedback": "none"})
    assert warnings(feedback="rounded") == len(season.dry_run("/close")["warnings"]) == 1
