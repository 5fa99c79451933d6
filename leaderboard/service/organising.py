"""The frame of every organiser's action: checked, locked, logged, mailed, confirmed and saved."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy.orm import Session

from evaluators.contest.contest import Contest
from evaluators.messages import Message, say
from leaderboard.jobs.rescoring import switch_if_ready
from leaderboard.service import audit
from leaderboard.service.access import Viewer, require_organiser, require_reviewer, save_for
from leaderboard.service.consequences.watch import Watch
from leaderboard.service.errors import Invalid
from leaderboard.service.fields import reason_given
from leaderboard.service.mail.notices import mail_action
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
    # What the organiser should hear first, beyond what moves.
    warnings: list[Message] = field(default_factory=list)
    # The versions that it has added, by id.
    made: dict[int, Contest] = field(default_factory=dict)


@contextmanager
def organising(
    site: Site,
    viewer: Viewer,
    contest_id: str,
    name: str,
    reason: str,
    *,
    hidden_too: bool = False,
    whole: bool = False,
    reviewers_too: bool = False,
) -> Iterator[Action]:
    """`whole` is for what the phases share, such as teams: it acts on the first phase."""
    (require_reviewer if reviewers_too else require_organiser)(site, viewer, contest_id)
    contest_id = site.home_of(contest_id) if whole else contest_id
    reason = reason_given(reason)
    # So that the lock is held only while the teams that change are loaded.
    with site.read_transaction(contest_id, hidden_too=hidden_too) as (session, live):
        for one in live.each_track():
            site.standings.current(session, one)
    with site.write_transaction(contest_id, hidden_too=hidden_too) as (session, live):
        action, watch = Action(session, live, reason or None), Watch(site, session, live)
        yield action
        if action.happened:
            audit.record(site, session, viewer, live.id, name, reason, **action.details)
            mail_action(site, session, live, name, action.details, action.reason)
        switch_if_ready(session, live.row, site.clock())
        watch.settle(viewer, [contest_id, name, action.details], action.warnings, action.made)
    site.has_work.set()
    save_for(site, viewer)


def require_reason(site: Site, viewer: Viewer, contest_id: str, reason: str) -> None:
    """For actions that take something from a team, which is shown the reason."""
    require_organiser(site, viewer, contest_id)
    if not reason.strip():
        raise Invalid(say("organising.reason-required"))
