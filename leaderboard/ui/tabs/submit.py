"""Checking and submitting a file, beside the team's history or the way to register.

Parameter: page, of the history.
"""

from dataclasses import replace
from typing import Any

import gradio as gr

from evaluators.messages import say
from leaderboard.service.contests.revisions import own_revision
from leaderboard.service.contests.rulebook import rulebook
from leaderboard.service.errors import DropsTasks
from leaderboard.service.submissions import history, samples
from leaderboard.ui import controls
from leaderboard.ui.markup import Content, Element, h
from leaderboard.ui.shell.components import Component
from leaderboard.ui.shell.tab import Tab
from leaderboard.ui.shell.visit import Visit
from leaderboard.ui.tabs import membership, receipts, registration, upload_form
from leaderboard.ui.tabs.own_history import file_actions, team_history
from leaderboard.ui.widgets import empty, heading, notice


def build(tab: Tab) -> None:
    above = tab.panel("submit-above")
    with gr.Row(elem_id="submit-columns"):
        with gr.Column(scale=2, min_width=320, elem_classes="jb-card", elem_id="submit-upload"):
            form = tab.panel()
            outcome = tab.transient(tab.panel("submit-outcome"))
        with gr.Column(scale=3, min_width=320, elem_id="submit-team"):
            team = tab.panel()

    @tab.shows(above, form, team, every=20, version=lambda visit: own_revision(*visit.asking))
    def show(visit: Visit) -> Any:
        upload = upload_form.draw(
            visit.contest, rulebook(*visit.asking), visit.team, visit.contest_id
        )
        return _samples(visit), upload, _team(visit)

    @tab.action()
    def retry(visit: Visit) -> None:
        history.retry(*visit.asking, visit.args.get("id", ""))
        visit.toast(say("entry.retrying"))
        visit.refresh()

    upload_form.build(tab, outcome)
    registration.build(tab)
    membership.build(tab)
    _sample_actions(tab, outcome)
    file_actions(tab)


def _sample_actions(tab: Tab, outcome: Component) -> None:
    @tab.action("export")
    def download_sample(visit: Visit) -> None:
        visit.download(samples.sample_file(*visit.asking, visit.args.get("key", "")))

    @tab.action("upload", outputs=[outcome])
    def try_sample(visit: Visit) -> Content:
        key = visit.args.get("key", "")
        sent = upload_form.as_asked(visit, samples.sample_upload(*visit.asking, key))
        sent = replace(sent, track=visit.contest.track)
        try:
            tried = samples.try_sample(*visit.asking, sent, visit.state.request_key, visit.arrived)
        except DropsTasks as warning:
            asked = {"key": key, "drops": upload_form.consent_for(sent)}
            words = say("membership.submit-anyway")
            anyway = controls.button(words, "submit.try_sample", False, None, **asked)
            visit.reveal(outcome.elem_id)
            return receipts.drops_tasks(warning.text, anyway)
        if tried.registered:
            visit.toast(say("entry.guest", team=tried.registered.team))
            visit.sign_in(tried.registered.token)
        visit.reveal("submit-team")
        upload_form.show_newest(visit)
        return receipts.received(visit.contest, tried.submitted)


def _team(visit: Visit) -> Content:
    if visit.team:
        past, affairs = history.own_history(*visit.asking), membership.own_affairs(visit)
        shortlisted = membership.reproduction_card(visit)
        return [shortlisted, team_history(visit.contest, past, affairs, visit.page)]
    if visit.organises:
        return empty(say("entry.organiser"), say("entry.organiser-hint"))
    stale = visit.viewer.token_hash and notice(say("entry.stale-token"), tone="warn")
    return [stale, h("div", registration.invitation(visit.contest), data_key="invitation")]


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
