"""Above every tab: the contest, the language, who is signed in, and the way to each tab."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import datetime

from evaluators.messages import say
from leaderboard.rules.schedule import Phase
from leaderboard.service.access import viewer_of
from leaderboard.service.contests.contests import ContestView, contest_titles, describe_contest
from leaderboard.service.errors import NotFound
from leaderboard.service.health import site_warning
from leaderboard.service.phases.outline import current_phase, current_phase_ids
from leaderboard.service.teams.identity import home_of
from leaderboard.ui import controls
from leaderboard.ui.formats import when_and_where
from leaderboard.ui.markup import Attribute, Content, Element, h
from leaderboard.ui.shell import recovery
from leaderboard.ui.shell.banner import banner, countdown
from leaderboard.ui.shell.parts import switches
from leaderboard.ui.shell.tab import Tab, TabEntry
from leaderboard.ui.shell.visit import LISTING, Visit
from leaderboard.ui.widgets import Tone, badge, heading, notice

_PHASE_TONES: dict[str, Tone] = {"open": "good", "published": "gold", "released": "gold"}


def build(shell: Tab, tabs: Sequence[TabEntry]) -> None:
    top = shell.panel(elem_id="jb-header")
    recovery.build(shell)

    # In any minute another contest may be listed, or the last day begin.
    @shell.shows(top, every=60, version=Visit.revision_and_minute)
    def header(visit: Visit) -> Content:
        titles = {key: visit.text(title) for key, title in contest_titles(visit.site).items()}
        warning = (said := site_warning(visit.site)) and notice(said, tone="bad")
        listing = visit.params.get(LISTING)
        if listing == "yes" or (listing == "maybe" and len(titles) > 1):
            return _over_the_list(visit, warning)
        try:
            contest = visit.contest
        except NotFound:
            contest = None
        return h(
            "header",
            warning,
            _bar(visit, _picker(visit, contest, titles), _account(visit, contest), len(titles) > 1),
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
        if viewer.is_owner or (home == _home(visit) and LISTING not in visit.params):
            visit.toast(say("ui.welcome", name=name))
            return
        own = describe_contest(visit.site, viewer, home)
        visit.toast(say("ui.welcome-elsewhere", name=name, contest=visit.text(own.title)))
        visit.go(contest=current_phase(own.phases).id if own.phases else home)


def _home(visit: Visit) -> str | None:
    try:
        return visit.contest.home
    except NotFound:
        return None


def _over_the_list(visit: Visit, warning: Content) -> Element:
    """Only the owner is signed in to the whole site."""
    title = say("contest-page.contests")
    account = _account(visit, None) if visit.viewer.is_owner else _sign_in_button()
    return h(
        "header",
        warning,
        _bar(visit, None, account, has_list=False),
        h("div.jb-masthead", h("h1", title)),
        data_listing=True,
        data_contest="",
        data_lang=visit.language,
        data_title=title,
    )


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


def _bar(visit: Visit, picker: Content, account: Content, has_list: bool) -> Element:
    other = "en" if visit.language == "zh" else "zh"
    theme, back = say("ui.theme"), say("contest-page.all-contests")
    brand: Content = [h("span.jb-seal", "榜", aria_hidden="true"), say("ui.name")]
    to_list: dict[str, Attribute] = {
        "href": "?tab=contests",
        "data_go": '{"tab": "contests"}',
        "title": back,
    }
    return h(
        "div.jb-bar",
        h("a.jb-brand", brand, **to_list) if has_list else h("div.jb-brand", brand),
        h("div.jb-picker", picker),
        h(
            "div.jb-bar-end",
            h("button.jb-quiet", say("ui.other-language"), data_language=other, lang=other),
            h("button.jb-quiet.jb-theme", data_theme=True, title=theme, aria_label=theme),
            account,
        ),
    )


def distinct_titles(titles: Mapping[str, str]) -> dict[str, str]:
    """Contests made from one preset have its title until they are given their own."""
    uses = Counter(titles.values())
    return {key: f"{key} · {title}" if uses[title] > 1 else title for key, title in titles.items()}


def state_badge(state: Phase, *before: Content) -> Element:
    return badge([*before, say(f"ui.phase-{state}")], _PHASE_TONES.get(state, "plain"))


def _picker(visit: Visit, shown: ContestView | None, titles: Mapping[str, str]) -> Content:
    contests = distinct_titles(titles)
    if not contests or (shown and list(contests) == [shown.home]):
        return None
    here = shown.home if shown else visit.contest_id
    unlisted = [] if here in contests else [(here, say("ui.contest"))]
    current = current_phase_ids(visit.site)
    listed = [(current.get(key, key), title) for key, title in contests.items()]
    choices = controls.options([*unlisted, *listed], here if unlisted else current.get(here, here))
    return h("select.jb-input", choices, data_pick=True, aria_label=say("ui.contest"))


def _account(visit: Visit, contest: ContestView | None) -> Content:
    staff = say("ui.organiser") if visit.viewer.is_owner else visit.role and visit.viewer.name
    name = staff or (contest and visit.team)
    if not name:
        return _sign_in_button()
    warning = None if staff else say("ui.sign-out-warning")
    out = h("button.jb-quiet", say("ui.sign-out"), data_sign_out=True, data_confirm=warning)
    return [h("span.jb-who", name, title=name), out]


def _sign_in_button() -> Element:
    return controls.button(say("ui.sign-in"), "shell.ask_token")


def _masthead(contest: ContestView, now: datetime) -> Element:
    upcoming = contest.phase == "upcoming"
    moment = contest.opens if upcoming else contest.deadline
    date = "ui.opens" if upcoming else "ui.closes" if contest.phase == "open" else "ui.closed-at"
    return h(
        "div.jb-masthead",
        h("h1", contest.title),
        h(
            "p",
            state_badge(contest.phase),
            contest.demo and badge(say("ui.demo"), title=say("ui.demo-hint")),
            h("span", say(date, time=when_and_where(moment, contest.timezone))) if moment else None,
            countdown(contest, now),
        ),
    )


def _navigation(tabs: Sequence[TabEntry]) -> Element:
    links = [h("a", say(tab.title), href=f"?tab={tab.id}", data_tab=tab.id) for tab in tabs]
    return h("nav.jb-nav", links, aria_label=say("ui.sections"))
