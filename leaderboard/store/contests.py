"""A contest as it stands now."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import bindparam, select, update
from sqlalchemy.orm import Session

from evaluators.contest.contest import Contest
from evaluators.contest.spec import ContestSpec
from evaluators.items import Board
from leaderboard.rules.schedule import Schedule
from leaderboard.rules.selection import BoardName
from leaderboard.store.store import Store
from leaderboard.store.tables import ContestRow, SubmissionRow, TeamRow, VersionRow, copy_of

# Built once, since every request begins with one of them.
_READ = select(ContestRow).where(ContestRow.id == bindparam("contest"))
_LOCK = (
    update(ContestRow)
    .where(ContestRow.id == bindparam("contest"))
    .values(revision=ContestRow.revision + 1)
    .returning(ContestRow)
    .execution_options(populate_existing=True, synchronize_session=False)
)


@dataclass(frozen=True)
class LiveContest:
    row: ContestRow
    contest: Contest

    @property
    def id(self) -> str:
        return self.row.id

    @property
    def spec(self) -> ContestSpec:
        return self.contest.spec

    @property
    def schedule(self) -> Schedule:
        row, spec = self.row, self.spec
        return Schedule(spec.opens, spec.deadline, row.closed_at, row.published_at, row.released_at)

    @property
    def boards(self) -> tuple[BoardName, ...]:
        return ("A", "B") if self.contest.has_two_boards else ("A",)

    @property
    def final_board(self) -> BoardName:
        return self.boards[-1]

    @property
    def scored_versions(self) -> list[int]:
        """The basis in force, and that of a proposal which uploads are being rescored against."""
        proposed = self.row.proposed_basis_id
        return list(dict.fromkeys([self.row.basis_id, proposed or self.row.basis_id]))

    def local_time(self, moment: datetime) -> str:
        return f"{moment.astimezone(self.spec.zone):%Y-%m-%d %H:%M} ({self.spec.timezone})"

    def items_of(self, board: BoardName) -> Board:
        """Where there is one board, it holds every item that counts."""
        return board if self.contest.has_two_boards else "all"

    def touch(self, team: TeamRow) -> None:
        """Tell the boards that the team or one of its submissions changed. Needs the lock."""
        team.revision = self.row.revision


def read_contest(store: Store, session: Session, contest_id: str) -> LiveContest | None:
    row = session.scalar(_READ, {"contest": contest_id})
    return LiveContest(row, store.contest(row.version_id)) if row else None


def as_proposed(store: Store, live: LiveContest) -> LiveContest:
    """The contest as it would stand with its proposal in force."""
    row = live.row
    version, basis = row.proposed_version_id or row.version_id, live.scored_versions[-1]
    unsaved = copy_of(row)
    unsaved.version_id, unsaved.basis_id, unsaved.proposed_basis_id = version, basis, None
    return LiveContest(unsaved, store.contest(version))


def has_uploads(session: Session, contest_id: str) -> bool:
    uploads = select(SubmissionRow.number).where(SubmissionRow.contest_id == contest_id)
    return session.scalar(uploads.limit(1)) is not None


def answered_keys(store: Store, contest_id: str) -> Iterator[Contest]:
    """Each key that the contest has had, if it has uploads. They are loaded as they are read."""
    with store.read_transaction() as session:
        if not has_uploads(session, contest_id):
            return
        own = select(VersionRow.id, VersionRow.files).where(VersionRow.contest_id == contest_id)
        versions = {frozenset(files.items()): number for number, files in session.execute(own)}
    yield from map(store.contest, versions.values())


def lock_contest(store: Store, session: Session, contest_id: str) -> LiveContest | None:
    """Begin a write to the contest. Other writers, in any process, wait until it commits."""
    row = session.scalar(_LOCK, {"contest": contest_id})
    return LiveContest(row, store.contest(row.version_id)) if row else None
