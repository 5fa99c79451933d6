"""Connections and transactions, on SQLite or PostgreSQL."""

import logging
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from datetime import UTC, datetime
from typing import Any

from filelock import FileLock
from sqlalchemy import URL, Connection, create_engine, event, exc, func, make_url, select
from sqlalchemy.orm import Session

from evaluators.errors import JinbangError
from evaluators.messages import say

# The first with RETURNING.
_OLDEST_SQLITE = (3, 35)
_BUSY_SECONDS = 30
# A process that freezes or loses its network in mid-write would otherwise keep its locks.
STALLED_WRITE_SECONDS = 15
# A contest's writers take turns anyway, and each that waited would hold a connection.
_POSTGRES_WRITERS = 4
# Without these, a server that vanishes is waited for as long as TCP sees fit: hours.
_POSTGRES_DEFAULTS = {"connect_timeout": "10", "keepalives_idle": "10", "tcp_user_timeout": "30000"}
_START_LOCK = 0x91D1_699D

log = logging.getLogger(__name__)


class DatabaseFailed(JinbangError):
    """It is down, full or too busy. The same call may work later."""

    def __init__(self, *, in_doubt: bool) -> None:
        super().__init__(say("jobs.database-in-doubt" if in_doubt else "jobs.database-failed"))
        # The connection was lost during the commit, which may have gone through.
        self.in_doubt = in_doubt


class Database:
    def __init__(self, url: str | URL) -> None:
        self.url = _completed(make_url(url))
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        if self.is_sqlite and sqlite3.sqlite_version_info < _OLDEST_SQLITE:
            oldest = ".".join(map(str, _OLDEST_SQLITE))
            raise JinbangError(
                say("storage.old-sqlite", found=sqlite3.sqlite_version, oldest=oldest)
            )
        self.engine = create_engine(
            self.url,
            # One beyond the pool is opened anew for each use, which makes a rush worse.
            pool_size=24,
            max_overflow=36,
            pool_use_lifo=True,
            pool_pre_ping=not self.is_sqlite,
            hide_parameters=True,
        )
        self._turn: AbstractContextManager[Any]
        if self.is_sqlite:
            # SQLite makes a second writer sleep and retry; a lock wakes it at once.
            self._turn = threading.Lock()
            event.listen(self.engine, "connect", _set_up_sqlite)
            event.listen(self.engine, "begin", _begin_sqlite)
            self._read_engine = self.engine
        else:
            self._turn = threading.Semaphore(_POSTGRES_WRITERS)
            self._read_engine = self.engine.execution_options(isolation_level="REPEATABLE READ")
        self.write_engine = self.engine.execution_options(writes=True)
        self._autocommit_engine = self.engine.execution_options(isolation_level="AUTOCOMMIT")

    @contextmanager
    def read_transaction(self) -> Iterator[Session]:
        """Every query in the block sees the same moment."""
        with _failures(), Session(self._read_engine, autoflush=False) as session:
            yield session

    @contextmanager
    def write_transaction(self) -> Iterator[Session]:
        """One transaction, committed to disk when the block ends. Never nest two."""
        with self._turn, _failures(), Session(self.write_engine, expire_on_commit=False) as session:
            if not self.is_sqlite:
                session.connection().exec_driver_sql(
                    f"SET LOCAL idle_in_transaction_session_timeout = '{STALLED_WRITE_SECONDS}s'"
                )
            yield session
            session.flush()
            with _failures(committing=True):
                session.commit()

    @contextmanager
    def untransacted(self) -> Iterator[Connection]:
        """On PostgreSQL, for statements that stand alone: each is committed as it runs."""
        with _failures(), self._autocommit_engine.connect() as connection:
            yield connection

    def now(self, session: Session) -> datetime:
        """By a clock that all processes share, however wrong their machines' are."""
        if self.is_sqlite:
            return datetime.now(UTC)
        moment: datetime = session.scalars(select(func.clock_timestamp())).one()
        return moment

    @contextmanager
    def starting(self) -> Iterator[None]:
        """Processes that start at the same moment do their setting up in turn."""
        if self.is_sqlite:
            with FileLock(f"{self.url.database}.lock"):
                yield
            return
        with self.untransacted() as connection:
            # Closing it frees the lock, as does the server once this machine stops answering.
            connection.detach()
            connection.exec_driver_sql("SET tcp_keepalives_idle = 10")
            connection.exec_driver_sql("SET tcp_keepalives_interval = 2")
            # A query that waited for the lock would block the indexes that its holder builds.
            while not connection.scalar(select(func.pg_try_advisory_lock(_START_LOCK))):
                time.sleep(0.1)
            yield

    def close(self) -> None:
        self.engine.dispose()


def use_write_ahead_log(connection: sqlite3.Connection) -> None:
    """SQLite does not wait for others when it changes a new file's journal, so we do."""
    ends = time.monotonic() + _BUSY_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode=WAL")
            return
        except sqlite3.OperationalError as failure:
            if failure.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > ends:
                raise
            time.sleep(0.02)


@contextmanager
def _failures(*, committing: bool = False) -> Iterator[None]:
    try:
        yield
    except exc.TimeoutError as failure:
        log.error("The database failed: no connection came free")
        raise DatabaseFailed(in_doubt=False) from failure
    except exc.DBAPIError as failure:
        lost = failure.connection_invalidated
        if not (lost or isinstance(failure, exc.OperationalError)):
            raise
        log.error("The database failed: %s", " ".join(str(failure.orig).split()))
        raise DatabaseFailed(in_doubt=committing and lost) from failure


def _completed(url: URL) -> URL:
    if url.drivername in ("postgres", "postgresql", "postgresql+psycopg"):
        return url.set(drivername="postgresql+psycopg", query={**_POSTGRES_DEFAULTS, **url.query})
    if url.get_backend_name() != "sqlite":
        raise exc.ArgumentError(f"{url.drivername} is not supported")
    return url


def _set_up_sqlite(connection: Any, _record: Any) -> None:
    connection.isolation_level = None
    for pragma in (f"busy_timeout={_BUSY_SECONDS}000", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")
    use_write_ahead_log(connection)


def _begin_sqlite(connection: Connection) -> None:
    # A writer that began as a reader could not wait for another process's lock.
    if connection.get_execution_options().get("writes"):
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        # It cannot fail, and through SQLAlchemy would cost as much as most readers' one query.
        connection.connection.cursor().execute("BEGIN")
