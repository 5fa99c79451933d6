"""The log of what organisers did. Rows are added and never changed."""

from datetime import datetime
from typing import Any

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from leaderboard.service.access import Viewer, require_organiser
from leaderboard.service.site import Site
from leaderboard.service.views import Paging, View
from leaderboard.store.contests import phases_of
from leaderboard.store.tables import AuditRow, StaffRole

# Signs what follows from an action.
AUTOMATIC = Viewer(name="jinbang")
# Signatures that no person chose.
BUILT_IN_ACTORS = ("organiser", "folder", AUTOMATIC.name)

# Kept among an entry's details, and not shown as such.
_REQUEST, _ROLE = "page_request", "actor_role"
# A page repeats an action within minutes.
_RECENT_ROWS = 1_000


class AuditEntry(View):
    at: datetime
    # The phase that it was done in, by id. What the phases share is done in the first.
    contest: str
    actor: str
    # Set where the actor is a named token, which the owner cannot pass for by signing so.
    role: StaffRole | None
    action: str
    details: dict[str, Any]
    reason: str


class AuditLog(View):
    total: int
    # Newest first.
    rows: list[AuditEntry]


def audit_log(site: Site, viewer: Viewer, contest_id: str, paging: Paging) -> AuditLog:
    require_organiser(site, viewer, contest_id)
    with site.read_transaction(contest_id) as (session, live):
        phases = phases_of(site.store, session, live.row)
        ours = AuditRow.contest_id.in_([phase.row.id for phase in phases])
        newest_first = select(AuditRow).where(ours).order_by(AuditRow.id.desc())
        rows = session.scalars(newest_first.offset(paging.offset).limit(paging.limit))
        return AuditLog(
            rows=[_entry(row) for row in rows],
            total=session.scalar(select(func.count()).where(ours)) or 0,
        )


def record(
    site: Site,
    session: Session,
    viewer: Viewer,
    contest_id: str,
    action: str,
    reason: str = "",
    **details: Any,
) -> None:
    """In the action's own transaction, so that neither happens without the other."""
    details |= {_REQUEST: viewer.request} if viewer.request else {}
    details |= {_ROLE: viewer.grant.role} if viewer.grant else {}
    entry = {"actor": viewer.name, "action": action, "reason": reason, "details": details}
    session.add(AuditRow(contest_id=contest_id, at=site.clock(), **entry))


def was_done(site: Site, viewer: Viewer) -> bool:
    """Whether the organiser's request has been carried out already, by any process."""
    if not (viewer.is_staff and viewer.request):
        return False
    recent = select(AuditRow.details).order_by(AuditRow.id.desc()).limit(_RECENT_ROWS)
    with site.store.read_transaction() as session:
        return any(details.get(_REQUEST) == viewer.request for details in session.scalars(recent))


def _entry(row: AuditRow) -> AuditEntry:
    details = {name: value for name, value in row.details.items() if name not in (_REQUEST, _ROLE)}
    return AuditEntry.of(row, contest=row.contest_id, role=row.details.get(_ROLE), details=details)
