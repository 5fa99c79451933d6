"""What a reader is told about a file they have just checked or submitted."""

from collections.abc import Sequence

from evaluators.messages import Message, say
from leaderboard.service.contests.contests import ContestView
from leaderboard.service.submissions.checking import Checked
from leaderboard.service.submissions.history import SubmissionView
from leaderboard.service.submissions.repeats import Submitted
from leaderboard.service.submissions.submitting import Receipt
from leaderboard.ui.formats import when_and_where
from leaderboard.ui.markup import Content, Element, h
from leaderboard.ui.terms import track_badge
from leaderboard.ui.widgets import facts, findings, muted, notice, numeric, table


def waiting() -> Content:
    """Always drawn, and shown by submit.css while its call awaits a reply."""
    return [
        h("div", notice(say(f"entry.during-{call}")), data_during=call)
        for call in ("check", "submit")
    ]


def checked(contest: ContestView, result: Checked, obstacles: Sequence[Message]) -> Content:
    if not result.valid:
        return [findings(result.findings), muted(say("entry.invalid"))]
    columns = [say("rules.task"), *numeric(say("entry.answered"))]
    counts = [(task.title, f"{result.answered.get(task.name, 0):,}") for task in contest.tasks]
    advice = [h("p", words) for words in obstacles or [say("entry.valid-hint")]]
    verdict = notice(h("h3", say("entry.valid")), advice, tone="warn" if obstacles else "good")
    # "Not submitted yet" is hidden by submit.css while the fate of a submission is in doubt.
    return h("div.jb-stack.jb-checked", verdict, findings(result.findings), table(columns, counts))


def drops_tasks(warning: Message, anyway: Element) -> Content:
    words: list[Content] = [
        h("h3", say("membership.drops-title")),
        warning,
        " ",
        say("membership.drops-hint"),
    ]
    return [notice(words, tone="warn"), h("div", anyway)]


def received(contest: ContestView, submitted: Submitted) -> Content:
    receipt, told = submitted.receipt, "repeated" if submitted.is_repeat else "received"
    verdict = notice(h("h3", say(f"entry.{told}")), say(f"entry.{told}-hint"), tone="good")
    return [verdict, receipt_facts(contest, receipt), findings(receipt.findings)]


def receipt_facts(contest: ContestView, receipt: Receipt | SubmissionView) -> Element:
    track = track_badge(contest, receipt.track)
    return facts(
        *([(say("parts.track"), track)] if track else []),
        (say("entry.receipt"), h("code", receipt.id)),
        (say("entry.time"), when_and_where(receipt.received_at, contest.timezone, seconds=True)),
        ("SHA-256", h("code", receipt.sha256)),
    )
