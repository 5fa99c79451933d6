import io
import json
import zipfile

from evaluators import load_contest
from evaluators.fields import Text
from leaderboard.service.access import viewer_of
from leaderboard.service.contests import announcements, closing
from leaderboard.service.teams import roster, teams
from tests.support.forms import Files, drawn_fields
from tests.support.idioms import FOLDER, idiom_upload
from tests.support.pages import Document
from tests.support.season import FINAL, Season
from tests.support.site import quiz, quiz_upload


def token_in(reply):
    return reply.effect("signIn")[0]["token"]


def test_the_form_asks_for_what_the_contest_requires(stage, pages):
    stage.open(quiz(registration={"required": ["members", "province"], "agreement": "Keep it."}))
    html = pages.call("submit.show").html
    required = {a["name"] for _, a in Document(html).elements if "required" in a}
    assert required == {"name", "members", "province", "file"}
    typed = {"name": "Owls", "members": "Al Li，波、 Cy,", "province": "云南", "agrees": "on"}
    sent = drawn_fields(html, "submit.register_team") | typed
    token = token_in(pages.call("submit.register_team", args=sent))
    team = teams.own_team(stage.site, viewer_of(stage.site, token), "quiz")
    assert (team.members, team.province, team.agreed) == (["Al Li", "波", "Cy"], "云南", True)


def test_the_window_is_told(stage, pages):
    stage.open(quiz(registration={"opens": "2027-03-02", "closes": "2027-03-03"}))
    for told in ("opens at 2027-03-02 00:00", *["closes at 2027-03-03 23:59"] * 2, "is closed"):
        assert f"Registration {told}" in pages.call("submit.show").text
        stage.clock.advance(days=1)


def test_the_questions_need_the_agreement_and_a_renewed_token_ends_the_old(stage, pages):
    stage.team(stage.open(quiz(registration={"agreement": "Keep it."})), "Owls")
    own = {"token": stage.tokens["Owls"]}
    assert "Keep it." in pages.call("submit.show", **own).text
    assert not pages.call("submit.download_questions", **own).downloads
    assert pages.call("submit.accept_agreement", **own).ok
    renewed = token_in(pages.call("submit.renew_token", **own))
    assert not pages.call("submit.download_questions", **own).downloads
    (archive,) = pages.call("submit.download_questions", token=renewed).downloads.values()
    records = json.loads(zipfile.ZipFile(io.BytesIO(archive)).read("quiz/data/questions.json"))
    assert len(records) == 20 and not {"answer", "split"} & set(records[0])


def test_registration_and_sign_in_are_limited_by_address(stage, pages):
    stage.open(quiz())
    stage.site.registrations.per_minute = stage.site.wrong_tokens.per_minute = 2

    def said(handler, host, **args):
        return pages.call(handler, args=args, address=host).text

    for handler, field in (("submit.register_team", "name"), ("shell.sign_in", "token")):
        replies = [said(handler, "campus", **{field: f"x{n}"}) for n in range(3)]
        assert ["Too many" in reply for reply in replies] == [False, False, True]
        assert "Too many" not in said(handler, "home", **{field: "y"})


def test_the_header_counts_down_and_dates_announcements(stage, pages):
    stage.open(quiz(opens="2027-03-01 11:00", deadline="2027-03-01 13:00"))
    announcements.announce(stage.site, stage.organiser, "quiz", Text(en="Soon", zh="快了"))
    assert "2027-03-01 10:00 快了" in pages.call("shell.header", lang="zh").text
    for left in ([3600], [3600], []):
        elements, now = (
            Document(pages.call("shell.header").html).elements,
            stage.clock().timestamp(),
        )
        assert [int(a["data-ends"]) - now for _, a in elements if "data-ends" in a] == left
        stage.clock.advance(hours=2)


