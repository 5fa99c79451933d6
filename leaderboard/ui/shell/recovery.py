"""Asking for a link that replaces a lost token."""

from evaluators.messages import say
from leaderboard.service.fields import LONGEST_LINE, field_name
from leaderboard.service.mail.links import request_recovery
from leaderboard.service.mail.status import sends_mail
from leaderboard.ui import controls
from leaderboard.ui.markup import Content, Element, h
from leaderboard.ui.shell.tab import Tab
from leaderboard.ui.shell.visit import Visit
from leaderboard.ui.widgets import fold, heading, muted


def build(tab: Tab) -> None:
    @tab.action()
    def ask_recovery(visit: Visit) -> None:
        asked = request_recovery(*visit.asking, visit.args.get("email", ""))
        close = h("div", h("button.jb-button.jb-primary", say("ui.close"), data_close=True))
        visit.dialog([heading(say("mailbox.check-mail"), asked.detail), close])


def offer(visit: Visit) -> Content:
    """For the sign-in dialog."""
    if not (sends_mail(visit.site) and visit.contest_id):
        return None
    return fold(say("mailbox.lost-token"), muted(say("mailbox.lost-token-hint")), form())


def form() -> Element:
    limits = {"required": True, "maxlength": LONGEST_LINE}
    email = controls.field("email", field_name("email"), None, type="email", **limits)
    return controls.form("shell.ask_recovery", say("mailbox.mail-me"), email)
