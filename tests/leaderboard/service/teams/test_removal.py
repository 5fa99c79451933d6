import pytest

from leaderboard.service import audit
from leaderboard.service.access import VISITOR
from leaderboard.service.awards import reviews
from leaderboard.service.awards.awards import awards
from leaderboard.service.contests import closing
from leaderboard.service.errors import Forbidden, Invalid, NotFound
from leaderboard.service.teams import roster
from leaderboard.service.teams.leads import TeamQuery, lead_teams, leads
from leaderboard.service.teams.removal import MOST_TEAMS, remove_teams, restore_teams
from leaderboard.service.views import Paging
from tests.leaderboard.cli.test_admin_commands import admin  # noqa: F401
from tests.support.pages import Document, Pages
from tests.support.site import ORGANISER_TOKEN, quiz, quiz_upload

ONE_LINE = b'{"ID": 0, "answer": "B"}'
API = "/api/v1/contests/quiz"


@pytest.fixture
def asking(stage):
    return stage.site, stage.organiser, "quiz"


def statuses(asking):
    rows = roster.roster(*asking, roster.RosterQuery()).rows
    return {team.name: (team.status, team.status_reason) for team in rows}


def padded(stage, honest, made_up, **settings):
    """`Last` is the weakest real team, and shares its province with the made-up ones alone."""
    stage.open(quiz(questions=40, **settings))
    for number in range(honest):
        stage.clock.advance(minutes=10)
        team = stage.team("quiz", f"Real {number}")
        stage.submit("quiz", team, quiz_upload(10, 2 + number % 18, 40))
    stage.submit("quiz", stage.team("quiz", "Last", province="青海"), quiz_upload(1, 1, 40))
    for number in range(made_up):
        stage.clock.advance(minutes=10)
        stage.submit("quiz", stage.team("quiz", f"Fake {number}", province="青海"), ONE_LINE)
    stage.score()
    return [f"Fake {number}" for number in range(made_up)]


def test_49_one_line_teams_lift_the_last_of_101_until_they_are_removed(stage, asking):
    def last():
        row = next(row for row in awards(stage.site, VISITOR, "quiz").rows if row.team == "Last")
        return row.pool, row.rank, row.award, row.advances

    fakes = padded(stage, 100, 49)
    closing.close(*asking)
    stage.clock.advance(hours=1)
    closing.publish(*asking)
    reviews.record_verdict(*asking, "Last", "passed")
    stage.open(quiz("final", follows="quiz"))
    final = stage.site, stage.organiser, "final"
    assert last() == ("青海", 1, 1, True)

    (lead,) = leads(*asking, Paging()).rows
    assert (lead.likely, lead.teams, lead.provinces) == (True, fakes, ["青海"])
    stakes = lead_teams(*asking, TeamQuery(lead=lead.id)).stakes
    assert [tuple(dict(pool).values()) for pool in stakes.pools] == [
        ("青海", 50, 0, 30, 0),
        ("merged", 100, 101, 60, 63),
    ]
    assert (stakes.provinces, stakes.prizes_added) == (["青海"], 27)
    assert (stakes.awards[0].team, stakes.awards[0].after.award) == ("Last", None)

    for name in fakes:
        roster.set_status(*asking, name, "disqualified", "made up")
    assert last() == ("青海", 1, 1, True)
    assert statuses(final) == {"Last": ("active", None)}
    assert lead_teams(*asking, TeamQuery()).stakes == stakes

    before = {row.team: row.award for row in awards(*asking).rows}
    remove_teams(*asking, fakes, "made up")
    assert last() == ("merged", 101, None, False)
    assert statuses(final) == {"Last": ("unqualified", None)}
    moved = {row.team: row.award for row in awards(*asking).rows if row.award != before[row.team]}
    assert moved == {change.team: change.after.award for change in stakes.awards}
    assert leads(*asking, Paging()).rows == []

    restore_teams(*asking, fakes)
    assert last() == ("青海", 1, 1, True)


def test_a_restored_team_is_as_it_was(stage, asking):
    stage.open(quiz(registration={"approval": True}, awards={"min_pool": 2}))
    for name in ("Active", "Out", "Waiting"):
        team = stage.team("quiz", name, province="青海")
        if name != "Waiting":
            roster.set_status(*asking, name, "active")
            stage.submit("quiz", team, quiz_upload(5))
    stage.score()
    roster.set_status(*asking, "Out", "disqualified", "copied")
    stage.clock.advance(hours=1)
    closing.close(*asking)
    stage.clock.advance(hours=1)
    before, placed = statuses(asking), awards(*asking)
    assert placed.rows[0].pool == "merged"
    remove_teams(*asking, ["Out"], "first")
    done = remove_teams(*asking, before, "made up")
    assert (done.teams, done.unchanged) == (["Active", "Waiting"], ["Out"])
    assert restore_teams(*asking, before).teams == list(before)
    assert (statuses(asking), awards(*asking)) == (before, placed)

    assert restore_teams(*asking, ["active"]).unchanged == ["Active"]
    log = audit.audit_log(*asking, Paging()).rows
    assert [(e.action, e.details["teams"]) for e in log if e.action.endswith("-teams")] == [
        ("restore-teams", list(before)),
        ("remove-teams", ["Active", "Waiting"]),
        ("remove-teams", ["Out"]),
    ]


