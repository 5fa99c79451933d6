"""The host's SMTP server, from the environment."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from ipaddress import ip_address
from typing import Literal
from urllib.parse import SplitResult, urlsplit

from evaluators.errors import JinbangError
from evaluators.messages import say

SERVER, SENDER, PUBLIC_URL = "JINBANG_SMTP_URL", "JINBANG_MAIL_FROM", "JINBANG_PUBLIC_URL"
USER, PASSWORD = "JINBANG_SMTP_USER", "JINBANG_SMTP_PASSWORD"
VARIABLES = (SERVER, USER, PASSWORD, SENDER, PUBLIC_URL)
SPACE_PORTS = (80, 443, 8080)

Security = Literal["starttls", "tls", "none"]

_SCHEMES: dict[str, tuple[Security, int]] = {
    "smtp": ("starttls", 587),
    "smtps": ("tls", 465),
    "smtp+plain": ("none", 25),
}
_ATOM = r"[A-Za-z0-9!#$%&'*+/=?^_`{|}~-]+"
_ADDRESS = re.compile(rf"{_ATOM}(\.{_ATOM})*@[A-Za-z0-9-]+(\.[A-Za-z0-9-]+)*")
_NAMED = re.compile(r"(.*?)\s*<(.*)>")


@dataclass(frozen=True)
class SmtpServer:
    host: str
    port: int
    security: Security

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


@dataclass(frozen=True)
class MailSettings:
    server: SmtpServer
    sender: str
    sender_name: str
    # Where links lead. A request's Host header is its sender's to choose, and is never used.
    public_url: str
    user: str | None = None
    password: str | None = field(default=None, repr=False)


@dataclass(frozen=True)
class MailSetup:
    given: MailSettings | None = None
    on_space: bool = False
    # Certificates link to it, so it may be set without mail.
    public_url: str | None = None

    @property
    def is_blocked(self) -> bool:
        return bool(self.given and self.on_space and self.given.server.port not in SPACE_PORTS)

    @property
    def settings(self) -> MailSettings | None:
        """None where the site sends no mail."""
        return None if self.is_blocked else self.given


def mail_setup(environment: Mapping[str, str]) -> MailSetup:
    on_space = bool(environment.get("SPACE_ID", "").strip())
    given = {name: value for name in VARIABLES if (value := environment.get(name, "").strip())}
    if given.keys() <= {PUBLIC_URL}:
        return MailSetup(None, on_space, _public_url(given[PUBLIC_URL]) if given else None)
    needed = VARIABLES if given.keys() & {USER, PASSWORD} else (SERVER, SENDER, PUBLIC_URL)
    if lacking := [name for name in needed if name not in given]:
        raise JinbangError(say("smtp.half-given", given=list(given), lacking=lacking))
    server = smtp_server(given[SERVER])
    for name in given.keys() & {USER, PASSWORD}:
        if not (given[name].isascii() and given[name].isprintable()):
            raise JinbangError(say("smtp.not-ascii", variable=name))
        if server.security == "none" and not _is_this_machine(server.host):
            raise JinbangError(say("smtp.plain-login"))
    address, name = _sender(given[SENDER])
    login = given.get(USER), given.get(PASSWORD)
    settings = MailSettings(server, address, name, _public_url(given[PUBLIC_URL]), *login)
    return MailSetup(settings, on_space, settings.public_url)


def smtp_server(written: str) -> SmtpServer:
    parts = _url(written)
    if not (parts and parts.hostname and parts.scheme in _SCHEMES and parts.path in ("", "/")):
        # Not quoted, as it may hold a password.
        raise JinbangError(say("smtp.bad-server"))
    security, port = _SCHEMES[parts.scheme]
    return SmtpServer(parts.hostname, parts.port or port, security)


def envelope_address(written: str) -> str | None:
    """As SMTP takes it. None for one that a mail program could read as another, or as several."""
    name, _, host = written.rpartition("@")
    try:
        address = f"{name}@{host.encode('idna').decode()}"
    except UnicodeError:
        return None
    return address if _ADDRESS.fullmatch(address) and "=?" not in name else None


def _sender(written: str) -> tuple[str, str]:
    named = _NAMED.fullmatch(written)
    name, address = (named[1].strip('"'), named[2]) if named else ("", written)
    if not (written.isprintable() and (sender := envelope_address(address))):
        raise JinbangError(say("smtp.bad-sender"))
    return sender, name


def _public_url(written: str) -> str:
    parts = _url(written)
    if not (parts and parts.scheme in ("http", "https")):
        raise JinbangError(say("smtp.bad-public-url"))
    return parts.geturl().rstrip("/")


def _url(written: str) -> SplitResult | None:
    """With a host, and with no login, query or fragment."""
    try:
        parts = urlsplit(written)
        has_host = (parts.hostname or "").encode("idna") and parts.port != 0
    except ValueError:
        return None
    is_plain = written.isprintable() and not re.search(r"[\s@?#]", written)
    return parts if has_host and is_plain else None


def _is_this_machine(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
