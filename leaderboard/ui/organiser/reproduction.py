"""The shortlist, each team's reproduction and verdict, and a final's defence marks.

Parameters: page; team opens one team's review.
"""

from typing import Literal

from evaluators.messages import say
from leaderboard.service.awards import awards, handover, reviews
from leaderboard.service.awards.results import (
    award_title,
    gives_awards,
    pool_title,
    track_title,
    where_prizes_are,
    which_track,
)
from leaderboard.service.awards.reviews import Reproduction, Review, ReviewDetail
from leaderboard.service.contests.contests import ContestView
from leaderboard.service.errors import Invalid
from leaderboard.service.submissions.submitting import Sent
from leaderboard.ui import controls, forms
from leaderboard.ui.formats import score, signed
from leaderboard.ui.markup import Content, Element, h
from leaderboard.ui.organiser import steps, team_file
from leaderboard.ui.paging import page_of
from leaderboard.ui.shell.tab import Tab
from leaderboard.ui.shell.visit import Visit
from leaderboard.ui.tabs.membership import handed_in
from leaderboard.ui.tabs.season_rules import defence_rule
from leaderboard.ui.tabs.upload_form import record_download, record_field, record_sent
from leaderboard.ui.terms import unmarked_badge
from leaderboard.ui.widgets import (
    Tone,
    badge,
    card,
    empty,
    findings,
    muted,
    notice,
    numeric,
    stats,
    table,
)

_PAGE_SIZE = 50
_VERDICTS: dict[str, Literal["passed", "failed"] | None] = {
    "passed": "passed",
    "failed": "failed",
    "open": None,
}
_MATCH_TONES: dict[str, Tone] = {"agrees": "good", "contradicts": "bad", "unclear": "plain"}


def build(tab: Tab) -> None:
    @steps.step(tab)
    def reproduce(visit: Visit, reason: str) -> None:
        file, track = forms.file_sent(visit, "file"), visit.contest.track
        sent = Sent(*file, record=record_sent(visit), track=track)
        reviews.upload_reproduction(*visit.asking, visit.args.get("team", ""), sent, reason)

    @steps.step(tab, reviewers_too=True)
    def review(visit: Visit, reason: str) -> None:
        team, given = visit.args.get("team", ""), visit.args.get("verdict", "")
        if given not in _VERDICTS:
            allowed = [say(f"desk.verdict-{name}") for name in _VERDICTS]
            raise Invalid(say("settings.not-allowed", value=given[:40], allowed=allowed))
        reviews.record_verdict(*visit.asking, team, _VERDICTS[given], reason)

    @tab.action("view")
    def ask_mark(visit: Visit) -> None:
        team = reviews.review_detail(*visit.asking, visit.args.get("team", "")).review.handover.team
        limits = {"type": "number", "min": "0", "max": "100", "step": "any"}
        given = visit.args.get("mark")
        mark = controls.field("mark", say("awards.defence"), None, value=given, **limits)
        visit.dialog(steps.question("mark-defence", mark, team=team))

    @steps.step(tab, reviewers_too=True)
    def mark_defence(visit: Visit, reason: str) -> None:
        mark = forms.number(visit.args.get("mark"), say("awards.defence"))
        awards.mark_defence(*visit.asking, visit.args.get("team", ""), mark, reason)

    @tab.action("export")
    def download_report(visit: Visit) -> None:
        visit.download(handover.report_file(*visit.asking, visit.args.get("team")))

    record_download(tab)


def draw(visit: Visit) -> Content:
    contest = visit.contest
    if not visit.organises and contest.phase in ("upcoming", "open"):
        return empty(say("people.not-closed"), say("people.not-closed-hint"), mark="验")
    if name := visit.params.get("team"):
        detail = reviews.review_detail(*visit.asking, name)
        return _one_team(contest, detail, organises=visit.organises)
    early = contest.phase not in ("published", "released")
    return [
        not gives_awards(contest) and notice(where_prizes_are(contest)),
        (track := which_track(contest)) and notice(track, " ", say("people.verdict-covers")),
        early and notice(say("desk.shortlist-early"), tone="warn"),
        _shortlist(contest, reviews.shortlist(*visit.asking).rows, visit.page),
        contest.follows and _defence(visit.contest, awards.awards(*visit.asking)),
    ]


