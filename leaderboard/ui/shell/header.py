"""Above every tab: the contest, the language, who is signed in, and the way to each tab."""

from collections import Counter
from collections.abc import Hashable, Sequence
from datetime import datetime

from evaluators.messages import say
from leaderboard.service.access import viewer_of
from leaderboard.service.contests.contests import ContestView, contest_titles, describe_contest
from leaderboard.service.errors import NotFound
from leaderboard.service.health import site_warning
from leaderboard.service.teams.identity import home_of
from leaderboard.ui import controls
from leaderboard.ui.formats import when_and_where
from leaderboard.ui.markup import Content, Element, h
from leaderboard.ui.shell import recovery
from leaderboard.ui.shell.banner import banner, countdown
from leaderboard.ui.shell.parts import switches
from leaderboard.ui.shell.tab import Tab, TabEntry
from leaderboard.ui.shell.visit import Visit
from leaderboard.ui.widgets import Tone, badge, heading, notice

_PHASE_TONES: dict[str, Tone] = {"open": "good", "published": "gold", "released": "gold"}


def build(shell: Tab, tabs: Sequence[TabEntry]) -> None:
    top = shell.panel(elem_id="jb-header")
    recovery.build(shell)

    @shell.shows(top, every=60, version=_version)
    def header(visit: Visit) -> Content:
        try:
            contest = visit.contest
        except NotFound:
            contest = None
        return h(
            "header",
            (warning := site_warning(visit.site)) and notice(warning, tone="bad"),
            _bar(visit, contest),
            contest
            and [_masthead(contest, visit.site.clock()), switches(contest), banner(visit, contest)],
            _navigation([tab for tab in tabs if _is_offered(tab, visit)]),
            data_contest=visit.contest_id,
            data_home=contest.home if contest else None,
            data_lang=visit.language,
            data_title=visit.text(contest.title if contest else say("ui.name")),
            data_team=visit.team if contest else None,
        )

    @shell.action("view")
    def ask_token(visit: Visit) -> None:
        visit.dialog(
            [
                heading(say("ui.sign-in"), say("ui.sign-in-hint")),
                sign_in_form(),
                recovery.offer(visit),
            ]
        )

    @shell.action("view")
    def sign_in(visit: Visit) -> None:
        token = visit.args.get("token", "").strip()
        viewer = viewer_of(visit.site, token, visit.address)
        home, name = visit.contest_id, visit.text(say("ui.organiser"))
        if not viewer.is_owner:
            home, name = home_of(visit.site, viewer, visit.contest_id)
        visit.dialog(None)
        visit.sign_in(token, home)
        if viewer.is_owner or home == _home(visit):
            visit.toast(say("ui.welcome", name=name))
            return
        title = describe_contest(visit.site, viewer, home).title
        visit.toast(say("ui.welcome-elsewhere", name=name, contest=visit.text(title)))
        visit.go(contest=home)


def _home(visit: Visit) -> str | None:
    try:
        return visit.contest.home
    except NotFound:
        return None


def _version(visit: Visit) -> Hashable:
    """The minute too, in which another contest may be listed or the last day begin."""
    return visit.revision(), int(visit.site.clock().timestamp() // 60)


def sign_in_form() -> Element:
    token = controls.field(
        "token", say("ui.token"), type="password", required=True, autocomplete="current-password"
    )
    return controls.form("shell.sign_in", say("ui.sign-in"), token)


def _is_offered(tab: TabEntry, visit: Visit) -> bool:
    try:
        return tab.offered(visit)
    except NotFound:
        return False


def _bar(visit: Visit, contest: ContestView | None) -> Element:
    other = "en" if visit.language == "zh" else "zh"
    theme = say("ui.theme")
    return h(
        "div.jb-bar",
        h("div.jb-brand", h("span.jb-seal", "榜", aria_hidden="true"), say("ui.name")),
        h("div.jb-picker", _picker(visit, contest)),
        h(
            "div.jb-bar-end",
            h("button.jb-quiet", say("ui.other-language"), data_language=other, lang=other),
            h("button.jb-quiet.jb-theme", data_theme=True, title=theme, aria_label=theme),
            _account(visit, contest),
        ),
    )


def _picker(visit: Visit, shown: ContestView | None) -> Content:
    titles = {key: visit.text(title) for key, title in contest_titles(visit.site).items()}
    # Contests made from one preset have its title until they are given their own.
    uses = Counter(titles.values())
    contests = {key: f"{key} · {t}" if uses[t] > 1 else t for key, t in titles.items()}
    if not contests or (shown and list(contests) == [shown.home]):
        return None
    here = shown.home if shown else visit.contest_id
    unlisted = [] if here in contests else [(here, say("ui.contest"))]
    choices = controls.options([*unlisted, *contests.items()], here)
    return h("select.jb-input", choices, data_pick=True, aria_label=say("ui.contest"))


def _account(visit: Visit, contest: ContestView | None) -> Content:
    staff = say("ui.organiser") if visit.viewer.is_owner else visit.role and visit.viewer.name
    name = staff or (contest and visit.team)
    if not name:
        return controls.button(say("ui.sign-in"), "shell.ask_token")
    warning = None if staff else say("ui.sign-out-warning")
    out = h("button.jb-quiet", say("ui.sign-out"), data_sign_out=True, data_confirm=warning)
    return [h("span.jb-who", name, title=name), out]


def _masthead(contest: ContestView, now: datetime) -> Element:
    upcoming = contest.phase == "upcoming"
    moment = contest.opens if upcoming else contest.deadline
    date = "ui.opens" if upcoming else "ui.closes" if contest.phase == "open" else "ui.closed-at"
    return h(
        "div.jb-masthead",
        h("h1", contest.title),
        h(
            "p",
            badge(say(f"ui.phase-{contest.phase}"), _PHASE_TONES.get(contest.phase, "plain")),
            contest.demo and badge(say("ui.demo"), title=say("ui.demo-hint")),
            h("span", say(date, time=when_and_where(moment, contest.timezone))) if moment else None,
            countdown(contest, now),
        ),
    )


def _navigation(tabs: Sequence[TabEntry]) -> Element:
    links = [h("a", say(tab.title), href=f"?tab={tab.id}", data_tab=tab.id) for tab in tabs]
    return h("nav.jb-nav", links, aria_label=say("ui.sections"))
