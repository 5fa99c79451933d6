"""Changes to settings and items, in words, for a proposal and for the audit log."""

import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any

from evaluators.messages import say
from leaderboard.service.contests.contests import ContestView
from leaderboard.service.contests.proposals import ItemChange
from leaderboard.service.fields import field_name
from leaderboard.ui.formats import when_and_where
from leaderboard.ui.markup import Content, Element, Words, h
from leaderboard.ui.organiser.setting_fields import words_for
from leaderboard.ui.terms import metric_name, task_name, titles_of
from leaderboard.ui.widgets import table

_DATES = ("opens", "deadline", "registration.opens", "registration.closes")
_DUE = re.compile(r"hand_ins\.[^.]+\.due")
_SHARES = ("awards.shares", "awards.defence_weight")
_ENTRIES = {"tracks": "parts.track", "hand_ins": "desk.section-hand-ins"}
_LONGEST = 120
# A change holds all of these, with every setting that is left unset.
_WRITTEN_WHOLE = re.compile(r"groups\.|tasks\.[^.]+\.metrics\.")


def shortened(text: str, longest: int = _LONGEST) -> str:
    return text if len(text) <= longest else f"{text[:longest]}…"


def setting_changes(
    changes: Mapping[str, Any], before: Mapping[str, Any], contest: ContestView
) -> Element | None:
    old, zone = dict(_leaves(before)), contest.timezone
    lines = [
        h(
            "li",
            say(f"deeds.entry-{'removed' if own is None else 'added'}", what=say(words), name=name),
        )
        for section, words in _ENTRIES.items()
        for name, own in changes.get(section, {}).items()
        if (own is None) != (before.get(section, {}).get(name) is None)
    ]
    lines += [
        change_line(
            _name(path, contest), _value(path, old.get(path), zone), _value(path, new, zone)
        )
        for path, new in _leaves(changes)
        # A list of sections, such as the groups, is given whole.
        if new != old.get(path)
    ]
    return h("ul.jb-changes", lines) if lines else None


def change_line(name: Content, before: Content, after: Content) -> Element:
    return h("li", h("span.jb-muted", name, " · "), before, " → ", h("b", after))


def item_changes(changes: Sequence[ItemChange], contest: ContestView) -> Element | None:
    rows: list[Sequence[Content]] = [
        (
            [task_name(contest, change.task), " · ", h("code", change.id)],
            say(f"deeds.item-{change.change}"),
            shortened(change.before or "–"),
            h("b", shortened(change.after or "–")) if change.after != change.before else "",
        )
        for change in changes
    ]
    columns = [say(f"desk.{name}") for name in ("item", "change", "before", "after")]
    return table(columns, rows) if rows else None


def _leaves(changes: Mapping[str, Any], within: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in changes.items():
        if isinstance(value, dict) and not _is_text(value):
            yield from _leaves(value, f"{within}{name}.")
        elif value is not None or not _WRITTEN_WHOLE.match(within):
            yield f"{within}{name}", value


def _is_text(value: Mapping[str, Any]) -> bool:
    """Two tasks may be called en and zh too."""
    return set(value) == {"en", "zh"} and all(isinstance(text, str) for text in value.values())


def _name(path: str, contest: ContestView) -> Words:
    if (words := words_for(path)) is None:
        return path
    titles = {one.id: one for one in titles_of([*contest.tasks, *contest.groups])}
    match path.split("."):
        case ["tasks", task, "metrics", key, _]:
            metric = metric_name(contest, task, key)
            owner = say("setup.metric-of", task=titles.get(task, task), metric=metric)
            return say("setup.of-one", setting=words, owner=owner)
        case ["tracks" | "hand_ins", name, *_]:
            return say("setup.of-one", setting=words, owner=name)
        case ["tasks" | "groups", name, *_]:
            return say("setup.of-one", setting=words, owner=titles.get(name, name))
    return words


def _value(path: str, value: Any, timezone: str) -> Content:
    if value is None or value == []:
        return say("deeds.none")
    if isinstance(value, bool):
        return say("deeds.yes" if value else "deeds.no")
    if isinstance(value, dict):
        return " / ".join(dict.fromkeys(shortened(text) for text in value.values()))
    if path in _DATES or _DUE.fullmatch(path):
        return when_and_where(datetime.fromisoformat(value), timezone, seconds=True)
    parts = value if isinstance(value, list) else [value]
    return say("common.verbatim", text=[_part(path, part) for part in parts])


def _part(path: str, part: Any) -> Words:
    if path == "milestones":
        return f"{part['date'][:10]} {shortened(part['title']['en'])}"
    if path == "registration.required":
        return field_name(part)
    if path.endswith(_SHARES):
        return f"{100 * part:g}%"
    plain = f"{part:g}" if isinstance(part, float) else str(part)
    return words_for(path, f"-{plain}") or shortened(plain)
