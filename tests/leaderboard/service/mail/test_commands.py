"""Mail from the command line, and on a Space."""

from contextlib import closing

import httpx
import pytest
import yaml

from leaderboard.service.mail.status import start_report
from leaderboard.store.bucket import FolderBucket
from tests.support.operated import operated
from tests.support.server import ROOT, listening
from tests.support.site import ORGANISER_TOKEN, quiz
from tests.support.smtp import Post


@pytest.fixture
def served(post, monkeypatch):
    with listening(post.stage.http.app) as address:
        monkeypatch.setenv("JINBANG_SERVER", address)
        monkeypatch.setenv("JINBANG_ADMIN_TOKEN", ORGANISER_TOKEN)
        yield


def test_an_entrant_confirms_and_recovers_and_the_organiser_looks_on(
    post, served, jinbang, monkeypatch
):
    post.team("Owls", confirmed=False)
    old = post.stage.tokens["Owls"]
    assert "unconfirmed: Owls" in jinbang("admin", "addresses", "quiz")
    assert "outbox: 1" in jinbang("admin", "ask-to-confirm", "quiz")
    assert "on its way to owls@example.org" in jinbang("confirm", "quiz", "--token", old)
    (asked,) = post.deliver()
    assert "has no code" in jinbang("confirm", "quiz", "--link", asked.link[:-1], status=2)
    assert "is confirmed" in jinbang("confirm", "quiz", "--link", asked.link)

    assert "If a team" in jinbang("recover", "quiz", "--email", "owls@example.org")
    code, send = post.deliver()[0].code, httpx.Client.send

    def lose_the_reply(*arguments, **options):
        with closing(send(*arguments, **options)):
            raise httpx.ReadError("cut")

    with monkeypatch.context() as patch:
        patch.setattr(httpx.Client, "send", lose_the_reply)
        assert "same command again" in jinbang("recover", "quiz", "--link", code, status=3)
    told = jinbang("recover", "quiz", "--link", code).split()
    (post.stage.tokens["Owls"],) = (word for word in told if word.startswith("jb_"))
    assert post.get("/team", "Owls")["name"] == "Owls" and old not in told

    post.server.refusals = {"me@example.org": "550 Unknown"}
    jinbang("admin", "test-mail", "quiz", "me@example.org")
    post.deliver()
    listed = jinbang("admin", "outbox", "quiz", "--state", "failed", COLUMNS="200")
    assert "state: on" in listed and "550 Unknown" in listed and "owls" not in listed
    assert "outbox: 1" in jinbang("admin", "retry-mail", "quiz")


def test_a_space_says_that_it_cannot_reach_the_server(smtp, tmp_path, monkeypatch):
    for name, value in smtp.environment(SPACE_ID="owner/site").items():
        monkeypatch.setenv(name, value)
    with operated(tmp_path / "data", {}) as stage:
        assert "only to ports 80, 443, 8080" in str(start_report(stage.site, has_worker=True))
        stage.open(quiz())
        stage.team("quiz", "Owls", email="owls@example.org")
        found = stage.http.get("/api/v1/contests/quiz/mail", headers=stage.bearer()).json()
        assert (found["status"]["state"], found["rows"]) == ("blocked", [])


def test_a_site_in_a_bucket_restarts_with_its_links_and_sends_nothing_twice(smtp, tmp_path):
    (tmp_path / "bucket").mkdir()
    bucket = FolderBucket(tmp_path / "bucket")
    with operated(tmp_path / "first-disk", {}, bucket) as stage:
        stage.open(quiz())
        stage.team("quiz", "Owls", email="owls@example.org")
        Post(stage, smtp).call("/team/address", "Owls")
    with operated(tmp_path / "second-disk", {}, bucket) as stage:
        stage.site.durability.save()
        (asked,) = Post(stage, smtp).deliver()
    with operated(tmp_path / "third-disk", {}, bucket) as stage:
        post = Post(stage, smtp)
        assert post.deliver() == []
        assert post.call("/mail/confirm", code=asked.code)["team"] == "Owls"


@pytest.mark.parametrize(
    ("url", "secrets", "status", "words"),
    [
        ("smtps://mail.invalid", [], 0, "will send no mail. A Hugging Face Space can connect only"),
        ("smtps://mail.invalid:443", [], 0, "The Space's files are in"),
        ("smtps://mail.invalid:443", ["JINBANG_SMTP_USER"], 2, "it needs JINBANG_SMTP_PASSWORD"),
        (None, ["JINBANG_SMTP_URL"], 0, "its port was not checked"),
    ],
)
def test_deploying_says_whether_mail_can_work(
    jinbang, tmp_path, monkeypatch, url, secrets, status, words
):
    monkeypatch.setattr("leaderboard.deploy.building.PACKAGES", ())
    settings = yaml.safe_load((ROOT / "space.yaml").read_bytes()) | {"secrets": secrets}
    settings["variables"] = {"JINBANG_SMTP_URL": url} if url else {}
    settings["variables"]["JINBANG_MAIL_FROM"] = "site@example.org"
    settings["variables"]["JINBANG_PUBLIC_URL"] = "https://site.invalid"
    monkeypatch.chdir(tmp_path)
    (tmp_path / "space.yaml").write_text(yaml.safe_dump(settings), encoding="utf-8")
    told = jinbang("deploy", "owner/site", "--dry-run", status=status)
    assert words in told and ("only to ports" in told) == (":443" not in str(url))
