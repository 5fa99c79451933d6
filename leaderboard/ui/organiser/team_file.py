"""One team: its details, its submissions, and entering an upload for it."""

from evaluators.messages import say
from leaderboard.service.contests.contests import ContestView
from leaderboard.service.submissions import history, moderating
from leaderboard.service.submissions.history import SubmissionView
from leaderboard.service.submissions.submitting import Sent
from leaderboard.service.teams import roster
from leaderboard.service.teams.teams import TeamView
from leaderboard.ui import controls, forms
from leaderboard.ui.formats import score, when
from leaderboard.ui.markup import Content, Element, h
from leaderboard.ui.organiser import steps
from leaderboard.ui.paging import page_of
from leaderboard.ui.shell.tab import Tab
from leaderboard.ui.shell.visit import Visit
from leaderboard.ui.tabs.own_history import file_actions, is_unmarked
from leaderboard.ui.team_form import team_facts, team_fields, team_sent
from leaderboard.ui.terms import board_name, kind_badge, track_badge, unmarked_badge
from leaderboard.ui.widgets import (
    Tone,
    badge,
    card,
    findings,
    heading,
    muted,
    notice,
    numeric,
    table,
)

_PAGE_SIZE = 20
_STATUS_TONES: dict[str, Tone] = {"active": "good", "pending": "warn"}


def build(tab: Tab) -> None:
    @tab.action("view")
    def ask_details(visit: Visit) -> None:
        team = roster.team_file(*visit.asking, visit.args.get("team", "")).team
        visit.dialog(steps.question("edit-team", team_fields(team=team), team=team.name))

    @steps.step(tab)
    def edit_team(visit: Visit, reason: str) -> None:
        name = visit.args.get("team", "")
        visit.go(team=roster.edit_team(*visit.asking, name, team_sent(visit.args), reason).name)

    @steps.step(tab)
    def enter_upload(visit: Visit, reason: str) -> Content:
        team, arrived = visit.args.get("team", ""), visit.args.get("arrived")
        sent = Sent(
            *forms.file_sent(visit, "file"), visit.args.get("model"), track=visit.args.get("track")
        )
        found = moderating.enter_upload(
            visit.site, visit.viewer, visit.contest.id, team, sent, arrived, reason
        ).findings
        return [heading(say("steps.enter-upload-done")), findings(found)] if found else None

    @steps.step(tab)
    def refund(visit: Visit, reason: str) -> None:
        moderating.refund(*visit.asking, visit.args.get("id", ""), reason)

    @steps.step(tab)
    def void(visit: Visit, reason: str) -> None:
        moderating.set_voided(*visit.asking, visit.args.get("id", ""), True, reason)

    @steps.step(tab)
    def unvoid(visit: Visit, reason: str) -> None:
        moderating.set_voided(*visit.asking, visit.args.get("id", ""), False, reason)

    file_actions(tab)


def draw(visit: Visit, name: str) -> Content:
    contest, file = visit.contest, roster.team_file(*visit.asking, name)
    hint = say("steps.enter-upload-hint")
    return [
        h("div", controls.link(say("desk.all-teams"), "organiser", section="teams")),
        _details(contest, file.team),
        _submissions(contest, file.history, visit.page),
        card(say("steps.enter-upload"), _upload_form(contest, file.team), hint=hint),
    ]


def link(team: str, section: str = "teams") -> Element:
    return controls.link(h("bdi", team), "organiser", section=section, team=team)


def status_badge(team: TeamView) -> Element:
    return badge(say(f"desk.status-{team.status}"), _STATUS_TONES.get(team.status, "bad"))


def status_buttons(team: TeamView) -> Content:
    names = {
        "pending": ["approve", "turn-down"],
        "active": ["disqualify"],
        "disqualified": ["reinstate"],
        "removed": ["reinstate"],
    }
    return [steps.button(n, n == "approve", team=team.name) for n in names.get(team.status, [])]


