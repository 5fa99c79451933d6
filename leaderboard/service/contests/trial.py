"""Scoring an upload against a contest that is not yet made. Nothing is stored."""

from evaluators.contest.contest import Contest
from evaluators.errors import Rejected, ScorerFailed
from evaluators.findings import finding
from evaluators.scoring.score import measure_upload
from evaluators.scoring.totals import board_scores
from leaderboard.service.site import Site
from leaderboard.service.submissions.checking import plain_file_name
from leaderboard.service.views import Found, View


class TrialTask(View):
    name: str
    score: float
    metrics: dict[str, float]


class Trial(View):
    findings: list[Found]
    # In the ranking profile, on all items. None if the findings say why there is none.
    total: float | None = None
    tasks: list[TrialTask] = []  # noqa: RUF012 - pydantic copies it.
    # What a scorer that failed has printed.
    scorer_output: str | None = None


def score_trial(site: Site, contest: Contest, file_name: str, content: bytes) -> Trial:
    """For the organiser alone, who has been allowed any scorer that the contest has."""
    try:
        upload = site.files.read_to_check(contest, content, plain_file_name(file_name))
        # A model would take the web process's memory, and minutes.
        if slow := sorted({m.key for task in contest.tasks.values() for m in task.model_metrics}):
            unscored = finding("warning", "drafts.trial-needs-model", metrics=slow)
            return Trial(findings=[unscored, *upload.findings])
        scores = board_scores(contest, measure_upload(contest, upload), "all")[contest.spec.profile]
    except Rejected as rejected:
        return Trial(findings=[*rejected.findings, finding("note", "init.trial-form")])
    except ScorerFailed as failed:
        problem = finding("error", "drafts.trial-scorer", problem=failed.problem)
        return Trial(findings=[problem], scorer_output=failed.output)
    tasks = [TrialTask.of(task, name=name) for name, task in scores.tasks.items()]
    return Trial(findings=list(upload.findings), total=scores.total, tasks=tasks)
