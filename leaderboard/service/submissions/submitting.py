"""Accepting an upload. The file, its receipt and its charge are on disk before the reply."""

import logging
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import bindparam, func, select
from sqlalchemy.orm import Session

from evaluators.errors import Rejected
from evaluators.findings import Finding, did_you_mean, finding
from evaluators.messages import Message, say
from evaluators.uploads.upload import Upload
from leaderboard.jobs.results import new_result
from leaderboard.logs import level_for
from leaderboard.rules.names import name_key, tidy_name
from leaderboard.rules.quota import Tries, day_of, tries_left
from leaderboard.service.access import Viewer, not_open_until, require_team, team_of
from leaderboard.service.errors import Conflict, DropsTasks, Forbidden, StorageFailed, TooOften
from leaderboard.service.fields import short_text
from leaderboard.service.phases.outline import on_chosen_track
from leaderboard.service.site import Site
from leaderboard.service.submissions.checking import (
    answer_counts,
    dropped_tasks,
    parsed,
    plain_file_name,
    tasks_last_answered,
)
from leaderboard.service.submissions.parsed_uploads import Parsed, answer_characters
from leaderboard.service.submissions.records import keep_record, share_record
from leaderboard.service.teams.addresses import address_hash
from leaderboard.service.views import Found, View
from leaderboard.store.answers import pack_answers
from leaderboard.store.arrivals import clock_notes
from leaderboard.store.blobs import digest_of
from leaderboard.store.contests import LiveContest
from leaderboard.store.database import DatabaseFailed
from leaderboard.store.tables import ResultRow, State, SubmissionRow, TeamRow

_LONGEST_NOTE = 1_000

# Building a query costs more than running it, and every upload runs these twice.
_IN_THE_DAY = (
    SubmissionRow.received_at >= bindparam("start"),
    SubmissionRow.received_at < bindparam("end"),
)
_CHARGED = select(func.count().filter(*_IN_THE_DAY), func.count()).where(
    SubmissionRow.team_id == bindparam("team"), SubmissionRow.charged
)
_SENT_BEFORE = select(SubmissionRow).where(
    SubmissionRow.team_id == bindparam("team"), SubmissionRow.request_key == bindparam("key")
)

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Sent:
    file_name: str
    content: bytes
    model: str | None = None
    note: str | None = None
    # Sending again with the same key returns the first receipt and charges nothing.
    request_key: str | None = None
    # Otherwise a file that drops a task is refused, and costs no try.
    may_drop_tasks: bool = True
    # What `parsed` made of it, if that has been done already.
    parsed: Parsed | None = None
    # What `jinbang run` wrote beside the file.
    record: bytes | None = None
    # Unless the contest's address names it.
    track: str | None = None


class Receipt(View):
    id: str
    track: str | None
    state: State
    received_at: datetime
    sha256: str
    findings: list[Found]
    # On that day, under both limits. None where there is neither.
    tries_left: int | None
    # In the whole contest. None where there is no total limit.
    total_tries_left: int | None


def submit(
    site: Site, viewer: Viewer, contest_id: str, sent: Sent, received_at: datetime | None = None
) -> Receipt:
    """A caller that may keep the upload waiting says when its last byte arrived."""
    return accept(site, contest_id, viewer, sent, received_at or site.clock())


def entrant_limit(site: Site, viewer: Viewer, contest_id: str) -> int:
    """The most bytes a team may send. A stranger is turned away before any are taken in."""
    with site.read_transaction(contest_id) as (session, live):
        require_team(session, live, viewer)
        return live.spec.limits.upload_bytes


def obstacles(site: Site, viewer: Viewer, contest_id: str, model: str | None) -> list[Message]:
    """Why a valid file would be refused if the viewer submitted it now."""
    found = []
    with site.read_transaction(contest_id) as (session, live):
        team = team_of(session, live, viewer)
        try:
            _admit(session, live, team, site.clock()) if team else _require_open(live, site.clock())
        except (Forbidden, TooOften) as refusal:
            found.append(refusal.text)
    if not (team or found):
        found.append(
            say("entry.organiser-hint" if viewer.organises(live) else "entry.sign-in-to-submit")
        )
    if team and len(live.spec.tracks) > 1 and not live.named_track:
        found.append(say("parts.choose-first"))
    _, problems = _declared_model(_allowed_models(live, team), tidy_name(model or "") or None)
    return [*found, *(problem.text for problem in problems)]


