"""The outbox, against a real SMTP server that is also down, slow or unwilling."""

import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import replace
from datetime import timedelta

import pytest

from evaluators.errors import JinbangError
from leaderboard.jobs.mail import sender, smtp
from leaderboard.jobs.mail.settings import mail_setup
from leaderboard.server.runtime import working
from leaderboard.service.access import Grant, Viewer, viewer_of
from leaderboard.service.mail import outbox
from leaderboard.service.mail.status import start_report
from leaderboard.store.backups import restore_backup, write_backup
from leaderboard.store.store import Store
from tests.support.server import eventually
from tests.support.site import quiz, quiz_upload
from tests.support.smtp import PASSWORD, Post, SmtpServer, self_signed, smtp_server

SEND_ONCE = """
import sys, datetime, pathlib
from leaderboard.jobs.mail import sender, settings
from leaderboard.store.store import Store
store = Store.open(pathlib.Path(sys.argv[1]), sys.argv[2], migrating=False)
now = datetime.datetime.fromisoformat(sys.argv[3])
given = settings.mail_setup(dict(pair.split("=", 1) for pair in sys.argv[4:]))
sender.MailSender(store, lambda: now, given.settings).send_slice()
"""


def register(stage, count):
    for number in range(count):
        stage.team("quiz", f"Team {number}", email=f"team{number}@example.org")


def test_mail_waits_ever_longer_for_a_server_that_is_down(post, stage):
    post.server.stop()
    register(stage, 2)
    waits = []
    for _ in range(7):
        assert post.deliver() == []
        rows = outbox.outbox(stage.site, stage.organiser, "quiz", outbox.OutboxQuery()).rows
        (next_try,) = {row.next_try_at for row in rows}
        waits.append((next_try - stage.clock()).total_seconds())
        stage.clock.now = next_try
    assert waits == [10, 30, 60, 120, 300, 600, 600]

    owners = post.get("/mail")
    assert owners["status"]["state"] == "failing" and "127.0.0.1" in owners["status"]["server"]
    assert "refused" in owners["rows"][0]["server_words"]
    organiser = Viewer("hash", grant=Grant("quiz", "organiser"))
    others = outbox.outbox(stage.site, organiser, "quiz", outbox.OutboxQuery()).as_json()
    assert "cannot be reached" in others and "127.0.0.1" not in others and "refused" not in others

    stage.clock.advance(days=3)
    post.server.start()
    assert post.deliver() == [] and post.states() == ["failed"] * 2
    assert post.call("/mail/retry", True, id=rows[0].id) == {"count": 1}
    (late,) = post.deliver()
    post.call("/mail/confirm", code=late.code)
    for number in (rows[0].id, 10**30):
        post.call("/mail/retry", True, id=number, expect=409)
    assert post.get("/mail")["status"]["state"] == "on"


def test_one_refused_address_or_message_holds_up_no_other(post, stage):
    post.server.refusals = {
        "team0@example.org": "550 No such user",
        "team1@example.org": "451 Busy",
    }
    post.server.on_message = lambda one: "team2@example.org" in one.to and f"554 Spam: {one.code}"
    register(stage, 4)
    stage.clock.advance(minutes=3)
    assert "No worker" in post.get("/mail")["status"]["reason"]
    spam, _ = post.deliver()
    assert post.states() == ["failed", "waiting", "failed", "sent"]
    assert spam.code not in str(post.get("/mail"))
    post.call("/mail/confirm", code=spam.code, expect=404)
    assert post.get("/team/address", "Team 0")["message"] == "failed"
    post.server.refusals = {}
    stage.clock.advance(seconds=10)
    assert [message.to for message in post.deliver()] == [["team1@example.org"]]


@pytest.mark.parametrize("scheme", ["smtp", "smtps"])
def test_tls_and_login(stage, scheme, program, tmp_path, monkeypatch):
    certificate = self_signed(program("openssl"), tmp_path / "server.pem")
    stage.open(quiz())
    with smtp_server(scheme, certificate) as server:

        def report(**changes):
            site = replace(stage.site, mail=mail_setup(server.environment(**changes)))
            return str(start_report(site, has_worker=True))

        assert "No secure connection" in report()
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        assert "refused the site's login" in report(JINBANG_SMTP_PASSWORD="wrong")
        assert "Mail goes through" in report()
        post = Post(stage, server)
        post.call("/mail/test", True, email="me@example.org")
        assert "Test message" in post.deliver()[0].subject
    assert PASSWORD not in repr(stage.site.mail) and "me@" not in str(post.get("/audit"))


def test_a_server_without_starttls_is_sent_nothing(post, stage):
    Post(stage, post.server, JINBANG_SMTP_URL=f"smtp://127.0.0.1:{post.server.port}")
    register(stage, 1)
    assert post.deliver() == [] and "No secure" in post.get("/mail")["status"]["reason"]


def test_a_reply_that_never_ends_is_given_up(stage, monkeypatch):
    monkeypatch.setattr(smtp, "ANSWER_WITHIN_SECONDS", 0.1)
    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor() as threads:

        def trickle():
            with listener.accept()[0] as client, suppress(OSError):
                while not threading.Event().wait(0.01):
                    client.sendall(b"220-wait\r\n")

        threads.submit(trickle)
        url = f"smtp+plain://127.0.0.1:{listener.getsockname()[1]}"
        settings = mail_setup(SmtpServer().environment(JINBANG_SMTP_URL=url)).settings
        assert sender.check_server(stage.site.store, settings).problem == "unreachable"


