"""Teams belong to the first phase. Each later one has a copy of them, kept in step."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from leaderboard.service.site import Site
from leaderboard.store.contests import LiveContest, lock_contest, phases_of
from leaderboard.store.tables import TeamRow

# A verdict and a defence mark are the phase's own.
_MIRRORED = (
    *("created_at", "name", "name_key", "token_hash", "kind", "agreement", "address_hash"),
    *("status", "status_reason", "status_changed_at", "institution", "province", "contact"),
)


def begin_phase(session: Session, first: LiveContest, later: LiveContest) -> None:
    """For a row that has just been added. It needs the first phase's lock."""
    first.row.phase_of = later.row.phase_of = first.id
    later.row.demo, later.row.address_key = first.row.demo, first.row.address_key
    _mirror(session, list(session.scalars(select(TeamRow).filter_by(contest_id=first.id))), later)


def mirror_changes(site: Site, session: Session, first: LiveContest) -> None:
    """Of the teams that this transaction has touched. It needs the first phase's lock."""
    phases = phases_of(site.store, session, first.row) if first.row.phase_of == first.id else []
    for phase in phases[1:]:
        if later := lock_contest(site.store, session, phase.row.id):
            follow_first(session, later)


def follow_first(session: Session, later: LiveContest) -> None:
    """As `mirror_changes`, for one phase whose lock is held, with the first's."""
    first = later.home.row
    touched = select(TeamRow).filter_by(contest_id=first.id, revision=first.revision)
    _mirror(session, list(session.scalars(touched)), later)


def _mirror(session: Session, teams: list[TeamRow], later: LiveContest) -> None:
    """It needs the later phase's lock."""
    ours = select(TeamRow).filter_by(contest_id=later.id)
    if len(teams) == 1:
        ours = ours.filter_by(advanced_from=teams[0].id)
    twins = {twin.advanced_from: twin for twin in session.scalars(ours)} if teams else {}
    for team in teams:
        twin = twins.get(team.id) or TeamRow(contest_id=later.id, advanced_from=team.id)
        for name in _MIRRORED:
            setattr(twin, name, getattr(team, name))
        later.touch(twin)
        session.add(twin)


def home_team(session: Session, live: LiveContest, team: TeamRow) -> TeamRow:
    """The team's row in the first phase."""
    return session.get_one(TeamRow, team.advanced_from) if live.first else team
