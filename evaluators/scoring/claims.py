"""The spreadsheets' figures beside the ones that we computed."""

from collections.abc import Mapping
from dataclasses import dataclass

from evaluators.contest.contest import Contest
from evaluators.items import Profile
from evaluators.scoring.report import ProfileScore
from evaluators.uploads.claims import Claims, Figure

_MODEL_TOLERANCE = 1e-4
_TOLERANCE = 1e-9
# As a fraction, no BARTScore is this low.
_LOWEST_FRACTION = -20


@dataclass(frozen=True)
class ClaimCheck:
    """A metric, as a raw value; without `metric`, a task's score; without `task`, the total."""

    task: str | None
    metric: str | None
    claimed: float
    computed: float
    differs: bool


def claimed_profile(contest: Contest) -> Profile:
    """The profile that the spreadsheets speak of."""
    return "official" if "official" in contest.spec.profiles else contest.spec.profile


def compare_claims(
    contest: Contest, claims: Claims, profiles: Mapping[Profile, ProfileScore]
) -> list[ClaimCheck]:
    """`profiles` holds the scores on board "all". A figure may be a fraction or a percentage."""
    scores = profiles[claimed_profile(contest)]
    return [_checked(contest, figure, _computed(figure, scores)) for figure in claims.figures]


def _computed(figure: Figure, scores: ProfileScore) -> float:
    """As a fraction."""
    if figure.task is None:
        return scores.total / 100
    if figure.task not in scores.tasks:
        return 0.0
    task = scores.tasks[figure.task]
    return task.metrics[figure.metric] if figure.metric else task.score / 100


def _checked(contest: Contest, figure: Figure, computed: float) -> ClaimCheck:
    # A spreadsheet drops trailing zeros, so 1 stands for 1.00 and not for anything from 0.5 up.
    rounding = 0.5 * 10.0 ** -max(figure.decimals, 2 if abs(figure.value) <= 1 else 0)
    slack = _MODEL_TOLERANCE if _involves_a_model(contest, figure) else _TOLERANCE
    fitting = [s for s in (1, 100) if abs(figure.value / s - computed) <= rounding / s + slack]
    scale = fitting[0] if fitting else 1 if _LOWEST_FRACTION <= figure.value <= 1 else 100
    shown = 1 if figure.metric else 100
    claimed = figure.value * (shown / scale)
    return ClaimCheck(figure.task, figure.metric, claimed, computed * shown, not fitting)


def _involves_a_model(contest: Contest, figure: Figure) -> bool:
    tasks = [contest.tasks[figure.task]] if figure.task else contest.tasks.values()
    return any(figure.metric in (None, m.key) for task in tasks for m in task.model_metrics)
