"""The form that adds, changes and removes a hand-in's item."""

from dataclasses import replace
from typing import Any, get_args

from evaluators.contest.season_spec import HandIn, HandInForm
from evaluators.errors import ContestError
from evaluators.findings import Finding
from evaluators.messages import say
from leaderboard.service.contests.editing import current_settings
from leaderboard.service.errors import Conflict, NotFound
from leaderboard.service.hand_ins.defining import define_item
from leaderboard.ui import controls
from leaderboard.ui.markup import h
from leaderboard.ui.organiser import steps
from leaderboard.ui.organiser.setting_fields import (
    Bilingual,
    Choice,
    Date,
    Setting,
    changes_in,
    texts_of,
)
from leaderboard.ui.shell.tab import Tab
from leaderboard.ui.shell.visit import Visit
from leaderboard.ui.widgets import heading

_NOTHING = "nothing"
_FIELDS: list[Setting] = [
    Bilingual("hand_in.title"),
    Bilingual("hand_in.description", rows=3),
    Choice("hand_in.takes", get_args(HandInForm)),
    Choice("hand_in.owed_by", ("all", "ranked", "awarded")),
    Date("hand_in.due"),
    Choice("hand_in.required_for", (_NOTHING, "data", "award"), _NOTHING),
]


def build(tab: Tab) -> None:
    @tab.action("view")
    def ask_hand_in_item(visit: Visit) -> None:
        name = visit.args.get("id", "")
        texts = texts_of(_FIELDS, _shown(visit, name))
        new = not name and controls.field(
            "name", say("handing.name"), say("handing.name-hint"), required=True, maxlength=64
        )
        fields = h("div.jb-fields", new, [field.draw(texts) for field in _FIELDS])
        title = heading(say("handing.change" if name else "handing.add"), say("handing.add-hint"))
        visit.dialog([title, steps.form("save-hand-in-item", fields, id=name)])

    @steps.step(tab)
    def save_hand_in_item(visit: Visit, reason: str) -> None:
        known = visit.args.get("id", "")
        name, shown = known or visit.args.get("name", "").strip(), _shown(visit, known)
        if not known and name in shown["hand_ins"]:
            raise Conflict(say("handing.item-exists", item=name))
        changes = changes_in(_FIELDS, shown, visit.args).get("hand_in", {})
        if changes.get("required_for") == _NOTHING:
            changes["required_for"] = None
        try:
            define_item(*visit.asking, name, changes, reason)
        except ContestError as wrong:
            raise ContestError(map(_without_path, wrong.findings)) from None
        visit.go(item=name, state=None, q=None, page=None)

    @steps.step(tab)
    def remove_hand_in_item(visit: Visit, reason: str) -> None:
        define_item(*visit.asking, visit.args.get("id", ""), None, reason)


def _shown(visit: Visit, name: str) -> dict[str, Any]:
    """The first phase's settings, with the item, or a new one, as `hand_in`."""
    settings = current_settings(visit.site, visit.viewer, visit.contest.home).settings
    if name and name not in (known := settings["hand_ins"]):
        raise NotFound(say("handing.no-item", item=name[:80], allowed=list(known)))
    return settings | {"hand_in": settings["hand_ins"].get(name) or HandIn().model_dump()}


def _without_path(found: Finding) -> Finding:
    """The form shows one item, so the problem says enough without its place in contest.yaml."""
    return replace(found, file=None, text=found.text.values.get("problem") or found.text)