def _details(contest: ContestView, team: TeamView) -> Element:
    agreement = say("desk.agreed" if team.agreed else "desk.not-agreed")
    title: Content = [h("bdi", team.name), " ", status_badge(team), " ", kind_badge(team.kind)]
    return card(
        title,
        team.status_reason and notice(team.status_reason, tone="bad"),
        team_facts(team),
        controls.toolbar(
            status_buttons(team),
            controls.button(say("desk.edit"), "organiser.ask_details", team=team.name),
            steps.button("replace-token", team=team.name),
        ),
        hint=[
            say("desk.registered-on", time=when(team.registered_at, contest.timezone)),
            contest.registration.agreement and [" · ", agreement],
        ],
    )


def _submissions(contest: ContestView, past: history.History, page: int) -> Element:
    shown, pager = page_of(past.submissions, page, _PAGE_SIZE)
    rows = [_row(contest, one) for one in shown]
    boards = numeric(*(board_name(contest, board) for board in contest.boards))
    columns = [say("entry.time"), say("export.status"), *boards, ""]
    left, total = past.tries_left, past.total_tries_left
    body = card(
        say("desk.submissions"),
        table(columns, rows) if rows else muted(say("entry.none")),
        pager,
        hint=[
            contest.track
            and (left, total) != (None, None)
            and [track_badge(contest, contest.track), " "],
            left is not None and left != total and [say("submit.tries-left", count=left), " "],
            total is not None and say("quota.left-in-all", count=total),
        ],
    )
    busy = any(one.state in ("queued", "scoring") and not one.reason for one in past.submissions)
    return h("div", body, data_every=1 if busy else None)


def _row(contest: ContestView, one: SubmissionView) -> list[Content]:
    about = " · ".join(filter(None, (one.file_name, one.model, one.note)))
    totals = [
        one.boards[board][contest.profile].total if board in one.boards else None
        for board in contest.boards
    ]
    marks = [
        track_badge(contest, one.track),
        one.state != "scored" and state_badge(one.state),
        one.voided and badge(say("entry.voided"), "bad"),
        unmarked_badge(is_unmarked(one)),
        _has_quota(contest) and not one.charged and badge(say("entry.refunded")),
        [badge(say("entry.counts-on", board=board), "gold") for board in one.counts_on],
    ]
    time = h("span.jb-nowrap", when(one.received_at, contest.timezone, seconds=True))
    return [
        [time, h("small", about), h("small", h("code", one.id))],
        [h("div.jb-marks", marks), h("small", one.void_reason), h("small", one.reason)],
        *map(score, totals),
        _buttons(contest, one),
    ]


def _has_quota(contest: ContestView) -> bool:
    return bool(contest.daily_limit or contest.total_limit)


def state_badge(state: str) -> Element:
    return badge(say(f"entry.state-{state}"), "bad" if state == "failed" else "warn")


def _buttons(contest: ContestView, one: SubmissionView) -> Element:
    has_claims = contest.upload_spreadsheets and one.state == "scored"
    return steps.actions(
        controls.button(say("entry.download"), "organiser.download_upload", id=one.id),
        has_claims and controls.button(say("entry.claims"), "organiser.show_claims", id=one.id),
        one.can_retry and steps.button("retry", id=one.id),
        _has_quota(contest) and one.charged and steps.button("refund", id=one.id),
        steps.button("unvoid" if one.voided else "void", id=one.id),
    )


def _upload_form(contest: ContestView, team: TeamView) -> Element:
    zone = say("desk.arrived-hint", zone=contest.timezone)
    fields = h(
        "div.jb-pair",
        controls.field("arrived", say("desk.arrived"), zone, type="datetime-local", step=1),
        controls.field("model", say("entry.model"), say("entry.model-hint")),
    )
    file = forms.file("file", say("desk.answer-file"), limits=contest.limits, required=True)
    tracks = [(one.name, one.title) for one in contest.tracks]
    track = bool(tracks) and forms.choice("track", say("parts.track"), tracks, contest.track)
    return steps.form("enter-upload", file, track, fields, team=team.name)