def _shortlist(contest: ContestView, every: list[Review], page: int) -> Element:
    if not every:
        return empty(say("desk.no-shortlist"), say("desk.no-shortlist-hint"), mark="验")
    shown, pager = page_of(every, page, _PAGE_SIZE)
    columns = [say("export.team"), say("awards.award"), say("desk.handed-in")]
    figures = numeric(say("awards.board-score"), say("desk.difference"), say("records.covered"))
    rows = [
        (
            [h("div.jb-name", team_file.link(row.handover.team, "reproduction")), _model(row)],
            h("span.jb-nowrap", _award(contest, row)),
            _parts(row.handover),
            score(row.score),
            [h("div", _difference(row)), _tolerance(row.reproduction)],
            h("span.jb-nowrap", _covered(row.reproduction)),
            _verdict(row.handover),
        )
        for row in shown
    ]
    listing = table([*columns, *figures, say("desk.verdict")], rows)
    return card(say("prizes.shortlist"), listing, pager, hint=say("desk.shortlist-hint"))


def _defence(contest: ContestView, placed: awards.AwardsView) -> Element | None:
    if not (placed.defence_weight and placed.rows):
        return None
    figures = numeric(say("awards.board-score"), say("awards.defence"), say("awards.score"))
    words = say("steps.mark-defence")
    rows = [
        (
            row.rank,
            h("div.jb-name", h("bdi", row.team)),
            score(row.board_score),
            score(row.defence),
            h("b", score(row.score)),
            steps.actions(
                controls.button(words, "organiser.ask_mark", team=row.team, mark=row.defence)
            ),
        )
        # Not by rank, or each mark would move another team's button under the pointer.
        for row in sorted(
            placed.rows, key=lambda row: (-contest.direction * row.board_score, row.team)
        )
    ]
    hint: Content = [
        defence_rule(contest),
        bool(contest.tracks) and [" ", say("people.mark-covers")],
    ]
    listing = table([say("export.rank"), say("export.team"), *figures, ""], rows)
    return card(say("awards.defence"), listing, hint=hint)


def _one_team(contest: ContestView, detail: ReviewDetail, *, organises: bool) -> Content:
    review, handed = detail.review, detail.review.handover
    own_upload = review.submission and controls.button(
        say("desk.counted-upload"), "organiser.download_upload", id=review.submission
    )
    record = review.recorded_model and controls.button(
        say("records.download"), "organiser.download_record", id=review.submission
    )
    about = card(
        [h("bdi", handed.team), " ", _verdict(handed)],
        handed_in(contest, handed, "organiser.download_report"),
        findings(review.record_findings) or muted(say("records.no-record-hint")),
        organises and controls.toolbar(own_upload, record),
        organises and record and muted(say("records.replay-hint")),
        hint=[
            (track := track_title(contest)) and [track, " · "],
            _award(contest, review),
            review.model and [" · ", review.model],
        ],
    )
    named = [(name, say(f"desk.verdict-{name}")) for name in _VERDICTS]
    choice = forms.choice(
        "verdict", say("desk.verdict"), [("", ""), *named], handed.verdict, required=True
    )
    verdict = card(
        say("desk.verdict"),
        handed.verdict_reason and notice(say("membership.reason", reason=handed.verdict_reason)),
        bool(contest.tracks) and notice(say("people.verdict-covers"), tone="warn"),
        steps.form("review", choice, team=handed.team),
        hint=say("steps.review-hint"),
    )
    back = controls.link(say("desk.whole-shortlist"), "organiser", section="reproduction")
    return [h("div", back), about, _comparison(contest, detail, organises), verdict]


