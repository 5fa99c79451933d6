"""Who may bring code to a site."""

from evaluators.contest.contest import Contest
from evaluators.messages import say
from leaderboard.service.errors import Invalid
from leaderboard.service.site import Site


def require_scorers_allowed(site: Site, after: Contest, before: Contest | None = None) -> None:
    """For a contest that came over HTTP. Code that it already ran may stay."""
    if not site.allows_scorers and not _code(after) <= (_code(before) if before else set()):
        raise Invalid(say("key.scorers-not-allowed"))


def _code(contest: Contest) -> set[tuple[str, bytes]]:
    metrics = (metric for task in contest.tasks.values() for metric in task.metrics)
    return {file for metric in metrics if metric.runs_code for file in metric.files.items()}
