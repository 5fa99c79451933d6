"""The states that a result passes through. Each function works within its caller's transaction."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import func

from evaluators.contest.contest import Contest
from evaluators.errors import Rejected, ScorerFailed
from evaluators.items import Board
from evaluators.messages import Message, say
from evaluators.scoring.measures import Measures
from evaluators.scoring.totals import board_scores
from evaluators.statistics.estimates import Estimate
from leaderboard.store.tables import ResultRow, SubmissionRow

MOST_CRASHES = 3
_LONGEST_WAIT_SECONDS = 600
# Answers longer than this in all take a lane of their own, where they hold nobody else up.
_BULKY_CHARACTERS = 4_000_000

# The contest's scorer turned the file down. It is kept, but waits for nothing and holds nothing up.
IS_REFUSED = func.coalesce(ResultRow.reason["key"].as_string(), "") == "jobs.refused"


def new_result(submission: SubmissionRow, version_id: int) -> ResultRow:
    bulky = submission.answer_characters > _BULKY_CHARACTERS
    return ResultRow(
        submission_number=submission.number,
        version_id=version_id,
        lane="bulky" if bulky else "quick",
    )


def stored_scores(contest: Contest, measures: Mapping[str, Measures]) -> dict[str, Any]:
    """By board and profile. Where there is one board, A holds every item that counts."""
    boards: dict[str, Board] = {"A": "all"}
    if contest.has_two_boards:
        boards = {"A": "A", "B": "B", "all": "all"}
    return {
        name: {p: scores.dump() for p, scores in board_scores(contest, measures, board).items()}
        for name, board in boards.items()
    }


def advance(result: ResultRow, digests: Mapping[str, str], scores: dict[str, Any]) -> None:
    """A slice went well, and only model metrics can be left."""
    result.measures, result.scores = dict(digests), scores
    result.state, result.lane, result.attempts = "scoring", "model", 0
    _next_slice(result)


def add_estimates(result: ResultRow, found: Sequence[Estimate]) -> None:
    """Of the unfinished tasks, to which the finished ones add. The first and the last stay."""
    totals = {profile: scores["total"] for profile, scores in result.scores["A"].items()}
    every = [*(result.estimates or ()), *(estimate.added_to(totals).dump() for estimate in found)]
    result.estimates = every[:1] + every[1:][-1:] or None


def steps_estimated(result: ResultRow) -> int:
    return Estimate.load(result.estimates[-1]).step + 1 if result.estimates else 0


def finish(result: ResultRow, now: datetime) -> None:
    result.totals = {
        board: {profile: scores["total"] for profile, scores in profiles.items()}
        for board, profiles in result.scores.items()
    }
    result.state, result.progress, result.finished_at = "scored", None, now
    result.estimates = None


def wait(result: ResultRow, reason: Message, now: datetime, first_seconds: int = 30) -> None:
    """Something outside the upload is missing. It stays queued for as long as that takes."""
    result.state, result.progress = "queued", None
    seconds = min(first_seconds * 2 ** min(result.attempts, 10), _LONGEST_WAIT_SECONDS)
    result.attempts += 1
    _next_slice(result, reason, now + timedelta(seconds=seconds))


def crash(result: ResultRow, cause: str, now: datetime, refundable: SubmissionRow | None) -> None:
    """`refundable` is the submission, unless this was only a rescoring of it."""
    crashed_before = (result.reason or {}).get("key") == "jobs.crashed"
    result.attempts = result.attempts + 1 if crashed_before else 1
    result.progress = None
    if result.attempts < MOST_CRASHES:
        result.state = "queued"
        _next_slice(result, say("jobs.crashed", cause=cause), now + timedelta(seconds=1))
    else:
        key = "jobs.gave-up" if refundable else "jobs.gave-up-rescoring"
        _fail(result, say(key, times=result.attempts, cause=cause), refundable)


def scorer_failed(
    result: ResultRow, failure: ScorerFailed, refundable: SubmissionRow | None
) -> None:
    """At once, since the same code would fail again, and a hang holds up its lane each time."""
    reason = say("jobs.scorer-failed" if refundable else "jobs.scorer-failed-rescoring")
    _fail(result, reason, refundable)
    # Beside the message and not among its values, so that loading the reason never brings it.
    result.reason = reason.dump() | {"problem": failure.problem.dump(), "output": failure.output}


def scorer_failure(result: ResultRow) -> ScorerFailed | None:
    """As it was stored. It may quote the key."""
    reason = result.reason or {}
    if "problem" not in reason:
        return None
    return ScorerFailed(Message.load(reason["problem"]), reason["output"])


def refuse(result: ResultRow, refusal: Rejected, refundable: SubmissionRow | None) -> None:
    key = "jobs.refused" if refundable else "jobs.refused-rescoring"
    _fail(result, say(key, why=[found.text for found in refusal.findings]), refundable)


def retry(result: ResultRow) -> None:
    result.state, result.attempts = "queued", 0
    _next_slice(result)


def _fail(result: ResultRow, reason: Message, refundable: SubmissionRow | None) -> None:
    result.state, result.progress = "failed", None
    if refundable:
        refundable.charged = False
    _next_slice(result, reason)


def _next_slice(
    result: ResultRow, reason: Message | None = None, not_before: datetime | None = None
) -> None:
    result.slice_number += 1
    result.reason, result.not_before = reason.dump() if reason else None, not_before
