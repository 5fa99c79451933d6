"""What teams are mailed of an organiser's action: never more than their pages show them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from leaderboard.rules.names import name_key
from leaderboard.service.mail.mailboxes import mailboxes_of, taking_part
from leaderboard.service.mail.queueing import Letter, cancel, queue
from leaderboard.service.phases.mirroring import home_team
from leaderboard.service.site import Site
from leaderboard.store.contests import LiveContest
from leaderboard.store.tables import AnnouncementRow, ReviewRow, TeamRow, Verdict

_Notice = tuple[Letter, Sequence[TeamRow]]


def mail_action(
    site: Site,
    session: Session,
    live: LiveContest,
    action: str,
    details: Mapping[str, Any],
    reason: str | None,
) -> None:
    """`action` and `details` are as in the audit log. Most actions are mailed to nobody."""
    for letter, teams in _notices(session, live, action, details, reason):
        mailboxes = mailboxes_of(session, (home_team(session, live, team) for team in teams))
        queue(site, session, live, letter, [one for one in mailboxes if one.is_confirmed])


def mail_announcement(
    site: Site, session: Session, live: LiveContest, announcement: AnnouncementRow
) -> None:
    if site.mail.settings:
        session.flush()
        letter = Letter("announcement", _topic(announcement), "boards", {}, announcement.id)
        readers = [one for one in taking_part(session, live.home_id) if one.is_confirmed]
        queue(site, session, live, letter, readers)


def cancel_announcement(session: Session, live: LiveContest, announcement: AnnouncementRow) -> None:
    cancel(session, live, _topic(announcement))


def _notices(
    session: Session, live: LiveContest, action: str, details: Mapping[str, Any], reason: str | None
) -> Iterator[_Notice]:
    def named() -> list[TeamRow]:
        keys = [name_key(name) for name in details.get("teams") or [details["team"]]]
        ours = select(TeamRow).filter_by(contest_id=live.id).order_by(TeamRow.id)
        return list(session.scalars(ours.where(TeamRow.name_key.in_(keys))))

    match action:
        case "approve" | "disqualify" if details["before"] == named()[0].status:
            pass
        case "approve" | "approve-all":
            was_waiting = details.get("before", "pending") == "pending"
            yield Letter("approved" if was_waiting else "reinstated", "status"), named()
        case "disqualify":
            kind = "turned-down" if details["before"] == "pending" else "disqualified"
            yield Letter(kind, "status", details={"reason": reason}), named()
        case "remove-teams":
            yield Letter("removed", "status", details={"reason": reason}), named()
        case "restore-teams":
            yield Letter("restored", "status"), named()
        case "review":
            yield from _verdict(session, live, named()[0], _shown(live, details["before"]))
        case "publish":
            passed = select(TeamRow).filter_by(contest_id=live.id, verdict="passed")
            for team in session.scalars(passed).all():
                yield from _verdict(session, live, team, None)
        case "accept-hand-in":
            yield _hand_in(live, "accepted", details["item"], None), named()
        case "return-hand-in":
            yield _hand_in(live, "returned", details["item"], reason), named()


def _verdict(
    session: Session, live: LiveContest, team: TeamRow, shown_before: Verdict | None
) -> Iterator[_Notice]:
    """A failure that gives way to a sealed pass reads just as one that is taken back."""
    if (shown := _shown(live, team.verdict)) != shown_before:
        review = session.get(ReviewRow, team.id) if shown else None
        details = {"reason": review.reason if review else None}
        topic = f"verdict:{live.id}"
        yield Letter(shown or "verdict-withdrawn", topic, details=details, of_phase=True), [team]


def _shown(live: LiveContest, verdict: Verdict | None) -> Verdict | None:
    return verdict if verdict == "failed" or live.row.published_at else None


def _hand_in(live: LiveContest, kind: str, name: str, reason: str | None) -> Letter:
    item = live.spec.title_of_hand_in(name).named("")
    return Letter(kind, f"hand-in:{name}", "handins", {"item": item, "reason": reason})


def _topic(announcement: AnnouncementRow) -> str:
    return f"announcement:{announcement.id}"
