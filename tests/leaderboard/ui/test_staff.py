"""A contest's own organisers and reviewers, over the API and in the pages."""

import re

import pytest

from leaderboard.service import staff
from leaderboard.service.access import viewer_of
from leaderboard.service.contests import closing
from leaderboard.service.errors import Forbidden
from tests.support.forms import Files
from tests.support.pages import Document
from tests.support.site import quiz, quiz_upload
from tests.support.staffed import Staffed


@pytest.fixture
def site(stage):
    return Staffed(stage)


def desk(pages, site, who, contest="quiz.b", **params):
    return pages.call("organiser.show", contest=contest, token=site.tokens[who], params=params)


def sections(reply):
    links = (a["href"] for tag, a in Document(reply.html).elements if tag == "a")
    return {found[1] for link in links if (found := re.search(r"section=([\w-]+)$", link))}


def test_a_token_signs_with_its_name_until_it_is_revoked(site, stage, pages):
    forged = stage.bearer("Chair") | {"X-Jinbang-Actor": "Somebody"}
    stage.http.post("/api/v1/contests/quiz.b/close", json={}, headers=forged).raise_for_status()
    site.do("quiz.b/reviews", "Judge", team="Owls", verdict="failed")
    log = site.get("quiz/audit", "Chair").json()["rows"]
    signed = {row["action"]: (row["actor"], row["role"], row["contest"]) for row in log}
    assert signed["close"] == ("Chair", "organiser", "quiz.b")
    assert signed["review"] == ("Judge", "reviewer", "quiz.b")
    assert signed["give-token"] == ("organiser", None, "quiz")
    shown = desk(pages, site, "Chair", section="audit").text
    assert "Gave Judge a token (Reviewer) First phase" in shown
    assert "The awards changed as a result Finals Open" in shown
    assert not pages.call("organiser.sign_as", contest="quiz", token=site.tokens["Chair"]).ok

    under_way = viewer_of(stage.site, site.tokens["Chair"])
    listed = site.do("quiz.b@small/staff/revoke", name="ｃhair")
    assert [(r["name"], bool(r["revoked_at"])) for r in listed["rows"]] == [
        ("Chair", True),
        ("Judge", False),
    ]
    refused = site.get("quiz/key", "Chair")
    assert (refused.status_code, "revoked" in refused.text) == (401, True)
    with pytest.raises(Forbidden):
        closing.reopen(stage.site, under_way, "quiz.b")
    assert site.post("quiz/staff/revoke", name="Chair").status_code == 404
    assert site.do("quiz/staff", name="Chair", role="reviewer")["token"] != site.tokens["Chair"]
    stored = b"".join(f.read_bytes() for f in stage.site.store.data_dir.rglob("*") if f.is_file())
    assert site.tokens["Judge"].encode() not in stored


def test_names_roles_and_numbers_are_checked(site, monkeypatch):
    def refusal(name, role="reviewer", **more):
        return site.post("quiz/staff", name=name, role=role, **more).json()["detail"]

    for name in (
        "organiser",
        "ＯＲＧＡＮＩＳＥＲ",
        "主办方",
        "Auto\u200bmatic",
        "jin bang",
        "系统",
    ):
        assert "uses" in refusal(name)
    assert "Give the name" in refusal(" \u3164")
    assert "60" in refusal("x" * 61)
    assert "“Judge” already has" in refusal("JUDGE", "organiser")
    assert "not a role" in refusal("New", "owner")
    assert "32" in refusal("New", key="short")
    monkeypatch.setattr(staff, "MOST_TOKENS", 2)
    assert "2 tokens at most" in refusal("New")
    assert site.do("other/staff", name="Judge", role="reviewer")["name"] == "Judge"


def test_a_lost_reply_gets_the_same_token_and_a_dry_run_none(site, pages):
    def give(attempt):
        asked = {"args": {"name": "<b>Late</b>", "role": "reviewer"}, "request_key": "k" * 40}
        owner = site.tokens["owner"]
        return pages.call(
            "organiser.give_token", contest="quiz", token=owner, attempt=attempt, **asked
        )

    first, again = give(0), give(1)
    assert re.search(r"jb_[\w-]{32}", first.text)
    assert again.text == first.text
    assert "<b>Late</b>" in first.text
    site.do("quiz/staff?dry_run", name="Never", role="organiser")
    given = [
        r["details"]["name"]
        for r in site.get("quiz/audit").json()["rows"]
        if "token" in r["action"]
    ]
    assert given == ["<b>Late</b>", "Judge", "Chair"]
    site.do("quiz/staff/revoke", name="<b>Late</b>")
    assert "has since been revoked" in give(2).text
    assert "Revoked tokens (1)" in desk(pages, site, "owner", section="staff").text


