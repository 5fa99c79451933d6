"""Who may bring code to a site."""

from evaluators.contest.contest import Contest
from evaluators.messages import say
from leaderboard.service.errors import Forbidden
from leaderboard.service.site import Site


def require_scorers_allowed(site: Site, after: Contest, before: Contest | None = None) -> None:
    """For a contest that came over HTTP. Code that it already ran may stay."""
    brought = _code(after) - (_code(before) if before else set())
    if brought and not site.allows_scorers:
        files = sorted({path for _, path, _ in brought})
        raise Forbidden(say("serve.scorers-not-allowed", files=files))


def _code(contest: Contest) -> set[tuple[str, str, bytes]]:
    """Each script, with each of its files: it may import or unpickle any of them."""
    metrics = (metric for task in contest.tasks.values() for metric in task.metrics)
    return {
        (next(iter(metric.files)), *file)
        for metric in metrics
        if metric.runs_code
        for file in metric.files.items()
    }
