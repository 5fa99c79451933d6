"""Upload settings that have no effect, or not the one that an organiser may expect."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from evaluators.contest.spec import ContestSpec
from evaluators.contest.upload_checks import where_set
from evaluators.contest.upload_spec import RowSettings
from evaluators.findings import Finding, finding
from evaluators.formats.field_names import field_name
from evaluators.formats.problems import EXAMPLES, shown
from evaluators.items import Item, as_text

_SETTINGS = "contest.yaml"


def upload_warnings(spec: ContestSpec, items: Mapping[str, Sequence[Item]]) -> list[Finding]:
    found = [
        finding("warning", "joining.idle-upload-setting", _SETTINGS, setting=path, reason=reason)
        for path, reason in _idle_settings(spec).items()
    ]
    for task, its in items.items():
        if spec.upload_of(task).join == "text":
            field = spec.text_field(task)
            counts = Counter(joined_text(item, field).strip() for item in its)
            if shared := [shown(text, 30) for text, count in counts.items() if count > 1]:
                values = {"task": spec.named(task), "field": field, "count": len(shared)}
                key, examples = "joining.shared-texts-in-key", shared[:EXAMPLES]
                found.append(finding("warning", key, _SETTINGS, None, examples=examples, **values))
    return found


def joined_text(item: Item, field: str) -> str:
    """The text that a row repeats. An upload may have its own name for an item's only input."""
    wanted = field_name(field)
    named = (value for name, value in item.inputs.items() if field_name(name) == wanted)
    return as_text(next(named, item.text))


def _idle_settings(spec: ContestSpec) -> dict[str, str]:
    """By each one's path, the other setting that leaves it with no effect."""
    idle: dict[str, str] = {}
    used = set()
    for task in spec.tasks:
        reasons = dict(_idle_in(spec, task))
        for name in RowSettings.model_fields:
            path = where_set(spec, task, name)
            if path.startswith("tasks") or getattr(spec.upload, name) is not None:
                if name in reasons:
                    idle[path] = reasons[name]
                else:
                    used.add(path)
            if path.startswith("tasks") and getattr(spec.upload, name) is not None:
                idle.setdefault(f"upload.{name}", path)
    if spec.upload.spreadsheets and spec.upload.one_file:
        idle["upload.spreadsheets"] = f"format: {spec.upload.format}"
    return {path: reason for path, reason in idle.items() if path not in used}


def _idle_in(spec: ContestSpec, task: str) -> Iterator[tuple[str, str]]:
    top, own = spec.upload, spec.upload_of(task)
    join = f"join: {own.join}"
    if own.join != "text":
        yield "text_field", join
    if own.join != "id":
        yield "id_field", join
    if top.layout != "rows":
        yield "id_field", f"layout: {top.layout}"
    if own.join == "line":
        yield from (("unknown_ids", join), ("repeats", join))
        if top.one_file and own.missing == "wrong":
            yield "missing", join
        if top.form_of(own) == "text" and not own.columns:
            yield "answer_field", join
