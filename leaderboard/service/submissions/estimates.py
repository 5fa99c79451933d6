"""What a viewer is told of a score that is still being worked out."""

from evaluators.items import Profile
from evaluators.messages import say
from evaluators.statistics.estimates import Estimate, Guess
from evaluators.statistics.secrecy import rounded_outwards
from leaderboard.rules.feedback import Precision
from leaderboard.service.views import Said, View
from leaderboard.store.tables import UNFINISHED, ResultRow


class EstimatedScore(View):
    value: float
    # The 95% interval of the exact score.
    low: float
    high: float


class EstimateView(View):
    """Of board A, in the ranking profile."""

    total: EstimatedScore
    # The slow tasks. Empty where totals are rounded.
    tasks: dict[str, EstimatedScore]
    # It rests on up to this many items of each slow task; None once it rests on all of A's.
    items: int | None
    # That it is an estimate, and what it rests on.
    note: Said


def estimate_of(result: ResultRow, profile: Profile, precision: Precision) -> EstimateView | None:
    if not result.estimates or result.state not in UNFINISHED or precision.feedback == "none":
        return None
    # Each further rounded figure would place the total more exactly within its step.
    found = Estimate.load(result.estimates[-1 if precision.is_full else 0])
    tasks = found.tasks[profile] if precision.is_full else {}
    return EstimateView(
        total=_shown(found.totals[profile], precision),
        tasks={name: _shown(guess, precision) for name, guess in tasks.items()},
        items=found.items,
        note=say("estimates.sampled", items=found.items) if found.items else say("estimates.whole"),
    )


def _shown(guess: Guess, precision: Precision) -> EstimatedScore:
    """Two decimals at most: a cached item score can differ from a fresh one in its last digits."""
    if precision.is_full:
        value, (low, high) = round(guess.value, 2), rounded_outwards(guess.low, guess.high)
    else:
        value, (low, high) = precision.shown(guess.value) or 0.0, precision.shown_between(*guess)
    return EstimatedScore(value=value, low=low, high=high)
