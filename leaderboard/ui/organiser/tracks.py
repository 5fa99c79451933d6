"""The shown phase's tracks: adding, changing and removing one."""

from typing import Any

from evaluators.errors import ContestError
from evaluators.messages import say
from leaderboard.service.contests import editing
from leaderboard.service.errors import Conflict, NotFound
from leaderboard.ui import controls
from leaderboard.ui.markup import Content, h
from leaderboard.ui.organiser import steps
from leaderboard.ui.organiser.setting_fields import (
    Bilingual,
    Levels,
    Number,
    OptionalNames,
    Setting,
    as_in_the_form,
    changes_in,
    texts_of,
)
from leaderboard.ui.shell.tab import Tab
from leaderboard.ui.shell.visit import Visit
from leaderboard.ui.tabs.part_rules import TRACK_COLUMNS, track_cells
from leaderboard.ui.widgets import card, heading, table

# A track's name may hold what a field's may not, so the form knows every track by this one.
_AT = "tracks.one"
_FIELDS: list[Setting] = [
    Bilingual(f"{_AT}.title"),
    Bilingual(f"{_AT}.description", rows=2),
    Number(f"{_AT}.daily_limit", required=False),
    Number(f"{_AT}.total_limit", required=False),
    OptionalNames(f"{_AT}.allowed_models"),
    Levels(f"{_AT}.awards"),
]


def build(tab: Tab) -> None:
    @tab.action("view")
    def ask_track(visit: Visit) -> None:
        name = visit.args.get("id", "")
        texts = texts_of(_FIELDS, _shown(visit, name))
        new = not name and controls.field(
            "name", say("parts.short-name"), say("parts.track-name-hint"), required=True
        )
        fields = h("div.jb-fields", new, [field.draw(texts) for field in _FIELDS])
        title = say("parts.change-track" if name else "parts.add-track")
        visit.dialog(
            [heading(title, say("parts.track-hint")), steps.form("save-track", fields, id=name)]
        )

    @steps.step(tab)
    def save_track(visit: Visit, reason: str) -> None:
        known = visit.args.get("id", "")
        changes = changes_in(_FIELDS, _shown(visit, known), visit.args)
        own, name = changes.get("tracks", {}).get("one", {}), known or visit.args.get("name", "")
        if not known and name.strip() in (track.name for track in visit.contest.tracks):
            raise Conflict(say("parts.track-exists", track=name))
        if "awards" in own and not any(own["awards"].values()):
            own["awards"] = None
        try:
            editing.change_settings(*visit.asking, {"tracks": {name.strip(): own}}, reason)
        except ContestError as wrong:
            raise ContestError(as_in_the_form(wrong.findings, _FIELDS)) from None

    @steps.step(tab)
    def remove_track(visit: Visit, reason: str) -> None:
        phase, changes = visit.contest.id, {"tracks": {visit.args.get("id", ""): None}}
        editing.change_settings(visit.site, visit.viewer, phase, changes, reason)
        visit.go("organiser", phase, section="phases")


def draw(visit: Visit) -> Content:
    rows = [
        [
            *track_cells(track),
            steps.actions(
                controls.button(say("parts.edit"), "organiser.ask_track", id=track.name),
                steps.button("remove-track", id=track.name),
            ),
        ]
        for track in visit.contest.tracks
    ]
    return card(
        say("parts.tracks"),
        bool(rows) and table([*TRACK_COLUMNS, ""], rows),
        h("div", controls.button(say("parts.add-track"), "organiser.ask_track")),
        hint=say("parts.tracks-of-phase-hint" if visit.contest.phases else "parts.tracks-hint"),
    )


def _shown(visit: Visit, name: str) -> dict[str, Any]:
    tracks = editing.current_settings(*visit.asking).settings["tracks"]
    if name and name not in tracks:
        raise NotFound(say("parts.no-track", track=name[:80], allowed=list(tracks)))
    own = tracks.get(name, {})
    return {"tracks": {"one": own | {"awards": own.get("awards") or {"shares": [], "counts": []}}}}
