"""A later phase: the same contest with other questions, and with dates and limits of its own."""

from collections.abc import Container, Mapping
from typing import Any

from evaluators.contest.season_spec import TRACK_RULES, Prizes
from evaluators.contest.settings import SETTINGS_FILE, with_changes
from evaluators.contest.spec import NAME, ContestSpec
from evaluators.errors import ContestError
from evaluators.findings import finding

PHASES_FOLDER = "phases"
MOST_PHASES = 10
# The first phase holds these for all.
SHARED = ("title", "description", "registration", "hand_ins", "milestones", "follows")
_NOT_INHERITED = (
    *("opens", "deadline", "phase_title", "gives_awards", "baseline"),
    *("description", "registration", "hand_ins", "milestones", "follows"),
)


def phase_id(contest_id: str, name: str) -> str:
    if not NAME.fullmatch(name):
        raise ContestError.because("phases.bad-name", name=name[:80])
    return f"{contest_id}.{name}"


def phase_spec(first: ContestSpec, *layers: Mapping[str, Any]) -> ContestSpec:
    """What the phase's own settings leave unsaid is as in the first phase."""
    written = {name for layer in layers for name in layer}
    require_own_settings(written)
    # What the phase sets also takes the place of what the first phase gave its tracks.
    own = dict.fromkeys(name for name in TRACK_RULES if name in written)
    if any(_sizes_prizes(layer.get("awards")) for layer in layers):
        own["awards"] = None
    tracks = {} if any(layer.get("tracks") == {} for layer in layers) else first.tracks
    inherited = {
        name: ContestSpec.model_fields[name].get_default(call_default_factory=True)
        for name in _NOT_INHERITED
    }
    inherited["tracks"] = {name: t.model_copy(update=own) for name, t in tracks.items()}
    spec = with_changes(first.model_copy(update=inherited), *layers)
    require_opening(spec)
    return spec


def _sizes_prizes(awards: object) -> bool:
    """A track has no other settings of the awards, so those leave its prizes alone."""
    return isinstance(awards, dict) and any(name in awards for name in Prizes.model_fields)


def require_own_settings(names: Container[str]) -> None:
    if shared := [name for name in ("preset", *SHARED) if name in names]:
        raise ContestError(
            finding("error", "phases.shared-setting", SETTINGS_FILE, field=name) for name in shared
        )


def require_opening(spec: ContestSpec) -> None:
    """Without one, a phase's questions would be open as soon as it is added."""
    if spec.opens is None:
        raise ContestError.because("phases.no-opening", SETTINGS_FILE)
