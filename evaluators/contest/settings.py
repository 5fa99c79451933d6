"""From the settings an organiser wrote to a whole spec, and back."""

import re
from collections.abc import Mapping
from functools import reduce
from pathlib import Path
from typing import Any

import yaml
from pydantic import ValidationError

from evaluators.contest.setting_errors import explain
from evaluators.contest.spec import ContestSpec
from evaluators.errors import ContestError
from evaluators.fields import SPELLED_OUT
from evaluators.findings import did_you_mean, finding
from evaluators.messages import say

SETTINGS_FILE = "contest.yaml"
PRESETS = Path(__file__).with_name("presets")

# Merging these would mix the organiser's words or figures with the preset's.
_REPLACED_WHOLE = (
    *("title", "description", "agreement", "phase_title", "baseline", "groups"),
    *("metrics", "lines", "where", "decoys", "drop", "allowed"),
)
# Sections of named entries, in which null drops one.
BY_NAME = ("tasks", "tracks", "hand_ins")
_TRACK_AWARDS = re.compile(r"tracks\.[^.]+\.awards")
# A round that follows another has one ranking and is the last, unless it says otherwise.
_A_FINAL = {"awards": {"by_province": False, "advance": 0}}
_BROKEN_CHARACTER = re.compile("[\x00\ud800-\udfff]")


def preset_names() -> list[str]:
    return sorted(path.stem for path in PRESETS.glob("*.yaml"))


def spec_from(*layers: Mapping[str, Any]) -> ContestSpec:
    """Lay the settings over their preset, if they name one, and validate the whole."""
    written = {name: value for layer in layers for name, value in layer.items()}
    whole = _preset(written.get("preset"))
    if written.get("follows"):
        whole = _merged(whole, _A_FINAL)
    return _validated(reduce(_merged, layers, whole))


def changes_between(before: ContestSpec, after: ContestSpec) -> dict[str, Any]:
    """What `with_changes` needs to make one of the other."""
    return _difference(before.model_dump(mode="json"), after.model_dump(mode="json"))


def with_changes(spec: ContestSpec, *layers: Mapping[str, Any]) -> ContestSpec:
    changes = (change for layer in layers for change in layer.items())
    if fields := [name for name, value in changes if _has_broken_text([name, value])]:
        raise ContestError(
            finding("error", "settings.broken-text", SETTINGS_FILE, field=name) for name in fields
        )
    return _validated(reduce(_merged, layers, spec.model_dump(mode="json")))


def settings_in_full(spec: ContestSpec) -> dict[str, Any]:
    return spec.model_dump(mode="json", context=SPELLED_OUT)


def settings_yaml(spec: ContestSpec) -> str:
    """The shortest contest.yaml that gives this spec."""
    if spec.preset:
        settings: dict[str, Any] = {"preset": spec.preset}
        settings |= {"follows": spec.follows} if spec.follows else {}
        settings |= changes_between(spec_from(settings), spec)
    else:
        settings = spec.model_dump(mode="json", exclude_defaults=True)
    return yaml.safe_dump(settings, allow_unicode=True, sort_keys=False)


def _preset(name: object) -> dict[str, Any]:
    if name is None:
        return {}
    if name not in (allowed := preset_names()):
        hint = did_you_mean(str(name), allowed)
        values: dict[str, Any] = {"value": str(name), "allowed": allowed, "hint": hint}
        raise ContestError.because("settings.unknown-preset", SETTINGS_FILE, **values)
    source = (PRESETS / f"{name}.yaml").read_text(encoding="utf-8")
    preset: dict[str, Any] = yaml.load(source, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    return preset


def _merged(base: Mapping[str, Any], changes: Mapping[str, Any], at: str = "") -> dict[str, Any]:
    merged = dict(base)
    for name, value in changes.items():
        if at in BY_NAME and value is None and name in base:
            del merged[name]
        elif at in BY_NAME[1:] and value is None:
            merged[name] = say("phases.nothing-to-drop", name=str(name)[:80])
        elif at == "tasks" and value is None:
            # Validation reports a message that stands in for a value.
            hint = did_you_mean(str(name), base)
            merged[name] = say("settings.nothing-to-drop", allowed=list(base), hint=hint)
        elif at == "tasks" and name not in base and isinstance(value, dict) and "kind" not in value:
            hint = did_you_mean(str(name), base)
            merged[name] = say("settings.nothing-to-change", allowed=list(base), hint=hint)
        elif _both_sections(at, name, base.get(name), value):
            merged[name] = _merged(base[name], value, _inside(at, name))
        elif not at and name in BY_NAME[1:] and isinstance(value, dict):
            merged[name] = _merged({}, value, name)
        else:
            merged[name] = value
    if at == "awards" or _TRACK_AWARDS.fullmatch(at):
        # Giving one way of sizing the levels sets the preset's other way aside.
        for given, other in (("shares", "counts"), ("counts", "shares")):
            if changes.get(given) and other not in changes:
                merged.pop(other, None)
    return merged


def _difference(base: Mapping[str, Any], whole: Mapping[str, Any], at: str = "") -> dict[str, Any]:
    changes: dict[str, Any] = {name: None for name in base if name not in whole}
    for name, value in whole.items():
        if name not in base or base[name] != value:
            nested = _both_sections(at, name, base.get(name), value)
            changes[name] = _difference(base[name], value, _inside(at, name)) if nested else value
    return changes


def _inside(at: str, name: str) -> str:
    return f"{at}.{name}" if at else name


def _both_sections(at: str, name: str, old: object, new: object) -> bool:
    is_merged = at in BY_NAME or name not in _REPLACED_WHOLE
    return isinstance(old, dict) and isinstance(new, dict) and is_merged


def _has_broken_text(value: object) -> bool:
    """JSON can carry a NUL or half a surrogate pair, which no page or file can."""
    waiting = [value]
    while waiting:
        match waiting.pop():
            case str() as text if _BROKEN_CHARACTER.search(text):
                return True
            case dict() as section:
                waiting += section.items()
            case list() | tuple() as parts:
                waiting += parts
    return False


def _validated(settings: dict[str, Any]) -> ContestSpec:
    try:
        return ContestSpec.model_validate(settings)
    except ValidationError as invalid:
        raise ContestError(
            finding("error", "settings.bad-setting", SETTINGS_FILE, field=field, problem=problem)
            for field, problem in explain(invalid, ContestSpec)
        ) from None
