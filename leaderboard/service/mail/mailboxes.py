"""Whether a team's address is confirmed, and which language it reads."""

from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from evaluators.messages import Language
from leaderboard.store.tables import TeamRow
from leaderboard.store.tables_mail import MailboxRow


@dataclass(frozen=True)
class Mailbox:
    # Its row in the first phase.
    team: TeamRow
    address: str | None
    language: Language | None
    is_confirmed: bool


def mailboxes_of(session: Session, teams: Iterable[TeamRow]) -> list[Mailbox]:
    """`teams` are rows of one contest's first phase."""
    if not (teams := list(teams)):
        return []
    stored = select(MailboxRow).join(TeamRow).where(TeamRow.contest_id == teams[0].contest_id)
    if len(teams) == 1:
        stored = stored.where(TeamRow.id == teams[0].id)
    own = {row.team_id: row for row in session.scalars(stored)}
    return [_mailbox(team, own.get(team.id) or _inherited(session, team)) for team in teams]


def mailbox_of(session: Session, team: TeamRow) -> Mailbox:
    return mailboxes_of(session, [team])[0]


def taking_part(session: Session, home_id: str) -> list[Mailbox]:
    """Of the real teams that are in the contest, or wait to be."""
    real = select(TeamRow).filter_by(contest_id=home_id, kind="entrant").order_by(TeamRow.id)
    teams = session.scalars(real.where(TeamRow.status.in_(("active", "pending"))))
    return mailboxes_of(session, teams)


def keep_mailbox(
    session: Session, team: TeamRow, language: Language | None, confirmed_address: str | None
) -> None:
    session.merge(
        MailboxRow(team_id=team.id, language=language, confirmed_address=confirmed_address)
    )


def is_same_address(one: str | None, other: str | None) -> bool:
    return bool(one and other and one.lower() == other.lower())


def _inherited(session: Session, team: TeamRow) -> MailboxRow | None:
    """A team that has advanced need not confirm its address again."""
    while team.advanced_from:
        team = session.get_one(TeamRow, team.advanced_from)
        if row := session.get(MailboxRow, team.id):
            return row
    return None


def _mailbox(team: TeamRow, row: MailboxRow | None) -> Mailbox:
    address = team.contact.get("email")
    if row is None:
        return Mailbox(team, address, None, False)
    return Mailbox(team, address, row.language, is_same_address(row.confirmed_address, address))