def test_each_role_gets_its_own_sections_and_all_of_them_draw(site, pages):
    every, own = (sections(desk(pages, site, who, section="queue")) for who in ("owner", "Chair"))
    assert every - own == {"staff", "site", "new"}
    assert sections(desk(pages, site, "Judge", section="key")) == {"hand-ins", "reproduction"}
    assert "Only the organiser" in desk(pages, site, "Neighbour").text
    for who, names in (("Chair", own), ("Judge", ("hand-ins", "reproduction"))):
        for name in names:
            assert desk(pages, site, who, "quiz.b@small", section=name).ok, name


def test_staff_reach_nothing_of_the_site_or_of_another_contest(site, stage):
    upload = site.get("quiz.b/submissions", "Owls").json()["submissions"][0]["id"]
    for who in ("Chair", "Judge", "Neighbour"):
        for path in ("backup", "hidden-contests", "contests/quiz/staff"):
            assert stage.http.get(f"/api/v1/{path}", headers=stage.bearer(who)).status_code == 403
        assert site.post("quiz/staff", who, name="Friend", role="organiser").status_code == 403
        assert site.post("quiz/staff/revoke", who, name="Judge").status_code == 403
    for who in ("Judge", "Neighbour"):
        for path in ("key", "settings", "teams", "audit", "queue", "boards/B", "certificates"):
            assert site.get(f"quiz.b/{path}", who).status_code == 403, path
        assert site.get(f"quiz.b/submissions/{upload}/file", who).status_code == 401
    assert site.get(f"other/submissions/{upload}/file", "Neighbour").status_code == 404

    def change(who, **settings):
        return site.post("other/settings", who, changes=settings)

    assert change("Neighbour", follows="quiz").status_code == 403
    assert "limits.upload_mb" in change("Neighbour", limits={"upload_mb": 9000}).json()["detail"]
    assert change("owner", limits={"upload_mb": 9000}).is_success
    assert change("Neighbour", limits={"upload_mb": 8000}).is_success


def test_a_reviewer_sees_scores_only_once_uploads_have_closed(site, pages):
    for path in ("reviews", "reproductions", "awards", "results.html"):
        assert site.get(f"quiz.b/{path}", "Judge", team="Owls").status_code == 403
    trial = site.post("quiz.b/reviews?dry_run", "Judge", team="Owls", verdict="failed")
    assert trial.status_code == 403
    assert site.post("quiz.b/defence?dry_run", "Judge", team="Owls", mark=1).status_code == 403
    assert "once uploads have closed" in desk(pages, site, "Judge", section="reproduction").text
    assert (
        "Owls" not in pages.call("awards.show", contest="quiz.b", token=site.tokens["Judge"]).text
    )

    site.do("quiz.b/close", "Chair")
    listed = desk(pages, site, "Judge", "quiz.b@small").text
    assert listed.index("Wrens") < listed.index("Owls")
    assert "on every track of this phase" in listed
    one = desk(pages, site, "Judge", team="Owls").html
    assert "organiser.review" in one
    assert not re.search("organiser.(reproduce|download_upload)", one)
    assert site.get("quiz.b/results.html", "Judge").is_success

    rerun = {"contest": "quiz.b", "args": {"team": "Owls", "file": Files({"a": quiz_upload(5, 9)})}}
    assert not pages.call("organiser.reproduce", token=site.tokens["Judge"], **rerun).ok
    assert pages.do("organiser.reproduce", token=site.tokens["Chair"], **rerun).ok
    verdict = {"team": "Owls", "verdict": "failed"}
    assert pages.do(
        "organiser.review", contest="quiz.b", token=site.tokens["Judge"], args=verdict
    ).ok
    for track in ("open", "small"):
        placed = site.get(f"quiz.b@{track}/awards", "Judge").json()["rows"]
        assert [row["team"] for row in placed] == ["Wrens", "Larks"]


def test_a_token_that_an_organiser_replaces_opens_no_other_round(site, stage):
    site.confirm_awards()
    stage.open(quiz("final", follows="quiz.b"))
    site.tokens["Host"] = site.do("final/staff", name="Host", role="organiser")["token"]
    for who, own, other in (("Host", "final", "quiz.b"), ("Chair", "quiz.b", "final")):
        team = "Owls" if who == "Host" else "Wrens"
        site.tokens["taken"] = site.do(f"{own}/teams/token", who, team=team)["token"]
        assert site.get(f"{own}/team", "taken").is_success
        assert site.get(f"{other}/team", "taken").status_code == 401
        assert site.get(f"{other}/team", team).is_success
