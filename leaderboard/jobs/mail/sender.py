"""Sending what is due in the outbox, a slice at a time.

A message is claimed in our own table before it is sent, so any number of workers can do this.
"""

import logging
import secrets
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import ColumnElement, bindparam, case, delete, literal, select, update
from sqlalchemy.orm import Session

from leaderboard.jobs.mail.letters import letter
from leaderboard.jobs.mail.settings import MailSettings, envelope_address
from leaderboard.jobs.mail.smtp import Connection, ServerFailed, connected
from leaderboard.store.columns import Moment
from leaderboard.store.outbox import Trouble, code_hash, note_server_trouble
from leaderboard.store.store import Store
from leaderboard.store.tables import AnnouncementRow, ContestRow
from leaderboard.store.tables_mail import MailLinkRow, MailRow

# From the moment of sending.
LINK_LIFE = {"confirm": timedelta(days=7), "recover": timedelta(hours=1)}
# Longer than all the time limits of one message together, so only a dead worker's claim lapses.
CLAIM_LASTS = timedelta(minutes=3)

_WAITS = [timedelta(seconds=seconds) for seconds in (10, 30, 60, 120, 300, 600)]
_SLICE_SECONDS = 10
_SLICE_MESSAGES = 50
_KEPT_FOR = timedelta(days=90)
_FINAL = ("address-refused", "message-refused", "bad-address")

# Built once, since every worker asks several times a second.
_NEXT = (
    select(MailRow.key, MailRow.not_before)
    .where(MailRow.state == "waiting", MailRow.not_before <= bindparam("now"))
    .order_by(MailRow.not_before, MailRow.id)
    .limit(1)
)

log = logging.getLogger(__name__)


def check_server(store: Store, settings: MailSettings) -> Trouble | None:
    """Connect and log in, send nothing, and note the outcome for the organiser."""
    try:
        with connected(settings):
            trouble = None
    except ServerFailed as failure:
        trouble = failure.trouble
    with store.write_transaction() as session:
        note_server_trouble(session, trouble)
    return trouble


