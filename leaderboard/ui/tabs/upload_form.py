"""The form that checks and submits a file, on the Submit tab. static/upload.js goes with it."""

import hashlib
from dataclasses import replace
from typing import Any

from evaluators.formats.limits import MEGABYTE, Limits
from evaluators.messages import Message, say
from evaluators.solving.record_reading import MOST_RECORD_BYTES
from leaderboard.service.contests.contests import ContestView
from leaderboard.service.contests.rulebook import Rulebook
from leaderboard.service.errors import DropsTasks
from leaderboard.service.fields import LONGEST_LINE
from leaderboard.service.submissions import checking, record_files, records, repeats, submitting
from leaderboard.ui import controls, forms
from leaderboard.ui.markup import Content, Element, h
from leaderboard.ui.shell.components import Component
from leaderboard.ui.shell.tab import Tab
from leaderboard.ui.shell.visit import Visit
from leaderboard.ui.tabs import receipts
from leaderboard.ui.tabs.upload_rules import expected_file, upload_form
from leaderboard.ui.widgets import fold, heading, notice

_FORM = "submit-form"


def build(tab: Tab, outcome: Component) -> None:
    @tab.action("check", outputs=[outcome], problems=outcome)
    def check_file(visit: Visit) -> Content:
        name, content = forms.file_sent(visit, "file")
        checked = checking.check(*visit.asking, name, content)
        if (record := record_sent(visit)) is not None:
            found = records.check_record(record, content, visit.args.get("model"))
            checked = checked.model_copy(update={"findings": [*checked.findings, found]})
        obstacles = submitting.obstacles(*visit.asking, visit.args.get("model"))
        return receipts.checked(visit.contest, checked, obstacles)

    @tab.action("upload", outputs=[outcome], problems=outcome)
    def submit_file(visit: Visit) -> Content:
        name, content = forms.file_sent(visit, "file")
        model, note = visit.args.get("model"), visit.args.get("note")
        sent = submitting.Sent(name, content, model, note, record=record_sent(visit))
        try:
            submitted = repeats.submit_if_new(*visit.asking, as_asked(visit, sent), visit.arrived)
        except DropsTasks as warning:
            sending = {"form": _FORM, "name": "drops", "value": consent_for(sent)}
            anyway = h("button.jb-button", say("membership.submit-anyway"), **sending)
            return receipts.drops_tasks(warning.text, anyway)
        visit.clear("file", "record", "note")
        show_newest(visit)
        return receipts.received(visit.contest, submitted)

    record_download(tab)


def record_download(tab: Tab) -> None:
    """For a team's own tab, and for the organiser's."""

    @tab.action("export")
    def download_record(visit: Visit) -> None:
        visit.download(record_files.record_file(*visit.asking, visit.args.get("id", "")))


def record_field(hint: Message) -> Element:
    limits = Limits(upload_mb=MOST_RECORD_BYTES / MEGABYTE)
    return forms.file("record", say("records.field"), hint, limits, accept=".json")


def record_sent(visit: Visit) -> bytes | None:
    return records.record_among(visit.files.get("record", ()))


def as_asked(visit: Visit, sent: submitting.Sent) -> submitting.Sent:
    """The page's key is the same until it hears a reply, so a repeated call is one submission."""
    consent, key = consent_for(sent), visit.viewer.request
    return replace(
        sent,
        request_key=key and f"{key}-{consent}",
        may_drop_tasks=visit.args.get("drops") == consent,
    )


def consent_for(sent: submitting.Sent) -> str:
    """Leave to drop a task is given for one file."""
    return hashlib.sha256(sent.content).hexdigest()


def show_newest(visit: Visit) -> None:
    if visit.page > 1:
        visit.go(page=None)
    visit.refresh(header=False)


def draw(contest: ContestView, book: Rulebook, team: str | None, address: str) -> Content:
    """`address` is the link's, which may name a track."""
    is_sealed = contest.phase == "upcoming" and contest.id != contest.home
    closed = "parts.not-open" if is_sealed else "entry.not-open"
    rules = h("p", controls.link(say("entry.all-rules"), "rules"))
    # Until a track is chosen, these would be the first one's.
    models = (
        () if len(contest.tracks) > 1 and address != contest.address else contest.allowed_models
    )
    return [
        heading(say("entry.upload"), expected_file(contest, book, team)),
        fold(say("entry.format"), upload_form(contest, book, team), rules, key="example"),
        contest.phase != "open" and notice(say(closed), tone="warn"),
        bool(models) and notice(say("rules.models-only", models=models)),
        _form(contest, address, is_team=team is not None),
    ]


def _track_menu(contest: ContestView, address: str) -> Element | None:
    """It turns the whole page to the track, so the board, the rules and the upload agree."""
    if len(contest.tracks) < 2:
        return None
    unchosen = [(address, say("parts.choose"))] if address != contest.address else []
    choices = controls.options(
        [*unchosen, *((t.address, t.title) for t in contest.tracks)], address
    )
    menu = h("select.jb-input", choices, data_pick=True, id="submit-track")
    chosen = not unchosen and contest.own_track and contest.own_track.description
    return h("div", controls.labelled(say("parts.track"), menu, chosen), data_key=address)


def _form(contest: ContestView, address: str, is_team: bool) -> Element:
    file = forms.file(
        "file", say("entry.file"), limits=contest.limits, required=True, id="submit-file"
    )
    model = controls.field(
        "model",
        say("entry.model"),
        placeholder=say("entry.model-hint"),
        maxlength=LONGEST_LINE,
        list="submit-models",
        data_rechecks=bool(contest.allowed_models),
    )
    checks: dict[str, Any] = {
        "data_call": "submit.check_file",
        "data_advice": say("entry.check-is-optional"),
    }
    # The first button is the one that Enter presses, and it costs no try.
    buttons = [
        h("button.jb-button", say("entry.check"), id="submit-check", **checks),
        h("button.jb-button.jb-primary", say("entry.submit"), id="submit-send"),
    ]
    return h(
        "form.jb-form",
        _track_menu(contest, address),
        file,
        model,
        h("datalist", [h("option", value=m) for m in contest.allowed_models], id="submit-models"),
        controls.field("note", say("entry.note"), placeholder=say("entry.note-hint")),
        fold(say("records.attach"), record_field(say("records.field-hint")), key="record"),
        h("div.jb-upload-buttons", buttons),
        receipts.waiting(),
        id=_FORM,
        data_key=f"upload/{contest.id}",
        data_keep=True,
        data_holds=is_team,
        **controls.sending("submit.submit_file"),
    )
