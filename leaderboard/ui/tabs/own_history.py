"""A team's submissions, with their progress and scores."""

from evaluators.messages import Message, say
from leaderboard.rules.feedback import Precision
from leaderboard.service.contests.contests import ContestView
from leaderboard.service.contests.task_views import TaskView
from leaderboard.service.phases.outline import TrackView
from leaderboard.service.submissions.claims import ClaimsView, claimed_and_computed
from leaderboard.service.submissions.history import (
    History,
    SubmissionView,
    TriesView,
    uploaded_file,
)
from leaderboard.service.submissions.progress import ProgressView
from leaderboard.ui import controls
from leaderboard.ui.formats import duration, score, when, when_and_where
from leaderboard.ui.markup import Content, Element, h
from leaderboard.ui.paging import page_of
from leaderboard.ui.shell.tab import Tab
from leaderboard.ui.shell.visit import Visit
from leaderboard.ui.tabs.estimates import estimate_note, estimated_task, estimated_total
from leaderboard.ui.tabs.receipts import receipt_facts
from leaderboard.ui.terms import (
    board_name,
    metric_name,
    profile_name,
    task_name,
    track_badge,
    unmarked_badge,
    unranked_badge,
)
from leaderboard.ui.widgets import (
    Tone,
    badge,
    card,
    empty,
    findings,
    fold,
    heading,
    muted,
    notice,
    numeric,
    stats,
    table,
)

PAGE_SIZE = 10
_STATE_TONES: dict[str, Tone] = {"queued": "plain", "scoring": "warn", "failed": "bad"}


def file_actions(tab: Tab) -> None:
    """For a team's own tab, and for the organiser's."""

    @tab.action("export")
    def download_upload(visit: Visit) -> None:
        visit.download(uploaded_file(*visit.asking, visit.args.get("id", "")))

    @tab.action("explore")
    def show_claims(visit: Visit) -> None:
        view = claimed_and_computed(*visit.asking, visit.args.get("id", ""))
        visit.dialog(_claims_table(visit.contest, view))


def team_history(contest: ContestView, history: History, affairs: Content, page: int) -> Content:
    shown, pager = page_of(history.submissions, page, PAGE_SIZE)
    return [
        h("div", _standing(contest, history, affairs), data_key="standing"),
        [submission_card(contest, submission) for submission in shown]
        or empty(say("entry.none"), say("entry.none-hint"), mark="卷"),
        pager,
    ]


def submission_card(contest: ContestView, submission: SubmissionView) -> Element:
    pending = submission.state in ("queued", "scoring")
    return h(
        "article.jb-card.jb-submission",
        _headline(contest, submission),
        h("ul.jb-task-scores", [_task(contest, submission, task) for task in contest.tasks]),
        estimate_note(submission),
        _trouble(submission),
        submission.void_reason
        and notice(say("membership.reason", reason=submission.void_reason), tone="bad"),
        _details(contest, submission),
        data_key=submission.id,
        data_state=submission.state,
        data_every=(5 if submission.reason else 1) if pending else None,
    )


def _claims_table(contest: ContestView, view: ClaimsView) -> Content:
    figures = numeric(say("entry.claimed"), say("entry.computed"))
    columns = [say("rules.task"), say("entry.figure"), *figures]
    rows = [
        (
            task_name(contest, check.task) if check.task else say("boards.total"),
            metric_name(contest, check.task, check.metric) if check.metric else say("entry.score"),
            badge(score(check.claimed), "warn") if check.differs else score(check.claimed),
            score(check.computed),
        )
        for check in view.checks
    ]
    return [
        heading(say("entry.claims"), say(f"entry.claims-{view.board.lower()}")),
        findings(view.findings),
        table(columns, rows) if rows else muted(say("entry.no-claims")),
    ]


def _standing(contest: ContestView, history: History, affairs: Content) -> Element:
    figures: list[tuple[Content, Content]] = [(say("entry.sent"), len(history.submissions))]
    if contest.phase == "open":
        figures += _tries(contest, history)
    hidden = history.submissions[0].hidden if history.submissions else None
    rules = [say(f"rules.counts-{contest.selection}-{board.lower()}") for board in contest.boards]
    return card(
        h("bdi", history.team),
        history.status != "active" and notice(say(f"service.team-{history.status}"), tone="warn"),
        stats(*figures),
        hidden and notice(hidden),
        affairs,
        hint=[[rule, " "] for rule in rules],
    )


def _tries(contest: ContestView, history: History) -> list[tuple[Content, Content]]:
    figures: list[tuple[Content, Content]] = []
    for track in contest.tracks:
        figures += [
            ([track.title, " · ", words], left)
            for words, left in _left(track, history.tracks[track.name], track.name == contest.track)
        ]
    figures = figures or _left(contest, history, True)
    if resets := next(
        (t.resets_at for t in (history, *history.tracks.values()) if t.resets_at), None
    ):
        figures.append((say("entry.resets"), when_and_where(resets, contest.timezone)))
    return figures


def _left(
    limits: ContestView | TrackView, tries: TriesView, is_shown: bool
) -> list[tuple[Content, Content]]:
    today, total = tries.tries_left, tries.total_tries_left
    figures: list[tuple[Content, Content]] = []
    if limits.daily_limit or total is None:
        left = say("entry.unlimited") if today is None else f"{today} / {limits.daily_limit}"
        figures.append(
            (say("entry.tries-left"), h("span", left, id="tries-left" if is_shown else None))
        )
    if total is not None:
        figures.append((say("quota.total-left"), f"{total} / {limits.total_limit}"))
    return figures