def test_only_a_shortlisted_team_is_asked_for_its_report(stage, pages):
    stage.open(quiz(awards={"counts": [1]}))
    for name, right in (("Owls", 9), ("Ants", 5)):
        stage.submit("quiz", stage.team("quiz", name), quiz_upload(right, right))
    stage.score()
    owls, ants = ({"token": stage.tokens[name]} for name in ("Owls", "Ants"))
    assert "shortlisted" not in pages.call("submit.show", **owls).text
    closing.publish(stage.site, stage.organiser, "quiz")
    assert "shortlisted" in pages.call("submit.show", **owls).text
    assert "shortlisted" not in pages.call("submit.show", **ants).text
    assert not pages.call("submit.hand_in", args={"code_url": "javascript:1"}, **owls).ok
    assert pages.call("submit.hand_in", args={"report": Files({"r.pdf": b"\0"})}, **owls).ok
    assert pages.call("submit.download_report", **owls).downloads == {"r.pdf": b"\0"}
    assert not pages.call("submit.download_report", args={"team": "Owls"}, **ants).downloads


def test_awards_open_on_the_teams_own_pool_and_search_finds_any(stage, pages):
    stage.open(quiz(awards={"min_pool": 2}))
    for name, province in (("Owls", "云南"), ("Ants", "云南"), ("Bees", "四川")):
        stage.submit("quiz", stage.team("quiz", name, province=province), quiz_upload(5, 5))
    stage.score()
    closing.publish(stage.site, stage.organiser, "quiz")
    assert "Yunnan · Teams: 2" in pages.call("awards.show").text
    assert "Bees" not in pages.call("awards.show").text
    assert "Bees" in pages.call("awards.show", token=stage.tokens["Bees"]).text
    assert "Bees" in pages.call("awards.show", params={"q": "BEE"}).text


def test_the_rules_state_registration_reproduction_and_the_defence(stage, pages):
    stage.open(quiz(registration={"required": ["email"], "approval": True}))
    stage.open(quiz("final", follows="quiz"))
    text = pages.call("rules.show", contest="quiz").text
    assert "Team name, E-mail" in text and "approves each" in text and "next moves up" in text
    assert "30% the defence mark" in pages.call("rules.show", contest="final").text


def test_a_finals_total_adds_up_from_the_parts_beside_it(stage, pages):
    season = Season(stage)
    first, *_ = season.publish().hold_final()
    season.post("/defence", FINAL, team=first, mark=87.25)
    season.post("/publish", FINAL)
    text = pages.call("awards.show", contest=FINAL).text
    assert "Board 90.0000 · defence 87.2500" in text and "89.1750" in text


def test_the_idiom_quiz_ranks_and_asks_before_a_task_is_dropped(stage, pages):
    contest = stage.open(load_contest(FOLDER))
    for name, wrong in (("Owls", ["fill"]), ("Ants", []), ("Bees", ["fill", "tone"])):
        viewer = stage.team(contest, name, captain=name, email="a@example.org")
        roster.set_status(stage.site, stage.organiser, contest, name, "active")
        stage.submit(contest, viewer, idiom_upload(wrong), f"{name}.jsonl")
    stage.score()
    rows = stage.http.get(f"/api/v1/contests/{contest}/boards/A").json()["rows"]
    ranked = [(row["team"], round(row["score"], 2)) for row in rows]
    assert ranked == [("Ants", 100), ("Owls", 66.67), ("Bees", 33.33)]

    short = {"file": Files({"Owls.jsonl": idiom_upload().splitlines()[0]})}
    own = {"token": stage.tokens["Owls"], "request_key": "k"}
    asked = pages.call("submit.submit_file", args=short | {"drops": "stale"}, **own)
    assert "answered Fill the gap, Praise or blame, and" in asked.text
    assert "4 / 5" in pages.call("submit.show", **own).text
    (anyway,) = [{a["name"]: a["value"]} for _, a in Document(asked.html).elements if "form" in a]
    assert pages.call("submit.submit_file", args=short | anyway, **own).ok
    assert "3 / 5" in pages.call("submit.show", **own).text
