"""Making a contest from a preset or a contest.yaml, with a preview first.

Parameter: preset.
"""

from typing import Any

from evaluators.contest.settings import SETTINGS_FILE
from evaluators.errors import FileError
from evaluators.messages import say
from leaderboard.service.contests import setting_up
from leaderboard.service.contests.contests import contest_titles
from leaderboard.service.contests.setting_up import Draft, DraftPreview
from leaderboard.service.errors import Invalid
from leaderboard.ui import controls, forms
from leaderboard.ui.markup import Content, Element, Words, h
from leaderboard.ui.organiser import steps
from leaderboard.ui.organiser.changes import shortened
from leaderboard.ui.organiser.setting_fields import (
    Bilingual,
    Choice,
    Date,
    Setting,
    as_in_the_form,
    changes_in,
)
from leaderboard.ui.organiser.settings import ANSWERS, DAILY_LIMIT, group_card
from leaderboard.ui.shell.tab import Tab
from leaderboard.ui.shell.visit import Visit
from leaderboard.ui.tabs.rules import rules
from leaderboard.ui.terms import task_name
from leaderboard.ui.widgets import card, findings, fold, heading, muted, numeric, table

_OWN = "own"
_FORM = "new-contest"
_LONGEST_SAMPLE = 300
_MAIN: list[Setting] = [
    Bilingual("title"),
    Date("opens"),
    Date("deadline"),
    DAILY_LIMIT,
    Choice("boards", (1, 2)),
    ANSWERS,
]


def build(tab: Tab) -> None:
    @tab.action()
    def create_contest(visit: Visit) -> None:
        """The form shows a preview, whose button sends the same form again with `create`."""
        draft, reason = _draft(visit), visit.args.get("reason", "")
        try:
            if not visit.args.get("create"):
                visit.dialog(_preview(setting_up.preview_draft(visit.site, visit.viewer, draft)))
                return
            made = setting_up.create_from_draft(visit.site, visit.viewer, draft, reason)
        except FileError as wrong:
            title = heading(say("setup.refused"), say("setup.refused-hint"))
            # What the organiser wrote in a contest.yaml of their own goes by its name there.
            fields = [
                f for f in _MAIN if SETTINGS_FILE not in draft.files or f.path in draft.settings
            ]
            visit.dialog([title, findings(as_in_the_form(wrong.findings, fields))])
            return
        visit.dialog(None)
        visit.toast(say("setup.created"))
        visit.go("organiser", contest=made.id)
        visit.scroll_up()


def draw(visit: Visit) -> Content:
    presets = setting_up.presets(visit.site, visit.viewer).presets
    chosen = visit.choice("preset", [*presets, _OWN], next(iter(presets)))
    settings = presets.get(chosen, {})
    cards = [_source(visit, presets, chosen), group_card("main", _MAIN, settings)]
    action, args = "organiser.create_contest", {"preset": chosen}
    return steps.long_form(action, say("setup.preview"), cards, args, id=_FORM, data_keep=True)


def _draft(visit: Visit) -> Draft:
    presets, sent = setting_up.presets(visit.site, visit.viewer).presets, visit.args
    preset = sent.get("preset", "")
    settings = changes_in(_MAIN, presets.get(preset, {}), sent)
    settings |= {"preset": preset} if preset in presets else {}
    settings |= {"follows": sent["follows"]} if sent.get("follows") else {}
    files = forms.files_sent(visit, "keys")
    if preset == _OWN:
        files[SETTINGS_FILE] = forms.file_sent(visit, "yaml")[1]
    practice = forms.number(sent.get("practice"), say("setup.practice")) or 0
    if not isinstance(practice, int):
        raise Invalid(say("setup.not-whole", field=say("setup.practice")))
    return Draft(sent.get("id", "").strip(), settings, files, practice)


def _source(visit: Visit, presets: dict[str, dict[str, Any]], chosen: str) -> Element:
    ways: list[tuple[str, Words]] = [(name, name) for name in presets]
    ways.append((_OWN, say("setup.own-yaml")))
    preset = presets.get(chosen)
    about = preset["description"][visit.language] if preset else say("setup.own-yaml-hint")
    yaml = None if preset else forms.file("yaml", SETTINGS_FILE, required=True, accept=".yaml,.yml")
    earlier: list[tuple[str, Words]] = [("", say("setup.follows-none"))]
    earlier += contest_titles(visit.site).items()
    keys = forms.file("keys", say("setup.keys"), _expected(preset), multiple=True, required=True)
    fields = h(
        "div.jb-fields",
        controls.field("id", say("setup.id"), say("setup.id-hint"), required=True, maxlength=64),
        controls.field(
            "practice", say("setup.practice"), say("setup.practice-hint"), type="number", min=0
        ),
        forms.choice("follows", say("setup.follows"), earlier, None, say("setup.follows-hint")),
        data_key="naming",
    )
    return card(
        say("desk.section-new"),
        h("div", controls.switch("preset", ways, chosen, say("setup.preset"))),
        muted(about),
        h("div", yaml, data_key="yaml") if yaml else None,
        h("div", keys, data_key="keys"),
        fields,
        hint=say("setup.new-hint"),
    )


def _expected(preset: dict[str, Any] | None) -> Words:
    if preset is None:
        return say("setup.keys-own")
    names = (task["file"] or f"{name}.json" for name, task in preset["tasks"].items())
    return say("setup.keys-hint", names=list(dict.fromkeys(names)))


def _preview(preview: DraftPreview) -> Content:
    create = {"type": "submit", "form": _FORM, "name": "create", "value": "yes"}
    return [
        heading(preview.contest.title, say("setup.preview-hint")),
        findings(preview.findings),
        _split(preview),
        fold(say("setup.rules-preview"), rules(preview.contest, preview.rules)),
        fold(SETTINGS_FILE, h("pre", preview.yaml)),
        h(
            "div.jb-toolbar.jb-roomy",
            h("button.jb-button.jb-primary", say("setup.create"), **create),
            h("button.jb-button", say("setup.back"), type="button", data_close=True),
        ),
    ]


def _split(preview: DraftPreview) -> Element:
    splits = [*preview.contest.boards, "practice"]
    heads = [say("terms.board", board=board) for board in splits[:-1]] + [say("rules.practice")]
    rows: list[list[Content]] = [
        [
            task_name(preview.contest, task.name),
            *(f"{task.split[split]:,}" for split in splits),
            h("p.jb-prose.jb-sample", shortened(task.first_prompt, _LONGEST_SAMPLE)),
            shortened(task.first_answer or "", _LONGEST_SAMPLE),
        ]
        for task in preview.tasks
    ]
    columns = [say("rules.task"), *numeric(*heads), say("setup.first-item"), say("rules.answer")]
    return table(columns, rows)