def accept(
    site: Site,
    contest_id: str,
    sender: Viewer | int,
    sent: Sent,
    received_at: datetime,
    also: Callable[[Session, str], None] | None = None,
    *,
    entered_by: Viewer | None = None,
    backdated: bool = False,
    check: Callable[[SubmissionRow], None] = lambda submission: None,
) -> Receipt:
    """For the service alone: a caller that names a team by id has decided that it may.

    `check` may refuse it once it is read, and `also` runs in the same transaction, with the new
    submission's id. `entered_by` is the organiser who sends it for the team.
    """
    with site.read_transaction(contest_id) as (session, live):
        if isinstance(sender, Viewer):
            team = require_team(session, live, sender)
        else:
            team = session.get_one(TeamRow, sender)
        live = on_chosen_track(live, sent.track)
        if repeated := _earlier_receipt(session, live, team, sent):
            return repeated
        _admit(session, live, team, received_at)
        before = tasks_last_answered(session, live, team)
        notes = [] if backdated else clock_notes(session, team.id, received_at, site.clock())
    team_id, viewer = team.id, sender if isinstance(sender, Viewer) else entered_by
    submission = stored_submission(site, live, team, sent, received_at, before, viewer)
    submission.address_hash = address_hash(live, sender) if isinstance(sender, Viewer) else None
    submission.findings += [note.dump() for note in notes]
    check(submission)
    ahead = site.durability.write_ahead(submission, team)
    # Asked again under the contest's lock, which is what holds the quota when uploads race.
    with _storing(), ahead, site.write_transaction(live.address) as (session, live):
        team = session.get_one(TeamRow, team_id)
        if repeated := _earlier_receipt(session, live, team, sent):
            return repeated
        tries = _admit(session, live, team, received_at)
        add_submission(session, live, submission)
        share_record(session, submission)
        live.touch(team)
        if also:
            also(session, submission.id)
        receipt = _receipt(submission, "queued", tries.after_one())
    site.has_work.set()
    if viewer and viewer.token_hash:
        site.parsed_uploads.forget(viewer.token_hash, live)
    log.log(
        level_for(team.kind),
        "Accepted submission %s of %s from team %d, %d bytes",
        *(submission.id, contest_id, team_id, submission.file_size),
    )
    return receipt


def stored_submission(
    site: Site,
    live: LiveContest,
    team: TeamRow,
    sent: Sent,
    received_at: datetime,
    answered_before: list[str],
    viewer: Viewer | None = None,
    *,
    reproduction: bool = False,
) -> SubmissionRow:
    """Check the file and store it. The row is for `add_submission`."""
    note = short_text("note", sent.note, _LONGEST_NOTE)
    allowed = () if reproduction else _allowed_models(live, team)
    model, problems = _declared_model(allowed, short_text("model", sent.model))
    upload = sent.parsed or parsed(site, viewer, live, sent.file_name, sent.content)
    if not isinstance(upload, Upload):
        raise Rejected([*problems, *upload])
    if problems:
        raise Rejected([*problems, *upload.findings])
    submission = SubmissionRow(
        id=secrets.token_hex(8),
        contest_id=live.id,
        team_id=team.id,
        track=live.track,
        received_at=received_at,
        request_key=short_text("Idempotency-Key", sent.request_key),
        file_name=plain_file_name(sent.file_name),
        file_size=len(sent.content),
        answered_tasks=[task for task, count in answer_counts(upload).items() if count],
        answer_characters=answer_characters(upload),
        model=model,
        note=note,
        reproduction=reproduction,
        charged=not reproduction,
    )
    dropped = dropped_tasks(live, answered_before, upload)
    if dropped and not sent.may_drop_tasks:
        raise DropsTasks(dropped[0].text)
    submission.findings = [found.dump() for found in (*dropped, *upload.findings)]
    with _storing():
        submission.file_digest = site.store.blobs.put(sent.content)
        packed = pack_answers(upload.answers, upload.sheets)
        submission.answers_digest = site.store.blobs.put(packed)
        if sent.record is not None:
            keep_record(site, live, submission, sent.record)
    return submission


