"""A contest's phases, and the form that adds one. Its tracks stand below them."""

from typing import Any, get_args

from evaluators.contest.settings import SETTINGS_FILE
from evaluators.contest.spec import Feedback
from evaluators.errors import ContestError
from evaluators.messages import say
from leaderboard.service.contests import editing
from leaderboard.service.contests.contests import ContestView
from leaderboard.service.contests.setting_up import Draft
from leaderboard.service.phases import adding
from leaderboard.service.phases.outline import PhaseView
from leaderboard.ui import controls, forms
from leaderboard.ui.markup import Content, h
from leaderboard.ui.organiser import steps, tracks
from leaderboard.ui.organiser.setting_fields import (
    Bilingual,
    Choice,
    Date,
    Number,
    Setting,
    as_in_the_form,
    changes_in,
    texts_of,
)
from leaderboard.ui.organiser.settings import DAILY_LIMIT
from leaderboard.ui.shell.tab import Tab
from leaderboard.ui.shell.visit import Visit
from leaderboard.ui.tabs.part_rules import PHASE_COLUMNS, phase_cells
from leaderboard.ui.widgets import card, findings, fold, heading, notice, table

_FIELDS: list[Setting] = [
    Bilingual("phase_title"),
    Date("opens", required=True),
    Date("deadline"),
    DAILY_LIMIT,
    Number("total_limit", required=False),
    Choice("selection", ("best", "last")),
    Choice("boards", (1, 2)),
    Choice("feedback", get_args(Feedback)),
]


def build(tab: Tab) -> None:
    tracks.build(tab)

    @steps.step(tab)
    def add_phase(visit: Visit, reason: str) -> Content:
        files = forms.files_sent(visit, "keys")
        if visit.files.get("yaml"):
            files[SETTINGS_FILE] = forms.file_sent(visit, "yaml")[1]
        settings = changes_in(_FIELDS, _inherited(visit), visit.args)
        draft = Draft(visit.args.get("name", "").strip(), settings, files)
        try:
            notes = adding.add_phase(*visit.asking, draft, reason).findings
        except ContestError as wrong:
            raise ContestError(as_in_the_form(wrong.findings, _FIELDS)) from None
        return [heading(say("steps.add-phase-done")), findings(notes)] if notes else None

    @steps.step(tab)
    def drop_awards(visit: Visit, reason: str) -> None:
        phase = visit.args.get("id", "")
        editing.change_settings(visit.site, visit.viewer, phase, {"gives_awards": False}, reason)


def draw(visit: Visit) -> Content:
    contest = visit.contest
    several_give = sum(phase.gives_awards for phase in contest.phases) > 1
    rows = [_row(contest, phase, several_give) for phase in contest.phases]
    phases = card(
        say("parts.phases"),
        several_give and notice(say("parts.several-give-awards"), tone="warn"),
        bool(rows) and table([*PHASE_COLUMNS, ""], rows),
        fold(say("steps.add-phase"), _form(visit), key="add-phase"),
        hint=say("parts.phases-hint"),
    )
    return [phases, tracks.draw(visit)]


def _row(contest: ContestView, phase: PhaseView, several_give: bool) -> list[Content]:
    drop = several_give and phase.gives_awards and steps.button("drop-awards", id=phase.id)
    return [*phase_cells(contest, phase), steps.actions(drop)]


def _form(visit: Visit) -> Content:
    texts = texts_of(_FIELDS, _inherited(visit))
    name = controls.field(
        "name", say("parts.short-name"), say("parts.phase-name-hint"), required=True, maxlength=64
    )
    return steps.form(
        "add-phase",
        forms.file("keys", say("setup.keys"), say("parts.keys-hint"), multiple=True, required=True),
        h("div.jb-fields", name, [field.draw(texts) for field in _FIELDS]),
        forms.file("yaml", SETTINGS_FILE, say("parts.yaml-hint"), accept=".yaml,.yml"),
    )


def _inherited(visit: Visit) -> dict[str, Any]:
    first = editing.current_settings(visit.site, visit.viewer, visit.contest.home).settings
    return first | dict.fromkeys(("phase_title", "opens", "deadline"))
