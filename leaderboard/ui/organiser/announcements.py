"""Writing and retracting announcements."""

from evaluators.fields import Text
from evaluators.messages import say
from leaderboard.service.contests import announcements
from leaderboard.service.mail.outbox import readers
from leaderboard.service.mail.status import sends_mail
from leaderboard.ui import forms
from leaderboard.ui.formats import when
from leaderboard.ui.markup import Content, h
from leaderboard.ui.organiser import steps
from leaderboard.ui.shell.tab import Tab
from leaderboard.ui.shell.visit import Visit
from leaderboard.ui.widgets import card, empty, muted


def build(tab: Tab) -> None:
    @steps.step(tab)
    def announce(visit: Visit, reason: str) -> None:
        text = Text(en=visit.args.get("en", ""), zh=visit.args.get("zh", ""))
        announcements.announce(*visit.asking, text, reason)

    @steps.step(tab)
    def retract(visit: Visit, reason: str) -> None:
        number = forms.number(visit.args.get("id"), "id") or 0
        announcements.retract(*visit.asking, int(number), reason)


def draw(visit: Visit) -> Content:
    texts = h(
        "div.jb-halves",
        forms.paragraph("en", "English", rows=4, lang="en"),
        forms.paragraph("zh", "中文", rows=4, lang="zh-CN"),
    )
    hint = say("steps.announce-hint")
    mailed = sends_mail(visit.site) and muted(
        say("outbox.also-mailed", count=readers(*visit.asking).confirmed)
    )
    posted = [
        card(
            None,
            h(
                "div.jb-toolbar",
                h("b", when(row.at, visit.contest.timezone)),
                h("div.jb-end", steps.button("retract", id=row.id)),
            ),
            h("div.jb-halves", [h("p.jb-prose", t) for t in dict(row.text).values()])
            if row.text.en != row.text.zh
            else h("p.jb-prose", row.text),
        )
        for row in announcements.announcements(*visit.asking).rows
    ]
    return [
        card(say("desk.new-announcement"), steps.form("announce", texts, mailed), hint=hint),
        posted or empty(say("desk.no-announcements"), mark="告"),
    ]
