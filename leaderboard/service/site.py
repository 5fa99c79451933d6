"""What every use case works with. Pages and routes pass it on and never look inside."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, field
from datetime import UTC, datetime

from sqlalchemy.orm import Session

from evaluators.contest.contest import Contest
from evaluators.errors import JinbangError
from evaluators.fields import Text
from evaluators.messages import say
from evaluators.uploads.upload import Upload, read_upload
from leaderboard.jobs.analyses import AnalysisCache
from leaderboard.jobs.intervals import IntervalCache
from leaderboard.rules.rate import RateLimit
from leaderboard.service.errors import NotFound
from leaderboard.service.playground.state import Playground
from leaderboard.service.spreadsheets import Table, as_xlsx
from leaderboard.service.traffic.admission import Admission
from leaderboard.store.contests import LiveContest, lock_contest, read_contest
from leaderboard.store.standings import StandingsCache
from leaderboard.store.store import Store
from leaderboard.store.tables import SubmissionRow, TeamRow

Vouch = Callable[[SubmissionRow, TeamRow], AbstractContextManager[None]]


def real_time() -> datetime:
    return datetime.now(UTC)


class NotSaved(JinbangError):
    """The change is in force, but is not in the bucket yet. The site goes on trying."""

    def __init__(self, reason: str) -> None:
        super().__init__(say("storage.not-saved"))
        # For the host alone, as it may name the bucket.
        self.reason = reason


@dataclass(frozen=True)
class BucketStatus:
    is_failing: bool
    # None until this process has saved one.
    snapshot_age_seconds: float | None


def _write_workbook(contest: Contest, sheets: Mapping[str, Table]) -> bytes:
    return as_xlsx(sheets)


@dataclass(frozen=True)
class Sample:
    title: Text
    file_name: str
    content: bytes
    model: str


@dataclass(eq=False)
class Site:
    store: Store
    clock: Callable[[], datetime] = real_time
    # Set from JINBANG_ADMIN_TOKEN; otherwise the hash made at first start is in the database.
    organiser_token: str | None = field(default=None, repr=False)
    # Tells this process's worker, if it has one, that there is work.
    wake_worker: Callable[[], None] = lambda: None
    # A server does this in other processes.
    read_upload: Callable[[Contest, bytes, str], Upload] = read_upload
    # A server reads free checks in processes that no submission waits for.
    read_to_check: Callable[[Contest, bytes, str], Upload] = read_upload
    # A server does this in another process too.
    write_workbook: Callable[[Contest, Mapping[str, Table]], bytes] = _write_workbook
    # Around the commit of an upload, where this machine's disk is not enough to make it durable.
    write_ahead_receipt: Vouch = lambda submission, team: nullcontext()
    # Where that is so, this makes all else durable too, or raises NotSaved.
    save: Callable[[], None] = lambda: None
    # From memory. None for a site that has no bucket.
    bucket_status: Callable[[], BucketStatus | None] = lambda: None
    # Everything is lost when this machine restarts.
    forgets: bool = False
    hides_demo: bool = False
    # By network address. A campus shares one, so registrations get a generous limit.
    registrations: RateLimit = field(default_factory=lambda: RateLimit(500))
    wrong_tokens: RateLimit = field(default_factory=lambda: RateLimit(60))
    # Hashes seen to be teams'. They spare a look-up, and grant nothing: `team_of` decides that.
    team_tokens: set[str] = field(default_factory=set, repr=False)
    # The demo's sample uploads, by contest and key.
    samples: dict[str, dict[str, Sample]] = field(default_factory=dict)
    admission: Admission = field(default_factory=Admission)
    playground: Playground = field(default_factory=Playground)
    standings: StandingsCache = field(default_factory=StandingsCache)
    intervals: IntervalCache = field(init=False)
    analyses: AnalysisCache = field(init=False)

    def __post_init__(self) -> None:
        self.intervals = IntervalCache(self.store)
        self.analyses = AnalysisCache(self.store)

    @contextmanager
    def read_transaction(self, contest_id: str) -> Iterator[tuple[Session, LiveContest]]:
        with self.store.read_transaction() as session:
            yield session, _found(read_contest(self.store, session, contest_id), contest_id)

    @contextmanager
    def write_transaction(self, contest_id: str) -> Iterator[tuple[Session, LiveContest]]:
        """One transaction that holds the contest's lock. Never nest two."""
        with self.store.write_transaction() as session:
            yield session, _found(lock_contest(self.store, session, contest_id), contest_id)


def _found(live: LiveContest | None, contest_id: str) -> LiveContest:
    if live is None:
        raise NotFound(say("service.no-contest", contest=str(contest_id)[:80]))
    return live
