from concurrent.futures import ThreadPoolExecutor

import pytest

from leaderboard.service.errors import Conflict, Invalid
from leaderboard.service.teams import removal, roster, teams
from tests.support.pages import Document, Pages
from tests.support.site import quiz

UNIQUE = {"unique_contact": True}


@pytest.mark.parametrize(
    ("field", "first", "again", "other"),
    [
        ("email", "li@example.org", " LI@Example.org", "li@example.com"),
        ("email", "li@example.org", "ｌｉ+2@example.org", "l.i@example.org"),
        ("email", "li.lei@gmail.com", "lilei@googlemail.com", "lilei@example.org"),
        ("phone", "13800138000", "+86 138-0013-8000", "13800138001"),
        ("phone", "(010) 6275 1234", "００８６１０６２７５１２３４", "020 6275 1234"),
        ("phone", "13800138000 / 13900139000", "13900139000", "13700137000"),
    ],
)
def test_one_contact_registers_one_team_however_it_is_spelt(stage, field, first, again, other):
    stage.open(quiz(registration=UNIQUE))
    stage.team("quiz", "Owls", **{field: first})
    reply = stage.http.post("/api/v1/contests/quiz/teams", json={"name": "Ants", field: again})
    assert reply.status_code == 409
    assert f"({field})" in reply.text and "Owls" not in reply.text
    stage.team("quiz", "Ants", **{field: other})


@pytest.mark.parametrize("given", [{}, {"phone": "无"}, {"phone": "123"}])
def test_a_team_cannot_escape_the_rule_by_giving_no_contact(stage, given):
    stage.open(quiz(registration=UNIQUE))
    with pytest.raises(Invalid, match="give an e-mail address or a whole phone number"):
        stage.team("quiz", "Owls", **given)


@pytest.mark.parametrize("database_url", ["sqlite", "postgresql"], indirect=True)
def test_of_registrations_that_race_with_one_contact_one_is_taken(stage):
    stage.open(quiz(registration=UNIQUE))

    def register(number):
        form = {"name": f"Team {number}", "email": "li@example.org"}
        return stage.http.post("/api/v1/contests/quiz/teams", json=form).status_code

    with ThreadPoolExecutor(8) as threads:
        assert sorted(threads.map(register, range(8))) == [201, *[409] * 7]


def test_a_removed_team_frees_its_contact_and_a_disqualified_one_does_not(stage):
    stage.open(quiz(registration=UNIQUE))
    stage.open(quiz("other", registration=UNIQUE))
    stage.team("quiz", "Owls", email="li@example.org")
    stage.team("other", "Owls", email="li@example.org")
    roster.set_status(stage.site, stage.organiser, "quiz", "Owls", "disqualified", "copied")
    with pytest.raises(Conflict):
        stage.team("quiz", "Ants", email="li@example.org")
    removal.remove_teams(stage.site, stage.organiser, "quiz", ["Owls"], "not Li's")
    stage.team("quiz", "Ants", email="li@example.org")


@pytest.mark.parametrize(
    ("captain", "members", "refused"),
    [
        ("李雷", ["韩梅梅"], None),
        ("李雷", ["李 雷", "韩梅梅", "林涛"], None),
        (None, ["韩梅梅", "林涛"], None),
        ("李雷", ["李雷"], 1),
        ("李雷", ["无", "-"], 1),
        (None, [], 0),
        ("李雷", ["韩梅梅", "林涛", "魏华"], 4),
    ],
)
def test_a_team_has_the_size_that_the_contest_asks(stage, captain, members, refused):
    stage.open(quiz(registration={"min_size": 2, "max_size": 3}))
    form = {"name": "Owls", "captain": captain, "members": members}
    reply = stage.http.post("/api/v1/contests/quiz/teams", json=form)
    assert reply.status_code == (201 if refused is None else 422)
    assert refused is None or f"2 to 3 people, its captain included. You have named {refused}." in (
        reply.text
    )


def test_the_organiser_may_make_exceptions(stage):
    stage.open(quiz(registration=UNIQUE | {"min_size": 2}))
    stage.team("quiz", "Owls", email="li@example.org", members=["李雷", "韩梅梅"])
    asking = stage.site, stage.organiser, "quiz"
    teams.register(*asking, teams.TeamForm(name="Ants"))
    edited = roster.edit_team(*asking, "Ants", roster.TeamChanges(email="li@example.org"))
    assert edited.email == "li@example.org"


def test_the_form_and_the_rules_state_them(stage):
    stage.open(quiz(registration=UNIQUE | {"max_size": 3}))
    stage.open(quiz("free"))
    pages = Pages(stage)
    for view in ("submit.show", "rules.show"):
        text = pages.call(view, contest="quiz", lang="zh").text
        assert "每队最多 3 人（含队长）" in text and "只能报名一支队伍" in text
        assert "只能报名一支队伍" not in pages.call(view, contest="free", lang="zh").text
    assert "More details" not in Document(pages.call("submit.show", contest="quiz").html).text
    assert "More details" in pages.call("submit.show", contest="free").text
