"""What teams are mailed of an organiser's actions."""

from leaderboard.service.access import viewer_of
from leaderboard.service.hand_ins import deciding
from tests.support.site import quiz, quiz_upload


def subjects(post):
    return [message.subject.partition("] ")[2] for message in post.deliver()]


def test_approvals_and_refusals_reach_confirmed_addresses_once(post, stage):
    stage.open(quiz("vetted", title="Vetted", registration={"approval": True}))
    for name in ("Owls", "Ants", "Bees"):
        post.team(name, contest="vetted", confirmed=name != "Bees")

    def decide(team, status, query="", **more):
        post.call(f"/teams/status{query}", True, "vetted", team=team, status=status, **more)

    decide("Owls", "active", "?dry_run")
    assert subjects(post) == []
    for team in ("Owls", "Owls", "Bees"):
        decide(team, "active", reason="for the log alone")
    decide("Ants", "disqualified", reason="No institution")
    approved, refused = post.deliver()
    assert approved.subject == "[Vetted] Owls is approved" and "log" not in approved.text
    assert refused.to == ["ants@example.org"] and "Reason: No institution" in refused.text
    assert "turned down" in refused.text

    decide("Owls", "disqualified", reason="A slip")
    decide("Owls", "active")
    assert subjects(post) == ["Owls is reinstated"]
    post.call("/teams/remove?confirm=stale", True, "vetted", 409, teams=["Owls"], reason="Made up")
    assert subjects(post) == []
    post.call("/teams/remove", True, "vetted", teams=["Owls"], reason="Made up")
    assert subjects(post) == ["Owls was removed"]


def test_a_pass_is_mailed_only_once_it_is_published(post, stage):
    for name in ("Owls", "Ants"):
        post.team(name)
        stage.submit("quiz", viewer_of(stage.site, stage.tokens[name]), quiz_upload(5, 5))
    stage.score()
    post.call("/reviews", True, team="Owls", verdict="passed", reason="Matched")
    assert subjects(post) == []

    withdrawn = []
    for then in ("open", "passed"):
        post.call("/reviews", True, team="Ants", verdict="failed", reason="No code")
        assert "Reason: No code" in post.deliver()[0].text
        post.call("/reviews", True, team="Ants", verdict=then, reason=f"It is {then}")
        withdrawn += [(message.subject, message.text) for message in post.deliver()]
    assert withdrawn[0] == withdrawn[1] and "withdrawn" in withdrawn[0][0]

    post.call("/publish?dry_run", True)
    assert subjects(post) == []
    post.call("/publish", True)
    post.call("/publish", True)
    assert subjects(post) == ["Owls has passed reproduction", "Ants has passed reproduction"]


def test_an_announcement_is_in_the_teams_language_or_in_both(post):
    for name, language in (("Owls", "en"), ("Ants", "zh-CN"), ("Bees", None)):
        post.team(name, language=language)
    slip = post.call("/announcements", True, text="A slip")
    post.call(f"/announcements/{slip['id']}/retract", True)
    post.call("/announcements", True, text={"en": "One\n.\nweek {more}", "zh": "延长一周"})
    post.call("/mail/recovery", email="bees@example.org")
    urgent, *rest = post.deliver()
    assert "A new token" in urgent.subject
    said = [("One\r\n.\r\nweek {more}" in one.text, "延长一周" in one.text) for one in rest]
    assert said == [(True, False), (False, True), (True, True)]


def test_decisions_on_hand_ins_are_mailed(post, stage):
    stage.open(quiz("signed", hand_ins={"form": {"title": {"en": "Agreement", "zh": "协议"}}}))
    post.team("Owls", contest="signed")
    post.team("Ants", contest="signed", language="zh")
    asking = stage.site, stage.organiser, "signed", "form"
    deciding.accept(*asking, {"Owls": 0, "Ants": 0})
    owls, ants = post.deliver()
    assert owls.subject.endswith("Accepted: Agreement") and ants.subject.endswith(
        "材料已通过：协议"
    )
    deciding.give_back(*asking, "Owls", 1, "Not signed")
    (returned,) = post.deliver()
    assert "Reason: Not signed" in returned.text and "tab=handins" in returned.link


def test_a_teams_text_stays_text(post):
    names = [
        "=?utf-8?q?x=0D=0ABcc:_a@example.org?=",
        'a\r\nBcc: b@example.org, "<c>" {team}',
        "队" * 60,
    ]
    for number, name in enumerate(names):
        post.team(name, f"team{number}@例子.example")
        post.call("/teams/status", True, team=name, status="disqualified", reason="x\r\n.\r\nQUIT")
        (message,), shown = post.deliver(), " ".join(name.split())
        assert message.subject == f"[Spring Quiz] {shown} is disqualified"
        assert f"“{shown}”" in message.text and "Reason: x . QUIT" in message.text
        assert message.to == [message.parsed["To"]] == [f"team{number}@xn--fsqu00a.example"]
        assert "Bcc" not in message.parsed and max(map(len, message.raw.splitlines())) <= 78
        assert b"\n" not in message.raw.replace(b"\r\n", b"") and message.raw.isascii()
    (sender,) = message.parsed["From"].addresses
    assert (sender.display_name, sender.addr_spec) == ("金榜, 组委会", "site@example.org")

    for number, name in enumerate(("a,b", "<a>", "张三", "=?utf-8?q?a?=")):
        post.stage.team("quiz", f"Odd {number}", email=f"{name}@example.org")
    assert post.deliver() == [] and post.states()[-4:] == ["failed"] * 4
