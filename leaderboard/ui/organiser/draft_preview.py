"""What a contest would be, shown before it is created."""

import json
from collections.abc import Sequence
from functools import partial

from evaluators.contest.settings import SETTINGS_FILE
from evaluators.findings import Finding
from evaluators.messages import say
from leaderboard.service.contests.contests import ContestView
from leaderboard.service.contests.setting_up import DraftPreview, TaskPreview
from leaderboard.service.contests.trial import Trial
from leaderboard.ui.markup import Content, Element, h
from leaderboard.ui.organiser.changes import shortened
from leaderboard.ui.organiser.queue import scorer_output
from leaderboard.ui.tabs.rules import rules
from leaderboard.ui.terms import metric_name, task_name
from leaderboard.ui.widgets import findings, fold, heading, muted, notice, numeric, stats, table

# The id of the form that the preview's button sends again.
FORM = "new-contest"

_LONGEST_SAMPLE = 300


def draw(preview: DraftPreview, guessed: Sequence[Finding], *, is_editable: bool) -> Content:
    create = {"type": "submit", "form": FORM, "name": "create", "value": "yes"}
    back = say("drafts.edit" if is_editable else "setup.back")
    return [
        heading(preview.contest.title, say("setup.preview-hint")),
        notice(say("drafts.guessed"), tone="gold") if guessed else None,
        preview.trial and _trial(preview.contest, preview.trial),
        findings([*guessed, *preview.findings]),
        _split(preview),
        [_given(preview.contest, task) for task in preview.tasks],
        fold(say("setup.rules-preview"), rules(preview.contest, preview.rules)),
        fold(SETTINGS_FILE, h("pre", preview.yaml)),
        h(
            "div.jb-toolbar.jb-roomy",
            h("button.jb-button.jb-primary", say("setup.create"), **create),
            h("button.jb-button", back, type="button", data_close=True),
        ),
    ]


def _trial(contest: ContestView, trial: Trial) -> Element:
    shown: Content = h("h3", say("drafts.trial-failed"))
    if trial.total is not None:
        rows: list[list[Content]] = [
            [
                task_name(contest, task.name),
                f"{task.score:.4f}",
                [
                    h("div", metric_name(contest, task.name, key), f" {value:.4f}")
                    for key, value in task.metrics.items()
                ],
            ]
            for task in trial.tasks
        ]
        shown = [
            stats((say("drafts.trial-total"), f"{trial.total:.4f}")),
            muted(say("drafts.trial-scored")),
            table([say("rules.task"), *numeric(say("drafts.score"), say("drafts.figures"))], rows),
        ]
    said = findings(trial.findings), scorer_output(trial.scorer_output)
    return h("section.jb-card", shown, said, id="trial")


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
    columns = [
        say("rules.task"),
        *numeric(*heads),
        say("setup.first-item"),
        say("fixing.right-answer"),
    ]
    return table(columns, rows)


def _given(contest: ContestView, task: TaskPreview) -> Element:
    written = partial(json.dumps, ensure_ascii=False, default=str)
    fields = (f" {written(name)}: {written(value)}" for name, value in task.record.items())
    record = h("pre", "{\n" + ",\n".join(fields) + "\n}", tabindex=0)
    withheld = muted(say("drafts.withheld", fields=task.withheld)) if task.withheld else None
    return h(
        "section.jb-given",
        h("h3", task_name(contest, task.name)),
        h("div", muted(say("drafts.record")), record, withheld),
        h("div", muted(say("drafts.example")), h("pre", task.upload_example)),
    )
