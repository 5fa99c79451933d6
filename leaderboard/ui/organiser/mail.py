"""Whether the site sends mail, whose address is confirmed, and the outbox.

Parameters: state, page.
"""

from evaluators.messages import say
from leaderboard.service.errors import Invalid
from leaderboard.service.fields import LONGEST_LINE
from leaderboard.service.mail import outbox
from leaderboard.service.mail.outbox import STATES, Mail, Outbox, OutboxQuery, Readers
from leaderboard.service.mail.status import MailStatus
from leaderboard.ui import controls
from leaderboard.ui.formats import when
from leaderboard.ui.markup import Content, Element, h
from leaderboard.ui.organiser import steps, team_file
from leaderboard.ui.paging import paged
from leaderboard.ui.shell.tab import Tab
from leaderboard.ui.shell.visit import Visit
from leaderboard.ui.widgets import Tone, badge, card, facts, fold, muted, notice, stats

_PAGE_SIZE = 25
_MOST_NAMES = 200
_TONES: dict[str, Tone] = {
    **dict.fromkeys(("on", "sent"), "good"),
    **dict.fromkeys(("blocked", "waiting"), "warn"),
    **dict.fromkeys(("failing", "failed"), "bad"),
}


def build(tab: Tab) -> None:
    @steps.step(tab)
    def retry_mail(visit: Visit, reason: str) -> None:
        if not (number := visit.args.get("id", "")[:12]).isdecimal():
            raise Invalid(say("outbox.nothing-to-retry"))
        outbox.retry_mail(*visit.asking, int(number), reason)

    @steps.step(tab)
    def retry_all_mail(visit: Visit, reason: str) -> None:
        outbox.retry_mail(*visit.asking, None, reason)

    @steps.step(tab)
    def test_mail(visit: Visit, reason: str) -> None:
        outbox.send_test(*visit.asking, visit.args.get("email", ""), reason)

    @steps.step(tab)
    def ask_to_confirm(visit: Visit, reason: str) -> None:
        outbox.remind_unconfirmed(*visit.asking, reason)


def draw(visit: Visit) -> Content:
    state = next((one for one in STATES if one == visit.params.get("state")), None)
    listing, pager = paged(visit, _PAGE_SIZE, OutboxQuery(state=state), outbox.outbox)
    is_on = listing.status.state in ("on", "failing")
    return [
        _status(listing.status, is_on),
        is_on and _readers(outbox.readers(*visit.asking)),
        (is_on or any(listing.counts.values())) and _outbox(visit, listing, pager, is_on),
    ]


def _status(status: MailStatus, is_on: bool) -> Element:
    state = badge(say(f"outbox.status-{status.state}"), _TONES.get(status.state, "plain"))
    title, reason = (say("desk.section-mail"), " ", state), status.reason
    known = {"sender": status.sender, "server": status.server}
    shown = [(say(f"outbox.{name}"), value) for name, value in known.items() if value]
    if not is_on:
        why = notice(reason, tone="warn") if reason else muted(say("outbox.how"))
        return card(title, why, shown and facts(*shown), hint=say("outbox.off-hint"))
    trouble = h("p", reason), h("p", say("outbox.keeps-trying")), _words(status.server_words)
    limits = {"required": True, "maxlength": LONGEST_LINE}
    to = controls.field("email", say("outbox.test-to"), None, type="email", **limits)
    return card(
        title,
        reason and notice(*trouble, tone="bad"),
        facts(*shown),
        h("div.jb-test-mail", controls.form("organiser.test_mail", say("steps.test-mail"), to)),
        hint=say("outbox.on-hint"),
    )


def _readers(readers: Readers) -> Element:
    lacking = {"unconfirmed": readers.unconfirmed, "without_address": readers.without_address}
    counts = [(say(f"outbox.{name}"), len(teams)) for name, teams in lacking.items()]
    waiting = len(readers.unconfirmed)
    return card(
        say("outbox.readers"),
        stats((say("outbox.confirmed"), readers.confirmed), *counts),
        [_names(name, teams) for name, teams in lacking.items() if teams],
        waiting > 0 and h("div", steps.button("ask-to-confirm", count=waiting)),
        hint=say("outbox.readers-hint"),
    )


def _names(name: str, teams: list[str]) -> Element:
    links = [team_file.link(team) for team in teams[:_MOST_NAMES]]
    title = say("outbox.counted", what=say(f"outbox.{name}"), count=len(teams))
    return fold(title, h("div.jb-mail-teams", links, len(teams) > _MOST_NAMES and "…"), key=name)


def _outbox(visit: Visit, listing: Outbox, pager: Content, is_on: bool) -> Element:
    counts, zone = listing.counts, visit.contest.timezone
    choices = [("", say("outbox.all", count=sum(counts.values())))]
    choices += [
        (state, say("outbox.counted", what=say(f"outbox.state-{state}"), count=count))
        for state, count in counts.items()
    ]
    unsent = counts["waiting"] + counts["failed"]
    tools = controls.toolbar(
        controls.select("state", choices, visit.params.get("state"), say("export.status")),
        is_on and unsent > 0 and h("div.jb-end", steps.button("retry-all-mail", count=unsent)),
    )
    pace = 2 if listing.status.state == "on" and counts["waiting"] + counts["sending"] else None
    rows = h("ol.jb-outbox", [_row(one, zone, is_on) for one in listing.rows], data_every=pace)
    shown = rows if listing.rows else muted(say("outbox.empty"))
    return card(say("outbox.title"), tools, shown, pager, hint=say("outbox.hint"))


def _row(mail: Mail, zone: str, is_on: bool) -> Element:
    again = mail.next_try_at if mail.problem else None
    what = h(
        "div",
        h("p", mail.subject),
        h(
            "small",
            when(mail.created_at, zone),
            " · ",
            [mail.team, " · "] if mail.team else None,
            mail.email,
        ),
        mail.problem
        and mail.state != "cancelled"
        and [h("p.jb-muted", mail.problem), _words(mail.server_words)],
        h("small", say("desk.next-try", time=when(again, zone, seconds=True))) if again else None,
    )
    can_retry = is_on and mail.problem and mail.state in ("waiting", "failed")
    state = badge(say(f"outbox.state-{mail.state}"), _TONES.get(mail.state, "plain"))
    retry = can_retry and steps.button("retry-mail", id=mail.id)
    return h("li", what, steps.actions(state, retry), data_key=mail.id)


def _words(server_words: str | None) -> Content:
    return server_words and h("small", h("code", server_words))
