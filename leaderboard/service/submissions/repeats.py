"""Submitting from a page, where the same answers again are a reader who never saw the receipt."""

from dataclasses import replace
from datetime import datetime

from evaluators.uploads.upload import Upload
from leaderboard.service.access import Viewer, require_team
from leaderboard.service.phases.outline import on_chosen_track
from leaderboard.service.site import Site
from leaderboard.service.submissions.checking import parsed
from leaderboard.service.submissions.parsed_uploads import answer_characters
from leaderboard.service.submissions.record_files import add_record
from leaderboard.service.submissions.records import same_uploads
from leaderboard.service.submissions.submitting import Receipt, Sent, receipt_again, submit
from leaderboard.service.views import View
from leaderboard.store.arrivals import latest_submission
from leaderboard.store.blobs import digest_of
from leaderboard.store.tables import SubmissionRow


class Submitted(View):
    receipt: Receipt
    # It is the receipt of the team's latest submission, and no try was used.
    is_repeat: bool


def submit_if_new(
    site: Site, viewer: Viewer, contest_id: str, sent: Sent, received_at: datetime | None = None
) -> Submitted:
    """A repeat gets its receipt even with no tries left, or after the close."""
    received_at = received_at or site.clock()
    with site.read_transaction(contest_id) as (session, live):
        team = require_team(session, live, viewer)
        live = on_chosen_track(live, sent.track)
        latest = latest_submission(session, team.id, *live.in_track())
        if sent.record is not None and not live.schedule.accepts(received_at):
            # The upload that counts, and so needs its record, need not be the last.
            same = same_uploads(session, team.id, digest_of(sent.content))
            latest = next((one for one in same if live.track_of(one) == live.track), latest)
        earlier = latest and receipt_again(session, live, team, latest)
    is_resent = latest and sent.request_key and latest.request_key == sent.request_key
    if latest and earlier and earlier.state != "failed" and not is_resent:
        if latest.file_digest == digest_of(sent.content):
            return _repeat(site, viewer, contest_id, earlier, sent)
        sent = replace(sent, parsed=parsed(site, viewer, live, sent.file_name, sent.content))
        if isinstance(sent.parsed, Upload) and _holds_the_same(site, latest, sent.parsed):
            return _repeat(site, viewer, contest_id, earlier, sent)
    return Submitted(receipt=submit(site, viewer, contest_id, sent, received_at), is_repeat=False)


def _repeat(site: Site, viewer: Viewer, contest_id: str, earlier: Receipt, sent: Sent) -> Submitted:
    if sent.record is not None:
        findings = add_record(site, viewer, contest_id, earlier.id, sent.record)
        earlier = earlier.model_copy(update={"findings": findings})
    return Submitted(receipt=earlier, is_repeat=True)


def _holds_the_same(site: Site, submission: SubmissionRow, upload: Upload) -> bool:
    if submission.answer_characters != answer_characters(upload):
        return False
    stored = site.store.answers(submission.answers_digest)
    answers = {task: stored.of(task) for task in stored.tasks}
    return stored.sheets() == upload.sheets and answers == upload.answers
