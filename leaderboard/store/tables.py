"""The database's tables. A change here needs a migration."""

import secrets
from datetime import datetime
from typing import Any, ClassVar, Literal, TypeVar

from sqlalchemy import JSON, Double, ForeignKey, Index, LargeBinary, MetaData, UniqueConstraint
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

from leaderboard.store.columns import AnyText, Moment

VersionSource = Literal["folder", "organiser", "scorer"]
TeamKind = Literal["entrant", "simulated", "baseline"]
# Unqualified: admitted from an earlier round, where it has since lost its place.
# Removed: it never was a real team, and so counts towards no pool.
TeamStatus = Literal["active", "pending", "disqualified", "unqualified", "removed"]
Verdict = Literal["passed", "failed"]
State = Literal["queued", "scoring", "scored", "failed"]
StaffRole = Literal["organiser", "reviewer"]
Lane = Literal["quick", "bulky", "model"]

UNFINISHED: tuple[State, ...] = ("queued", "scoring")


class Base(DeclarativeBase):
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        }
    )
    type_annotation_map: ClassVar[dict[Any, Any]] = {
        str: AnyText,
        Literal: AnyText,
        datetime: Moment,
        dict[str, Any]: JSON(none_as_null=True),
        list[Any]: JSON(none_as_null=True),
    }


Row = TypeVar("Row", bound=Base)


def copy_of(row: Row) -> Row:
    """It belongs to no session, so nothing done to it is saved."""
    return type(row)(
        **{field.key: getattr(row, field.key) for field in row.__mapper__.column_attrs}
    )


class SiteValue(Base):
    __tablename__ = "site_values"

    name: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[str]


class ContestRow(Base):
    __tablename__ = "contests"

    id: Mapped[str] = mapped_column(primary_key=True)
    created_at: Mapped[datetime]
    demo: Mapped[bool] = mapped_column(default=False)
    # The version in force, and the one whose results are on the boards (see VersionRow).
    version_id: Mapped[int]
    basis_id: Mapped[int]
    # What the contest's folder last held.
    folder_digest: Mapped[str | None]
    # A version that is not yet in force; its basis, once uploads are being rescored against it;
    # and whether the boards switch to it when they all are.
    proposed_version_id: Mapped[int | None]
    proposed_basis_id: Mapped[int | None]
    proposal_approved: Mapped[bool] = mapped_column(default=False)
    closed_at: Mapped[datetime | None]
    published_at: Mapped[datetime | None]
    released_at: Mapped[datetime | None]
    hidden_at: Mapped[datetime | None]
    # In a contest of several phases, each is a row, and this is the first one's id: its own too.
    phase_of: Mapped[str | None]
    # It hashes its teams' network addresses and signs its certificates, so it never changes.
    address_key: Mapped[str] = mapped_column(
        default=lambda: secrets.token_hex(32), server_default=""
    )
    # Raised by every write to the contest. Raising it takes the row's lock, so writers take turns.
    revision: Mapped[int] = mapped_column(default=0)


class VersionRow(Base):
    """A contest's settings and key at one time. Never changed."""

    __tablename__ = "versions"

    id: Mapped[int] = mapped_column(primary_key=True)
    contest_id: Mapped[str] = mapped_column(index=True)
    created_at: Mapped[datetime]
    source: Mapped[VersionSource]
    # The copy of the folder that it descends from, which tells the organiser's edits apart.
    folder_version_id: Mapped[int | None]
    spec: Mapped[dict[str, Any]]
    # Each data file's digest, by name.
    files: Mapped[dict[str, Any]]
    # Of all that a score depends on. Versions that share it share the results of the first of
    # them, their basis, so that moving a deadline rescores nothing.
    scoring_digest: Mapped[str]

    @property
    def scorer(self) -> str:
        """It ends the digest, except in rows of release 0.1.0."""
        return self.scoring_digest.partition("|")[2] or "1"

    @property
    def folder_copy_id(self) -> int | None:
        """The `folder_version_id` of a version that descends from this one."""
        return self.folder_version_id or (self.id if self.source == "folder" else None)


