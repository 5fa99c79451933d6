"""Whether the site can send mail, and why not."""

from datetime import timedelta
from typing import Literal

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from evaluators.messages import Message, say
from leaderboard.jobs.mail.sender import check_server
from leaderboard.jobs.mail.settings import SPACE_PORTS
from leaderboard.service.access import Viewer
from leaderboard.service.site import Site
from leaderboard.service.views import Said, View
from leaderboard.store.outbox import server_trouble
from leaderboard.store.tables_mail import MailRow

_STALLED_AFTER = timedelta(minutes=2)


class MailStatus(View):
    # Blocked: a server is given, on a port that this Space cannot reach.
    # Failing: messages are kept, and wait.
    state: Literal["off", "blocked", "on", "failing"]
    reason: Said | None = None
    sender: str | None = None
    # For the owner alone.
    server: str | None = None
    server_words: str | None = None


def sends_mail(site: Site) -> bool:
    return site.mail.settings is not None


def mail_status(site: Site, session: Session, viewer: Viewer) -> MailStatus:
    """For an organiser."""
    if not (given := site.mail.given):
        return MailStatus(state="off", reason=space_note() if site.mail.on_space else None)
    server = str(given.server) if viewer.is_owner else None
    if site.mail.is_blocked:
        return MailStatus(state="blocked", reason=space_note(), server=server)
    trouble = server_trouble(session)
    reason = say(f"outbox.problem-{trouble.problem}") if trouble else _stalled(site, session)
    return MailStatus(
        state="failing" if reason else "on",
        reason=reason,
        sender=given.sender,
        server=server,
        server_words=trouble.server_words if trouble and viewer.is_owner else None,
    )


def space_note() -> Message:
    return say("smtp.space", ports=list(SPACE_PORTS))


def start_report(site: Site, *, has_worker: bool) -> Message | None:
    """For the host. A process that sends mail tries the server, which may take a while."""
    if not (given := site.mail.given):
        return None
    if site.mail.is_blocked:
        return say("smtp.blocked", server=str(given.server), why=space_note())
    if not has_worker:
        return say("smtp.left-to-workers")
    if trouble := check_server(site.store, given):
        why = say(f"outbox.problem-{trouble.problem}")
        return say("smtp.failing", server=str(given.server), why=why, words=trouble.server_words)
    return say("smtp.on", server=str(given.server), sender=given.sender, address=given.public_url)


def _stalled(site: Site, session: Session) -> Message | None:
    """Mail has long been due, and no worker has taken any."""
    overdue = (MailRow.state == "waiting") & (MailRow.not_before < site.clock() - _STALLED_AFTER)
    if not session.scalar(select(MailRow.id).where(overdue).limit(1)):
        return None
    last = session.scalar(select(func.max(MailRow.tried_at)))
    is_moving = last and last > site.store.database.now(session) - _STALLED_AFTER
    return None if is_moving else say("outbox.stalled")
