"""The record of an upload that has been accepted."""

from evaluators.findings import Finding, finding
from evaluators.messages import say
from evaluators.solving.files import RECORD_SUFFIX
from leaderboard.service.access import Viewer, save_for
from leaderboard.service.errors import NotFound, StorageFailed
from leaderboard.service.site import Site
from leaderboard.service.submissions.history import own_submission
from leaderboard.service.submissions.records import examine, note_record, share_record
from leaderboard.service.views import StoredFile
from leaderboard.store.blobs import digest_of


def record_file(site: Site, viewer: Viewer, contest_id: str, submission_id: str) -> StoredFile:
    """For its team and the organiser."""
    with site.read_transaction(contest_id) as (session, live):
        submission = own_submission(session, live, viewer, submission_id).submission
    if submission.record_digest is None:
        raise NotFound(say("records.none-kept"))
    content = site.store.blobs.get(submission.record_digest)
    return StoredFile(name=submission.file_name + RECORD_SUFFIX, content=content)


def add_record(
    site: Site, viewer: Viewer, contest_id: str, submission_id: str, record: bytes
) -> list[Finding]:
    """It never replaces one that is kept. Returns the submission's findings, and any on this."""
    with site.read_transaction(contest_id) as (session, live):
        submission = own_submission(session, live, viewer, submission_id).submission
    if submission.record_digest is None:
        examined = examine(record, submission.file_digest, submission.model)
        if examined.model is None:
            return [*map(Finding.load, submission.findings), examined.finding]
        try:
            digest = site.store.blobs.put(record)
        except OSError:
            raise StorageFailed(say("service.not-stored")) from None
        with site.write_transaction(contest_id) as (session, live):
            submission, _, team = own_submission(session, live, viewer, submission_id)
            if submission.record_digest is None:
                note_record(submission, examined, digest)
                share_record(session, submission)
                live.touch(team)
        save_for(site, viewer)
    findings = [Finding.load(found) for found in submission.findings]
    is_kept = submission.record_digest == digest_of(record)
    return findings if is_kept else [*findings, finding("warning", "records.has-another")]
