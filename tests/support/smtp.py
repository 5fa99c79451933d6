"""A real SMTP server on loopback, and a site that sends through it."""

import re
import ssl
import subprocess
from contextlib import contextmanager
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from leaderboard.jobs.mail.sender import MailSender
from leaderboard.jobs.mail.settings import mail_setup
from tests.support.server import free_port

PUBLIC_URL = "https://contest.example.org/board"
USER, PASSWORD = "site", "smtp-password-for-tests"


class Received:
    def __init__(self, envelope):
        self.raw, self.to = envelope.content, envelope.rcpt_tos
        self.parsed = message_from_bytes(self.raw, policy=policy.default)
        self.subject, self.text = str(self.parsed["Subject"]), self.parsed.get_content()

    @property
    def link(self):
        return re.findall(r"^https?://\S+", self.text, re.MULTILINE)[-1]

    @property
    def code(self):
        return self.link.partition("code=")[2]


class SmtpServer:
    """It can be stopped and started again on its port. With a certificate it wants a login."""

    def __init__(self, scheme="smtp+plain", certificate=None):
        self.port, self.scheme, self._certificate = free_port(), scheme, certificate
        self.inbox = []
        # By address: the reply to its RCPT, in place of 250.
        self.refusals = {}
        # Called once a message is in the inbox. What it returns is the reply, in place of 250.
        self.on_message = lambda message: None
        self._controller = None

    def start(self):
        options = {}
        if self._certificate:
            context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
            context.load_cert_chain(self._certificate)
            options = {"authenticator": _log_in}
            if self.scheme == "smtps":
                options |= {"ssl_context": context, "auth_require_tls": False}
            else:
                options |= {"tls_context": context, "require_starttls": True, "auth_required": True}
        self._controller = Controller(
            self, "127.0.0.1", self.port, server_hostname="localhost", ready_timeout=60, **options
        )
        self._controller.start()
        return self

    def stop(self):
        if self._controller:
            self._controller.stop()
        self._controller = None

    def environment(self, **changes):
        login = {"JINBANG_SMTP_USER": USER, "JINBANG_SMTP_PASSWORD": PASSWORD}
        return {
            "JINBANG_SMTP_URL": f"{self.scheme}://127.0.0.1:{self.port}",
            "JINBANG_MAIL_FROM": "金榜, 组委会 <site@example.org>",
            "JINBANG_PUBLIC_URL": PUBLIC_URL,
            **(login if self._certificate else {}),
            **changes,
        }

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address not in self.refusals:
            envelope.rcpt_tos.append(address)
        return self.refusals.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):
        self.inbox.append(Received(envelope))
        return self.on_message(self.inbox[-1]) or "250 OK"


@contextmanager
def smtp_server(*arguments):
    server = SmtpServer(*arguments).start()
    try:
        yield server
    finally:
        server.stop()


def self_signed(openssl, path):
    """A key and a certificate for 127.0.0.1, in one file."""
    key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes", "-keyout", "-"]
    name = ["-subj", "/CN=127.0.0.1", "-addext", "subjectAltName=IP:127.0.0.1"]
    made = subprocess.run([openssl, "req", "-x509", *key, *name], check=True, capture_output=True)
    path.write_bytes(made.stdout)
    return path


class Post:
    """Turns a `Stage`'s mail on. The worker's real sender runs, but only on `deliver()`."""

    def __init__(self, stage, server, **changes):
        self.stage, self.server = stage, server
        stage.rebuild(mail=mail_setup(server.environment(**changes)))

    def sender(self):
        site = self.stage.site
        return MailSender(site.store, site.clock, site.mail.settings)

    def deliver(self):
        """Returns what has newly arrived."""
        sender, before = self.sender(), len(self.server.inbox)
        while sender.due():
            sender.send_slice()
        return self.server.inbox[before:]

    def call(self, path, by=None, contest="quiz", expect=None, headers=None, **body):
        """A POST by a visitor, by a team's name, or with `by=True` by the site's owner."""
        bearer = self.stage.bearer(None if by is True else by) if by else {}
        url = f"/api/v1/contests/{contest}{path}"
        reply = self.stage.http.post(url, json=body, headers=bearer | (headers or {}))
        assert reply.status_code == expect if expect else reply.is_success, reply.text
        return reply.json()

    def get(self, path, by=None, contest="quiz"):
        reply = self.stage.http.get(
            f"/api/v1/contests/{contest}{path}", headers=self.stage.bearer(by)
        )
        assert reply.is_success, reply.text
        return reply.json()

    def states(self):
        """Of the outbox, oldest first."""
        return [row["state"] for row in reversed(self.get("/mail")["rows"])]

    def team(self, name, email=None, language="en", contest="quiz", confirmed=True):
        """Register it, and return the message that asked it to confirm its address."""
        form = {"name": name, "email": email or f"{name.lower()}@example.org"}
        stated = {"Accept-Language": language} if language else {}
        registered = self.call("/teams", contest=contest, headers=stated, **form)
        self.stage.tokens[name] = registered["token"]
        (asked,) = self.deliver()
        if confirmed:
            self.call("/mail/confirm", contest=contest, code=asked.code)
        return asked


def _log_in(server, session, envelope, mechanism, given):
    is_right = (given.login.decode(), given.password.decode()) == (USER, PASSWORD)
    return AuthResult(success=is_right, handled=False)
