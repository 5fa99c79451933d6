"""Whether the quotas and the feedback setting keep scores from giving answers away."""

import math

from evaluators.contest.spec import ContestSpec
from evaluators.findings import Finding, finding
from evaluators.messages import Message, say


def is_open_to_probing(spec: ContestSpec) -> bool:
    """One team could ask for any number of scores about answers that are hidden."""
    is_limited = all(track.daily_limit or track.total_limit for track in _each_track(spec))
    return spec.answers == "hidden" and not (is_limited or spec.feedback == "none")


def idle_limits(spec: ContestSpec) -> list[Finding]:
    idle: dict[str, Message] = {}
    has_step = spec.feedback_step != ContestSpec.model_fields["feedback_step"].default
    if has_step and spec.feedback != "rounded":
        idle["feedback_step"] = say("settings.idle-without", needed="feedback: rounded")
    totals = [track.total_limit or math.inf for track in _each_track(spec)]
    if spec.daily_limit and spec.total_limit and max(spec.total_limit, *totals) <= spec.daily_limit:
        idle["daily_limit"] = say("probing.total-first", total=spec.total_limit)
    found = [
        finding("warning", "settings.no-effect", "contest.yaml", field=field, why=why)
        for field, why in idle.items()
    ]
    if spec.feedback != "full" and spec.answers == "public":
        found.append(finding("warning", "probing.public", "contest.yaml", feedback=spec.feedback))
    return found


def _each_track(spec: ContestSpec) -> list[ContestSpec]:
    return [spec.on_track(name) for name in spec.tracks] or [spec]
