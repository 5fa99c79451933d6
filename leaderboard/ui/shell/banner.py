"""The countdown and the banner of announcements, which the header shows above every tab."""

from datetime import datetime

from evaluators.messages import say
from leaderboard.service.contests.announcements import Announcement, announcements
from leaderboard.service.contests.contests import ContestView
from leaderboard.ui.formats import when
from leaderboard.ui.markup import Element, h
from leaderboard.ui.shell.visit import Visit

_LAST_DAY_SECONDS = 24 * 3600


def countdown(contest: ContestView, now: datetime) -> Element | None:
    """static/countdown.js writes the figures."""
    moment = {"upcoming": contest.opens, "open": contest.deadline}.get(contest.phase)
    if moment is None:
        return None
    left = (moment - now).total_seconds()
    clock = h(
        "b", role="timer", data_ends=f"{moment.timestamp():.0f}", data_days=say("membership.days")
    )
    tone = "jb-bad" if contest.phase == "open" and left < _LAST_DAY_SECONDS else "jb-plain"
    return h("span.jb-countdown", say(f"membership.left-{contest.phase}"), clock, class_=tone)


def banner(visit: Visit, contest: ContestView) -> Element | None:
    """The newest announcement on one line, which opens to all of them in full."""
    rows = announcements(*visit.asking).rows
    if not rows:
        return None
    summary = h(
        "summary",
        h("b", say("membership.announcements", count=len(rows))),
        h("time", when(rows[0].at, contest.timezone)),
        h("span", rows[0].text),
    )
    notices = h("ol", [_dated(row, contest.timezone) for row in rows])
    return h("details.jb-banner", summary, notices, data_key="banner")


def _dated(row: Announcement, timezone: str) -> Element:
    return h("li", h("time", when(row.at, timezone)), h("p.jb-prose", row.text))
