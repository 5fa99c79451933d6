"""Making a contest from a preset, a contest.yaml or a key alone, with a preview first.

Parameter: preset.
"""

from dataclasses import replace
from typing import Any

from evaluators.contest.settings import SETTINGS_FILE
from evaluators.errors import FileError
from evaluators.findings import Finding
from evaluators.messages import say
from leaderboard.service.contests import setting_up
from leaderboard.service.contests.contests import contest_titles
from leaderboard.service.contests.setting_up import Draft
from leaderboard.service.errors import Invalid
from leaderboard.ui import controls, forms
from leaderboard.ui.markup import Content, Element, Words, h
from leaderboard.ui.organiser import draft_preview, steps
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
from leaderboard.ui.widgets import card, findings, heading, muted

_OWN = "own"
_FROM_KEY = "key"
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
        is_editable = visit.args.get("preset") in (_OWN, _FROM_KEY)
        guessed: list[Finding] = []
        try:
            if visit.args.get("create"):
                made = setting_up.create_from_draft(
                    visit.site, visit.viewer, replace(draft, trial=None), reason
                )
            else:
                if is_editable:
                    draft, guessed = _with_settings(visit, draft)
                shown = setting_up.preview_draft(visit.site, visit.viewer, draft)
                visit.dialog(draft_preview.draw(shown, guessed, is_editable=is_editable))
                return
        except FileError as wrong:
            title = heading(say("setup.refused"), say("setup.refused-hint"))
            # What the organiser wrote in a contest.yaml of their own goes by its name there.
            fields = [
                f for f in _MAIN if SETTINGS_FILE not in draft.files or f.path in draft.settings
            ]
            visit.dialog([title, findings([*as_in_the_form(wrong.findings, fields), *guessed])])
            return
        visit.dialog(None)
        visit.toast(say("setup.created"))
        visit.go("organiser", contest=made.id)
        visit.scroll_up()


def draw(visit: Visit) -> Content:
    presets = setting_up.presets(visit.site, visit.viewer).presets
    chosen = visit.choice("preset", [*presets, _FROM_KEY, _OWN], next(iter(presets)))
    cards = [
        _source(visit, presets, chosen),
        h("div", _editor(is_editable=chosen not in presets), data_key="editor"),
        group_card("main", _MAIN, presets.get(chosen, {})),
    ]
    action, args = "organiser.create_contest", {"preset": chosen}
    return steps.long_form(
        action, say("setup.preview"), cards, args, id=draft_preview.FORM, data_keep=True
    )


def _draft(visit: Visit) -> Draft:
    presets, sent = setting_up.presets(visit.site, visit.viewer).presets, visit.args
    preset = sent.get("preset", "")
    settings = changes_in(_MAIN, presets.get(preset, {}), sent)
    settings |= {"preset": preset} if preset in presets else {}
    settings |= {"follows": sent["follows"]} if sent.get("follows") else {}
    files = forms.files_sent(visit, "keys")
    if visit.files.get("yaml"):
        files[SETTINGS_FILE] = forms.file_sent(visit, "yaml")[1]
    elif (text := sent.get("settings", "")).strip():
        files[SETTINGS_FILE] = text.encode("utf-8", "replace")
    practice = forms.number(sent.get("practice"), say("setup.practice")) or 0
    if not isinstance(practice, int):
        raise Invalid(say("setup.not-whole", field=say("setup.practice")))
    trial = forms.file_sent(visit, "trial") if visit.files.get("trial") else None
    return Draft(sent.get("id", "").strip(), settings, files, practice, trial)


def _with_settings(visit: Visit, draft: Draft) -> tuple[Draft, list[Finding]]:
    """A contest.yaml that was sent or guessed goes into the editor, which has it from then on."""
    if visit.args.get("settings", "").strip() and not visit.files.get("yaml"):
        return draft, []
    found = setting_up.draft_settings(visit.site, visit.viewer, draft.files, visit.language)
    visit.fill("settings", found.yaml)
    if visit.files.get("yaml"):
        visit.clear("yaml")
    files = {**draft.files, SETTINGS_FILE: found.yaml.encode()}
    return replace(draft, files=files), found.findings


def _source(visit: Visit, presets: dict[str, dict[str, Any]], chosen: str) -> Element:
    ways: list[tuple[str, Words]] = [(name, name) for name in presets]
    ways += [(_FROM_KEY, say("drafts.from-key")), (_OWN, say("setup.own-yaml"))]
    about, expected = _hints(visit, presets, chosen)
    yaml = chosen == _OWN and forms.file("yaml", SETTINGS_FILE, accept=".yaml,.yml")
    earlier: list[tuple[str, Words]] = [("", say("setup.follows-none"))]
    earlier += contest_titles(visit.site).items()
    keys = forms.file("keys", say("setup.keys"), expected, multiple=True, required=True)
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
        h("div.jb-ways", controls.switch("preset", ways, chosen, say("setup.preset"))),
        muted(about),
        h("div", yaml, data_key="yaml") if yaml else None,
        h("div", keys, data_key="keys"),
        fields,
        hint=say("setup.new-hint"),
    )


def _hints(visit: Visit, presets: dict[str, dict[str, Any]], chosen: str) -> tuple[Words, Words]:
    """On the way that was chosen, and on the key files that it expects."""
    if chosen == _FROM_KEY:
        return say("drafts.from-key-hint"), say("drafts.keys-any")
    if chosen == _OWN:
        return say("setup.own-yaml-hint"), say("drafts.keys-named")
    names = (task["file"] or f"{name}.json" for name, task in presets[chosen]["tasks"].items())
    expected = say("setup.keys-hint", names=list(dict.fromkeys(names)))
    return presets[chosen]["description"][visit.language], expected


def _editor(*, is_editable: bool) -> Element:
    text = forms.paragraph(
        "settings",
        say("drafts.text"),
        hint=say("drafts.text-hint"),
        class_="jb-yaml",
        spellcheck="false",
        autocapitalize="off",
        wrap="off",
    )
    return card(
        say("drafts.editor" if is_editable else "drafts.trial"),
        h("div", text, data_key="text") if is_editable else None,
        h(
            "div",
            forms.file("trial", say("drafts.trial"), say("drafts.trial-hint")),
            data_key="trial",
        ),
        hint=say("drafts.editor-hint") if is_editable else None,
    )