def _comparison(contest: ContestView, detail: ReviewDetail, organises: bool) -> Element:
    review, rerun = detail.review, detail.review.reproduction
    file = forms.file("file", say("desk.answer-file"), limits=contest.limits, required=True)
    record = record_field(say("records.rerun-hint"))
    figures = stats(
        (say("desk.entered"), score(rerun.entered_score if rerun else review.score)),
        (say("desk.reproduced"), score(rerun.score if rerun else None)),
        (say("desk.difference"), _difference(review)),
        (say("desk.agreement"), "–" if detail.agreement is None else f"{detail.agreement:.1%}"),
        (say("records.covered"), _covered(rerun)),
    )
    titles = {task.name: task.title for task in contest.tasks}
    by_task = [
        (titles[task], f"{detail.covered_by_task[task]:,}", f"{share:.1%}")
        for task, share in detail.agreement_by_task.items()
    ]
    columns = [say("rules.task"), *numeric(say("records.covered"), say("desk.agreement"))]
    unscored = [titles[n].named(n) for n in rerun.unscored_tasks] if rerun else []
    body = card(
        [say("desk.section-reproduction"), " ", _tolerance(rerun)],
        figures,
        rerun and [_scope(rerun), findings(rerun.findings)],
        rerun and rerun.reason and notice(rerun.reason, tone="bad"),
        bool(unscored) and notice(say("records.unscored", tasks=unscored), tone="warn"),
        h("div.jb-stack", table(columns, by_task), muted(say("desk.agreement-hint")))
        if by_task
        else None,
        organises and steps.form("reproduce", file, record, team=review.handover.team),
        hint=say("steps.reproduce-hint" if organises else "people.organiser-reruns"),
    )
    return h("div", body, data_every=1 if rerun and rerun.state in ("queued", "scoring") else None)


def _scope(rerun: Reproduction) -> Element:
    if not rerun.covered:
        return notice(say("records.none-covered", items=rerun.items), tone="warn")
    counts = {"covered": f"{rerun.covered:,}", "items": f"{rerun.items:,}"}
    return muted(say("records.on-covered", **counts, tolerance=f"{rerun.tolerance:g}"))


def _covered(rerun: Reproduction | None) -> str:
    return f"{rerun.covered:,} / {rerun.items:,}" if rerun else "–"


def _tolerance(rerun: Reproduction | None) -> Element | None:
    if rerun is None or rerun.within_tolerance is None:
        return None
    if not rerun.within_tolerance:
        return badge(say("records.beyond"), "bad")
    return badge(say("records.within"), "warn" if rerun.unscored_tasks else "good")


def _model(review: Review) -> Content:
    if match := review.model_match:
        mark = badge(say(f"records.match-{match}"), _MATCH_TONES[match], review.recorded_model)
    else:
        mark = badge(say("records.no-record"))
    return [review.model and muted(h("bdi", review.model)), mark]


def _award(contest: ContestView, review: Review) -> Content:
    if review.award is None:
        return say("desk.no-award")
    pool = pool_title(review.pool or awards.MERGED)
    return [award_title(review.award), contest.awards.by_province and [" · ", pool]]


def _parts(handed: handover.Handover) -> Content:
    given = {"report": handed.report_name, "code": handed.code_url, "model": handed.model_url}
    marks = [badge(say(f"desk.part-{part}")) for part, value in given.items() if value]
    return h("div.jb-marks.jb-nowrap", marks) if marks else "–"


def _difference(review: Review) -> Content:
    if (rerun := review.reproduction) is None:
        return "–"
    if rerun.difference is None:
        return "–" if rerun.state == "scored" else team_file.state_badge(rerun.state)
    return unmarked_badge(rerun.unmarked) or signed(rerun.difference, 4)


def _verdict(handed: handover.Handover) -> Element:
    if handed.verdict is None:
        return badge(say("desk.verdict-open"))
    words = say(f"desk.verdict-{handed.verdict}")
    return badge(words, "good" if handed.verdict == "passed" else "bad")
