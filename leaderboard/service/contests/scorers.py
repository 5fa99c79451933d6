"""Who may bring code, or a metric's model, to a site, and who may give a contest more room."""

from evaluators.contest.contest import Contest
from evaluators.formats.limits import Limits
from evaluators.messages import say
from evaluators.metrics.neural.settings import ModelSettings
from evaluators.metrics.own_scorer import ScorerFigure
from leaderboard.service.access import Viewer, require_owner
from leaderboard.service.errors import Forbidden
from leaderboard.service.site import Site


def require_code_allowed(
    site: Site, viewer: Viewer, after: Contest, before: Contest | None = None
) -> None:
    """For a contest that came over HTTP. Code that it already ran may stay."""
    brought = _code(after) - (_code(before) if before else set())
    if brought or not _models(after) <= (_models(before) if before else set()):
        # A model is a path on the server, or a download of any size.
        require_owner(viewer)
    if viewer.grant and before and (raised := _raised(after, before)):
        raise Forbidden(say("people.owner-raises", settings=raised))
    if brought and not site.allows_scorers:
        files = sorted({path for _, path, _ in brought})
        raise Forbidden(say("serve.scorers-not-allowed", files=files))


def _raised(after: Contest, before: Contest) -> list[str]:
    """The limits on the server's disk and memory that go past both their value and the default."""
    allowed = _limits(before)
    return [
        name
        for name, (value, default) in _limits(after).items()
        if value > max((default, *allowed.get(name, ())))
    ]


def _limits(contest: Contest) -> dict[str, tuple[float, float]]:
    """Each one's value and default, by the name of its setting."""
    usual = dict(Limits())
    limits = {f"limits.{name}": (value, usual[name]) for name, value in contest.spec.limits}
    metrics = (metric for task in contest.tasks.values() for metric in task.metrics)
    if memory := [m.scorer_memory_mb for m in metrics if isinstance(m, ScorerFigure)]:
        limits["scorer_memory_mb"] = max(memory), ScorerFigure().scorer_memory_mb
    return limits


def _models(contest: Contest) -> set[ModelSettings]:
    return {value for _, value in contest.spec if isinstance(value, ModelSettings)}


def _code(contest: Contest) -> set[tuple[str, str, bytes]]:
    """Each script, with each of its files: it may import or unpickle any of them."""
    metrics = (metric for task in contest.tasks.values() for metric in task.metrics)
    return {
        (next(iter(metric.files)), *file)
        for metric in metrics
        if metric.runs_code
        for file in metric.files.items()
    }
