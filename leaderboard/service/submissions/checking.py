"""Reading an upload, which costs no try."""

from sqlalchemy.orm import Session

from evaluators.errors import Rejected
from evaluators.findings import Finding, finding
from evaluators.items import as_text
from evaluators.uploads.upload import Upload
from leaderboard.rules.names import tidy_name
from leaderboard.service.access import Viewer, require_opened, team_of
from leaderboard.service.site import Site
from leaderboard.service.submissions.parsed_uploads import Parsed
from leaderboard.service.views import Found, View
from leaderboard.store.arrivals import latest_submission
from leaderboard.store.contests import LiveContest
from leaderboard.store.tables import TeamRow

_LONGEST_FILE_NAME = 200


class Checked(View):
    valid: bool
    findings: list[Found]
    # How many items of each task the file answers.
    answered: dict[str, int]


def check(site: Site, viewer: Viewer, contest_id: str, file_name: str, content: bytes) -> Checked:
    """Open to anyone: findings never depend on the key's answers."""
    with site.read_transaction(contest_id) as (session, live):
        if live.first and not viewer.organises(live):
            # They would tell of a sealed phase's ids and options.
            require_opened(site, live)
        team = team_of(session, live, viewer)
        before = tasks_last_answered(session, live, team) if team else []
    # Only a team can go on to submit, so nobody else's files take up the room.
    upload = parsed(site, viewer if team else None, live, file_name, content, to_check=True)
    if not isinstance(upload, Upload):
        return Checked(valid=False, findings=upload, answered={})
    findings = [*dropped_tasks(live, before, upload), *upload.findings]
    return Checked(valid=True, findings=findings, answered=answer_counts(upload))


def parsed(
    site: Site,
    viewer: Viewer | None,
    live: LiveContest,
    file_name: str,
    content: bytes,
    *,
    to_check: bool = False,
) -> Parsed:
    """The result is kept for `viewer`, who may send the same file again."""
    name = plain_file_name(file_name)

    def parse() -> Parsed:
        read = site.files.read_to_check if to_check else site.files.read_upload
        try:
            return read(live.contest, content, name)
        except Rejected as rejected:
            return rejected.findings

    if viewer is None or viewer.token_hash is None:
        return parse()
    return site.parsed_uploads.get_or_parse(viewer.token_hash, live, name, content, parse)


def tasks_last_answered(session: Session, live: LiveContest, team: TeamRow) -> list[str]:
    latest = latest_submission(session, team.id, *live.in_track())
    answered = latest.answered_tasks if latest else []
    return [n for n, task in live.contest.tasks.items() if n in answered and task.may_be_skipped]


def dropped_tasks(live: LiveContest, answered_before: list[str], upload: Upload) -> list[Finding]:
    counts = answer_counts(upload)
    dropped = [live.spec.named(task) for task in answered_before if not counts.get(task)]
    return [finding("warning", "service.dropped-tasks", tasks=dropped)] if dropped else []


def upload_limit(site: Site, contest_id: str) -> int:
    with site.read_transaction(contest_id) as (_, live):
        return live.spec.limits.upload_bytes


def answer_counts(upload: Upload) -> dict[str, int]:
    return {
        task: sum(bool(as_text(answer).strip()) for answer in answers.values())
        for task, answers in upload.answers.items()
    }


def plain_file_name(sent: str) -> str:
    """Kept to be shown, and never used as a path."""
    return tidy_name(sent.replace("\\", "/").rpartition("/")[2])[-_LONGEST_FILE_NAME:] or "upload"
