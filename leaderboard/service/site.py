"""What every use case works with. Pages and routes pass it on and never look inside."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from threading import Event

from sqlalchemy.orm import Session

from evaluators.contest.contest import Contest
from evaluators.fields import Text
from evaluators.messages import say
from evaluators.uploads.upload import Upload, read_upload
from leaderboard.jobs.analyses import AnalysisCache
from leaderboard.jobs.intervals import IntervalCache
from leaderboard.jobs.mail.settings import MailSetup
from leaderboard.rules.rate import RateLimit
from leaderboard.service.durability import Durability
from leaderboard.service.errors import NotFound
from leaderboard.service.playground.state import Playground
from leaderboard.service.spreadsheets import Table, as_xlsx
from leaderboard.service.submissions.parsed_uploads import ParsedUploads
from leaderboard.service.traffic.admission import Admission
from leaderboard.store.contests import LiveContest, lock_contest, read_contest
from leaderboard.store.standings import StandingsCache
from leaderboard.store.store import Store

# The demo's sample uploads, by contest and key.
Samples = Mapping[str, Mapping[str, "Sample"]]


def real_time() -> datetime:
    return datetime.now(UTC)


@dataclass
class FileWork:
    """Slow work on files, which a server does in other processes."""

    read_upload: Callable[[Contest, bytes, str], Upload] = read_upload
    # A server reads free checks in processes that no submission waits for.
    read_to_check: Callable[[Contest, bytes, str], Upload] = read_upload
    write_workbook: Callable[[Contest, Mapping[str, Table]], bytes] = lambda _, s: as_xlsx(s)


@dataclass(frozen=True)
class Sample:
    title: Text
    file_name: str
    content: bytes
    model: str


@dataclass(frozen=True, eq=False)
class Site:
    store: Store
    clock: Callable[[], datetime] = real_time
    # Set from JINBANG_ADMIN_TOKEN; otherwise the hash made at first start is in the database.
    organiser_token: str | None = field(default=None, repr=False)
    # Set to wake this process's worker, if it has one.
    has_work: Event = field(default_factory=Event)
    files: FileWork = field(default_factory=FileWork)
    durability: Durability = field(default_factory=Durability)
    # Everything is lost when this machine restarts.
    forgets: bool = False
    hides_demo: bool = False
    # Whether the organiser may send code to run, and not only the host name a folder with some.
    allows_scorers: bool = False
    mail: MailSetup = field(default_factory=MailSetup)
    # By network address. A campus shares one, so registrations get a generous limit.
    registrations: RateLimit = field(default_factory=lambda: RateLimit(500))
    wrong_tokens: RateLimit = field(default_factory=lambda: RateLimit(60))
    recoveries: RateLimit = field(default_factory=lambda: RateLimit(20))
    # Hashes seen to be teams'. They spare a look-up, and grant nothing: `team_of` decides that.
    team_tokens: set[str] = field(default_factory=set, repr=False)
    samples: Samples = field(default_factory=dict)
    admission: Admission = field(default_factory=Admission)
    playground: Playground = field(default_factory=Playground)
    parsed_uploads: ParsedUploads = field(default_factory=ParsedUploads, repr=False)
    standings: StandingsCache = field(default_factory=StandingsCache)
    intervals: IntervalCache = field(init=False)
    analyses: AnalysisCache = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "intervals", IntervalCache(self.store))
        object.__setattr__(self, "analyses", AnalysisCache(self.store))

    @contextmanager
    def read_transaction(
        self, contest_id: str, *, hidden_too: bool = False
    ) -> Iterator[tuple[Session, LiveContest]]:
        with self.store.read_transaction() as session:
            yield (
                session,
                _found(read_contest(self.store, session, contest_id), contest_id, hidden_too),
            )

    @contextmanager
    def write_transaction(
        self, contest_id: str, *, hidden_too: bool = False
    ) -> Iterator[tuple[Session, LiveContest]]:
        """One transaction that holds the contest's lock. Never nest two."""
        with self.store.write_transaction() as session:
            yield (
                session,
                _found(lock_contest(self.store, session, contest_id), contest_id, hidden_too),
            )

    def home_of(self, contest_id: str, *, hidden_too: bool = False) -> str:
        """The id of the contest's first phase, which holds all that its phases share."""
        with self.read_transaction(contest_id, hidden_too=hidden_too) as (_, live):
            return live.home_id


def _found(live: LiveContest | None, contest_id: str, hidden_too: bool) -> LiveContest:
    if live is None or (live.is_hidden and not hidden_too):
        raise NotFound(say("service.no-contest", contest=str(contest_id)[:80]))
    return live
