"""The workers, and the scoring that is not done.

Parameter: page.
"""

from evaluators.messages import say
from leaderboard.service.contests.contests import ContestView
from leaderboard.service.submissions import history
from leaderboard.service.submissions.queue import Job, scoring_queue
from leaderboard.service.views import Paging
from leaderboard.ui.formats import duration, when
from leaderboard.ui.markup import Content, h
from leaderboard.ui.organiser import steps, team_file
from leaderboard.ui.paging import paged
from leaderboard.ui.shell.tab import Tab
from leaderboard.ui.shell.visit import Visit
from leaderboard.ui.terms import task_name
from leaderboard.ui.widgets import badge, card, empty, fold, notice, stats, table

_PAGE_SIZE = 50


def build(tab: Tab) -> None:
    @steps.step(tab)
    def retry(visit: Visit, reason: str) -> None:
        history.retry(*visit.asking, visit.args.get("id", ""), reason)


def draw(visit: Visit) -> Content:
    queue, pager = paged(visit, _PAGE_SIZE, Paging(), scoring_queue)
    workers = card(
        say("desk.workers"),
        stats(*((say(f"desk.lane-{lane}"), n) for lane, n in queue.health.workers.items())),
        queue.health.lacks_workers and notice(say("desk.no-worker"), tone="bad"),
        hint=say("desk.workers-hint"),
    )
    if not queue.rows:
        return [workers, empty(say("desk.queue-empty"), mark="毕")]
    columns = [say("export.team"), say("export.status"), say("desk.why-waiting")]
    jobs = table([*columns, ""], [_row(job, visit.contest) for job in queue.rows])
    return [workers, h("div", jobs, data_every=2), pager]


def scorer_output(output: str | None) -> Content:
    return output and fold(say("jobs.scorer-output"), h("pre", output), key="scorer-output")


def _row(job: Job, contest: ContestView) -> list[Content]:
    marks = [
        team_file.state_badge(job.state),
        job.rescoring and badge(say("desk.for-proposal")),
        job.voided and badge(say("entry.voided"), "bad"),
    ]
    return [
        [
            h("div.jb-name", team_file.link(job.team)),
            h("small", when(job.received_at, contest.timezone)),
        ],
        [h("div.jb-marks", marks), h("small", say(f"desk.lane-{job.lane}"))],
        _why(job, contest),
        steps.actions(
            job.reason and steps.button("retry", id=job.submission),
            job.reason and not job.voided and steps.button("void", id=job.submission),
        ),
    ]


def _why(job: Job, contest: ContestView) -> Content:
    if job.reason:
        again = job.next_try_at if job.state != "failed" else None
        time = when(again, contest.timezone, seconds=True) if again else None
        waits = say("desk.next-try", time=time) if time else None
        return [h("p.jb-sample", job.reason), scorer_output(job.scorer_output), h("small", waits)]
    if progress := job.progress:
        left = progress.seconds_left
        rest = left is not None and say("entry.time-left", time=duration(left))
        task = task_name(contest, progress.task)
        return [task, f" {progress.fraction:.0%} ", progress.status, h("small", rest)]
    return "–"
