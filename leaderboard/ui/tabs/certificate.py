"""Verifying a certificate. Its link leads here.

Parameter: code.
"""

from evaluators.messages import say
from leaderboard.service.awards.awards import EVERYONE
from leaderboard.service.awards.certificate_pages import written_date
from leaderboard.service.awards.certificates import Verification, verify
from leaderboard.service.awards.results import award_title, pool_title
from leaderboard.service.errors import NotFound
from leaderboard.ui import controls
from leaderboard.ui.markup import Content, Element, h
from leaderboard.ui.shell.tab import Tab
from leaderboard.ui.shell.visit import Visit
from leaderboard.ui.widgets import card, facts, notice


def build(tab: Tab) -> None:
    # It has no version, since the certificate need not be of the contest that the link names.
    @tab.shows(tab.panel(), every=60)
    def show(visit: Visit) -> Content:
        code = visit.params.get("code", "")
        try:
            found = code and _verification(verify(visit.site, code))
        except NotFound as unknown:
            found = notice(unknown.text, tone="bad")
        box = controls.toolbar(controls.search("code", code, say("certificates.code")))
        other = card(say("certificates.verify"), box, hint=say("certificates.verify-hint"))
        return h("div.jb-verification", h("div", found), other)


def _verification(found: Verification) -> Element:
    occasion, valid = found.occasion, found.certificate
    pairs: list[tuple[Content, Content]] = [
        (say("ui.contest"), occasion.contest),
        (say("parts.phase"), occasion.phase),
        (say("parts.track"), occasion.track),
        (say("export.team"), found.team and h("bdi", found.team)),
        (say("awards.award"), found.award and found.status != "provisional" and _award(found)),
    ]
    if valid:
        pairs += [
            (say("certificates.institution"), valid.institution),
            (say("certificates.date"), written_date(valid.date)),
            (say("certificates.members"), valid.members and _names(valid.members)),
        ]
    verdict = h(
        "header",
        h("span", "✓" if valid else "✕", aria_hidden="true"),
        h("h2", say(f"certificates.status-{found.status}")),
        h("p", say(f"certificates.status-{found.status}-hint")),
        class_="jb-good" if valid else "jb-bad",
    )
    demo = occasion.demo and notice(say("certificates.demo"), tone="warn")
    return card(None, verdict, demo, facts(*(pair for pair in pairs if pair[1])))


def _award(found: Verification) -> Content:
    pool = found.pool and found.pool != EVERYONE and [" · ", pool_title(found.pool)]
    return [found.award and award_title(found.award), pool]


def _names(members: list[str]) -> Element:
    return h("ul.jb-members", [h("li", h("bdi", name)) for name in members])