def add_submission(session: Session, live: LiveContest, submission: SubmissionRow) -> None:
    session.add(submission)
    session.flush()
    session.add_all(new_result(submission, version) for version in live.scored_versions)


def tries_left_on(session: Session, live: LiveContest, team: TeamRow, day: datetime) -> Tries:
    spec = live.spec
    if not (spec.daily_limit or spec.total_limit) or team.kind == "baseline":
        return Tries()
    start, end = day_of(day, spec.zone)
    charged = _CHARGED.where(*live.in_track()) if live.track else _CHARGED
    today, total = session.execute(charged, {"team": team.id, "start": start, "end": end}).one()
    return Tries(tries_left(spec.daily_limit, today), tries_left(spec.total_limit, total))


@contextmanager
def _storing() -> Iterator[None]:
    try:
        yield
    except (OSError, DatabaseFailed) as failure:
        if isinstance(failure, DatabaseFailed) and failure.in_doubt:
            raise
        log.error("An upload could not be stored: %s", failure)
        raise StorageFailed(say("service.not-stored")) from None


def _admit(session: Session, live: LiveContest, team: TeamRow, received_at: datetime) -> Tries:
    """Returns the tries that are left, this one included."""
    if team.status != "active":
        raise Forbidden(say(f"service.team-{team.status}"))
    _require_open(live, received_at)
    tries = tries_left_on(session, live, team, received_at)
    if tries.total == 0:
        raise Forbidden(say("quota.used-up", limit=live.spec.total_limit))
    if tries.today == 0:
        reset = day_of(received_at, live.spec.zone)[1]
        limit, local = live.spec.daily_limit, live.local_time(reset)
        raise TooOften(say("service.over-quota", limit=limit, reset=local), reset)
    return tries


def _require_open(live: LiveContest, received_at: datetime) -> None:
    if not live.schedule.accepts(received_at):
        opens = live.spec.opens
        if opens and live.schedule.phase(received_at) == "upcoming":
            raise not_open_until(live, opens)
        raise Forbidden(say("service.closed"))


def _allowed_models(live: LiveContest, team: TeamRow | None) -> tuple[str, ...]:
    return () if team and team.kind == "baseline" else live.spec.allowed_models


def _declared_model(
    allowed: tuple[str, ...], model: str | None
) -> tuple[str | None, list[Finding]]:
    if not allowed:
        return model, []
    if model is None:
        return None, [finding("error", "service.model-required", allowed=allowed)]
    for name in allowed:
        # A run's record gives the name with its owner, as in THUDM/chatglm2-6b.
        if name_key(name) in (name_key(model), name_key(model.rpartition("/")[2])):
            return name, []
    hint = did_you_mean(model, allowed)
    problem = finding("error", "service.model-not-allowed", model=model, allowed=allowed, hint=hint)
    return None, [problem]


def _earlier_receipt(
    session: Session, live: LiveContest, team: TeamRow, sent: Sent
) -> Receipt | None:
    if not (key := short_text("Idempotency-Key", sent.request_key)):
        return None
    earlier = session.scalar(_SENT_BEFORE, {"team": team.id, "key": key})
    if earlier is None:
        return None
    if earlier.file_digest != digest_of(sent.content) or live.track_of(earlier) != live.track:
        raise Conflict(say("service.key-reused"))
    return receipt_again(session, live, team, earlier)


def receipt_again(
    session: Session, live: LiveContest, team: TeamRow, earlier: SubmissionRow
) -> Receipt:
    state = select(ResultRow.state).where(
        ResultRow.submission_number == earlier.number, ResultRow.version_id == live.row.basis_id
    )
    tries = tries_left_on(session, live.on_track(earlier.track), team, earlier.received_at)
    return _receipt(earlier, session.scalars(state).one(), tries)


def _receipt(submission: SubmissionRow, state: State, tries: Tries) -> Receipt:
    findings = [Finding.load(found) for found in submission.findings]
    return Receipt.of(
        submission,
        state=state,
        sha256=submission.file_digest,
        findings=findings,
        tries_left=tries.left,
        total_tries_left=tries.total,
    )
