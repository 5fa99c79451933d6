"""Checking and submitting a file, beside the team's history or the way to register.

Parameter: page, of the history.
"""

import hashlib
from typing import Any

import gradio as gr

from evaluators.messages import say
from leaderboard.service import checking, claims, history, samples, submitting
from leaderboard.service.contests import ContestView
from leaderboard.service.errors import DropsTasks
from leaderboard.ui import controls
from leaderboard.ui.markup import Content, Element, h
from leaderboard.ui.shell.chosen_file import ChosenFile
from leaderboard.ui.shell.handlers import Component
from leaderboard.ui.shell.tab import Tab
from leaderboard.ui.shell.visit import Visit
from leaderboard.ui.tabs import membership, receipts, registration
from leaderboard.ui.tabs.own_history import claims_table, team_history
from leaderboard.ui.tabs.rules import file_name
from leaderboard.ui.widgets import empty, heading, notice


def build(tab: Tab) -> None:
    above = tab.panel(elem_id="submit-above")
    with gr.Row(elem_id="submit-columns"):
        with gr.Column(scale=2, min_width=320, elem_classes="jb-card", elem_id="submit-upload"):
            title = tab.panel()
            waiting, outcome = _upload_form(tab)
        with gr.Column(scale=3, min_width=320, elem_id="submit-team"):
            team = tab.panel()

    @tab.shows(above, title, team, waiting, every=20)
    def show(visit: Visit) -> Any:
        upload_title = _upload_title(visit.contest, visit.team)
        return _samples(visit), upload_title, _team(visit), receipts.waiting()

    registration.build(tab)
    membership.build(tab)
    _sample_actions(tab, outcome)
    _history_actions(tab)


def _upload_form(tab: Tab) -> tuple[Component, Component]:
    """Returns the panels that tell of a check or a submission under way, and what came of it."""
    file = tab.transient(gr.File(show_label=False, height=120, elem_id="submit-file"))
    model = tab.label(gr.Textbox(max_lines=1), label="entry.model", placeholder="entry.model-hint")
    note = tab.label(gr.Textbox(max_lines=1), label="entry.note", placeholder="entry.note-hint")
    with gr.Row():
        check = tab.label(gr.Button(min_width=120, elem_id="submit-check"), value="entry.check")
        send = gr.Button(variant="primary", min_width=120, elem_id="submit-send")
        tab.label(send, value="entry.submit")
    waiting = tab.panel(elem_id="submit-waiting")
    outcome = tab.transient(tab.panel(elem_id="submit-outcome"))

    @tab.on(
        file.upload, check.click, inputs=[file], outputs=[outcome], problems=outcome, line="check"
    )
    def check_file(visit: Visit, chosen: ChosenFile) -> Content:
        checked = checking.check(*visit.asking, chosen.name, chosen.read())
        return receipts.checked(visit.contest, checked)

    @tab.on(
        send.click,
        inputs=[file, model, note],
        outputs=[outcome, file, note],
        problems=outcome,
        line="submit",
    )
    def submit_file(
        visit: Visit, chosen: ChosenFile, declared: str | None, said: str | None
    ) -> Any:
        name, content = chosen.name, chosen.read()
        key = _request_key(visit, content)
        # A confirmation is for this file and this submission alone.
        confirmed = visit.args.get("drops") == (key or "")
        try:
            sent = submitting.Sent(name, content, declared, said, key, may_drop_tasks=confirmed)
            receipt = submitting.submit(*visit.asking, sent, visit.arrived)
        except DropsTasks as warning:
            return {outcome: receipts.drops_tasks(warning.text, key)}
        _show_newest(visit)
        return receipts.received(visit.contest, receipt), None, ""

    file.clear(None, None, outcome, js="() => ''")
    return waiting, outcome


def _sample_actions(tab: Tab, outcome: Component) -> None:
    @tab.action()
    def download_sample(visit: Visit) -> None:
        file = samples.sample_file(*visit.asking, visit.args.get("key", ""))
        visit.download(file.name, file.content)

    @tab.action(outputs=[outcome], line="submit")
    def try_sample(visit: Visit) -> Content:
        key = visit.args.get("key", "")
        tried = samples.try_sample(*visit.asking, key, _request_key(visit, key.encode()))
        if tried.registered:
            visit.toast(say("entry.guest", team=tried.registered.team))
            visit.sign_in(tried.registered.token)
        visit.reveal("submit-team")
        _show_newest(visit)
        return receipts.received(visit.contest, tried.receipt)


def _history_actions(tab: Tab) -> None:
    @tab.action()
    def retry(visit: Visit) -> None:
        history.retry(*visit.asking, visit.args.get("id", ""))
        visit.toast(say("entry.retrying"))
        visit.refresh()

    @tab.action()
    def download_upload(visit: Visit) -> None:
        file = history.uploaded_file(*visit.asking, visit.args.get("id", ""))
        visit.download(file.name, file.content)

    @tab.action()
    def show_claims(visit: Visit) -> None:
        view = claims.claimed_and_computed(*visit.asking, visit.args.get("id", ""))
        visit.dialog(claims_table(visit.contest, view))


def _request_key(visit: Visit, content: bytes) -> str | None:
    """The same until the page hears of a success, so a repeated call is the same submission."""
    if not visit.place.request_key:
        return None
    return hashlib.sha256(visit.place.request_key.encode() + content).hexdigest()


def _show_newest(visit: Visit) -> None:
    if visit.page > 1:
        visit.go(page=None)
    visit.refresh()


def _team(visit: Visit) -> Content:
    if visit.team:
        past, affairs = history.own_history(*visit.asking), membership.own_affairs(visit)
        shortlisted = membership.reproduction_card(visit)
        return [shortlisted, team_history(visit.contest, past, affairs, visit.page)]
    if visit.viewer.is_organiser:
        return empty(say("entry.organiser"), say("entry.organiser-hint"))
    stale = visit.viewer.token_hash and notice(say("entry.stale-token"), tone="warn")
    return [stale, h("div", registration.invitation(visit.contest), data_key="invitation")]


def _upload_title(contest: ContestView, team: str | None) -> Content:
    name = contest.upload_name.replace("{team}", team) if team else file_name(contest)
    expected = say(f"entry.expects-{contest.upload_format}", name=name)
    return [
        heading(say("entry.upload"), [expected, " ", controls.link(say("entry.format"), "rules")]),
        contest.phase != "open" and notice(say("entry.not-open"), tone="warn"),
        contest.allowed_models and notice(say("rules.models-only", models=contest.allowed_models)),
    ]


def _samples(visit: Visit) -> Element | None:
    offered = samples.sample_uploads(*visit.asking).samples
    if not offered or visit.contest.phase != "open":
        return None
    tiles = [
        h(
            "li",
            h("span", sample.title),
            h(
                "div.jb-toolbar",
                controls.button(
                    say("entry.try"),
                    "submit.try_sample",
                    primary=sample is offered[0],
                    key=sample.key,
                ),
                controls.button(say("entry.download"), "submit.download_sample", key=sample.key),
            ),
        )
        for sample in offered
    ]
    title = heading(say("entry.samples"), say("entry.samples-hint"))
    return h("section.jb-samples", title, h("ul", tiles))
