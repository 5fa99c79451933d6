"""The frame of every organiser's action: checked, locked, logged, followed through and saved."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy.orm import Session

from evaluators.messages import say
from leaderboard.jobs.rescoring import switch_if_ready
from leaderboard.service import audit
from leaderboard.service.access import Viewer, require_organiser, save_for
from leaderboard.service.awards.advancing import admit_advanced
from leaderboard.service.errors import Invalid
from leaderboard.service.fields import reason_given
from leaderboard.service.site import Site
from leaderboard.store.contests import LiveContest


@dataclass
class Action:
    session: Session
    live: LiveContest
    reason: str | None
    # What the audit log says about it.
    details: dict[str, Any] = field(default_factory=dict)
    # Cleared by an action that turns out to have nothing to do.
    happened: bool = True


@contextmanager
def organising(
    site: Site, viewer: Viewer, contest_id: str, name: str, reason: str
) -> Iterator[Action]:
    require_organiser(viewer)
    reason = reason_given(reason)
    with site.write_transaction(contest_id) as (session, live):
        action = Action(session, live, reason or None)
        yield action
        if action.happened:
            audit.record(site, session, viewer, live.id, name, reason, **action.details)
        switch_if_ready(session, live.row, site.clock())
    site.has_work.set()
    admit_advanced(site, contest_id)
    save_for(site, viewer)


def require_reason(viewer: Viewer, reason: str) -> None:
    """For actions that take something from a team, which is shown the reason."""
    require_organiser(viewer)
    if not reason.strip():
        raise Invalid(say("organising.reason-required"))
