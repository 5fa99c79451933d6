"""An estimate on a submission's card, which must never pass for a score."""

from evaluators.messages import say
from leaderboard.rules.feedback import Precision
from leaderboard.service.contests.contests import ContestView
from leaderboard.service.submissions.estimates import EstimatedScore
from leaderboard.service.submissions.history import SubmissionView
from leaderboard.ui.formats import score
from leaderboard.ui.markup import Content, Element, h
from leaderboard.ui.widgets import muted

_DECIMALS = 2


def estimated_total(
    contest: ContestView, submission: SubmissionView
) -> list[tuple[Content, Content]]:
    """For `stats`."""
    if not submission.estimate:
        return []
    precision = Precision(submission.feedback, contest.feedback_step)
    name = say("estimates.total-on-a" if len(contest.boards) > 1 else "estimates.total")
    if precision.is_full:
        return [(name, _figure(submission.estimate.total, _DECIMALS))]
    rounded = say("feedback.rounded-name", board=name)
    return [(rounded, _figure(submission.estimate.total, precision.decimals))]


def estimated_task(submission: SubmissionView, task: str) -> Element | None:
    found = submission.estimate.tasks.get(task) if submission.estimate else None
    return _figure(found, _DECIMALS) if found else None


def estimate_note(submission: SubmissionView) -> Element | None:
    return muted(submission.estimate.note) if submission.estimate else None


def _figure(found: EstimatedScore, decimals: int) -> Element:
    low, high = score(found.low, decimals), score(found.high, decimals)
    interval = h("small", say("estimates.interval", low=low, high=high))
    return h("span.jb-estimate", f"≈ {score(found.value, decimals)} ", interval)
