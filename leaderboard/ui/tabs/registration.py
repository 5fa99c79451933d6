"""Registering a team, on the Submit tab."""

from evaluators.messages import Message, say
from leaderboard.service.contests.contests import ContestView
from leaderboard.service.mail.status import sends_mail
from leaderboard.service.teams.teams import Registered
from leaderboard.service.teams.token_requests import register
from leaderboard.ui import controls, forms
from leaderboard.ui.formats import when_and_where
from leaderboard.ui.markup import Content, Element, h
from leaderboard.ui.shell.tab import Tab
from leaderboard.ui.shell.visit import Visit
from leaderboard.ui.team_form import entry_rules, team_fields, team_sent
from leaderboard.ui.widgets import card, heading, muted, notice


def build(tab: Tab) -> None:
    @tab.action(resumed=True)
    def register_team(visit: Visit) -> None:
        form = team_sent(visit.args)
        registered = register(*visit.asking, form, visit.state.request_key, visit.language)
        email = sends_mail(visit.site) and (form.email or "").strip()
        mailed = email and notice(say("mailbox.link-mailed", email=email))
        visit.dialog(token_once(registered, say("entry.registered", team=registered.team), mailed))
        visit.sign_in(registered.token)


def invitation(contest: ContestView) -> Element:
    """For a reader who is not signed in."""
    window, sign_in = contest.registration, controls.button(say("ui.sign-in"), "shell.ask_token")
    if window.state != "open":
        title, hint = _why_not(contest)
        released = contest.phase == "released" and questions_button()
        return card(title, h("div", sign_in), released, hint=hint)
    closes = when_and_where(window.closes, contest.timezone) if window.closes else None
    return card(
        say("entry.register"),
        closes and notice(say("membership.register-by", time=closes)),
        window.approval and notice(say("membership.needs-approval")),
        _form(contest),
        h("div.jb-toolbar.jb-aside", muted(say("entry.have-token")), sign_in),
        hint=say("entry.register-hint"),
    )


def token_once(registered: Registered, title: Message, *more: Content) -> Content:
    return [
        heading(title, say("entry.token-hint")),
        controls.copyable(registered.token),
        notice(say("entry.token-once"), tone="warn"),
        registered.warning and notice(registered.warning, tone="bad"),
        registered.status == "pending" and notice(say("service.team-pending")),
        more,
        h("div", h("button.jb-button.jb-primary", say("entry.token-saved"), data_close=True)),
    ]


def terms(contest: ContestView) -> Element:
    text = h("div.jb-terms.jb-prose", contest.registration.agreement, tabindex=0)
    return h("div.jb-field", h("span", say("setup.registration-agreement")), text)


def questions_button() -> Element:
    button = controls.button(say("membership.questions"), "submit.download_questions")
    return controls.toolbar(button, muted(say("membership.questions-hint")))


def _why_not(contest: ContestView) -> tuple[Message, Message]:
    window = contest.registration
    if window.state == "by-advancement":
        return say("membership.final"), say("service.by-advancement", earlier=contest.follows)
    if window.state == "upcoming" and window.opens:
        opens = when_and_where(window.opens, contest.timezone)
        return say("membership.not-yet"), say("service.registration-not-open", opens=opens)
    return say("service.registration-closed"), say("entry.past")


def _form(contest: ContestView) -> Element:
    window = contest.registration
    return controls.form(
        "submit.register_team",
        say("entry.register-button"),
        team_fields(window, folded=True),
        [muted(words) for _, words, _ in entry_rules(window)],
        muted(say("membership.privacy")),
        window.agreement and [terms(contest), forms.tick("agrees", say("membership.agrees"))],
    )
