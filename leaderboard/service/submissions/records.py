"""The record of the run that made an upload. Whatever is wrong with it, the upload stands."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from evaluators.findings import Finding, finding
from evaluators.formats.limits import MEGABYTE
from evaluators.models.names import compare_names
from evaluators.solving.record import public_name
from evaluators.solving.record_reading import MOST_RECORD_BYTES, DamagedRecord, read_head
from leaderboard.rules.names import tidy_name
from leaderboard.service.fields import LONGEST_LINE, short_text
from leaderboard.service.site import Site
from leaderboard.service.traffic.sent_file import SentFile
from leaderboard.store.blobs import digest_of
from leaderboard.store.contests import LiveContest
from leaderboard.store.tables import SubmissionRow


class Examined(NamedTuple):
    # None for a record that is not to be kept.
    model: str | None
    finding: Finding


def record_among(files: Sequence[SentFile]) -> bytes | None:
    """No more of it than shows that it is too large."""
    return files[0].rewound().read(min(files[0].size, MOST_RECORD_BYTES + 1)) if files else None


def check_record(record: bytes, upload: bytes, declared: str | None) -> Finding:
    return examine(record, digest_of(upload), short_text("model", declared)).finding


def keep_record(site: Site, live: LiveContest, submission: SubmissionRow, record: bytes) -> None:
    examined = examine(record, submission.file_digest, submission.model, submission.reproduction)
    note_record(submission, examined, site.store.blobs.put(record) if examined.model else None)


def note_record(submission: SubmissionRow, examined: Examined, digest: str | None) -> None:
    others = (found for found in submission.findings if not _is_of_record(found["code"]))
    submission.findings = [*others, examined.finding.dump()]
    submission.record_digest, submission.recorded_model = digest, examined.model


def record_findings(submission: SubmissionRow) -> list[Finding]:
    return [Finding.load(found) for found in submission.findings if _is_of_record(found["code"])]


def examine(
    record: bytes, upload_digest: str, declared: str | None, is_rerun: bool = False
) -> Examined:
    if len(record) > MOST_RECORD_BYTES:
        most = MOST_RECORD_BYTES // MEGABYTE
        return Examined(None, finding("warning", "records.record-too-large", most=most))
    try:
        head = read_head(record)
    except DamagedRecord as damage:
        return Examined(None, finding("warning", "records.record-damaged", why=damage.text))
    if head.upload.sha256 != upload_digest:
        return Examined(None, finding("warning", "records.record-of-another-file"))
    model = tidy_name(public_name(dict(head.model)))[:LONGEST_LINE] or "?"
    return _compared(model, declared, is_rerun)


def share_record(session: Session, submission: SubmissionRow) -> None:
    """With the team's other uploads of the same bytes, of which an earlier one is what counts."""
    if submission.recorded_model:
        for twin in same_uploads(session, submission.team_id, submission.file_digest):
            if twin.record_digest is None:
                examined = _compared(submission.recorded_model, twin.model, is_rerun=False)
                note_record(twin, examined, submission.record_digest)


def same_uploads(session: Session, team_id: int, digest: str) -> Sequence[SubmissionRow]:
    same = select(SubmissionRow).filter_by(team_id=team_id, file_digest=digest, reproduction=False)
    return session.scalars(same.order_by(SubmissionRow.number)).all()


def _compared(model: str, declared: str | None, is_rerun: bool) -> Examined:
    match = compare_names(declared, model) if declared else "undeclared"
    names: dict[str, Any] = {"recorded": model, "declared": declared}
    if match == "contradicts":
        key = "records.record-rerun-contradicts" if is_rerun else "records.record-contradicts"
        return Examined(model, finding("warning", key, **names))
    notes = {
        "agrees": "records.record-agrees",
        "unclear": "records.record-unclear",
        "undeclared": "records.record-undeclared",
    }
    note = finding("note", "records.record-rerun" if is_rerun else notes[match], **names)
    return Examined(model, note)


def _is_of_record(code: str) -> bool:
    return code.startswith("record-")
