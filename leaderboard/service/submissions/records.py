"""The record of the run that made an upload. Whatever is wrong with it, the upload stands."""

from collections.abc import Sequence
from typing import Any, NamedTuple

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
    # A server's own name for a model is whatever its host chose.
    named = {"model": head.model.served_from or head.model.model, "revision": head.model.revision}
    model = tidy_name(public_name(named))[:LONGEST_LINE] or "?"
    match = compare_names(declared, model) if declared else "undeclared"
    names: dict[str, Any] = {"recorded": model, "declared": declared}
    if match == "contradicts":
        key = "records.record-rerun-contradicts" if is_rerun else "records.record-contradicts"
        return Examined(model, finding("warning", key, **names))
    key = "records.record-rerun" if is_rerun else f"records.record-{match}"
    return Examined(model, finding("note", key, **names))


def _is_of_record(code: str) -> bool:
    return code.startswith("record-")
