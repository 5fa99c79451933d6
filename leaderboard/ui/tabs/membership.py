"""What a team does beside submitting: the agreement, the questions, its token and its report."""

from evaluators.messages import say
from leaderboard.service.awards import handover
from leaderboard.service.contests import questions
from leaderboard.service.contests.contests import ContestView
from leaderboard.service.hand_ins.items import HandInItem, lacking
from leaderboard.service.hand_ins.requirements import Purpose
from leaderboard.service.teams import teams, token_requests
from leaderboard.service.teams.teams import TeamView
from leaderboard.service.views import StoredFile
from leaderboard.ui import controls, forms
from leaderboard.ui.formats import when_and_where
from leaderboard.ui.hand_in_parts import outside_link, state_badge
from leaderboard.ui.markup import Content, Element, h
from leaderboard.ui.shell.tab import Tab
from leaderboard.ui.shell.visit import Visit
from leaderboard.ui.tabs.mail import address_state
from leaderboard.ui.tabs.registration import questions_button, terms, token_once
from leaderboard.ui.team_form import team_facts
from leaderboard.ui.widgets import card, facts, fold, notice

_RESULTS_OUT = ("published", "released")


def build(tab: Tab) -> None:
    @tab.action()
    def accept_agreement(visit: Visit) -> None:
        teams.accept_agreement(*visit.asking)
        visit.toast(say("membership.accepted"))
        visit.refresh()

    @tab.action("export")
    def download_questions(visit: Visit) -> None:
        visit.download(questions.question_archive(*visit.asking))

    @tab.action(resumed=True)
    def renew_token(visit: Visit) -> None:
        state = visit.state
        renewed = token_requests.renew(*visit.asking, state.request_key, only_repeat=state.resumed)
        visit.dialog(token_once(renewed, say("membership.new-token", team=renewed.team)))
        visit.sign_in(renewed.token)

    @tab.action("hand-in")
    def hand_in(visit: Visit) -> None:
        files = forms.files_sent(visit, "report").items()
        report = next((StoredFile(name=name, content=data) for name, data in files), None)
        links = visit.args.get("code_url"), visit.args.get("model_url")
        handover.hand_in(*visit.asking, report, *links)
        visit.toast(say("membership.handed-in"))
        visit.refresh()

    @tab.action("export")
    def download_report(visit: Visit) -> None:
        visit.download(handover.report_file(*visit.asking, visit.args.get("team")))


def own_affairs(visit: Visit) -> Content:
    """For the card that heads a team's history."""
    contest, team = visit.contest, teams.own_team(*visit.asking)
    warning = say("membership.renew-warning")
    renew = controls.button(say("membership.renew"), "submit.renew_token", confirm=warning)
    reason = team.status_reason
    return [
        reason and notice(say("membership.reason", reason=reason), tone="bad"),
        _questions(contest, team, _lacking(lacking(*visit.asking, "data"), "data")),
        contest.phase in _RESULTS_OUT
        and handover.own_handover(*visit.asking).shortlisted
        and _lacking(lacking(*visit.asking, "award"), "award"),
        address_state(visit),
        fold(say("membership.details"), team_facts(team), h("div", renew), key="details"),
    ]


def reproduction_card(visit: Visit) -> Element | None:
    contest = visit.contest
    handed = handover.own_handover(*visit.asking)
    # A failure takes the team off the live board at once, so it cannot wait for the results.
    is_published = contest.phase in _RESULTS_OUT
    if not (handed.shortlisted or handed.verdict == "failed" or (handed.verdict and is_published)):
        return None
    shown = handed_in(contest, handed, "submit.download_report") if handed.handed_in_at else None
    if handed.verdict:
        why: Content = handed.verdict_reason and [
            " ",
            say("membership.reason", reason=handed.verdict_reason),
        ]
        words = say(f"membership.verdict-{handed.verdict}")
        verdict = notice(words, why, tone="good" if handed.verdict == "passed" else "bad")
        body = card(say("desk.section-reproduction"), verdict, shown)
    else:
        hint = say("membership.shortlisted-hint")
        body = card(say("membership.shortlisted"), shown, _hand_in_form(contest), hint=hint)
    return h("div.jb-honour", body, data_key="handover")


def handed_in(contest: ContestView, handed: handover.Handover, download: str) -> Element:
    """`download` is the action that fetches the report."""
    name, moment = handed.report_name, handed.handed_in_at
    report = name and controls.button(name, download, team=handed.team)
    return facts(
        (say("membership.report"), report or "–"),
        (say("membership.code"), outside_link(handed.code_url)),
        (say("membership.model"), outside_link(handed.model_url)),
        (say("entry.time"), when_and_where(moment, contest.timezone) if moment else "–"),
    )


def _questions(contest: ContestView, team: TeamView, lacks: Element | None) -> Content:
    if not team.agreed:
        form = controls.form("submit.accept_agreement", say("membership.accept"), terms(contest))
        return [notice(say("membership.agree-first"), tone="warn"), form, lacks]
    if lacks or team.status != "active":
        return lacks
    if contest.phase == "upcoming":
        return notice(say("membership.questions-later"))
    return questions_button()


def _hand_in_form(contest: ContestView) -> Element:
    links = [
        controls.field(f"{part}_url", say(f"membership.{part}"), type="url", placeholder="https://")
        for part in ("code", "model")
    ]
    report = forms.file("report", say("membership.report"), limits=contest.limits)
    return controls.form(
        "submit.hand_in", say("membership.hand-in"), report, h("div.jb-pair", links)
    )


def _lacking(items: list[HandInItem], purpose: Purpose) -> Element | None:
    if not items:
        return None
    lines = [h("li", item.title, " ", item.own and state_badge(item.own.state)) for item in items]
    link = controls.link(say("handing.to-tab"), "handins")
    return notice(
        say(f"handing.needed-for-{purpose}"), h("ul.jb-findings", lines), link, tone="warn"
    )
