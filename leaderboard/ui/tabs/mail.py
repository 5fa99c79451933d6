"""Where a mailed link lands, and what a team sees of its address.

Parameter: code. Drawing the page changes nothing, since mail scanners open links too.
"""

from evaluators.messages import Message, say
from leaderboard.service.errors import Conflict, NotFound
from leaderboard.service.fields import field_name
from leaderboard.service.mail import confirming, links
from leaderboard.service.mail.status import sends_mail
from leaderboard.ui import controls
from leaderboard.ui.markup import Content, Element, h
from leaderboard.ui.shell import recovery
from leaderboard.ui.shell.tab import Tab
from leaderboard.ui.shell.visit import Visit
from leaderboard.ui.tabs.registration import token_once
from leaderboard.ui.widgets import card, empty, facts, muted, notice


def build(tab: Tab) -> None:
    @tab.shows(tab.panel())
    def show(visit: Visit) -> Content:
        return h("div.jb-landing", _landing(visit))

    @tab.action()
    def confirm_address(visit: Visit) -> None:
        links.confirm_address(*visit.asking, visit.args.get("code", ""))
        visit.refresh(header=False)

    @tab.action(resumed=True)
    def recover_token(visit: Visit) -> None:
        code, key = visit.args.get("code", ""), visit.state.request_key or None
        renewed = links.recover_token(*visit.asking, code, key)
        visit.go("submit")
        visit.dialog(token_once(renewed, say("membership.new-token", team=renewed.team)))
        visit.sign_in(renewed.token)

    @tab.action()
    def send_link(visit: Visit) -> None:
        own = confirming.request_confirmation(*visit.asking, visit.language)
        visit.toast(say("mailbox.link-sent", email=own.email))
        visit.refresh(header=False)


def address_state(visit: Visit) -> Content:
    """For the card of the team that is signed in."""
    if not sends_mail(visit.site):
        return None
    own = confirming.own_address(*visit.asking)
    if own.state != "unconfirmed":
        return h("p.jb-muted.jb-address", say(f"mailbox.{own.state}", email=own.email))
    said = [say("mailbox.unconfirmed", email=own.email)]
    said += [say("mailbox.undelivered")] if own.message == "failed" else []
    send = say("mailbox.send-again" if own.message else "mailbox.send-link")
    body = [h("p", words) for words in said], h("div", controls.button(send, "mail.send_link"))
    # Its delivery changes nothing else of the team's, and so would not have it drawn again.
    pace = 20 if own.message in ("waiting", "sending") else None
    return notice(h("div.jb-address", *body, data_every=pace), tone="warn")


def _landing(visit: Visit) -> Content:
    if not (code := visit.params.get("code", "")):
        return _start_again(visit, None)
    try:
        link = links.describe_link(*visit.asking, code)
    except (NotFound, Conflict) as refusal:
        return _start_again(visit, refusal.text)
    whose = facts((say("export.team"), link.team), (field_name("email"), link.email))
    if not link.used:
        return _question(link, whose, code)
    if link.purpose == "recover":
        return _start_again(visit, say("mailbox.link-used"))
    onward = controls.link(say("mailbox.to-team"), "submit", "jb-button")
    return card(say("mailbox.confirmed-title"), whose, h("div", onward))


def _question(link: links.Link, whose: Element, code: str) -> Element:
    words = f"mailbox.{link.purpose}"
    action = "mail.confirm_address" if link.purpose == "confirm" else "mail.recover_token"
    button = controls.button(say(words), action, True, None, code=code)
    return card(say(f"{words}-title"), whose, h("div", button), hint=say(f"{words}-hint"))


def _start_again(visit: Visit, why: Message | None) -> Content:
    if not sends_mail(visit.site):
        return empty(say("mailbox.off"), mark="信")
    return [
        why and notice(why, tone="warn"),
        card(say("mailbox.lost-token"), recovery.form(), hint=say("mailbox.lost-token-hint")),
        muted(say("mailbox.confirm-elsewhere")),
    ]