def test_one_removed_team_can_be_reinstated_and_removed_again(stage, asking):
    stage.open(quiz())
    stage.team("quiz", "Owls")
    roster.set_status(*asking, "Owls", "disqualified", "copied")
    for _ in range(2):
        remove_teams(*asking, ["Owls"], "made up")
        roster.set_status(*asking, "Owls", "active")
        assert statuses(asking) == {"Owls": ("active", None)}


def test_a_removed_finalist_stays_removed(stage, asking):
    padded(stage, 1, 0)
    closing.publish(*asking)
    reviews.record_verdict(*asking, "Real 0", "passed")
    stage.open(quiz("final", follows="quiz"))
    final = stage.site, stage.organiser, "final"
    remove_teams(*final, ["Real 0"], "made up")
    reviews.record_verdict(*asking, "Last", "passed")
    assert statuses(final)["Real 0"] == ("removed", "made up")


def test_a_removed_team_is_told_and_cannot_upload(stage, asking):
    stage.open(quiz())
    owls = stage.team("quiz", "Owls")
    remove_teams(*asking, ["Owls"], "One of sixty")
    with pytest.raises(Forbidden, match="has removed this team"):
        stage.submit("quiz", owls, quiz_upload(5))
    shown = Pages(stage).call("submit.show", contest="quiz", token=stage.tokens["Owls"]).text
    assert "has removed this team" in shown and "One of sixty" in shown


@pytest.mark.parametrize(
    ("names", "reason", "refusal"),
    [
        (["Owls"], " ", Invalid),
        ([], "made up", Invalid),
        (["Owls"] * (MOST_TEAMS + 1), "made up", Invalid),
        (["Owls", "Nobody\0\ud800"], "made up", NotFound),
    ],
)
def test_a_bad_request_removes_nobody(stage, asking, names, reason, refusal):
    stage.open(quiz())
    stage.team("quiz", "Owls")
    with pytest.raises(refusal):
        remove_teams(*asking, names, reason)
    assert statuses(asking) == {"Owls": ("active", None)}


@pytest.mark.parametrize("database_url", ["sqlite", "postgresql"], indirect=True)
def test_the_api_lists_previews_and_removes(stage, asking):
    fakes = padded(stage, 12, 7, awards={"min_pool": 8})

    def get(path, **query):
        return stage.http.get(API + path, params=query, headers=stage.bearer())

    (lead,) = get("/leads", lang="zh").json()["rows"]
    assert lead["signs"][-1]["text"] == "7 支填报的省份为青海"
    assert get("/leads/teams", lead=lead["id"], limit=1).json()["names"] == fakes
    assert get("/leads/teams", province="Qinghai").json()["names"] == ["Last", *fakes]
    assert get("/leads/teams", search="real 1").json()["total"] == 3
    assert get("/leads/teams", lead="gone").status_code == 404
    assert get("/leads/teams", lead=lead["id"], among="all").status_code == 422
    sent = {"json": {"teams": fakes, "reason": "made up"}, "headers": stage.bearer()}
    preview = stage.http.post(f"{API}/teams/remove?dry_run=true", **sent).json()
    assert "Last" in [change["team"] for change in preview["consequences"]["moves"][0]["awards"]]
    assert get("/leads").json()["removed"] == 0
    assert stage.http.post(f"{API}/teams/remove", **sent).json()["teams"] == fakes
    assert get("/leads/teams", among="removed").json()["names"] == fakes
    assert stage.http.post(f"{API}/teams/restore", **sent).json()["teams"] == fakes


def test_the_page_removes_what_is_ticked(stage, asking):
    fakes = padded(stage, 12, 7, awards={"min_pool": 8})
    pages = Pages(stage)

    def call(name, **state):
        return pages.do(f"organiser.{name}", contest="quiz", token=ORGANISER_TOKEN, **state)

    def ticks(**params):
        html = call("show", params={"section": "leads", **params}).html
        boxes = (a for _, a in Document(html).elements if a.get("type") == "checkbox")
        return [{box["name"]: box["value"]} for box in boxes]

    shown = call("show", params={"section": "leads"}).text
    assert "Stands alone only through them: Qinghai" in shown and "Last" in shown
    (group,), (_, single) = ticks(), ticks(among="all", q="Real 7")
    assert call("remove_teams", args={"reason": "made up", **group, **single}).ok
    removed = [name for name, (status, _) in statuses(asking).items() if status == "removed"]
    assert removed == ["Real 7", *fakes]
    assert call("restore_teams", args=ticks(among="removed")[0]).ok
    assert set(statuses(asking).values()) == {("active", None)}


def test_the_commands_list_save_and_remove(stage, asking, admin, tmp_path):  # noqa: F811
    fakes = padded(stage, 12, 7, awards={"min_pool": 8})
    assert "14-likely-1" in admin("leads quiz")
    listed = admin("lead-teams quiz --lead 14-likely-1 --out names.txt")
    assert "Stands alone only through them: 青海" in listed and "Last" in listed
    assert (tmp_path / "names.txt").read_text(encoding="utf-8").splitlines() == fakes
    admin("remove-teams quiz --from names.txt", code=2)
    assert "Last" in admin("remove-teams quiz --from names.txt --reason made-up --dry-run")
    assert leads(*asking, Paging()).removed == 0
    admin("remove-teams quiz --from names.txt --reason made-up", "Real 7")
    admin("restore-teams quiz", "Fake 0", "Real 7")
    assert lead_teams(*asking, TeamQuery(among="removed")).names == fakes[1:]