@pytest.mark.parametrize("database_url", ["sqlite", "postgresql"], indirect=True)
def test_several_workers_send_each_message_once(post, stage):
    post.team("Owls")
    post.call("/mail/recovery", email="OWLS@example.org")
    register(stage, 12)
    post.server.stop()
    assert post.deliver() == []
    post.server.start()
    stage.clock.advance(seconds=10)
    with ThreadPoolExecutor() as threads:
        for worker in [threads.submit(post.deliver) for _ in range(3)]:
            worker.result()
    post.sender().tidy()
    assert post.states() == ["sent"] * 14 and len(post.server.inbox) == 14


def test_a_killed_worker_loses_no_message(post, stage, database_url, monkeypatch):
    register(stage, 2)
    where = [str(stage.site.store.data_dir), database_url or "", stage.clock().isoformat()]
    given = map("=".join, post.server.environment().items())

    def kill(message):
        worker.kill()
        worker.wait()

    post.server.on_message = kill
    worker = subprocess.Popen([sys.executable, "-c", SEND_ONCE, *where, *given])
    worker.wait()
    post.server.on_message = lambda _: None
    post.sender().tidy()
    assert len(post.deliver()) == 1 and post.states() == ["sending", "sent"]

    monkeypatch.setattr(sender, "CLAIM_LASTS", timedelta(0))
    post.sender().tidy()
    assert len(post.deliver()) == 1 and post.states() == ["sent", "sent"]
    post.call("/mail/confirm", code=post.server.inbox[0].code)
    stage.clock.advance(days=91)
    post.sender().tidy()
    assert post.states() == []


def test_a_real_worker_scores_while_the_server_is_down_and_mails_when_it_is_back(
    post, stage, monkeypatch
):
    # Its scoring process is the one that the tests share, since each takes a second to start.
    monkeypatch.setattr("leaderboard.jobs.worker.JobRunner", lambda *_: stage.runner)
    monkeypatch.setattr(stage.runner, "stop", lambda: None)
    post.server.stop()
    with working(stage.site, ["quick"]):
        register(stage, 3)
        team = viewer_of(stage.site, stage.tokens["Team 0"])
        upload = stage.submit("quiz", team, quiz_upload(5)).id
        eventually(lambda: post.get(f"/submissions/{upload}", "Team 0")["state"] == "scored")
        eventually(lambda: all(row["problem"] for row in post.get("/mail")["rows"]))
        post.server.start()
        stage.clock.advance(minutes=1)
        eventually(lambda: post.states() == ["sent"] * 3)
    assert len(post.server.inbox) == 3


def test_a_restored_site_holds_back_what_its_backup_had_not_sent(post, stage, tmp_path):
    post.team("Owls")
    post.call("/announcements", True, text="Old news")
    write_backup(stage.site.store.database, stage.site.store.blobs, tmp_path / "backup.zip")
    with closing(Store.open(tmp_path / "restored")) as store:
        restore_backup(tmp_path / "backup.zip", store.database, store.blobs, tmp_path)
        original = stage.site.store
        stage.rebuild(store=store)
        assert post.deliver() == [] and post.states() == ["sent", "failed"]
        assert post.get("/team/address", "Owls")["state"] == "confirmed"
        post.call("/mail/retry", True)
        assert "Old news" in post.deliver()[0].text
        stage.rebuild(store=original)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"JINBANG_PUBLIC_URL": " "}, "it needs JINBANG_PUBLIC_URL"),
        ({"JINBANG_SMTP_USER": "me"}, "it needs JINBANG_SMTP_PASSWORD"),
        ({"JINBANG_SMTP_USER": "me", "JINBANG_SMTP_PASSWORD": "密码"}, "ASCII"),
        *(
            ({"JINBANG_SMTP_URL": url}, "JINBANG_SMTP_URL must be")
            for url in (
                "mail.invalid:587",
                "smtp://me:hunter2@mail.invalid",
                "smtp://a..b",
                "smtp://a:x",
            )
        ),
        (
            {"JINBANG_SMTP_URL": "smtp+plain://mail.invalid"}
            | {"JINBANG_SMTP_USER": "me", "JINBANG_SMTP_PASSWORD": "hunter2"},
            "unencrypted",
        ),
        ({"JINBANG_MAIL_FROM": "a@example.org, b@example.org"}, "one address"),
        ({"JINBANG_MAIL_FROM": "A\nB <a@example.org>"}, "one address"),
        ({"JINBANG_PUBLIC_URL": "contest.example.org"}, "JINBANG_PUBLIC_URL must be"),
        ({"JINBANG_PUBLIC_URL": "https://example.org/?tab=boards"}, "JINBANG_PUBLIC_URL must be"),
    ],
)
def test_a_wrong_setting_is_named(changes, words):
    with pytest.raises(JinbangError) as refused:
        mail_setup(SmtpServer().environment(**changes))
    assert words in str(refused.value) and "hunter2" not in str(refused.value)


@pytest.mark.parametrize(("space", "why"), [("", "JINBANG_SMTP_URL"), ("a/b", "only to ports")])
def test_an_organiser_hears_why_nothing_can_be_sent(post, stage, space, why):
    stage.rebuild(mail=mail_setup({"SPACE_ID": space, "JINBANG_PUBLIC_URL": "https://example.org"}))
    assert why in post.call("/mail/test", True, email="me@example.org", expect=409)["detail"]