class MailSender:
    def __init__(self, store: Store, clock: Callable[[], datetime], settings: MailSettings) -> None:
        self._store, self._clock, self._settings = store, clock, settings
        self._stopping = threading.Event()

    def due(self) -> str | None:
        """A workflow id for the next slice, which is the same on every worker."""
        with self._store.read_transaction() as session:
            first = session.execute(_NEXT, {"now": self._clock()}).first()
        return f"mail-{first.key}-{first.not_before:%Y%m%d%H%M%S%f}" if first else None

    def send_slice(self) -> None:
        """What someone is waiting for goes before an announcement's many messages."""
        self._end_where(MailRow.expires_at <= self._clock(), state="failed", problem="expired")
        hidden = select(ContestRow.id).where(ContestRow.hidden_at.is_not(None))
        self._end_where(MailRow.contest_id.in_(hidden), state="cancelled")
        due = select(MailRow).where(self._is_due()).order_by(MailRow.priority, MailRow.id)
        with self._store.read_transaction() as session:
            rows = session.scalars(due.limit(_SLICE_MESSAGES)).all()
        if not rows:
            return
        trouble = None
        try:
            with connected(self._settings) as connection:
                self._send_all(connection, rows)
        except ServerFailed as failure:
            trouble = failure.trouble
            log.warning("Mail waits, as %s failed: %s", self._settings.server, failure)
        with self._store.write_transaction() as session:
            note_server_trouble(session, trouble)
            if trouble:
                everything = update(MailRow).where(self._is_due()).values(self._put_off(trouble))
                session.execute(everything.values(attempts=MailRow.attempts + 1))
        # A site that is kept in a bucket saves itself when a contest's revision changes.
        for contest_id in {row.contest_id for row in rows}:
            with self._store.write_transaction() as session:
                changed = update(ContestRow).filter_by(id=contest_id)
                session.execute(changed.values(revision=ContestRow.revision + 1))

    def tidy(self) -> None:
        """Take back what a dead worker was sending, and forget what is old."""
        with self._store.write_transaction() as session:
            lapsed = MailRow.tried_at < self._store.database.now(session) - CLAIM_LASTS
            abandoned = update(MailRow).where(MailRow.state == "sending", lapsed)
            session.execute(abandoned.values(state="waiting", not_before=self._clock()))
            old = self._clock() - _KEPT_FOR
            ended = MailRow.state.in_(("sent", "failed", "cancelled"))
            session.execute(delete(MailRow).where(ended, MailRow.not_before < old))
            session.execute(delete(MailLinkRow).where(MailLinkRow.expires_at < old))

    def stop(self) -> None:
        """The message in hand is finished."""
        self._stopping.set()

    def _send_all(self, connection: Connection, rows: Sequence[MailRow]) -> None:
        ends = time.monotonic() + _SLICE_SECONDS
        for row in rows:
            if self._stopping.is_set() or time.monotonic() > ends:
                return
            trouble = self._send(connection, row.id)
            if trouble and trouble.problem == "cut-off":
                return

    def _send(self, connection: Connection, number: int) -> Trouble | None:
        with self._store.write_transaction() as session:
            if (row := self._claim(session, number)) is None:
                return None
            address, code = envelope_address(row.address), self._new_link(session, row)
            announcement = session.get(AnnouncementRow, row.announcement_id or 0)
        trouble: Trouble | None = Trouble("bad-address")
        try:
            if address:
                text = announcement.text if announcement else None
                trouble = connection.send(address, letter(self._settings, row, address, code, text))
        except ServerFailed as failure:
            self._record(row, code, failure.trouble)
            raise
        self._record(row, code, trouble)
        return trouble

    def _claim(self, session: Session, number: int) -> MailRow | None:
        claim = update(MailRow).where(MailRow.id == number, self._is_due())
        claim = claim.values(state="sending", tried_at=self._store.database.now(session))
        return session.scalar(claim.values(attempts=MailRow.attempts + 1).returning(MailRow))

    def _new_link(self, session: Session, row: MailRow) -> str | None:
        """Its code exists in the message alone."""
        if row.kind not in LINK_LIFE:
            return None
        code, expires_at = secrets.token_hex(20), self._clock() + LINK_LIFE[row.kind]
        whose = {"team_id": row.team_id, "purpose": row.kind, "address": row.address}
        session.add(MailLinkRow(code_hash=code_hash(code), expires_at=expires_at, **whose))
        return code

    def _record(self, row: MailRow, code: str | None, trouble: Trouble | None) -> None:
        this = update(MailRow).where(MailRow.id == row.id)
        with self._store.write_transaction() as session:
            if trouble is None:
                session.execute(
                    this.values(
                        state="sent", sent_at=self._clock(), problem=None, server_words=None
                    )
                )
                return
            if code and trouble.server_words and code in trouble.server_words:
                # A spam filter may quote the link.
                trouble = Trouble(trouble.problem, trouble.server_words.replace(code, "[secret]"))
            # One that was cut off may have arrived all the same.
            if code and trouble.problem != "cut-off":
                session.execute(delete(MailLinkRow).filter_by(code_hash=code_hash(code)))
            outcome = self._put_off(trouble, MailRow.attempts - 1)
            if trouble.problem in _FINAL:
                outcome["state"] = "failed"
            # Unless it was cancelled meanwhile.
            session.execute(this.where(MailRow.state == "sending").values(outcome))

    def _end_where(self, which: ColumnElement[bool], **outcome: str) -> None:
        with self._store.write_transaction() as session:
            session.execute(update(MailRow).where(self._is_due(), which).values(outcome))

    def _put_off(self, trouble: Trouble, earlier_tries: Any = MailRow.attempts) -> dict[str, Any]:
        *sooner, last = (literal(self._clock() + wait, Moment) for wait in _WAITS)
        again = case(dict(enumerate(sooner)), value=earlier_tries, else_=last)
        return {"state": "waiting", "not_before": again, **asdict(trouble)}

    def _is_due(self) -> ColumnElement[bool]:
        return (MailRow.state == "waiting") & (MailRow.not_before <= self._clock())
