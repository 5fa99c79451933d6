"""What a reader is told about a file they have just checked or submitted."""

from evaluators.messages import Message, say
from leaderboard.service.checking import Checked
from leaderboard.service.contests import ContestView
from leaderboard.service.submitting import Receipt
from leaderboard.ui import controls
from leaderboard.ui.formats import when_and_where
from leaderboard.ui.markup import Content, h
from leaderboard.ui.widgets import Column, facts, findings, muted, notice, table


def waiting() -> Content:
    """Always drawn, and shown by submit.css while its call awaits a reply."""
    return [
        h("div", notice(say(f"entry.during-{call}")), data_during=call)
        for call in ("check", "submit")
    ]


def checked(contest: ContestView, result: Checked) -> Content:
    if not result.valid:
        return [findings(result.findings), muted(say("entry.invalid"))]
    columns = [Column(say("rules.task")), Column(say("entry.answered"), numeric=True)]
    counts = [(task.title, f"{result.answered.get(task.name, 0):,}") for task in contest.tasks]
    verdict = notice(h("h3", say("entry.valid")), say("entry.valid-hint"), tone="good")
    return [verdict, findings(result.findings), table(columns, counts)]


def drops_tasks(warning: Message, request_key: str | None) -> Content:
    anyway = controls.button(
        say("membership.submit-anyway"), "submit.submit_file", drops=request_key
    )
    words: list[Content] = [
        h("h3", say("membership.drops-title")),
        warning,
        " ",
        say("membership.drops-hint"),
    ]
    return [notice(words, tone="warn"), h("div", anyway)]


def received(contest: ContestView, receipt: Receipt) -> Content:
    details = facts(
        (say("entry.receipt"), h("code", receipt.id)),
        (say("entry.time"), when_and_where(receipt.received_at, contest.timezone, seconds=True)),
        ("SHA-256", h("code", receipt.sha256)),
    )
    verdict = notice(h("h3", say("entry.received")), say("entry.received-hint"), tone="good")
    return [verdict, details, findings(receipt.findings)]
