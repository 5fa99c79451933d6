"""The log of a server, a worker or a scoring child: on standard error, and free of secrets."""

import logging
import os
import re
import time
from urllib.parse import unquote

_SECRET_VARIABLES = (
    "JINBANG_ADMIN_TOKEN",
    "JINBANG_BUCKET_TOKEN",
    "HF_TOKEN",
    "PGPASSWORD",
    "JINBANG_SMTP_PASSWORD",
)
_TOKEN = r"jb_[\w-]{32}"
_PASSWORD_IN_URL = re.compile(r"://[^:/@]*:(.+)@|[?&]password=([^&]+)")


class SecretFreeFormatter(logging.Formatter):
    """We log no secret ourselves, but a library's error may quote one."""

    converter = staticmethod(time.gmtime)

    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s", "%Y-%m-%dT%H:%M:%SZ")
        secrets = {os.environ.get(name, "").strip() for name in _SECRET_VARIABLES}
        if found := _PASSWORD_IN_URL.search(os.environ.get("JINBANG_DATABASE_URL", "")):
            password = found[1] or found[2]
            secrets |= {password, unquote(password)}
        longest_first = sorted(filter(None, secrets), key=len, reverse=True)
        self._secret = re.compile("|".join([_TOKEN, *map(re.escape, longest_first)]))

    def format(self, record: logging.LogRecord) -> str:
        return self._secret.sub("[secret]", super().format(record))


def set_up_logs() -> None:
    """Ours from INFO up, and libraries' from WARNING. Calling it again changes nothing."""
    root = logging.getLogger()
    if any(isinstance(handler.formatter, SecretFreeFormatter) for handler in root.handlers):
        return
    handler = logging.StreamHandler()
    handler.setFormatter(SecretFreeFormatter())
    handler.setLevel(logging.INFO)
    root.addHandler(handler)
    logging.getLogger("leaderboard").setLevel(logging.INFO)
    # DBOS adds a handler of its own unless it finds one.
    logging.getLogger("dbos").addHandler(logging.NullHandler())


def take_over_logger(name: str) -> None:
    """For a library that has given its logger a handler of its own."""
    logger = logging.getLogger(name)
    logger.handlers.clear()
    logger.propagate = True


def level_for(team_kind: str) -> int:
    """The demo's teams and baselines would bury the owner's token, which is shown only once."""
    return logging.INFO if team_kind == "entrant" else logging.DEBUG
