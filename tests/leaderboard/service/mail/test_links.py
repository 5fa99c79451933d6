"""Confirming an address, and recovering a token."""

import sqlite3
from contextlib import closing

import pytest

from evaluators.contest.contest import Contest
from evaluators.contest.phases import phase_spec
from leaderboard.service.contests.importing import create_contest
from leaderboard.store.copying import copy_to_sqlite
from tests.support.season import FINAL, ROUND, Season
from tests.support.site import quiz
from tests.support.smtp import PUBLIC_URL

KEY = {"X-Jinbang-Registration-Key": "k" * 32}


def signs_in(stage, token, contest="quiz"):
    headers = {"Authorization": f"Bearer {token}"}
    return stage.http.get(f"/api/v1/contests/{contest}/team", headers=headers).is_success


def recovery(post, email="owls@example.org", contest="quiz"):
    post.call("/mail/recovery", contest=contest, email=email)
    (message,) = post.deliver()
    return message


def test_an_address_is_confirmed_by_its_link_and_unconfirmed_by_a_change(post):
    asked = post.team("Owls", confirmed=False)
    assert asked.link == f"{PUBLIC_URL}/?contest=quiz&tab=mail&lang=en&code={asked.code}"
    assert post.get("/team/address", "Owls")["state"] == "unconfirmed"
    post.call("/mail/token", code=asked.code, expect=422)
    post.call("/mail/confirm?dry_run", True, code=asked.code)
    assert post.get("/mail/addresses")["unconfirmed"] == ["Owls"]
    for _ in range(2):
        assert post.call("/mail/confirm", code=asked.code)["email"] == "owls@example.org"
    post.call("/teams/edit", True, team="Owls", fields={"phone": "1", "email": "OWLS@example.org"})
    assert post.get("/team/address", "Owls")["state"] == "confirmed"

    old_link = recovery(post)
    post.call("/announcements", True, text="For the old address")
    for email in ("new@example.org", "owls@example.org"):
        post.call("/teams/edit", True, team="Owls", fields={"email": email})
        (asked_again,) = post.deliver()
        assert asked_again.to == [email] and "Confirm" in asked_again.subject
        assert post.get("/team/address", "Owls")["state"] == "unconfirmed"
        post.call("/mail/confirm", code=asked.code, expect=404)
        post.call("/mail/token", code=old_link.code, expect=404)

    post.stage.clock.advance(days=7)
    post.call("/mail/confirm", code=asked_again.code, expect=409)
    post.call("/team/address?lang=zh", "Owls", headers={"Host": "elsewhere.example"})
    (requested,) = post.deliver()
    assert requested.subject == "【春季赛】请确认邮箱地址" and requested.link.startswith(PUBLIC_URL)
    post.call("/mail/confirm", code=requested.code)
    post.call("/team/address", "Owls", expect=409)


def test_a_link_gives_one_token_however_often_its_reply_is_lost(post, stage, tmp_path):
    confirmation, old = post.team("Owls"), stage.tokens["Owls"]
    stage.open(quiz("other"))
    earlier, link = recovery(post), recovery(post, "Owls@Example.org")
    post.call("/mail/token", contest="other", code=link.code, expect=404)
    post.call("/mail/token?dry_run", True, code=link.code)
    post.call("/mail/token", code=link.code, headers=dict.fromkeys(KEY, "short"), expect=422)
    assert signs_in(stage, old)

    new = post.call("/mail/token", code=link.code, headers=KEY)["token"]
    assert post.call("/mail/token", code=link.code, headers=KEY)["token"] == new
    for code, key in (
        (link.code, {}),
        (link.code, dict.fromkeys(KEY, "x" * 32)),
        (earlier.code, KEY),
    ):
        post.call("/mail/token", code=code, headers=key, expect=409)
    assert signs_in(stage, new) and not signs_in(stage, old)

    late = recovery(post)
    stage.clock.advance(hours=1)
    assert "expired" in post.call("/mail/token", code=late.code, expect=409)["detail"]

    copy_to_sqlite(stage.site.store.database, tmp_path / "copy")
    with closing(sqlite3.connect(tmp_path / "copy")) as copy:
        stored = "".join(copy.iterdump())
    assert "owls@example.org" in stored
    assert not any(one.code in stored for one in (confirmation, earlier, link, late))
    assert not any("jb_" in message.text for message in post.server.inbox)


def test_a_stranger_learns_nothing_and_floods_nobody(post, stage):
    post.team("Owls")
    post.team("Ants", confirmed=False)
    replies = [
        post.call("/mail/recovery", email=f"{name}@example.org", expect=202)
        for name in ("owls", "ants", "nobody")
    ]
    assert replies == replies[:1] * 3
    assert [message.to for message in post.deliver()] == [["owls@example.org"]]

    def mailed_after(requests):
        for _ in range(requests):
            assert post.call("/mail/recovery", email="owls@example.org") == replies[0]
            yield from post.deliver()

    assert len(list(mailed_after(6))) == 4
    stage.clock.advance(hours=1)
    assert len(list(mailed_after(6))) == 5
    stage.clock.advance(hours=1)
    assert not list(mailed_after(20))
    post.call("/mail/recovery", email="nobody@example.org", expect=429)

    for number in range(7):
        stage.team("quiz", f"Team {number}", email=f"Victim+{number}@example.org")
    assert len(post.deliver()) == 5
    assert "enough" in post.call("/team/address", "Team 6", expect=429)["detail"]
    assert post.call("/mail/addresses", True) == {"count": 1}


@pytest.mark.parametrize("has_organiser", [None, ROUND, FINAL])
def test_a_token_is_recovered_in_every_round_unless_one_has_its_own_organiser(
    post, stage, has_organiser
):
    season = Season(stage)
    post.call("/teams/edit", True, ROUND, team="Hunan 0", fields={"email": "hunan@example.org"})
    post.call("/mail/confirm", contest=ROUND, code=post.deliver()[0].code)
    assert "Hunan 0" in season.publish().hold_final()
    (verdict,) = post.deliver()
    assert "Hunan 0 已通过复现 / [" in verdict.subject
    final = quiz(FINAL, follows=ROUND)
    later = Contest("final.b", phase_spec(final.spec, {"opens": "2027-06-01"}), final.tasks)
    create_contest(stage.site, stage.organiser, later, phase_of=FINAL)

    assert post.get("/team/address", "Hunan 0", "final.b")["state"] == "confirmed"
    post.call("/staff", True, FINAL, name="Judge", role="reviewer")
    if has_organiser:
        post.call("/staff", True, has_organiser, name="Chair", role="organiser")
        post.call("/staff/revoke", True, has_organiser, name="Chair")
    link = recovery(post, "hunan@example.org", "final.b")
    token = post.call("/mail/token", contest="final.b", code=link.code)["token"]
    for contest in (ROUND, FINAL, "final.b"):
        is_replaced = contest != ROUND or not has_organiser
        assert signs_in(stage, token, contest) == is_replaced
        assert signs_in(stage, stage.tokens["Hunan 0"], contest) != is_replaced
