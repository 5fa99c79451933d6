"""One connection to the SMTP server, on which no call can hang."""

import smtplib
import socket
import ssl
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

from leaderboard.jobs.mail.settings import MailSettings
from leaderboard.store.outbox import Trouble
from leaderboard.store.tables_mail import MailProblem

ANSWER_WITHIN_SECONDS = 20.0

_CLOSING = 421
_NEEDS_LOGIN = (530, 535)
_LONGEST_WORDS = 300


class ServerFailed(Exception):
    """It would take no other message either."""

    def __init__(self, trouble: Trouble) -> None:
        super().__init__(trouble.server_words)
        self.trouble = trouble


class _Client(smtplib.SMTP):
    def getreply(self) -> tuple[int, bytes]:
        """A socket's own time limit starts again with every byte that trickles in."""
        limit = threading.Timer(ANSWER_WITHIN_SECONDS, self._cut)
        limit.daemon = True
        limit.start()
        try:
            return super().getreply()
        finally:
            limit.cancel()

    def _cut(self) -> None:
        if connection := self.sock:
            with suppress(OSError):
                # Beneath TLS, whose state belongs to the thread that is reading.
                socket.socket.shutdown(connection, socket.SHUT_RDWR)


class _TlsClient(_Client, smtplib.SMTP_SSL):
    pass


class Connection:
    def __init__(self, settings: MailSettings, client: smtplib.SMTP) -> None:
        self._settings, self._client = settings, client

    def send(self, address: str, message: bytes) -> Trouble | None:
        """Why this message was not taken, if it was not. Raises ServerFailed."""
        try:
            self._client.sendmail(self._settings.sender, [address], message)
        except smtplib.SMTPRecipientsRefused as refusal:
            return self._refused("address-refused", *refusal.recipients[address])
        except smtplib.SMTPDataError as refusal:
            return self._refused("message-refused", refusal.smtp_code, refusal.smtp_error)
        except smtplib.SMTPResponseException as refusal:
            problem: MailProblem = "not-allowed" if refusal.smtp_code >= 500 else "unreachable"
            raise ServerFailed(_trouble(self._settings, problem, refusal)) from None
        except OSError as failure:
            return _trouble(self._settings, "cut-off", failure)
        return None

    def _refused(self, problem: MailProblem, code: int, words: bytes | str) -> Trouble:
        reply = smtplib.SMTPResponseException(code, words)
        if code == _CLOSING or code in _NEEDS_LOGIN:
            problem = "unreachable" if code == _CLOSING else "not-allowed"
            raise ServerFailed(_trouble(self._settings, problem, reply))
        return _trouble(self._settings, problem if code >= 500 else "deferred", reply)


@contextmanager
def connected(settings: MailSettings) -> Iterator[Connection]:
    """Raises ServerFailed. Where TLS is asked for, nothing is ever sent without it."""
    with _failing_as(settings, "unreachable"):
        client = _client(settings)
    with closing(client):
        if settings.server.security == "starttls":
            with _failing_as(settings, "insecure"):
                client.starttls(context=ssl.create_default_context())
        with _failing_as(settings, "not-allowed"):
            client.ehlo_or_helo_if_needed()
            if settings.user and settings.password:
                client.login(settings.user, settings.password)
        yield Connection(settings, client)
        with suppress(OSError):
            client.quit()


def _client(settings: MailSettings) -> smtplib.SMTP:
    # Left to itself, smtplib looks up this machine's name, with no time limit.
    greeting = settings.server.host, settings.server.port, settings.sender.rpartition("@")[2]
    if settings.server.security == "tls":
        context = ssl.create_default_context()
        return _TlsClient(*greeting, timeout=ANSWER_WITHIN_SECONDS, context=context)
    return _Client(*greeting, timeout=ANSWER_WITHIN_SECONDS)


@contextmanager
def _failing_as(settings: MailSettings, problem: MailProblem) -> Iterator[None]:
    try:
        yield
    except OSError as failure:
        if isinstance(failure, ssl.SSLError):
            problem = "insecure"
        elif isinstance(failure, smtplib.SMTPServerDisconnected | TimeoutError):
            problem = "unreachable"
        raise ServerFailed(_trouble(settings, problem, failure)) from None


def _trouble(settings: MailSettings, problem: MailProblem, failure: OSError) -> Trouble:
    words = str(failure) or type(failure).__name__
    if isinstance(failure, smtplib.SMTPResponseException):
        said = failure.smtp_error
        text = said.decode("utf-8", "replace") if isinstance(said, bytes) else said
        words = f"{failure.smtp_code} {text}"
    if settings.password:
        words = words.replace(settings.password, "[secret]")
    printable = "".join(c if c.isprintable() else " " for c in words[:_LONGEST_WORDS])
    return Trouble(problem, printable)