class TeamRow(Base):
    __tablename__ = "teams"
    __table_args__ = (
        UniqueConstraint("contest_id", "name_key"),
        UniqueConstraint("token_hash", "contest_id"),
        Index(None, "contest_id", "revision"),
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    contest_id: Mapped[str] = mapped_column(ForeignKey("contests.id"))
    created_at: Mapped[datetime]
    name: Mapped[str]
    name_key: Mapped[str]
    token_hash: Mapped[str]
    kind: Mapped[TeamKind] = mapped_column(default="entrant")
    status: Mapped[TeamStatus] = mapped_column(default="active")
    status_reason: Mapped[str | None]
    status_changed_at: Mapped[datetime | None]
    # The digest of the data agreement that it accepted.
    agreement: Mapped[str | None]
    # Its row in the round before this one, or in the first phase.
    advanced_from: Mapped[int | None]
    verdict: Mapped[Verdict | None]
    defence: Mapped[float | None] = mapped_column(Double)
    institution: Mapped[str | None]
    province: Mapped[str | None]
    # Captain, members, e-mail and phone: for the organiser and the team alone.
    contact: Mapped[dict[str, Any]] = mapped_column(default=dict)
    # Of the address that it registered from.
    address_hash: Mapped[str | None]
    # The contest's revision when the team or any of its submissions last changed.
    revision: Mapped[int] = mapped_column(default=0)


class SubmissionRow(Base):
    __tablename__ = "submissions"
    __table_args__ = (
        UniqueConstraint("team_id", "request_key"),
        Index(None, "team_id", "received_at"),
    )

    number: Mapped[int] = mapped_column(primary_key=True)
    id: Mapped[str] = mapped_column(unique=True)
    contest_id: Mapped[str] = mapped_column(ForeignKey("contests.id"), index=True)
    team_id: Mapped[int] = mapped_column(ForeignKey("teams.id"))
    received_at: Mapped[datetime]
    # Chosen by the client, so that sending one request twice makes one submission.
    request_key: Mapped[str | None]
    file_name: Mapped[str]
    file_digest: Mapped[str]
    file_size: Mapped[int]
    # The answers as they were read on arrival: a later key can never make the file unreadable.
    answers_digest: Mapped[str]
    answered_tasks: Mapped[list[Any]]
    answer_characters: Mapped[int]
    findings: Mapped[list[Any]]
    model: Mapped[str | None]
    note: Mapped[str | None]
    charged: Mapped[bool] = mapped_column(default=True)
    voided: Mapped[bool] = mapped_column(default=False)
    void_reason: Mapped[str | None]
    voided_at: Mapped[datetime | None]
    address_hash: Mapped[str | None]
    # The record of the run that made the file, and the model that it names.
    record_digest: Mapped[str | None]
    recorded_model: Mapped[str | None]
    # One that came before there were tracks has none, and counts on the first.
    track: Mapped[str | None]
    # The organiser's rerun of the team's model: scored, but never counted or shown to the team.
    reproduction: Mapped[bool] = mapped_column(default=False)


class ResultRow(Base):
    """One submission's scoring against one basis version: first a job, then its outcome."""

    __tablename__ = "results"
    __table_args__ = (UniqueConstraint("submission_number", "version_id"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    submission_number: Mapped[int] = mapped_column(ForeignKey("submissions.number"))
    version_id: Mapped[int] = mapped_column(ForeignKey("versions.id"))
    state: Mapped[State] = mapped_column(default="queued", index=True)

    lane: Mapped[Lane]
    # Each job slice is one DBOS workflow. A write from any slice but the current one is dropped.
    slice_number: Mapped[int] = mapped_column("turn", default=0)
    # Those in a row that have crashed or had to wait.
    attempts: Mapped[int] = mapped_column("setbacks", default=0)
    not_before: Mapped[datetime | None]
    reason: Mapped[dict[str, Any] | None]
    progress: Mapped[dict[str, Any] | None]
    # Of board A, until it is scored: the first and the latest. No board reads them.
    estimates: Mapped[list[Any] | None]

    # The digest of each finished task's per-item numbers.
    measures: Mapped[dict[str, Any]] = mapped_column(default=dict)
    # Board, then profile: the scores of the tasks finished so far.
    scores: Mapped[dict[str, Any]] = mapped_column(default=dict)
    # Board, then profile: the total, once every task is finished.
    totals: Mapped[dict[str, Any] | None]
    finished_at: Mapped[datetime | None]


class ReviewRow(Base):
    """What a team handed in for reproduction, and what came of it."""

    __tablename__ = "reviews"

    team_id: Mapped[int] = mapped_column(ForeignKey("teams.id"), primary_key=True)
    report_name: Mapped[str | None]
    report_digest: Mapped[str | None]
    code_url: Mapped[str | None]
    model_url: Mapped[str | None]
    handed_in_at: Mapped[datetime | None]
    reproduction_number: Mapped[int | None]
    reason: Mapped[str | None]


class AnnouncementRow(Base):
    __tablename__ = "announcements"

    id: Mapped[int] = mapped_column(primary_key=True)
    contest_id: Mapped[str] = mapped_column(ForeignKey("contests.id"), index=True)
    at: Mapped[datetime]
    text: Mapped[dict[str, Any]]
    retracted: Mapped[bool] = mapped_column(default=False)


class StaffRow(Base):
    """A token for one contest and its phases, which the site's owner gave to a named person."""

    __tablename__ = "staff"

    id: Mapped[int] = mapped_column(primary_key=True)
    contest_id: Mapped[str] = mapped_column(ForeignKey("contests.id"))
    name: Mapped[str]
    role: Mapped[StaffRole]
    token_hash: Mapped[str] = mapped_column(unique=True)
    created_at: Mapped[datetime]
    revoked_at: Mapped[datetime | None]


class WorkerRow(Base):
    __tablename__ = "workers"

    id: Mapped[str] = mapped_column(primary_key=True)
    host: Mapped[str]
    pid: Mapped[int]
    lanes: Mapped[list[Any]]
    seen_at: Mapped[datetime]


class AuditRow(Base):
    """Triggers in the database refuse to change or delete a row."""

    __tablename__ = "audit"

    id: Mapped[int] = mapped_column(primary_key=True)
    contest_id: Mapped[str] = mapped_column(index=True)
    at: Mapped[datetime]
    actor: Mapped[str]
    action: Mapped[str]
    details: Mapped[dict[str, Any]]
    reason: Mapped[str]


class BlobRow(Base):
    """Stored files, where several machines share a database and no disk."""

    __tablename__ = "blobs"

    digest: Mapped[str] = mapped_column(primary_key=True)
    content: Mapped[bytes] = mapped_column(LargeBinary)
