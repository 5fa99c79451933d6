"""What the site, its workers and a restore all know of the outbox."""

import hashlib
import json
from dataclasses import astuple, dataclass

from sqlalchemy import Connection, update
from sqlalchemy.orm import Session

from leaderboard.store.tables import SiteValue
from leaderboard.store.tables_mail import MailProblem, MailRow

_TROUBLE = "mail-trouble"


@dataclass(frozen=True)
class Trouble:
    problem: MailProblem
    server_words: str | None = None


def code_hash(code: str) -> str:
    return hashlib.sha256(code.strip().encode("utf-8", "replace")).hexdigest()


def server_trouble(session: Session) -> Trouble | None:
    """Why the last try to reach the SMTP server failed, if it did."""
    noted = session.get(SiteValue, _TROUBLE)
    return Trouble(*json.loads(noted.value)) if noted and noted.value else None


def note_server_trouble(session: Session, trouble: Trouble | None) -> None:
    if trouble != server_trouble(session):
        written = json.dumps(astuple(trouble)) if trouble else ""
        session.merge(SiteValue(name=_TROUBLE, value=written))


def hold_restored_mail(connection: Connection) -> None:
    """What a backup has as unsent was most likely sent since. An organiser can still retry it."""
    unsent = update(MailRow).where(MailRow.state.in_(("waiting", "sending")))
    connection.execute(unsent.values(state="failed", problem="restored", server_words=None))
