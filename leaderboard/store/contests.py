"""A contest as it stands now."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property

from sqlalchemy import ColumnElement, Executable, bindparam, select, update
from sqlalchemy.orm import Session

from evaluators.contest.contest import Contest
from evaluators.contest.phases import SHARED
from evaluators.contest.spec import ContestSpec
from evaluators.fields import Text
from evaluators.items import Board
from leaderboard.rules.schedule import Schedule
from leaderboard.rules.selection import BoardName
from leaderboard.rules.tracks import TRACK_MARK, track_address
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
class StoredPhase:
    """A contest's row and its own settings, without its key."""

    row: ContestRow
    spec: ContestSpec

    @property
    def schedule(self) -> Schedule:
        row, spec = self.row, self.spec
        return Schedule(spec.opens, spec.deadline, row.closed_at, row.published_at, row.released_at)


@dataclass(frozen=True)
class LiveContest:
    """One phase of a contest, seen from one of its tracks. Most contests have one of each."""

    row: ContestRow
    contest: Contest
    # The first phase, if this is a later one.
    first: StoredPhase | None = None
    # The track that the caller named.
    named_track: str | None = None

    @property
    def id(self) -> str:
        return self.row.id

    @property
    def phase(self) -> StoredPhase:
        return StoredPhase(self.row, self.contest.spec)

    @property
    def home(self) -> StoredPhase:
        """The first phase. Teams, staff and all else that the phases share belong to it."""
        return self.first or self.phase

    @property
    def home_id(self) -> str:
        return self.row.phase_of or self.row.id

    @property
    def title(self) -> Text:
        return Contest(self.home_id, self.home.spec, {}).title

    @property
    def is_hidden(self) -> bool:
        return bool(self.row.hidden_at or self.home.row.hidden_at)

    @property
    def track(self) -> str | None:
        """The first, unless another was named."""
        tracks = self.contest.spec.tracks
        return self.named_track if self.named_track in tracks else next(iter(tracks), None)

    @property
    def address(self) -> str:
        """It names this phase and this track wherever a contest's id is asked for."""
        return track_address(self.id, self.track)

    @cached_property
    def spec(self) -> ContestSpec:
        """The rules that hold here. The settings that can be edited are `contest.spec`."""
        spec = self.contest.spec.on_track(self.track)
        if self.first is None:
            return spec
        return spec.model_copy(update={name: getattr(self.first.spec, name) for name in SHARED})

    @property
    def schedule(self) -> Schedule:
        return self.phase.schedule

    def on_track(self, name: str | None) -> "LiveContest":
        return replace(self, named_track=name)

    def each_track(self) -> list["LiveContest"]:
        """Itself, where there are no tracks."""
        return [self.on_track(name) for name in self.contest.spec.tracks] or [self]

    def track_of(self, submission: SubmissionRow) -> str | None:
        first = next(iter(self.contest.spec.tracks), None)
        return first and (submission.track or first)

    def in_track(self) -> list[ColumnElement[bool]]:
        """The conditions that a submission to this track meets."""
        if self.track is None:
            return []
        is_first = self.track == next(iter(self.contest.spec.tracks))
        same = SubmissionRow.track == self.track
        return [same | SubmissionRow.track.is_(None) if is_first else same]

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


def read_contest(store: Store, session: Session, address: str) -> LiveContest | None:
    """`address` is a contest's id, alone or with one of its tracks."""
    return _found(store, session, _READ, address)


def phases_of(store: Store, session: Session, row: ContestRow) -> list[StoredPhase]:
    """Of the row's contest, in the order in which they open. Hidden ones too."""
    same = select(ContestRow).filter_by(phase_of=row.phase_of).order_by(ContestRow.created_at)
    rows = session.scalars(same) if row.phase_of else [row]
    first, *later = sorted(
        (StoredPhase(one, store.spec(one.version_id)) for one in rows),
        key=lambda phase: is_later_phase(phase.row),
    )
    return [first, *sorted(later, key=lambda phase: phase.spec.opens or phase.row.created_at)]


def is_later_phase(row: ContestRow) -> bool:
    return row.phase_of not in (None, row.id)


def as_proposed(store: Store, live: LiveContest) -> LiveContest:
    """The contest as it would stand with its proposal in force."""
    row = live.row
    version, basis = row.proposed_version_id or row.version_id, live.scored_versions[-1]
    unsaved = copy_of(row)
    unsaved.version_id, unsaved.basis_id, unsaved.proposed_basis_id = version, basis, None
    return replace(live, row=unsaved, contest=store.contest(version))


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


def lock_contest(store: Store, session: Session, address: str) -> LiveContest | None:
    """Begin a write to the contest. Other writers, in any process, wait until it commits.

    Whoever locks several phases locks the first one first.
    """
    return _found(store, session, _LOCK, address)


def _found(store: Store, session: Session, query: Executable, address: str) -> LiveContest | None:
    # The whole address first, since a folder's name may hold the mark.
    row, track = session.scalar(query, {"contest": address}), None
    if row is None and TRACK_MARK in address:
        contest_id, _, track = address.rpartition(TRACK_MARK)
        row = session.scalar(query, {"contest": contest_id})
    if row is None or (track is not None and track not in store.spec(row.version_id).tracks):
        return None
    first = None
    if is_later_phase(row):
        home = session.get_one(ContestRow, row.phase_of)
        first = StoredPhase(home, store.spec(home.version_id))
    return LiveContest(row, store.contest(row.version_id), first, track)
