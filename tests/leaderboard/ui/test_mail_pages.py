"""Mail in the pages."""

from leaderboard.ui.markup import render
from leaderboard.ui.shell.visit import ClientState, Visit
from leaderboard.ui.tabs.mail import address_state
from tests.support.pages import Document
from tests.support.site import ORGANISER_TOKEN, quiz
from tests.support.smtp import Post, smtp_server

NAME = "<img src=x> Owls"


def own_card(stage, token):
    return render(address_state(Visit(stage.site, ClientState(tokens={"quiz": token}))))


def test_a_site_without_smtp_shows_teams_nothing_of_mail(stage, pages):
    stage.open(quiz())
    registered = pages.call("submit.register_team", args={"name": "Owls", "email": "a@example.org"})
    assert "a@example.org" not in registered.text
    assert own_card(stage, registered.effect("signIn")[0]["token"]) == ""
    assert "Lost" not in pages.call("shell.ask_token").text
    assert "sends no mail" in pages.call("shell.ask_recovery", args={"email": "a@example.org"}).text
    section = pages.call("organiser.show", token=ORGANISER_TOKEN, params={"section": "mail"})
    assert "JINBANG_SMTP_URL" in section.text and "Outbox" not in section.text


def test_from_registering_to_a_recovered_token(stage, pages):
    stage.open(quiz())
    with smtp_server() as server:
        post, email = Post(stage, server), {"email": "owls@example.org"}
        registered = pages.call("submit.register_team", lang="zh", args={"name": NAME, **email})
        token = registered.effect("signIn")[0]["token"]
        assert "发往 owls@example.org" in registered.text
        assert pages.call("mail.send_link", token=token, lang="zh").ok
        link = {"code": post.deliver()[0].code}
        landing = pages.call("mail.show", params=link)
        assert NAME in landing.text and "img" not in Document(landing.html).tags
        assert "not confirmed yet" in own_card(stage, token)
        # In a browser where the organiser is signed in.
        assert pages.call("mail.confirm_address", token=ORGANISER_TOKEN, args=link).ok
        assert "is confirmed" in own_card(stage, token)

        assert "Lost your team's token?" in pages.call("shell.ask_token").text
        assert "If a team" in pages.call("shell.ask_recovery", args=email).text
        (mailed,) = post.deliver()
        link = {"code": mailed.code}
        assert "找回令牌" in mailed.subject
        assert "Give me a new token" in pages.call("mail.show", params=link).text
        first, repeat = (
            pages.call("mail.recover_token", args=link, request_key="k" * 32).effect("signIn")
            for _ in range(2)
        )
        assert first == repeat and first[0]["token"] != token
        assert "has been used" in pages.call("mail.show", params=link).text

        server.refusals = {"owls@example.org": "550 <b>Full</b>"}
        assert pages.call("organiser.test_mail", token=ORGANISER_TOKEN, args=email).ok
        post.deliver()
        section = pages.call("organiser.show", token=ORGANISER_TOKEN, params={"section": "mail"})
        assert NAME in section.text and "550 <b>Full</b>" in section.text
        assert pages.call("organiser.retry_all_mail", token=ORGANISER_TOKEN).ok
        assert post.states() == ["cancelled", "sent", "sent", "waiting"]
        log = pages.call("organiser.show", token=ORGANISER_TOKEN, params={"section": "audit"})
        assert "Sent a test message" in log.text and "Retried unsent mail (1)" in log.text
