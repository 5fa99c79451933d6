"""The contest's settings as a form, and its folder as a download."""

from collections.abc import Mapping
from itertools import chain
from typing import Any, get_args

from evaluators.contest.spec import Feedback
from evaluators.errors import ContestError
from evaluators.messages import say
from leaderboard.service.contests import editing, questions
from leaderboard.service.errors import Conflict
from leaderboard.service.fields import field_name
from leaderboard.ui import controls
from leaderboard.ui.markup import Content, Element, h
from leaderboard.ui.organiser import steps
from leaderboard.ui.organiser.proposal import tell_outcome
from leaderboard.ui.organiser.setting_fields import (
    Bilingual,
    Choice,
    Date,
    Flag,
    Levels,
    Milestones,
    Names,
    Number,
    Setting,
    TextLine,
    Ticks,
    as_in_the_form,
    changes_in,
    texts_of,
)
from leaderboard.ui.organiser.task_settings import (
    TOTALS,
    upload_fields,
    weight_fields,
    with_named_metrics,
    with_whole_sections,
)
from leaderboard.ui.shell.tab import Tab
from leaderboard.ui.shell.visit import Visit
from leaderboard.ui.team_form import FIELDS
from leaderboard.ui.widgets import card, fold, notice

ANSWERS = Choice("answers", ("hidden", "public"))
DAILY_LIMIT = Number("daily_limit", required=False)


def build(tab: Tab) -> None:
    @tab.action()
    def save_settings(visit: Visit) -> None:
        current = editing.current_settings(*visit.asking)
        # Compared with any other version, a field left alone would undo someone's change.
        if visit.args.get("version") != str(current.version):
            visit.refresh()
            raise Conflict(say("organising.changed-meanwhile"))
        settings = with_named_metrics(current.settings)
        fields = list(chain.from_iterable(_groups(visit, settings).values()))
        changes = with_whole_sections(changes_in(fields, settings, visit.args), settings)
        try:
            status = editing.change_settings(*visit.asking, changes, visit.args.get("reason", ""))
        except ContestError as wrong:
            raise ContestError(as_in_the_form(wrong.findings, fields)) from None
        tell_outcome(visit, status, current.version)

    @tab.action("export")
    def download_key(visit: Visit) -> None:
        visit.download(questions.contest_archive(*visit.asking))


def draw(visit: Visit) -> Content:
    current = editing.current_settings(*visit.asking)
    settings = with_named_metrics(current.settings)
    groups = _groups(visit, settings).items()
    cards = [group_card(name, fields, settings) for name, fields in groups if fields]
    shown = {"version": str(current.version)}
    form = steps.long_form(
        "organiser.save_settings", say("setup.save"), cards, shown, data_draft=visit.contest.id
    )
    folder = card(
        say("setup.folder"),
        h("div", controls.button(say("setup.download-key"), "organiser.download_key")),
        fold("contest.yaml", h("pre", current.yaml), key="yaml"),
        hint=say("setup.folder-hint"),
    )
    is_later, has_tracks = visit.contest.id != visit.contest.home, bool(visit.contest.tracks)
    notes = [say("parts.shared-settings")] * is_later + [
        say("parts.tracks-come-first")
    ] * has_tracks
    return [bool(notes) and notice([h("p", note) for note in notes]), form, folder]


def unsaved_badge(visit: Visit) -> Element:
    """The page's script shows it while the form holds changes."""
    sign = "span.jb-badge.jb-warn.jb-unsaved"
    return h(sign, say("desk.unsaved"), hidden=True, data_if_draft=visit.contest.id)


def group_card(name: str, fields: list[Setting], settings: Mapping[str, Any]) -> Element:
    texts = texts_of(fields, settings)
    drawn = h("div.jb-fields", [field.draw(texts) for field in fields])
    return card(say(f"setup.group-{name}"), drawn, hint=say(f"setup.group-{name}-hint"))


def _groups(visit: Visit, settings: Mapping[str, Any]) -> dict[str, list[Setting]]:
    contest = visit.contest
    scoring: list[Setting] = [Choice("selection", ("best", "last")), ANSWERS]
    if len(contest.profiles) > 1:
        scoring.append(Choice("profile", contest.profiles))
    scoring.append(Choice("total", TOTALS))
    groups: dict[str, list[Setting]] = {
        "schedule": [
            *([Bilingual("phase_title")] if contest.phases else []),
            Date("opens", required=contest.id != contest.home),
            Date("deadline"),
            TextLine("timezone"),
            DAILY_LIMIT,
            Number("total_limit", required=False),
        ],
        "feedback": [Choice("feedback", get_args(Feedback)), Number("feedback_step", 0, False)],
        "about": [Bilingual("title"), Bilingual("description", rows=3), Milestones("milestones")],
        "scoring": [*scoring, Names("allowed_models")],
        "weights": weight_fields(contest),
        "upload": upload_fields(contest, settings),
        "registration": [
            Date("registration.opens"),
            Date("registration.closes"),
            Ticks("registration.required", {field: field_name(field) for field in FIELDS}),
            Number("registration.min_size", required=False),
            Number("registration.max_size", required=False),
            Flag("registration.unique_contact"),
            Flag("registration.approval"),
            Bilingual("registration.agreement", rows=4),
        ],
        "awards": [
            *([Flag("gives_awards")] if contest.phases or not settings["gives_awards"] else []),
            Levels("awards"),
            Flag("awards.by_province"),
            Number("awards.min_pool"),
            Choice("awards.advance", range(4)),
            Number("reproduction.tolerance", 0, False),
            *([Number("awards.defence_weight", 0, False, True)] if contest.follows else []),
        ],
    }
    return groups if contest.id == contest.home else groups | {"about": [], "registration": []}