def _headline(contest: ContestView, submission: SubmissionView) -> Element:
    state, precision = submission.state, Precision(submission.feedback, contest.feedback_step)
    has_quota = contest.daily_limit or contest.total_limit
    badges = [
        track_badge(contest, submission.track),
        state != "scored" and badge(say(f"entry.state-{state}"), _STATE_TONES[state]),
        state == "scored" and submission.score is None and badge(say("feedback.scored"), "good"),
        submission.voided and badge(say("entry.voided"), "bad"),
        not submission.charged and has_quota and badge(say("entry.refunded")),
        unmarked_badge(is_unmarked(submission)),
        [badge(_counts(contest, board, precision), "gold") for board in submission.counts_on],
    ]
    about = " · ".join(filter(None, (submission.file_name, submission.model, submission.note)))
    totals = [
        (board_name(contest, board) if len(contest.boards) > 1 else say("boards.total"), total)
        for board, profiles in submission.boards.items()
        if (total := profiles[contest.profile].total) is not None
    ]
    if not precision.is_full:
        totals = [(say("feedback.rounded-name", board=name), total) for name, total in totals]
    time = h("strong", when(submission.received_at, contest.timezone))
    return h(
        "header",
        h("div", h("div.jb-toolbar", time, badges), muted(about)),
        stats(
            *((name, score(total, precision.decimals)) for name, total in totals),
            *estimated_total(contest, submission),
        ),
    )


def is_unmarked(submission: SubmissionView) -> bool:
    scores = (one for profiles in submission.boards.values() for one in profiles.values())
    return any(task.unmarked for one in scores for task in one.tasks.values())


def _counts(contest: ContestView, board: str, precision: Precision) -> Message:
    is_known = board in contest.open_boards and precision.is_full
    undecided = contest.selection == "best" and not is_known
    if len(contest.boards) == 1:
        return say("feedback.may-count" if undecided else "entry.counts")
    return say("entry.may-count" if undecided else "entry.counts-on", board=board)


def _task(contest: ContestView, submission: SubmissionView, task: TaskView) -> Element:
    on_a = submission.boards.get("A", {}).get(contest.profile)
    progress, value = submission.progress, h("span.jb-muted", say("entry.task-waits"))
    guess = estimated_task(submission, task.name)
    if task.name not in submission.answered_tasks:
        value = h("span.jb-muted", say("entry.task-absent"))
    elif on_a and task.name in on_a.tasks:
        scores = on_a.tasks[task.name]
        value = h("span", h("b", score(scores.score)), " ", unmarked_badge(scores.unmarked))
    elif progress and progress.task == task.name:
        return h("li.jb-working", h("small", task.title), guess, _progress(progress))
    elif guess:
        value = guess
    elif submission.state == "failed":
        value = h("span.jb-muted", "–")
    elif submission.hidden:
        value = h("span.jb-muted", say("feedback.task-answered"))
    return h("li", h("small", task.title, " ", unranked_badge(task.ranks)), value)


def _progress(progress: ProgressView) -> Content:
    left = progress.seconds_left
    words: list[Content] = [
        f"{progress.fraction:.0%}",
        left is not None and [" · ", say("entry.time-left", time=duration(left))],
        progress.status and [" · ", progress.status],
    ]
    return [h("progress", value=progress.fraction, max=1), h("span.jb-muted", words)]


def _trouble(submission: SubmissionView) -> Element | None:
    if submission.reason is None:
        return None
    again = controls.button(say("entry.retry"), "submit.retry", id=submission.id)
    body = h("div.jb-toolbar", h("span", submission.reason), submission.can_retry and again)
    return notice(body, tone="bad" if submission.state == "failed" else "warn")


def _details(contest: ContestView, submission: SubmissionView) -> Element:
    count = len(submission.findings)
    has_claims = (
        contest.upload_spreadsheets and contest.answers == "public" and not submission.hidden
    )
    title = say("entry.details-and-findings", count=count) if count else say("entry.details")
    if submission.hidden:
        title = say("feedback.receipt-and-findings" if count else "feedback.receipt", count=count)
    return fold(
        title,
        findings(submission.findings),
        not submission.hidden and _metrics(contest, submission),
        receipt_facts(contest, submission),
        controls.toolbar(
            controls.button(say("entry.own-file"), "submit.download_upload", id=submission.id),
            submission.recorded_model
            and controls.button(
                say("records.download"), "submit.download_record", id=submission.id
            ),
            has_claims
            and submission.state == "scored"
            and controls.button(say("entry.claims"), "submit.show_claims", id=submission.id),
        ),
        key="details",
    )


def _metrics(contest: ContestView, submission: SubmissionView) -> Element | None:
    """One column for each open board and each profile."""
    scored = [
        (h("span", board_name(contest, board), " · ", profile_name(profile)), profiles[profile])
        for board, profiles in submission.boards.items()
        for profile in contest.profiles
    ]
    rows: list[list[Content]] = [
        [
            m == task.metrics[0] and task.title,
            [figure.title, " ", unranked_badge(task.ranks and figure.weight > 0)],
            *(score(s.tasks[task.name].metrics[m]) for _, s in scored),
        ]
        for task in contest.tasks
        if scored and all(task.name in scores.tasks for _, scores in scored)
        for m, figure in task.figures.items()
    ]
    if not rows:
        return None
    rows += [
        [
            h("b", group.title),
            [say("boards.group"), " ", unranked_badge(group.ranks)],
            *(score(s.groups.get(group.name)) for _, s in scored),
        ]
        for group in contest.groups
    ]
    rows.append([h("b", say("boards.total")), None, *(h("b", score(s.total)) for _, s in scored)])
    heads = numeric(*(name for name, _ in scored))
    return table([say("rules.task"), say("entry.figure"), *heads], rows)
